//! What an instruction does to the stack pointer.

use crate::{BlockId, Body, InstId, Module, Op};

impl Body {
    /// Whether it is an `alloca` that gets a fixed place in the frame.
    pub fn is_static_alloca(&self, block: BlockId, inst: InstId) -> bool {
        let Op::Alloca { count, inalloca: false, .. } = self.op(inst) else { return false };
        block == self.entry() && count.as_ref().is_none_or(|count| count.value.as_int().is_some())
    }
}

impl Module {
    pub fn moves_esp(&self, body: &Body, block: BlockId, inst: InstId) -> bool {
        match body.op(inst) {
            Op::Alloca { .. } => !body.is_static_alloca(block, inst),
            Op::Call(call) => self.calls_intrinsic(call, "stackrestore"),
            _ => false,
        }
    }
}

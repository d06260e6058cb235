//! What a scheme costs when nothing is thrown.
//!
//! The count reads only the origins of instructions, so it serves for a function that any other
//! pass has lowered too, and the figures can stand side by side.

use trylevel_ir::{BlockId, Body, Change, Inst, Module, Op, SecondaryMap};

use crate::Why;

/// The instructions added to the blocks that can run without an exception or a longjmp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overhead {
    pub loads: u32,
    pub stores: u32,
    /// Conditional branches and switches.
    pub tests: u32,
    /// Calls of the runtime. Intrinsics are not calls.
    pub calls: u32,
    /// The function's own calls that now go through JavaScript.
    pub wrapped_calls: u32,
}

impl Overhead {
    pub fn of(module: &Module, lowered: &Body) -> Overhead {
        let mut overhead = Overhead::default();
        let mut seen: SecondaryMap<BlockId, bool> = SecondaryMap::new();
        let mut to_visit = vec![lowered.entry()];
        while let Some(block) = to_visit.pop() {
            if std::mem::replace(&mut seen[block], true) {
                continue;
            }
            for &inst in &lowered.blocks[block].insts {
                overhead.count(module, &lowered.insts[inst]);
            }
            let terminator = &lowered.insts[lowered.terminator(block)];
            match quiet_successor(terminator) {
                Some(next) => to_visit.push(next),
                None => terminator.op.for_each_successor(|next| to_visit.push(next)),
            }
        }
        overhead
    }

    fn count(&mut self, module: &Module, inst: &Inst) {
        let is_intrinsic = |name: &str| name.starts_with("llvm.");
        match &inst.op {
            _ if matches!(inst.origin.reason_as(), Some(Why::Wrapped(_))) => {
                self.wrapped_calls += 1
            }
            _ if inst.origin.change != Change::Inserted => {}
            Op::Load { .. } => self.loads += 1,
            Op::Store { .. } => self.stores += 1,
            Op::CondBr { .. } | Op::Switch { .. } => self.tests += 1,
            Op::Call(call) if !module.callee_name(call).is_some_and(is_intrinsic) => {
                self.calls += 1
            }
            _ => {}
        }
    }
}

/// Where an invoke, or one of our tests, goes when nothing was thrown.
fn quiet_successor(terminator: &Inst) -> Option<BlockId> {
    if let Op::Invoke { normal, .. } = terminator.op {
        return Some(normal);
    }
    match (&terminator.op, terminator.origin.reason_as()?) {
        (Op::CondBr { then, .. }, Why::TestForForeignLongjmp(_)) => Some(*then),
        (
            Op::CondBr { otherwise, .. },
            Why::TestForThrow(_) | Why::TestForEscapingThrow(_) | Why::TestForLongjmp(_),
        ) => Some(*otherwise),
        (Op::Switch { default, .. }, Why::JumpToLabel(_) | Why::Dispatch) => Some(*default),
        _ => None,
    }
}

//! Keeps numbered values legal after some have been deleted.

use crate::{BlockId, Body, Change, LocalId, Module, Name, Op, Reason, SecondaryMap};
use std::sync::Arc;

impl Module {
    /// Today's LLVM accepts gaps among `%1`, `%2`, ..., so they are left alone where that is safe.
    /// They are closed for the LLVM of typed pointers, which accepts none, and for text that leaves
    /// numbers to be counted, where a gap would shift those after it.
    pub fn close_number_gaps(&self, body: &mut Body, reason: Arc<dyn Reason>) {
        if !self.dialect.typed_pointers && !self.has_implied_numbers(body) {
            return;
        }
        let after_param = body.params.iter().filter_map(|&param| match body.locals[param].name {
            Name::Number(number) => Some(number + 1),
            Name::Text(_) => None,
        });
        let mut next = after_param.max().unwrap_or(0);
        let mut renumber = |name: &mut Name| match name {
            Name::Number(number) => {
                next += 1;
                std::mem::replace(number, next - 1) != next - 1
            }
            Name::Text(_) => false,
        };
        let mut moved_values = SecondaryMap::<LocalId, bool>::new();
        let mut moved_blocks = SecondaryMap::<BlockId, bool>::new();
        for &block in &body.order {
            moved_blocks[block] = renumber(&mut body.blocks[block].name);
            if moved_blocks[block] {
                body.blocks[block].origin.edit(reason.clone());
            }
            for result in body.blocks[block].insts.iter().filter_map(|&i| body.insts[i].result) {
                moved_values[result] = renumber(&mut body.locals[result].name);
            }
        }
        for inst in body.insts.values_mut().filter(|inst| inst.origin.change == Change::Untouched) {
            let mut moved = inst.result.is_some_and(|result| moved_values[result]);
            inst.op.for_each_value(|v| moved |= v.as_local().is_some_and(|v| moved_values[v]));
            inst.op.for_each_successor(|block| moved |= moved_blocks[block]);
            if let Op::Phi { incoming, .. } = &inst.op {
                moved |= incoming.iter().any(|&(_, from)| moved_blocks[from]);
            }
            if moved {
                inst.origin.edit(reason.clone());
            }
        }
    }

    fn has_implied_numbers(&self, body: &Body) -> bool {
        let unlabelled = |&block: &BlockId| {
            let origin = &body.blocks[block].origin;
            origin.change == Change::Untouched && origin.span().range().is_empty()
        };
        body.order[1..].iter().any(unlabelled)
            || body.walk().map(|(_, inst)| &body.insts[inst]).any(|inst| {
                let written = inst.origin.span().of(&self.source);
                inst.result.is_some() && !written.is_empty() && !written.starts_with('%')
            })
    }
}

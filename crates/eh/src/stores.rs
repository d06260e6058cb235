//! The second stage: writes the stores that a placement chose.

use crate::{Analysis, Placed, State, Why};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use trylevel_ir::{Body, Builder, InstId, Module, Op, Operand};

pub(crate) fn insert(module: &mut Module, body: &mut Body, analysis: &Analysis, placed: &Placed) {
    let (personality, placement) = (analysis.personality(), placed.placement);
    let mut insertions = FxHashMap::default();
    for &store in &placed.stores {
        let builder =
            &mut Builder::new(module, body, Why::Stores { store, personality, placement });
        analysis.record.store_state(builder, store.state);
        insertions.insert(store.before, builder.take_before(store.before));
    }
    insert_before(body, insertions);
}

/// Has the prologue's store write `state` in place of the base state.
pub(crate) fn start_in(body: &mut Body, first_store: InstId, state: State) {
    let store = &mut body.insts[first_store];
    if let Op::Store { value, .. } = &mut store.op
        && *value != Operand::i32(state.0)
    {
        *value = Operand::i32(state.0);
        store.origin.edit(Arc::new(Why::FirstStateNeeded(state)));
    }
}

/// Puts each run of new instructions in front of the instruction that is its key.
pub(crate) fn insert_before(body: &mut Body, mut insertions: FxHashMap<InstId, Vec<InstId>>) {
    for &block in &body.order {
        let insts = &mut body.blocks[block].insts;
        for inst in std::mem::take(insts) {
            insts.extend(insertions.remove(&inst).unwrap_or_default());
            insts.push(inst);
        }
    }
}

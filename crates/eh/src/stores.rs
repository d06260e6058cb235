//! The second stage: writes the stores that a placement chose.

use crate::record::Record;
use crate::{Analysis, Placed, Store, Why};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use trylevel_ir::{Body, Builder, InstId, Module, Op, Operand, Reason, SecondaryMap, side_table};

pub(crate) fn insert(module: &mut Module, body: &mut Body, analysis: &Analysis, placed: &Placed) {
    let other_than_base =
        placed.initial.filter(|&state| state != analysis.personality().base_state());
    if let Some((initial, store)) = other_than_base.zip(analysis.first_store) {
        let store = &mut body.insts[store];
        if let Op::Store { value, .. } = &mut store.op {
            *value = Operand::i32(initial.0);
        }
        store.origin.edit(Arc::new(Why::FirstStateNeeded(initial)));
    }
    let why = |store: &Store| Why::Stores {
        store: *store,
        scope: analysis.numbering.row(store.state).map(|row| (row.pad, row.action)),
        personality: analysis.personality(),
    };
    write(module, body, &analysis.record, placed.stores.iter().map(|store| (*store, why(store))));
}

pub(crate) fn write(
    module: &mut Module,
    body: &mut Body,
    record: &Record,
    stores: impl IntoIterator<Item = (Store, impl Reason)>,
) {
    let mut insertions = FxHashMap::default();
    for (store, why) in stores {
        let builder = &mut Builder::new(module, body, why);
        record.store_state(builder, store.state);
        insertions.insert(store.before, builder.take_before(store.before));
    }
    insert_before(body, insertions);
}

/// Puts each run of new instructions in front of the instruction that is its key.
pub(crate) fn insert_before(body: &mut Body, mut insertions: FxHashMap<InstId, Vec<InstId>>) {
    let block_of = body.blocks_of_insts();
    let mut touched: SecondaryMap<_, bool> = side_table(body.blocks.len());
    for block in insertions.keys().filter_map(|&next| block_of[next]) {
        touched[block] = true;
    }
    for &block in body.order.iter().filter(|&&block| touched[block]) {
        let insts = &mut body.blocks[block].insts;
        for inst in std::mem::replace(insts, Vec::with_capacity(insts.len() + 4)) {
            insts.append(&mut insertions.remove(&inst).unwrap_or_default());
            insts.push(inst);
        }
    }
}

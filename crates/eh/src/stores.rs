//! The second stage: writes the stores that a placement chose.

use crate::record::STATE_ADDRESS;
use crate::{Analysis, Placed, Store, Why};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use trylevel_ir::{Body, InstId, Op, Operand, Origin, SecondaryMap, side_table};

/// Each store is a copy of the prologue's, so nothing is added to the rest of the module.
pub(crate) fn insert(body: &mut Body, analysis: &Analysis, placed: &Placed) {
    let first = analysis.first_store.expect("today's prologue stores a state");
    let Op::Store { address, access, .. } = body.op(first).clone() else {
        unreachable!("that is a store")
    };
    let field = body.definition(&address.value).expect("the prologue computes the field's address");

    let mut insertions = FxHashMap::default();
    insertions.reserve(placed.stores.len());
    for &store in &placed.stores {
        let origin = Origin::inserted(Arc::new(why(analysis, store)));
        let finds = body.add_inst(body.op(field).clone(), origin.clone());
        body.insts[finds].flags = body.insts[field].flags.clone();
        let address = body.add_result(finds, STATE_ADDRESS, address.ty);
        let value = Operand::i32(store.state.0);
        let writes = body.add_inst(Op::Store { value, address, access: access.clone() }, origin);
        body.share_source_line(&[finds, writes], store.before);
        insertions.insert(store.before, vec![finds, writes]);
    }
    insert_before(body, insertions);

    let base = analysis.personality().base_state();
    if let Some(initial) = placed.initial.filter(|&state| state != base) {
        let first = &mut body.insts[first];
        first.op = Op::Store { value: Operand::i32(initial.0), address, access };
        first.origin.edit(Arc::new(Why::FirstStateNeeded(initial)));
    }
}

fn why(analysis: &Analysis, store: Store) -> Why {
    let scope = analysis.numbering.row(store.state).map(|row| (row.pad, row.action));
    Why::Stores { store, scope, personality: analysis.personality() }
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

//! Turning invokes that cannot throw into plain calls.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::{BlockId, Call, InstId, LocalId, Module, Op, Value};

use crate::Why;
use crate::rewriter::Rewriter;

/// Replaces each chosen invoke by a call and a jump, and takes its edge out of the pad's phis.
pub fn demote(edit: &mut Rewriter, chosen: impl Fn(&Module, &Call) -> bool) {
    let mut lost_edges = Vec::new();
    edit.rebuild(|edit, inst| match edit.body.op(inst) {
        Op::Invoke { call, normal, unwind } if chosen(edit.module, call) => {
            let (call, normal) = (call.clone(), *normal);
            lost_edges.push((edit.current(), *unwind));
            let reason = edit.because(Why::CannotThrow(inst)).reason.clone();
            let demoted = &mut edit.body.insts[inst];
            demoted.op = Op::Call(call);
            demoted.origin.edit(reason);
            edit.keep(inst);
            edit.jump(normal);
        }
        _ => edit.keep(inst),
    });

    let mut folded = FxHashMap::default();
    for &(from, pad) in &lost_edges {
        for phi in edit.phis(pad) {
            remove_entry(edit, phi, from, &mut folded);
        }
    }
    for pad in lost_edges.iter().map(|&(_, pad)| pad).collect::<FxHashSet<_>>() {
        let body = &mut *edit.body;
        let is_folded =
            |inst: InstId| body.insts[inst].result.is_some_and(|r| folded.contains_key(&r));
        body.blocks[pad].insts.retain(|&inst| !is_folded(inst));
    }
    edit.replace_uses(&folded, Why::PhiFollowsEdge);
}

/// If all the other entries of `phi` agree, it is noted in `folded` as that value.
fn remove_entry(
    edit: &mut Rewriter,
    phi: InstId,
    from: BlockId,
    folded: &mut FxHashMap<LocalId, Value>,
) {
    let Some(result) = edit.body.insts[phi].result.filter(|r| !folded.contains_key(r)) else {
        return;
    };
    let must_stay = edit.must_stay_in_place(result);
    let phi = &mut edit.body.insts[phi];
    let Op::Phi { incoming, .. } = &mut phi.op else { return };
    incoming.retain(|&(_, block)| block != from);
    phi.origin.edit(Arc::new(Why::PhiFollowsEdge));

    let resolve =
        |value| std::iter::successors(Some(value), |v: &&Value| folded.get(&v.as_local()?)).last();
    let mut values = (incoming.iter().filter_map(|(value, _)| resolve(value)))
        .filter(|&value| *value != Value::Local(result));
    let first = values.next().unwrap_or(&Value::Poison);
    if !must_stay && values.all(|value| value == first) {
        let first = first.clone();
        folded.insert(result, first);
    }
}

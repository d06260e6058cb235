//! Deletes the blocks that no path reaches, so that their pads get no states.

use super::Prepared;
use rustc_hash::FxHashSet;
use std::sync::Arc;
use trylevel_ir::cfg::Cfg;
use trylevel_ir::{BlockId, Body, Diagnostic, Funclets, Module, Op, Reason};

/// A warning at the first invoke that is in no funclet. Its state would depend on which one it is in.
pub(super) fn unreachable_invoke(body: &Body, funclets: &Funclets) -> Option<Diagnostic> {
    let unreachable = body.order.iter().filter(|&&block| funclets.owner(block).is_none());
    let mut terminators = unreachable.map(|&block| &body.insts[body.terminator(block)]);
    let invoke = terminators.find(|inst| matches!(inst.op, Op::Invoke { .. }))?;
    let message = "no path reaches this `invoke`, so the function's unreachable blocks are deleted before its states are numbered";
    Some(Diagnostic::warning(invoke.origin.span(), message).with_help(
        "`llc` does the same, and `opt -x86-winehstate` on its own crashes; branch to the block, or remove it",
    ))
}

pub(super) fn unreachable_blocks(module: &Module, body: &mut Body) {
    let cfg = Cfg::new(body);
    let (kept, deleted): (Vec<_>, Vec<BlockId>) =
        body.order.iter().partition(|&&block| cfg.is_reachable(block));
    body.order = kept;
    // A deleted line no longer prints, but a diff still shows it and asks why it went.
    let reason: Arc<dyn Reason> = Arc::new(Prepared::Deleted);
    for block in deleted {
        body.blocks[block]
            .insts
            .iter()
            .for_each(|&inst| body.insts[inst].origin.edit(reason.clone()));
    }

    for &block in &body.order {
        let sources = cfg.predecessors[block].iter().copied();
        let sources: FxHashSet<BlockId> = sources.filter(|&from| cfg.is_reachable(from)).collect();
        for &inst in &body.blocks[block].insts {
            let inst = &mut body.insts[inst];
            let Op::Phi { incoming, .. } = &mut inst.op else { break };
            if incoming.iter().any(|(_, from)| !sources.contains(from)) {
                incoming.retain(|(_, from)| sources.contains(from));
                inst.origin.edit(Arc::new(Prepared::LosesEdge));
            }
        }
    }
    module.close_number_gaps(body, Arc::new(Prepared::Renumbered));
}

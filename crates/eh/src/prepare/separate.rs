//! Gives each funclet its own copy of the blocks that it shares with another.
//!
//! The optimiser merges blocks that end alike, such as two that call `abort`. But a call's state
//! depends on its funclet, and so does its machine code. Mirrors `cloneCommonBlocks` in LLVM.

use super::Prepared;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;
use trylevel_ir::{
    BlockId, Body, Diagnostic, Funclets, InstId, LocalId, Module, Op, Reason, SecondaryMap, Value,
};

/// The copies may come to this many instructions, or to the size of the function if that is more.
const MAX_COPIED: usize = 100_000;

/// Whether a shared block holds a call whose state could depend on the funclet.
pub(super) fn shares_calls(module: &Module, body: &Body, funclets: &Funclets) -> bool {
    let is_intrinsic = |id| module.globals[id].is_intrinsic();
    let shared = body.walk().filter(|&(block, _)| funclets.is_shared(block));
    let mut calls = shared.filter_map(|(_, inst)| body.op(inst).as_call());
    calls.any(|call| !call.callee.as_global().is_some_and(is_intrinsic))
}

/// Leaves every reachable block in exactly one funclet, or else leaves the body as it is and returns
/// a warning. Fails if the copies would pass the limit.
pub(super) fn separate_funclets(
    body: &mut Body,
    funclets: &Funclets,
) -> Result<Option<Diagnostic>, Diagnostic> {
    if let Some(warning) = inseparable(body, funclets) {
        return Ok(Some(warning));
    }
    let regions = regions(body, funclets)?;

    // Every funclet but a block's first owner gets a copy, and the original stays with that owner.
    let mut copies: FxHashMap<(BlockId, BlockId), BlockId> = FxHashMap::default();
    let mut values: FxHashMap<(BlockId, LocalId), LocalId> = FxHashMap::default();
    let mut members: Vec<(BlockId, BlockId, BlockId)> = Vec::new();
    for (funclet, block) in regions {
        let own = funclets.owner(block) == Some(funclet);
        let copy = if own { block } else { copy_block(body, block, funclet, &mut values) };
        copies.insert((funclet, block), copy);
        members.push((funclet, block, copy));
    }
    let unshared = body.order.iter().filter(|&&block| !funclets.is_shared(block));
    members.extend(unshared.filter_map(|&block| Some((funclets.owner(block)?, block, block))));

    let mut edges: FxHashMap<(BlockId, BlockId), Vec<(BlockId, BlockId)>> = FxHashMap::default();
    for &(funclet, original, block) in &members {
        for inst in body.blocks[block].insts.clone() {
            if !body.op(inst).is_phi() {
                rewrite(body, inst, |op| {
                    op.for_each_value_mut(|value| rename(value, funclet, &values))
                });
            }
        }
        let next = funclets.after(body, block, funclet);
        rewrite(body, body.terminator(block), |op| {
            op.for_each_successor_mut(|to| {
                *to = copies.get(&(next, *to)).copied().unwrap_or(*to);
                let sources = edges.entry((original, *to)).or_default();
                if sources.last() != Some(&(funclet, block)) {
                    sources.push((funclet, block));
                }
            });
        });
    }
    for &(_, original, block) in &members {
        for inst in body.blocks[block].insts.clone() {
            rewrite(body, inst, |op| {
                let Op::Phi { incoming, .. } = op else { return };
                for (value, from) in std::mem::take(incoming) {
                    if funclets.owner(from).is_none() && block == original {
                        incoming.push((value.clone(), from));
                    }
                    for &(funclet, from) in edges.get(&(from, block)).into_iter().flatten() {
                        let mut value = value.clone();
                        rename(&mut value, funclet, &values);
                        incoming.push((value, from));
                    }
                }
            });
        }
    }
    body.order.extend(members.iter().filter(|(_, original, copy)| original != copy).map(|m| m.2));
    Ok(None)
}

fn rename(value: &mut Value, funclet: BlockId, values: &FxHashMap<(BlockId, LocalId), LocalId>) {
    if let Some(&copy) = value.as_local().and_then(|local| values.get(&(funclet, local))) {
        *value = Value::Local(copy);
    }
}

/// Marks the instruction as edited if `edit` changes it and it has no reason of its own yet.
fn rewrite(body: &mut Body, inst: InstId, edit: impl FnOnce(&mut Op)) {
    let inst = &mut body.insts[inst];
    let before = inst.op.clone();
    edit(&mut inst.op);
    if inst.op != before && inst.origin.reason.is_none() {
        inst.origin.edit(Arc::new(Prepared::FollowsCopy));
    }
}

/// Copying alone is enough only for shared code that is a dead end: it leaves by no return, and no
/// other code uses what it computes. Anything else is a slip in typed IR.
fn inseparable(body: &Body, funclets: &Funclets) -> Option<Diagnostic> {
    let mut computed_in_shared = SecondaryMap::<InstId, bool>::new();
    for (_, inst) in body.walk().filter(|&(block, _)| funclets.is_shared(block)) {
        computed_in_shared[inst] = true;
        if matches!(body.op(inst), Op::Ret(_) | Op::CatchRet { .. } | Op::CleanupRet { .. }) {
            let message =
                format!("more than one funclet reaches this `{}`", body.op(inst).opcode());
            let help = "leave a catch by `catchret` and a cleanup by `cleanupret`, never by `br`";
            return Some(
                Diagnostic::warning(body.insts[inst].origin.span(), message).with_help(help),
            );
        }
    }
    for (block, inst) in
        body.walk().filter(|&(b, _)| !funclets.is_shared(b) && funclets.owner(b).is_some())
    {
        let escapes =
            |value: &Value| body.definition(value).is_some_and(|def| computed_in_shared[def]);
        let mut found = false;
        match body.op(inst) {
            Op::Phi { incoming, .. } => {
                found = incoming
                    .iter()
                    .any(|(value, from)| !funclets.is_shared(*from) && escapes(value));
            }
            op => op.for_each_value(|value| found |= escapes(value)),
        }
        if found {
            let label = &body.blocks[block].name;
            let message =
                format!("`%{label}` uses a value from a block that several funclets share");
            let help = "give each funclet its own copy of that block";
            return Some(
                Diagnostic::warning(body.insts[inst].origin.span(), message).with_help(help),
            );
        }
    }
    None
}

/// Each shared block, once with every funclet that reaches it.
fn regions(body: &Body, funclets: &Funclets) -> Result<Vec<(BlockId, BlockId)>, Diagnostic> {
    let mut budget = body.insts.len() + MAX_COPIED.max(body.insts.len());
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let unshared = body.order.iter().rev().filter(|&&block| !funclets.is_shared(block));
    let mut pending: Vec<_> =
        unshared.filter_map(|&block| Some((funclets.owner(block)?, block))).collect();
    while let Some((funclet, block)) = pending.pop() {
        let Some(left) = budget.checked_sub(body.blocks[block].insts.len()) else {
            let message =
                format!("copying shared blocks would pass the limit of {MAX_COPIED} instructions");
            return Err(Diagnostic::error(body.insts[body.head(block)].origin.span(), message));
        };
        budget = left;
        let next = funclets.after(body, block, funclet);
        body.op(body.terminator(block)).for_each_successor(|to| {
            if funclets.is_shared(to) && seen.insert((next, to)) {
                found.push((next, to));
                pending.push((next, to));
            }
        });
    }
    Ok(found)
}

fn copy_block(
    body: &mut Body,
    block: BlockId,
    funclet: BlockId,
    values: &mut FxHashMap<(BlockId, LocalId), LocalId>,
) -> BlockId {
    let reason: Arc<dyn Reason> = Arc::new(Prepared::Copied);
    let suffix = format!(".for.{}", body.blocks[funclet].name.plain());
    let hint = format!("{}{suffix}", body.blocks[block].name.plain());
    let copy = body.add_block(&hint, body.blocks[block].origin.copied(reason.clone()));
    for inst in body.blocks[block].insts.clone() {
        let mut twin = body.insts[inst].clone();
        twin.origin = twin.origin.copied(reason.clone());
        let result = twin.result.take();
        let twin = body.insts.push(twin);
        if let Some(local) = result {
            let hint = format!("{}{suffix}", body.locals[local].name.plain());
            let renamed = body.add_result(twin, &hint, body.locals[local].ty);
            values.extend(renamed.value.as_local().map(|renamed| ((funclet, local), renamed)));
        }
        body.blocks[copy].insts.push(twin);
    }
    copy
}

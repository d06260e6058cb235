//! C++ to SEH: each `try` gets a filter that matches types, and one pad for all its handlers.

use super::filter::{self, Clause};
use super::{Loss, Notes, Rewrite};
use crate::escapes::Escapes;
use crate::numbering::catch_clause;
use crate::{Handler, is_asynchronous, prepare, sites};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;
use trylevel_ir::{
    BlockId, Body, Builder, GlobalId, InstId, LocalId, Module, Op, Operand, Origin, TypeId, Value,
};
use trylevel_win32::adjectives;

/// A catchswitch and its handlers.
struct Try {
    switch: BlockId,
    handlers: Vec<(BlockId, Handler)>,
}

/// Returns the functions that could not be rewritten.
pub(super) fn rewrite(
    module: &mut Module,
    functions: &[GlobalId],
    notes: &mut Notes,
) -> FxHashSet<GlobalId> {
    let asynchronous = is_asynchronous(module);
    let mut refused = FxHashSet::default();
    let mut any_handlers = false;
    for &id in functions {
        if prepare::flatten_cleanups(module, id) {
            notes.add(module, id, None, Loss::CleanupMayThrow);
        }
        let Some(body) = module.body(id) else { continue };
        match tries(body) {
            Ok(tries) => {
                note_losses(module, id, body, &tries, asynchronous, notes);
                any_handlers |= !tries.is_empty();
                if !tries.is_empty() {
                    module.edit_body(id, |module, body| rewrite_tries(module, id, body, &tries));
                }
            }
            Err(pad) => {
                notes.add(module, id, Some(pad), Loss::CatchObjectOutOfReach);
                refused.insert(id);
            }
        }
    }
    if any_handlers {
        note_rethrows(module, notes);
    }
    refused
}

/// Fails with a catchpad whose object no filter could write.
fn tries(body: &Body) -> Result<Vec<Try>, InstId> {
    let is_fixed = |&inst: &InstId| body.is_static_alloca(body.entry(), inst);
    let entry = body.blocks[body.entry()].insts.iter().copied();
    let fixed: FxHashSet<LocalId> =
        entry.filter(is_fixed).filter_map(|i| body.insts[i].result).collect();
    let read = |&pad: &BlockId| {
        let handler = catch_clause(body, pad).ok();
        let handler = handler.filter(|h| h.object.is_none_or(|object| fixed.contains(&object)));
        handler.map(|handler| (pad, handler)).ok_or(body.head(pad))
    };
    let mut tries = Vec::new();
    for &switch in &body.order {
        if let Op::CatchSwitch { handlers, .. } = body.op(body.terminator(switch)) {
            let mut seen = FxHashSet::default();
            let handlers = handlers.iter().filter(|&&pad| seen.insert(pad)).map(read);
            tries.push(Try { switch, handlers: handlers.collect::<Result<_, _>>()? });
        }
    }
    Ok(tries)
}

fn note_losses(
    module: &Module,
    id: GlobalId,
    body: &Body,
    tries: &[Try],
    asynchronous: bool,
    notes: &mut Notes,
) {
    let is_cleanup = |&block: &BlockId| matches!(body.op(body.head(block)), Op::CleanupPad { .. });
    if !asynchronous && body.order.iter().any(is_cleanup) {
        notes.add(module, id, None, Loss::CleanupsRunForFaults);
    }
    for call in plain_calls_in_scopes(module, body) {
        notes.add(module, id, Some(call), Loss::FaultInPlainCall);
    }
    for (pad, handler) in tries.iter().flat_map(|found| &found.handlers) {
        let mut note = |loss| notes.add(module, id, Some(body.head(*pad)), loss);
        if handler.adjectives & adjectives::REFERENCE != 0 && handler.object.is_some() {
            note(Loss::DanglingReference);
        }
        // Only a class has a destructor, and a class's descriptor is `??_R0?A...`.
        let descriptor = handler.type_descriptor.map(|id| module.globals[id].name.plain());
        if descriptor
            .as_ref()
            .is_none_or(|name| !name.starts_with("??_R0") || name.starts_with("??_R0?A"))
        {
            note(Loss::ThrownObjectLifetime);
        }
        if descriptor.is_none() && !asynchronous {
            note(Loss::CatchAllTakesFaults);
        }
    }
}

/// Under /EHa clang leaves a `nounwind` call as a plain call even inside a scope, and counts on its
/// getting no store. Markers open and close those scopes.
fn plain_calls_in_scopes(module: &Module, body: &Body) -> Vec<InstId> {
    let mut calls = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending = vec![(body.entry(), 0u32)];
    while let Some((block, depth)) = pending.pop() {
        if !seen.insert(block) {
            continue;
        }
        let is_plain = |&&inst: &&InstId| {
            let Op::Call(call) = body.op(inst) else { return false };
            !module.callee_name(call).is_some_and(|name| name.starts_with("llvm."))
        };
        calls.extend(body.blocks[block].insts.iter().filter(|_| depth > 0).filter(is_plain));
        match body.op(body.terminator(block)) {
            Op::Invoke { call, normal, .. } => {
                let opened = depth + u32::from(sites::begins_scope(module, call));
                pending
                    .push((*normal, opened.saturating_sub(sites::ends_scope(module, call).into())));
            }
            op => op.for_each_successor(|next| pending.push((next, depth))),
        }
    }
    calls
}

/// `throw;` may be in any function that a handler calls.
fn note_rethrows(module: &Module, notes: &mut Notes) {
    for (id, body) in module.bodies() {
        for (_, inst) in body.walk() {
            if let Some(call) = body.op(inst).as_call()
                && module.callee_name(call) == Some("_CxxThrowException")
                && call.args.iter().all(|arg| arg.operand.value.is_null())
            {
                notes.add(module, id, Some(inst), Loss::Rethrow);
            }
        }
    }
}

fn rewrite_tries(module: &mut Module, id: GlobalId, body: &mut Body, tries: &[Try]) {
    let mut escapes = Escapes::of(module, body);
    let mut merge = Merge::default();
    for (number, found) in tries.iter().enumerate() {
        let clause = |(_, handler): &(BlockId, Handler)| Clause {
            type_descriptor: handler.type_descriptor,
            adjectives: handler.adjectives,
            object: handler.object.map(|object| escapes.index_of(object)),
        };
        let clauses: Vec<Clause> = found.handlers.iter().map(clause).collect();
        let winner = (clauses.len() > 1).then(|| {
            let builder = &mut Builder::new(module, body, Rewrite::WinnerSlot);
            let slot = builder.alloca("eh.winner", TypeId::I32);
            merge.allocas.extend(builder.take());
            slot
        });
        let winner_index = winner
            .as_ref()
            .and_then(|slot| slot.value.as_local())
            .map(|slot| escapes.index_of(slot));
        let filter = filter::define(module, id, number, &clauses, winner_index);
        let filter = module.address_as(filter, TypeId::I8);
        match winner {
            Some(winner) => merge.merge(module, body, found, filter, winner),
            None => name_filter(body, found.handlers[0].0, filter),
        }
    }
    let entry = body.entry();
    body.blocks[entry].insts.splice(0..0, std::mem::take(&mut merge.allocas));
    escapes.publish_early(&mut Builder::new(module, body, Rewrite::Escapes));
    merge.finish(module, body);
}

fn name_filter(body: &mut Body, pad: BlockId, filter: Operand) {
    let pad = body.head(pad);
    let pad = &mut body.insts[pad];
    if let Op::CatchPad { args, .. } = &mut pad.op {
        *args = vec![filter];
    }
    pad.origin.edit(Arc::new(Rewrite::NamesFilter));
}

/// Replaces several catchpads by one that switches to their bodies.
#[derive(Default)]
struct Merge {
    allocas: Vec<InstId>,
    /// From each deleted catchpad's token to the merged pad's.
    tokens: FxHashMap<LocalId, Value>,
    /// From each catchswitch's block to its merged pad's.
    pads: FxHashMap<BlockId, BlockId>,
}

impl Merge {
    fn merge(
        &mut self,
        module: &mut Module,
        body: &mut Body,
        found: &Try,
        filter: Operand,
        winner: Operand,
    ) {
        let merged = body.add_block("eh.except", Origin::inserted(Arc::new(Rewrite::MergedPad)));
        let switch = body.terminator(found.switch);
        let switch = &mut body.insts[switch];
        if let Op::CatchSwitch { handlers, .. } = &mut switch.op {
            *handlers = vec![merged];
        }
        switch.origin.edit(Arc::new(Rewrite::MergedPad));
        let switch = switch.result.map_or(Value::None, Value::Local);

        let builder = &mut Builder::new(module, body, Rewrite::MergedPad);
        let token =
            builder.value("eh.pad", TypeId::TOKEN, Op::CatchPad { switch, args: vec![filter] });
        let value = builder.because(Rewrite::PicksHandler).load("eh.clause", TypeId::I32, winner);
        let bodies = found.handlers.iter().map(|&(pad, _)| pad);
        let cases = (0..).map(Operand::i32).zip(bodies).skip(1).collect();
        builder.effect(Op::Switch { value, default: found.handlers[0].0, cases });
        body.blocks[merged].insts = builder.take();
        self.pads.insert(found.switch, merged);

        for &(pad, _) in &found.handlers {
            let head = body.head(pad);
            self.tokens.extend(body.insts[head].result.map(|old| (old, token.value.clone())));
            body.blocks[pad].insts.retain(|&inst| inst != head);
            for &inst in &body.blocks[pad].insts {
                let inst = &mut body.insts[inst];
                let Op::Phi { incoming, .. } = &mut inst.op else { break };
                incoming.truncate(1);
                incoming.iter_mut().for_each(|(_, from)| *from = merged);
                inst.origin.edit(Arc::new(Rewrite::FollowsMerge));
            }
        }
    }

    fn finish(self, module: &Module, body: &mut Body) {
        if self.pads.is_empty() {
            return;
        }
        let with_pad = |block: &BlockId| [*block].into_iter().chain(self.pads.get(block).copied());
        body.order = body.order.iter().flat_map(with_pad).collect();
        for inst in body.insts.values_mut() {
            let mut changed = false;
            inst.op.for_each_value_mut(|value| {
                if let Some(token) = value.as_local().and_then(|old| self.tokens.get(&old)) {
                    (*value, changed) = (token.clone(), true);
                }
            });
            if changed && inst.origin.reason.is_none() {
                inst.origin.edit(Arc::new(Rewrite::FollowsMerge));
            }
        }
        module.close_number_gaps(body, Arc::new(Rewrite::Renumbered));
    }
}

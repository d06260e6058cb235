//! Under /EHa any load or store may raise, so every block needs a state.
//!
//! Mirrors LLVM's `calculateCXXStateForAsynchEH` and its SEH twin, quirks included. The state flows
//! forwards and changes at clang's markers. No jump leads into a scope, so where paths meet, the
//! lowest state wins.

use trylevel_eh::{Funclets, Numbering, State};
use trylevel_ir::{BlockId, Body, Module, Op, SecondaryMap};

use super::NO_SCOPE;

pub(super) fn block_states(
    module: &Module,
    body: &Body,
    numbering: &Numbering,
    funclets: &Funclets,
) -> SecondaryMap<BlockId, Option<State>> {
    let mut states = SecondaryMap::<BlockId, Option<State>>::new();
    let mut pending = vec![(body.entry(), NO_SCOPE)];
    while let Some((block, arriving)) = pending.pop() {
        let state = state_of_pad(numbering, funclets, block).unwrap_or(arriving);
        if states[block].is_some_and(|known| known.0 <= state.0) {
            continue;
        }
        states[block] = Some(state);
        let leaving = on_exit(module, body, numbering, funclets, block, state);
        body.op(body.terminator(block)).for_each_successor(|next| pending.push((next, leaving)));
    }
    states
}

fn state_of_pad(numbering: &Numbering, funclets: &Funclets, block: BlockId) -> Option<State> {
    match numbering.handler_states.get(&block) {
        // An `__except` block counts as inside its `__try` until its `catchret`.
        Some(_) if numbering.personality.is_seh() => {
            numbering.pad_states.get(&funclets.parent(block)?).copied()
        }
        of_catch => of_catch.or(numbering.pad_states.get(&block)).copied(),
    }
}

fn on_exit(
    module: &Module,
    body: &Body,
    numbering: &Numbering,
    funclets: &Funclets,
    block: BlockId,
    state: State,
) -> State {
    let parent = |state| numbering.row(state).map_or(NO_SCOPE, |row| row.parent);
    let is_seh = numbering.personality.is_seh();
    match body.op(body.terminator(block)) {
        Op::CatchRet { .. } if is_seh && body.is_pad(block) => parent(state),
        Op::CatchRet { .. } | Op::CleanupRet { .. } if state.0 > 0 => parent(state),
        Op::Invoke { call, unwind, .. } => {
            let is = |marker| module.calls_intrinsic(call, marker);
            let marked = numbering.state_of_invoke(funclets, block, *unwind);
            match is_seh {
                _ if is("seh.try.begin") => marked,
                true if is("seh.try.end") => parent(state),
                false if is("seh.scope.begin") => marked,
                false if is("seh.scope.end") || is("seh.try.end") => parent(marked),
                _ => state,
            }
        }
        _ => state,
    }
}

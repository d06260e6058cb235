//! Finds the calls that the 2015 rules leave in the wrong state.

use super::actions::{Action as Listed, actions_of, is_intrinsic};
use crate::{Action, Code, Numbering, Personality, State, Store};
use rustc_hash::FxHashMap;
use trylevel_ir::{BlockId, Body, Diagnostic, GlobalId, Module, Op, SecondaryMap};

pub(super) fn notes(
    module: &Module,
    body: &Body,
    numbering: &Numbering,
    stores: &[Store],
) -> Vec<Diagnostic> {
    let in_catch = chained_catch_bodies(body);
    let mut verdicts = FxHashMap::default();
    let mut quirk = |store: &Store| {
        let (state, op) = (store.state, body.op(store.before));
        let pad = if let Op::Invoke { unwind, .. } = op { Some(*unwind) } else { None };
        if pad.is_some_and(|pad| !numbering.pad_states.contains_key(&pad)) {
            let harm = match op.as_call().is_some_and(|call| is_intrinsic(module, call)) {
                true => "this call cannot throw, but the record is wrong until the next store",
                false => "an exception here would be treated as if it came from that scope",
            };
            Some(format!(
                "its pad was never given a state, and the 2015 pass reads that as 0; {harm}"
            ))
        } else if pad.is_none() && numbering.personality == Personality::Seh4 {
            Some("the 2015 pass stores -1 here, but `_except_handler4` ends its search at -2, so an exception here makes it read a row before the table".into())
        } else if pad.is_none() && in_catch[store.block] {
            Some("the 2015 pass stores -1 even inside a catch, which should run in the catch's own state".into())
        } else if numbering.personality.is_seh()
            || pad.is_some_and(|pad| !matches!(body.op(body.head(pad)), Op::LandingPad { .. }))
        {
            None
        } else {
            let matches = *verdicts.entry((pad, state)).or_insert_with(|| {
                let listed =
                    pad.and_then(|pad| actions_of(module, body, pad).ok()).unwrap_or_default();
                promised(&listed) == delivered(numbering, state)
            });
            (!matches).then(|| format!("in state {state} the tables lead to other handlers or cleanups than this call should reach, as the 2015 numbering follows the order of blocks and not the nesting of scopes"))
        }
    };
    let note = |store: &Store| {
        let message = format!("wrong state: {}", quirk(store)?);
        Some(Diagnostic::note(body.insts[store.before].origin.span(), message))
    };
    stores.iter().filter_map(note).collect()
}

/// The handlers that an exception is offered to, and the cleanups that run if none takes it, each
/// innermost first. Both stop at a `catch (...)`.
#[derive(Default, PartialEq)]
struct Route {
    catches: Vec<GlobalId>,
    cleanups: Vec<GlobalId>,
}

fn promised(listed: &[Listed]) -> Route {
    let mut route = Route::default();
    for action in listed {
        match *action {
            Listed::Cleanup(function) => route.cleanups.push(function),
            Listed::Catch { selector, handler, .. } => {
                route.catches.push(handler);
                if selector.is_none() {
                    break;
                }
            }
            Listed::Except { .. } => {}
        }
    }
    route
}

fn delivered(numbering: &Numbering, mut state: State) -> Route {
    let outlined = |code| if let Code::Outlined(function) = code { Some(function) } else { None };
    let (mut route, mut floor) = (Route::default(), State(-1));
    let covering = numbering.tries.iter().filter(|block| (block.low..=block.high).contains(&state));
    for (block, handler) in
        covering.flat_map(|block| block.handlers.iter().map(move |h| (block, h)))
    {
        route.catches.extend(outlined(handler.code));
        if handler.type_descriptor.is_none() {
            floor = block.low;
            break;
        }
    }
    while let Some(row) = numbering.row(state).filter(|_| state > floor) {
        if let Action::Cleanup(code) = row.action {
            route.cleanups.extend(outlined(code));
        }
        state = row.parent;
    }
    route
}

/// The blocks between a chained `catchpad` and its `catchret`.
fn chained_catch_bodies(body: &Body) -> SecondaryMap<BlockId, bool> {
    let mut inside = SecondaryMap::new();
    let start = |&block: &BlockId| match body.op(body.terminator(block)) {
        &Op::ChainedCatchPad { normal, .. } => Some(normal),
        _ => None,
    };
    let mut pending: Vec<BlockId> = body.order.iter().filter_map(start).collect();
    while let Some(block) = pending.pop() {
        let last = body.op(body.terminator(block));
        if !body.is_pad(block)
            && !std::mem::replace(&mut inside[block], true)
            && !matches!(last, Op::CatchRet { .. })
        {
            last.for_each_successor(|next| pending.push(next));
        }
    }
    inside
}

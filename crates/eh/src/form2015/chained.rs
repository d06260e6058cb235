//! Numbering for the short-lived syntax between landing pads and funclets.
//!
//! Each `catch` was a `catchpad` that either entered its handler or passed the exception to the next,
//! and a `catchendpad` closed the chain. The walk is already today's: from the outermost pad inwards.

use super::actions::{caught_type, fault};
use crate::numbering::alloca_behind;
use crate::{Action, Code, Handler, Numbering, Personality, State, TryBlock};
use trylevel_ir::Pads;
use trylevel_ir::{BlockId, Body, Diagnostic, Module, Op, SecondaryMap};

enum Step {
    Visit { pad: BlockId, parent: State },
    Handlers { end: BlockId, parent: State, low: State, handlers: Vec<Handler> },
    Close(TryBlock),
}

pub(super) fn number(module: &Module, body: &Body) -> Result<Numbering, Diagnostic> {
    let pads = Pads::of(body);
    // The pads that unwind to each pad, last in the text first; and each catchpad's forerunner.
    let mut feeders = SecondaryMap::<BlockId, Vec<BlockId>>::new();
    let mut forerunners = SecondaryMap::<BlockId, Option<BlockId>>::new();
    for &block in body.order.iter().rev() {
        match body.op(body.terminator(block)) {
            &Op::ChainedCatchPad { next, .. } => forerunners[next] = Some(block),
            &Op::CatchEndPad { unwind: Some(to) } => feeders[to].push(block),
            Op::CleanupRet { pad, unwind: Some(to) } => feeders[*to].extend(pads.named_by(pad)),
            Op::CatchSwitch { .. } => {
                return Err(fault(
                    body,
                    block,
                    "`catchswitch` did not exist in 2015, and the rest of this module is of that time",
                ));
            }
            _ => {}
        }
    }
    let inner = |pad: BlockId, parent| {
        feeders[pad].iter().rev().map(move |&pad| Step::Visit { pad, parent })
    };
    let is_root = |&&pad: &&BlockId| match body.op(body.head(pad)) {
        Op::CatchEndPad { unwind } => unwind.is_none(),
        op => matches!(op, Op::CleanupPad { .. }) && pads.destination(pad).is_none(),
    };

    let mut numbering = Numbering::empty(Personality::Cxx);
    let mut visited = SecondaryMap::<BlockId, bool>::new();
    let roots = pads.all.iter().rev().filter(is_root);
    let mut steps: Vec<Step> = roots.map(|&pad| Step::Visit { pad, parent: State(-1) }).collect();
    while let Some(step) = steps.pop() {
        match step {
            Step::Visit { pad, .. } if std::mem::replace(&mut visited[pad], true) => {}
            Step::Visit { pad, parent }
                if matches!(body.op(body.head(pad)), Op::CleanupPad { .. }) =>
            {
                let state = numbering.add_state(parent, pad, Action::Cleanup(Code::Funclet(pad)));
                numbering.pad_states.insert(pad, state);
                steps.extend(inner(pad, state));
            }
            Step::Visit { pad: end, parent } => {
                // A catchpad names one successor, so going back from the end cannot loop.
                let chain: Vec<BlockId> =
                    std::iter::successors(forerunners[end], |&pad| forerunners[pad]).collect();
                let Some(&first) = chain.last() else {
                    return Err(fault(body, end, "no `catchpad` unwinds to this `catchendpad`"));
                };
                let low = numbering.add_state(parent, first, Action::Try);
                numbering.pad_states.insert(first, low);
                let handlers =
                    chain.iter().rev().filter_map(|&pad| handler(module, body, pad)).collect();
                steps.push(Step::Handlers { end, parent, low, handlers });
                steps.extend(inner(first, low));
            }
            Step::Handlers { end, parent, low, handlers } => {
                let high = numbering.highest_state();
                let in_catch = numbering.add_state(parent, end, Action::Catch);
                numbering.pad_states.insert(end, in_catch);
                steps.push(Step::Close(TryBlock { low, high, catch_high: in_catch, handlers }));
                steps.extend(inner(end, in_catch));
            }
            Step::Close(block) => {
                numbering.tries.push(TryBlock { catch_high: numbering.highest_state(), ..block })
            }
        }
    }
    Ok(numbering)
}

/// From `catchpad [selector, object] to label %handler`.
fn handler(module: &Module, body: &Body, pad: BlockId) -> Option<Handler> {
    let Op::ChainedCatchPad { args, normal, .. } = body.op(body.head(pad)) else { return None };
    let (adjectives, type_descriptor) =
        caught_type(module, args.first().and_then(|arg| arg.value.as_global()));
    let object = args.get(1).and_then(|object| alloca_behind(body, &object.value));
    Some(Handler { adjectives, type_descriptor, object, code: Code::Funclet(*normal) })
}

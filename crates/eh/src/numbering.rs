//! Gives each pad a state. Mirrors LLVM's `calculateWinCXXEHStateNumbers` and its SEH twin.
//!
//! Numbering runs against the direction of unwinding. It starts from the pads that unwind to the
//! caller, which are the outermost scopes, and works inwards through the pads that unwind to them.
//! So the states inside a `try` form one range, and a range is all that the try map has to hold.

use crate::{Action, Code, Handler, Numbering, Personality, State, StateRow, TryBlock};
use trylevel_ir::{BlockId, Body, CastOp, Diagnostic, LocalId, Op, Pads, SecondaryMap, Value};

/// The walk keeps its own stack, as pads can nest deeper than calls may in a browser.
enum Step {
    Visit {
        pad: BlockId,
        parent: State,
    },
    /// The body of this C++ `try` is numbered; its handlers come next.
    Handlers {
        switch: BlockId,
        parent: State,
        low: State,
    },
    /// Its handlers are numbered too, so its row in the try map is known.
    Close {
        switch: BlockId,
        low: State,
        high: State,
    },
}

struct Walk<'a> {
    body: &'a Body,
    /// For each pad, the pads beside it that unwind to it: the scopes directly inside its own.
    feeders: SecondaryMap<BlockId, Vec<BlockId>>,
    /// For each catchpad, the outermost pads in its body.
    children: SecondaryMap<BlockId, Vec<BlockId>>,
    steps: Vec<Step>,
    numbering: Numbering,
}

pub(crate) fn number(
    body: &Body,
    pads: &Pads,
    personality: Personality,
) -> Result<Numbering, Diagnostic> {
    let mut walk = Walk {
        body,
        feeders: feeders(body, pads),
        children: children(body, pads)?,
        steps: Vec::new(),
        numbering: Numbering::empty(personality),
    };
    let is_root = |&pad: &BlockId| pads.parent(pad).is_none() && pads.destination(pad).is_none();
    let roots: Vec<BlockId> = pads.all.iter().copied().filter(is_root).collect();
    visit_next(&mut walk.steps, &roots, personality.base_state());
    while let Some(step) = walk.steps.pop() {
        match step {
            Step::Visit { pad, parent } => walk.visit(pad, parent)?,
            Step::Handlers { switch, parent, low } => walk.handlers(switch, parent, low),
            Step::Close { switch, low, high } => walk.close(switch, low, high)?,
        }
    }

    let Numbering { pad_states, handler_states, .. } = &walk.numbering;
    let missed =
        |pad: &&BlockId| !pad_states.contains_key(pad) && !handler_states.contains_key(pad);
    match pads.all.iter().find(missed) {
        Some(&pad) => {
            Err(fault(body, pad, "this pad gets no state, as it never unwinds out to the caller"))
        }
        None => Ok(walk.numbering),
    }
}

pub(crate) fn null_filters(body: &Body, numbering: &Numbering) -> Vec<Diagnostic> {
    let warn = |row: &StateRow| {
        let Action::Except { filter: None, handler } = row.action else { return None };
        let span = body.insts[body.head(handler)].origin.span();
        let message =
            "a null filter is not a catch-all on x86: the runtime takes it for a `__finally`";
        Some(Diagnostic::warning(span, message).with_help("name a filter function that returns 1"))
    };
    numbering.states.iter().filter_map(warn).collect()
}

fn visit_next(steps: &mut Vec<Step>, pads: &[BlockId], parent: State) {
    steps.extend(pads.iter().rev().map(|&pad| Step::Visit { pad, parent }));
}

fn fault(body: &Body, pad: BlockId, message: &str) -> Diagnostic {
    Diagnostic::error(body.insts[body.head(pad)].origin.span(), message)
}

impl<'a> Walk<'a> {
    fn visit(&mut self, pad: BlockId, parent: State) -> Result<(), Diagnostic> {
        // A cleanup with two `cleanupret`s is met twice.
        if self.numbering.pad_states.contains_key(&pad) {
            return Ok(());
        }
        let state = match self.body.op(self.body.head(pad)) {
            Op::CleanupPad { .. } => {
                self.numbering.add_state(parent, pad, Action::Cleanup(Code::Funclet(pad)))
            }
            Op::CatchSwitch { .. } if self.numbering.personality.is_seh() => {
                self.except(pad, parent)?
            }
            Op::CatchSwitch { .. } => {
                let low = self.numbering.add_state(parent, pad, Action::Try);
                self.steps.push(Step::Handlers { switch: pad, parent, low });
                low
            }
            _ => {
                return Err(fault(
                    self.body,
                    pad,
                    "this kind of pad has no state under this personality",
                ));
            }
        };
        self.numbering.pad_states.insert(pad, state);
        visit_next(&mut self.steps, &self.feeders[pad], state);
        Ok(())
    }

    /// A `__try` costs one state. Its `__except` block is outside it, so runs in the parent's.
    fn except(&mut self, switch: BlockId, parent: State) -> Result<State, Diagnostic> {
        let handlers = self.handlers_of(switch);
        let Some(&handler) = handlers.first() else {
            return Err(fault(self.body, switch, "a catchswitch needs a handler"));
        };
        let filter = match self.body.op(self.body.head(handler)) {
            Op::CatchPad { args, .. } => args.first().and_then(|filter| filter.value.as_global()),
            _ => None,
        };
        self.numbering.handler_states.extend(handlers.iter().map(|&handler| (handler, parent)));
        for &handler in handlers.iter().rev() {
            visit_next(&mut self.steps, &self.children[handler], parent);
        }
        Ok(self.numbering.add_state(parent, switch, Action::Except { filter, handler }))
    }

    /// A `try` costs a second state, shared by its handlers. It lies just outside the body's range,
    /// so that what one handler throws is not offered to its siblings.
    fn handlers(&mut self, switch: BlockId, parent: State, low: State) {
        let high = self.numbering.highest_state();
        let in_catch = self.numbering.add_state(parent, switch, Action::Catch);
        self.steps.push(Step::Close { switch, low, high });
        for &handler in self.handlers_of(switch).iter().rev() {
            self.numbering.handler_states.insert(handler, in_catch);
            visit_next(&mut self.steps, &self.children[handler], in_catch);
        }
    }

    fn close(&mut self, switch: BlockId, low: State, high: State) -> Result<(), Diagnostic> {
        let handlers = self.handlers_of(switch).iter().map(|&pad| catch_clause(self.body, pad));
        let handlers = handlers.collect::<Result<_, _>>()?;
        let catch_high = self.numbering.highest_state();
        self.numbering.tries.push(TryBlock { low, high, catch_high, handlers });
        Ok(())
    }

    fn handlers_of(&self, switch: BlockId) -> &'a [BlockId] {
        match self.body.op(self.body.head(switch)) {
            Op::CatchSwitch { handlers, .. } => handlers,
            _ => &[],
        }
    }
}

/// Reads a C++ catchpad's `[type, adjectives, object]`.
pub(crate) fn catch_clause(body: &Body, pad: BlockId) -> Result<Handler, Diagnostic> {
    if let Op::CatchPad { args, .. } = body.op(body.head(pad))
        && let [ty, adjectives, object, ..] = &args[..]
        && let Some(adjectives) = adjectives.value.as_int()
    {
        return Ok(Handler {
            adjectives: adjectives as u32,
            type_descriptor: ty.value.as_global(),
            object: alloca_behind(body, &object.value),
            code: Code::Funclet(pad),
        });
    }
    Err(fault(body, pad, "under the C++ personality a catchpad takes three operands")
        .with_help("`[ptr null, i32 64, ptr null]` is `catch (...)`"))
}

/// The alloca that `value` is, or is a cast of.
pub(crate) fn alloca_behind<'a>(body: &'a Body, mut value: &'a Value) -> Option<LocalId> {
    // Bounded, as casts in unreachable code may form a cycle.
    for _ in 0..trylevel_ir::MAX_NESTING {
        value = match body.op(body.definition(value)?) {
            Op::Alloca { .. } => return value.as_local(),
            Op::Cast { op: CastOp::Bitcast, value, .. } => &value.value,
            Op::Gep { base, indices, .. }
                if indices.iter().all(|i| i.value.as_int() == Some(0)) =>
            {
                &base.value
            }
            _ => return None,
        };
    }
    None
}

/// LLVM meets these in the order of a use list, which for parsed text is the text's, backwards.
fn feeders(body: &Body, pads: &Pads) -> SecondaryMap<BlockId, Vec<BlockId>> {
    let mut feeders = SecondaryMap::<BlockId, Vec<BlockId>>::new();
    for &block in body.order.iter().rev() {
        let (from, to) = match body.op(body.terminator(block)) {
            Op::CatchSwitch { unwind, .. } => (Some(block), *unwind),
            Op::CleanupRet { pad, unwind } => (pads.named_by(pad), *unwind),
            _ => continue,
        };
        if let (Some(from), Some(to)) = (from, to)
            && pads.parent(from) == pads.parent(to)
        {
            feeders[to].push(from);
        }
    }
    feeders
}

/// Again a use list: those written after the catchpad, backwards, then those written before it.
fn children(body: &Body, pads: &Pads) -> Result<SecondaryMap<BlockId, Vec<BlockId>>, Diagnostic> {
    let mut children = SecondaryMap::<BlockId, Vec<BlockId>>::new();
    let mut written_before = Vec::new();
    let mut later = SecondaryMap::<BlockId, bool>::new();
    for &pad in pads.all.iter().rev() {
        later[pad] = true;
        let Some(parent) = pads.parent(pad) else { continue };
        let leaves_parent =
            pads.destination(pad).is_none_or(|to| Some(to) == pads.destination(parent));
        match body.op(body.head(parent)) {
            Op::CleanupPad { .. } => {
                return Err(fault(body, pad, "Windows cannot have a pad inside a cleanup")
                    .with_help(
                        "move the cleanup's body into a function of its own, as clang does",
                    ));
            }
            Op::CatchPad { .. } if leaves_parent && later[parent] => {
                written_before.push((parent, pad))
            }
            Op::CatchPad { .. } if leaves_parent => children[parent].push(pad),
            _ => {}
        }
    }
    for (parent, pad) in written_before.into_iter().rev() {
        children[parent].push(pad);
    }
    Ok(children)
}

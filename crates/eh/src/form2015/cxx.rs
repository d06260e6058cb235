//! C++ numbering in 2015.
//!
//! There were no scopes to read, only each call's list of actions. So the numbering goes through the
//! calls in text order with a stack of actions, and takes a change in the list for the start or the
//! end of a scope. That is why the result depends on the order of blocks.

use super::Family;
use super::actions::{Action as Listed, MAX_HANDLERS, actions_of, caught_type, fault, may_throw};
use crate::escapes::Escapes;
use crate::{Action, Code, Handler, Numbering, Personality, State, TryBlock};
use rustc_hash::FxHashMap;
use trylevel_ir::{BlockId, Diagnostic, GlobalId, InstId, Module, Op};

/// What is known of an outlined handler.
#[derive(Default)]
struct Outlined {
    last_invoke: Option<(GlobalId, InstId)>,
    /// The pad that stands for its `try`. Catches with one root share a state.
    root: Option<(GlobalId, BlockId)>,
    /// The pad of the parent through which it was first reached.
    reached_by: Option<BlockId>,
    surveyed: bool,
    /// Its last invoke has been passed, so its `try` is over once it is popped.
    ready: bool,
    walked: bool,
    base: Option<State>,
    /// The highest state made by the end of its walk.
    max: Option<State>,
}

struct Walk<'a> {
    module: &'a Module,
    parent: GlobalId,
    escapes: Escapes,
    /// Outermost first.
    lists: FxHashMap<(GlobalId, BlockId), Vec<Listed>>,
    handlers: FxHashMap<GlobalId, Outlined>,
    stack: Vec<(Listed, State)>,
    /// The base state of the function being walked.
    base: State,
    /// The pad of the parent that new states are put down to.
    pad: BlockId,
    family: Family,
}

pub(super) fn number(module: &Module, parent: GlobalId) -> Result<Family, Diagnostic> {
    let body = module.body(parent).expect("only a definition is numbered");
    let numbering = Numbering::empty(Personality::Cxx);
    let mut walk = Walk {
        module,
        parent,
        escapes: Escapes::of(module, body),
        lists: FxHashMap::default(),
        handlers: FxHashMap::default(),
        stack: Vec::new(),
        base: State(-1),
        pad: body.entry(),
        family: Family { numbering, handler_bases: Vec::new(), handler_pads: FxHashMap::default() },
    };
    walk.survey(parent)?;
    walk.walk(parent);
    while !walk.stack.is_empty() {
        walk.pop_to(0);
    }
    Ok(walk.finish())
}

impl Walk<'_> {
    /// Finds each handler's last invoke and root.
    fn survey(&mut self, function: GlobalId) -> Result<(), Diagnostic> {
        let Some(body) = self.module.body(function) else { return Ok(()) };
        for &block in &body.order {
            let invoke = body.terminator(block);
            let &Op::Invoke { unwind: pad, .. } = body.op(invoke) else { continue };
            let mut list = actions_of(self.module, body, pad)?;
            let handlers = list.iter().map(Listed::function).collect::<Option<Vec<_>>>();
            let Some(handlers) = handlers.filter(|handlers| !handlers.contains(&self.parent))
            else {
                return Err(fault(body, pad, "under C++ a handler is a function of its own"));
            };
            list.reverse();
            self.lists.insert((function, pad), list);

            if function == self.parent {
                self.pad = pad;
            }
            for &handler in &handlers {
                let known = self.handlers.entry(handler).or_default();
                known.last_invoke = Some((function, invoke));
                known.reached_by.get_or_insert(self.pad);
                if known.root.is_none_or(|(owner, _)| owner == function) {
                    known.root = Some((function, pad));
                }
            }
            if self.handlers.len() > MAX_HANDLERS {
                return Err(fault(
                    body,
                    pad,
                    format!("a function may have at most {MAX_HANDLERS} outlined handlers"),
                ));
            }
            for handler in handlers {
                if !std::mem::replace(&mut self.handler(handler).surveyed, true) {
                    self.survey(handler)?;
                }
            }
        }
        Ok(())
    }

    fn handler(&mut self, function: GlobalId) -> &mut Outlined {
        self.handlers.entry(function).or_default()
    }

    fn current(&self) -> State {
        self.stack.last().map_or(self.base, |&(_, state)| state)
    }

    fn new_state(&mut self, action: Action, pad: BlockId) -> State {
        let parent = self.current();
        self.family.numbering.add_state(parent, pad, action)
    }

    fn walk(&mut self, function: GlobalId) {
        if std::mem::replace(&mut self.handler(function).walked, true) {
            return;
        }
        let base = self.handler(function).base.unwrap_or(self.base);
        let outer_base = std::mem::replace(&mut self.base, base);
        let depth = self.stack.len();
        let module = self.module;
        for (body, inst) in
            module.body(function).into_iter().flat_map(|b| b.walk().map(move |(_, i)| (b, i)))
        {
            match body.op(inst) {
                Op::Call(call) if may_throw(module, call) => self.pop_to(0),
                &Op::Invoke { unwind: pad, .. } => self.invoke(function, inst, pad),
                _ => {}
            }
        }
        self.pop_to(depth);
        self.handler(function).max = Some(self.family.numbering.highest_state());
        self.base = outer_base;
    }

    fn invoke(&mut self, function: GlobalId, inst: InstId, pad: BlockId) {
        let list = self.lists.get(&(function, pad)).cloned().unwrap_or_default();
        if list.is_empty() {
            return;
        }
        let same = |((held, _), listed): &(&(Listed, State), &Listed)| {
            held.function() == listed.function()
        };
        let shared = self.stack.iter().zip(&list).take_while(same).count();
        self.pop_to(shared);

        let mut last_catch_root = None;
        for action in list.into_iter().skip(shared) {
            let Some(handler) = action.function() else { continue };
            let Outlined { root, reached_by, .. } = *self.handler(handler);
            let blamed = if function == self.parent { pad } else { reached_by.unwrap_or(self.pad) };
            let is_catch = matches!(action, Listed::Catch { .. });
            let state = match is_catch {
                true if last_catch_root == Some(root) => self.current(),
                true => self.new_state(Action::Try, blamed),
                false => self.new_state(Action::Cleanup(Code::Outlined(handler)), blamed),
            };
            last_catch_root = is_catch.then_some(root);
            self.stack.push((action, state));
        }
        for handler in self.stack.iter().filter_map(|(action, _)| action.function()) {
            let known = self.handlers.entry(handler).or_default();
            known.ready |= known.last_invoke == Some((function, inst));
        }

        let state = self.current();
        if function == self.parent {
            self.family.numbering.pad_states.insert(pad, state);
        } else {
            self.family.handler_pads.entry(function).or_default().insert(pad, state);
        }
    }

    /// Ends the scopes above `depth`: their catches go into the try map, and are then walked.
    fn pop_to(&mut self, depth: usize) {
        let popped = self.stack.split_off(depth.min(self.stack.len()));
        let catches: Vec<(Handler, GlobalId, State)> = (popped.into_iter().rev())
            .filter_map(|(action, state)| {
                let Listed::Catch { selector, object, handler } = action else { return None };
                let (adjectives, type_descriptor) = caught_type(self.module, selector);
                let object = object.and_then(|index| *self.escapes.variables.get(index)?);
                Some((
                    Handler { adjectives, type_descriptor, object, code: Code::Outlined(handler) },
                    handler,
                    state,
                ))
            })
            .collect();
        for run in catches.chunk_by(|a, b| a.2 == b.2) {
            self.add_try(run[0].2, run.iter().map(|catch| catch.0).collect());
        }
        for (_, handler, low) in catches {
            if self.handler(handler).ready {
                let pad = self.family.numbering.row(low).map_or(self.pad, |row| row.pad);
                self.handler(handler).base = Some(self.new_state(Action::Catch, pad));
                self.walk(handler);
            }
        }
    }

    /// A `try` whose calls are scattered is popped several times. It keeps one row, ever wider.
    fn add_try(&mut self, low: State, handlers: Vec<Handler>) {
        let high = self.family.numbering.highest_state();
        let tries = &mut self.family.numbering.tries;
        let same = |known: &TryBlock| {
            known.handlers.iter().map(|h| h.code).eq(handlers.iter().map(|h| h.code))
        };
        let block = match tries.iter().position(same).map(|at| tries.remove(at)) {
            Some(known) => {
                TryBlock { low: low.min(known.low), high: high.max(known.high), ..known }
            }
            None => TryBlock { low, high, catch_high: State(-1), handlers },
        };
        tries.push(block);
    }

    fn finish(mut self) -> Family {
        for block in &mut self.family.numbering.tries {
            let max = |handler: &Handler| match handler.code {
                Code::Outlined(function) => self.handlers.get(&function)?.max,
                Code::Funclet(_) => None,
            };
            block.catch_high = block.handlers.iter().filter_map(max).max().unwrap_or(State(0));
        }
        let bases =
            self.handlers.iter().filter_map(|(&function, known)| Some((function, known.base?)));
        self.family.handler_bases = bases.collect();
        self.family.handler_bases.sort();
        self.family
    }
}

//! What one instruction proves about the scope that it is in.
//!
//! Under /EHa clang invokes a marker where a scope begins or ends, and the marker's unwind edge
//! names the scope. `llvm.seh.scope.*` is for a destructor and `llvm.seh.try.*` for a `__try`. A C++
//! `try` gets only the first of its two, and only if it has a `catch (...)`.

use super::tree::Tree;
use crate::placement::Function;
use crate::{Action, State, emits_no_code, is_asynchronous, sites};
use rustc_hash::FxHashSet;
use trylevel_ir::{BlockId, InstId, Op, Traits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clue {
    Begins(State),
    Ends(State),
    /// It runs in this scope and in none inside it, as where it unwinds to shows.
    Within(State),
    /// It needs this state itself, but that says nothing of the code around it.
    Needs(State),
}

pub(super) struct Clues<'a> {
    function: &'a Function<'a>,
    pub tree: Tree<'a>,
    asynchronous: bool,
    /// The scopes that a marker begins.
    marked: FxHashSet<State>,
    /// For each state, the innermost one at or around it whose beginning can be seen.
    seen_to_begin: Vec<State>,
}

impl<'a> Clues<'a> {
    pub fn of(function: &'a Function<'a>) -> Clues<'a> {
        let Function { module, body, analysis, .. } = function;
        let begun = |block| match body.op(body.terminator(block)) {
            Op::Invoke { call, unwind, .. } if sites::begins_scope(module, call) => {
                analysis.numbering.pad_states.get(unwind).copied()
            }
            _ => None,
        };
        let mut clues = Clues {
            function,
            tree: Tree::of(&analysis.numbering),
            asynchronous: is_asynchronous(module),
            marked: function.storing_blocks().filter_map(begun).collect(),
            seen_to_begin: Vec::new(),
        };
        for (state, row) in (0..).map(State).zip(&analysis.numbering.states) {
            let is_seen = clues.marked.contains(&state)
                || row.action == Action::Catch
                || clues.is_momentary(state);
            clues.seen_to_begin.push(if is_seen { state } else { clues.seen_to_begin(row.parent) });
        }
        clues
    }

    pub fn at(&self, block: BlockId, inst: InstId) -> Option<Clue> {
        let Function { module, body, analysis, .. } = self.function;
        let base = || analysis.numbering.base_state_in(&analysis.funclets, block);
        match body.op(inst) {
            &Op::Invoke { ref call, normal, unwind } => {
                let state = analysis.numbering.state_of_invoke(&analysis.funclets, block, unwind);
                Some(if sites::begins_scope(module, call) {
                    Clue::Begins(state)
                } else if module.calls_intrinsic(call, "seh.try.end") && state != base()
                    || module.calls_intrinsic(call, "seh.scope.end")
                        && self.ends_cleanup(block, normal, unwind)
                {
                    Clue::Ends(state)
                } else if self.is_momentary(state) {
                    Clue::Needs(state)
                } else {
                    Clue::Within(state)
                })
            }
            op => {
                let call = op.as_call()?;
                // Inside a scope, a call that may throw would have been an invoke.
                if !module.call_traits(call).contains(Traits::NOUNWIND) {
                    return Some(Clue::Within(base()));
                }
                // Without /EHa so would any other, in a `__try`, save an intrinsic.
                let is_site = sites::harmless(module, analysis.personality(), call).is_none();
                let is_intrinsic =
                    call.callee.as_global().is_some_and(|id| module.globals[id].is_intrinsic());
                (!self.asynchronous && is_site && !emits_no_code(module, call))
                    .then(|| if is_intrinsic { Clue::Needs(base()) } else { Clue::Within(base()) })
            }
        }
    }

    /// Clang also invokes `llvm.seh.scope.end` where it leaves a catch or frees a variable-length
    /// array. Those have no pad, so the marker names some scope further out, which does not end.
    fn ends_cleanup(&self, block: BlockId, normal: BlockId, unwind: BlockId) -> bool {
        let Function { module, body, analysis, .. } = self.function;
        let funclet = analysis.funclets.owner(block).filter(|&owner| owner != body.entry());
        let next_call = self.function.own_insts(normal).find_map(|inst| body.op(inst).as_call());
        matches!(body.op(body.head(unwind)), Op::CleanupPad { .. })
            && analysis.funclets.parent(unwind) == funclet
            && !next_call.is_some_and(|call| module.calls_intrinsic(call, "stackrestore"))
    }

    /// Where other scopes have markers, a cleanup without one guards single calls, as the pad that
    /// terminates the program does. To stay in it any longer might run it twice.
    fn is_momentary(&self, state: State) -> bool {
        !self.marked.is_empty() && self.is_cleanup(state) && !self.marked.contains(&state)
    }

    pub fn is_cleanup(&self, state: State) -> bool {
        let row = self.function.analysis.numbering.row(state);
        row.is_some_and(|row| matches!(row.action, Action::Cleanup(_)))
    }

    /// Whether every way out of the scope passes a marker, or else a `catchret`.
    pub fn is_seen_to_end(&self, state: State) -> bool {
        let row = self.function.analysis.numbering.row(state);
        row.is_none_or(|row| row.action == Action::Catch)
            || self.is_cleanup(state) && self.marked.contains(&state)
    }

    /// Whether `inner` lies inside `outer`, with no marker to pass on the way in.
    pub fn begins_unmarked(&self, outer: State, inner: State) -> bool {
        outer != inner
            && self.tree.holds(outer, inner)
            && self.tree.holds(self.seen_to_begin(inner), outer)
    }

    fn seen_to_begin(&self, state: State) -> State {
        usize::try_from(state.0).map_or(state, |index| self.seen_to_begin[index])
    }

    /// The state of the code that leads up to the clue.
    pub fn before(&self, clue: Clue) -> Option<State> {
        match clue {
            Clue::Begins(state) => Some(self.tree.parent(state)),
            Clue::Ends(state) | Clue::Within(state) => Some(state),
            Clue::Needs(_) => None,
        }
    }

    /// The state to store for the instruction itself.
    pub fn during(&self, clue: Clue) -> State {
        match clue {
            Clue::Ends(state) => self.tree.parent(state),
            Clue::Begins(state) | Clue::Within(state) | Clue::Needs(state) => state,
        }
    }

    /// The state of the code that follows.
    pub fn after(&self, clue: Clue) -> Option<State> {
        (!matches!(clue, Clue::Needs(_))).then(|| self.during(clue))
    }
}

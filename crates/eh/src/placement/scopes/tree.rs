//! How scopes nest. Each state's row names its parent, so the states form a tree.

use crate::{Numbering, State};

pub(super) struct Tree<'a> {
    numbering: &'a Numbering,
    /// For each state, the highest inside it. A scope is numbered just ahead of all that it holds.
    highest_inside: Vec<State>,
}

impl<'a> Tree<'a> {
    pub fn of(numbering: &'a Numbering) -> Tree<'a> {
        let mut highest_inside: Vec<State> =
            (0..).map(State).take(numbering.states.len()).collect();
        for (index, row) in numbering.states.iter().enumerate().rev() {
            if let Ok(parent) = usize::try_from(row.parent.0) {
                highest_inside[parent] = highest_inside[parent].max(highest_inside[index]);
            }
        }
        Tree { numbering, highest_inside }
    }

    pub fn parent(&self, state: State) -> State {
        self.numbering.row(state).map_or(state, |row| row.parent)
    }

    /// Whether `inner` is `outer` or lies inside it. The base state holds all.
    pub fn holds(&self, outer: State, inner: State) -> bool {
        usize::try_from(outer.0)
            .ok()
            .is_none_or(|at| (outer..=self.highest_inside[at]).contains(&inner))
    }

    /// The innermost state that holds both.
    pub fn around_both(&self, a: State, b: State) -> State {
        let (mut outer, other) = (a.min(b), a.max(b));
        while !self.holds(outer, other) {
            outer = self.parent(outer);
        }
        outer
    }
}

//! What each state means. The runtime's tables are these structures, written out as data.

use crate::{Personality, State};
use rustc_hash::FxHashMap;
use trylevel_ir::{BlockId, GlobalId, LocalId};
use trylevel_win32::adjectives;

/// The states of one function. The stores, the tables and the explanations all come from this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbering {
    pub personality: Personality,
    /// Row N describes state N: the unwind map under C++, the scope table under SEH.
    pub states: Vec<StateRow>,
    /// The try map, inner blocks first. Empty under SEH.
    pub tries: Vec<TryBlock>,
    /// The state of an invoke that unwinds to each pad.
    pub pad_states: FxHashMap<BlockId, State>,
    /// The state that the runtime has stored by the time it enters each catchpad.
    pub handler_states: FxHashMap<BlockId, State>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateRow {
    /// The state that is left once this one has been unwound.
    pub parent: State,
    /// The pad that gave rise to the state.
    pub pad: BlockId,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// C++: inside a `try` body. Unwinding runs nothing; the try map holds the handlers.
    Try,
    /// C++: inside one of a `try`'s handlers. Unwinding runs nothing.
    Catch,
    /// A destructor or a `__finally`, which unwinding calls.
    Cleanup(Code),
    /// SEH: inside a `__try` with an `__except`. The runtime takes a row without a filter for a
    /// `__finally`.
    Except { filter: Option<GlobalId>, handler: BlockId },
}

/// Something for the runtime to call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// The funclet that starts at this pad.
    Funclet(BlockId),
    /// A function of its own, as handlers were in 2015.
    Outlined(GlobalId),
}

/// A C++ `try`: states `low..=high` are its body, and `high + 1..=catch_high` its handlers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryBlock {
    pub low: State,
    pub high: State,
    pub catch_high: State,
    pub handlers: Vec<Handler>,
}

/// One `catch` clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub adjectives: u32,
    /// `None` for `catch (...)`.
    pub type_descriptor: Option<GlobalId>,
    /// The alloca in which the runtime builds the caught variable.
    pub object: Option<LocalId>,
    pub code: Code,
}

impl TryBlock {
    /// Whether it has the kind of `catch (...)` that takes hardware faults too.
    pub fn catches_faults(&self) -> bool {
        let takes_faults = |it: &Handler| {
            it.type_descriptor.is_none() && it.adjectives & adjectives::ELLIPSIS == 0
        };
        self.handlers.iter().any(takes_faults)
    }
}

impl Numbering {
    pub(crate) fn empty(personality: Personality) -> Numbering {
        let (pad_states, handler_states) = Default::default();
        Numbering { personality, states: Vec::new(), tries: Vec::new(), pad_states, handler_states }
    }

    /// `None` for the base state.
    pub fn row(&self, state: State) -> Option<&StateRow> {
        self.states.get(usize::try_from(state.0).ok()?)
    }

    pub(crate) fn add_state(&mut self, parent: State, pad: BlockId, action: Action) -> State {
        self.states.push(StateRow { parent, pad, action });
        self.highest_state()
    }

    pub(crate) fn highest_state(&self) -> State {
        State(self.states.len() as i32 - 1)
    }
}

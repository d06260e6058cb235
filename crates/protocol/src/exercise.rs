//! An exercise: the function with its stored numbers blanked out, and the marks for a student's.

use serde::{Deserialize, Serialize};

use crate::{Line, Scenario, State, StateNode};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub function: String,
    pub tree: Vec<StateNode>,
    /// The function's IR. No line has a reason, and no call its state.
    pub lines: Vec<ExerciseLine>,
    /// The compiler's number for each blank.
    pub solution: Vec<State>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ExerciseLine {
    Given(Line),
    /// A state store, with a few words on where it is.
    Blank(String),
}

/// The mark for one store.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    Right,
    /// The compiler stores something else, but every throw that could tell was tried, and none does.
    Harmless,
    /// The throw that goes wrong. The scenario's one switch names the store.
    Wrong {
        story: String,
        verdict: String,
        explanation: String,
        scenario: Scenario,
    },
    /// No throw was found that shows it, but the function has no state of that number.
    NoSuchState,
    /// It differs from the compiler's, and the search could not try every throw that might tell.
    NotTested {
        is_reached: bool,
    },
}

impl Mark {
    pub fn counts_as_right(&self) -> bool {
        matches!(self, Self::Right | Self::Harmless)
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self, Self::Wrong { .. } | Self::NoSuchState)
    }
}

//! An exercise: the function with its stored numbers blanked out, and the marks for a student's.

use serde::{Deserialize, Serialize};

use crate::{Line, Scenario, StateNode};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub function: String,
    pub tree: Vec<StateNode>,
    /// The function's IR. No line has a reason, and no call its state.
    pub lines: Vec<ExerciseLine>,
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
    /// The compiler stores something else, but no throw was found that can tell.
    Harmless,
    /// The throw that goes wrong.
    Wrong {
        story: String,
        verdict: String,
        explanation: String,
        scenario: Scenario,
    },
    /// It differs from the compiler's, and so many before it do that it was not looked into.
    Unexamined,
}

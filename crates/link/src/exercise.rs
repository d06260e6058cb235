//! An exercise's part of a link. The rules in `settings.rs` hold here too.

use serde::{Deserialize, Serialize};

use crate::settings::is_default;
use crate::{Personality, Placement, Run};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exercise {
    /// For each state store of the function on view, in the order of the text.
    #[serde(skip_serializing_if = "is_default")]
    pub answers: Vec<Option<i32>>,
    /// These answers have been handed in, so their marks are shown.
    #[serde(skip_serializing_if = "is_default")]
    pub checked: bool,
    /// The compiler's numbers are shown beside the answers.
    #[serde(skip_serializing_if = "is_default")]
    pub solution: bool,
    /// What `answers` are for. `None` is whatever the link opens on.
    #[serde(skip_serializing_if = "is_default")]
    pub task: Option<Task>,
    /// The answers that were given for other tasks.
    #[serde(skip_serializing_if = "is_default")]
    pub others: Vec<Sheet>,
    /// The student who hands it in.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The page offers neither a check of the answers nor the solution.
    #[serde(skip_serializing_if = "is_default")]
    pub no_solution: bool,
    /// The program, the function and the personality cannot be changed, so that the answers can be marked.
    #[serde(skip_serializing_if = "is_default")]
    pub fixed: bool,
    /// The task is to predict the output, and not to fill in the stores.
    #[serde(skip_serializing_if = "is_default")]
    pub prediction: Option<Prediction>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prediction {
    /// The run whose output is asked for.
    #[serde(skip_serializing_if = "is_default")]
    pub run: Run,
    #[serde(skip_serializing_if = "is_default")]
    pub answer: String,
}

/// All that decides which stores there are to fill in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Task {
    pub function: String,
    /// The one that the function has, whether it was written or chosen.
    pub personality: Option<Personality>,
    #[serde(skip_serializing_if = "is_default")]
    pub placement: Placement,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    pub task: Task,
    pub answers: Vec<Option<i32>>,
    #[serde(skip_serializing_if = "is_default")]
    pub checked: bool,
}

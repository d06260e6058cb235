//! What must be known of an exercise to mark a class's answers to it.

use serde::{Deserialize, Serialize};

use crate::{Mark, Options, Scenario};

/// It brings its own text, since the exercise need not be the one on view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HomeworkQuestion {
    pub ir: String,
    pub options: Options,
    pub ask: HomeworkAsk,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HomeworkAsk {
    /// The marks for these numbers, by blank.
    Stores(Vec<Option<i32>>),
    Output(Scenario),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HomeworkAnswer {
    Stores {
        /// Where each store is: ``before `step` (line 14)``.
        blanks: Vec<String>,
        /// By blank and number.
        marks: Vec<((usize, i32), Mark)>,
    },
    Output(String),
}

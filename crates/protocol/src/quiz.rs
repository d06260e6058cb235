//! What a lesson can ask about a program.

use serde::{Deserialize, Serialize};

/// The answer is a short text, found by compiling the program and running its `main`. Functions go
/// by their names in the source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Quiz {
    /// What the program prints, without the white space around it.
    Output,
    /// The state in which a call runs. `nth` counts the function's calls of `callee`, from 1.
    StateOfCall { function: String, callee: String, nth: u32 },
    /// The rows of a function's table whose cleanups the runtime runs: `1, then 0`, or `none`.
    RowsUnwound { function: String },
    /// The same by the labels of their pads: `%ehcleanup, then %ehcleanup3`.
    PadsEntered { function: String },
}

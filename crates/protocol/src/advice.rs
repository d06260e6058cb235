//! A fault that goes astray, and the setting that would mend that.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// What goes wrong and why, in whole sentences. Code is quoted in backticks.
    pub text: String,
    pub remedy: Remedy,
    /// Where the fault is, in the source and in the IR.
    pub source_line: Option<u32>,
    pub input_line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remedy {
    ScopesPlacement,
    /// Compile the source again with /EHa.
    AsynchronousExceptions,
}

impl Remedy {
    /// For a button.
    pub fn label(self) -> &'static str {
        match self {
            Self::ScopesPlacement => "Use the Scopes placement",
            Self::AsynchronousExceptions => "Compile with /EHa",
        }
    }
}

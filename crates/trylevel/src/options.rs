//! The choices that a report is made with.

use serde::{Deserialize, Serialize};

/// How to transform the IR. The default is what LLVM does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The personality to rewrite every function for. `None` keeps each as it is written.
    pub personality: Option<Personality>,
    /// Where the state stores go.
    pub placement: Placement,
    /// The syntax of the assembly.
    pub syntax: Syntax,
    /// The one function to describe, by its name in the IR or in the source. `None` describes all.
    pub function: Option<String>,
}

impl Options {
    /// Rewrites every function for `personality` first.
    #[must_use]
    pub fn personality(self, personality: Personality) -> Options {
        Options { personality: Some(personality), ..self }
    }

    /// Chooses where the state stores go.
    #[must_use]
    pub fn placement(self, placement: Placement) -> Options {
        Options { placement, ..self }
    }

    /// Chooses the syntax of the assembly.
    #[must_use]
    pub fn syntax(self, syntax: Syntax) -> Options {
        Options { syntax, ..self }
    }

    /// Describes only the function of this name.
    #[must_use]
    pub fn function(self, name: impl Into<String>) -> Options {
        Options { function: Some(name.into()), ..self }
    }
}

/// The runtime routine that reads a function's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Personality {
    /// `__CxxFrameHandler3`.
    Cxx,
    /// `_except_handler3`.
    Seh3,
    /// `_except_handler4`, which adds a security cookie.
    Seh4,
}

/// Where the state stores go.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Placement {
    /// Before every call that needs a state.
    EveryCall,
    /// Where LLVM puts them.
    #[default]
    Llvm,
    /// LLVM's, less those that can be shown to be needless.
    Fewest,
    /// Wherever the state has to change for a hardware fault to go where the source says.
    Scopes,
}

/// A syntax for x86 assembly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Syntax {
    /// `movl $0, -4(%ebp)`.
    #[default]
    Att,
    /// `mov dword ptr [ebp-4], 0`.
    Intel,
}

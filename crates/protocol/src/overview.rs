//! What the engine makes of the text as a whole.

use serde::{Deserialize, Serialize};

use crate::{Personality, Target, TextRange};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub form: Form,
    /// The definitions, in the order of the text. Of the library's, only the one on view is among
    /// them, unless [`Options::library`](crate::Options::library) asks for all.
    pub functions: Vec<FunctionSummary>,
    /// How many definitions are the library's, listed or not.
    pub library_functions: u32,
    /// The index of the function that the other answers are about.
    pub selected: Option<u32>,
    /// In the order of the text.
    pub problems: Vec<Problem>,
    /// How many more problems there are than are worth listing.
    pub problems_left_out: u32,
    pub notices: Vec<Notice>,
    pub disabled: Vec<Disabled>,
    /// A hash of the source that the IR embeds, if it does.
    pub embedded_source: Option<u32>,
}

impl Overview {
    pub fn selected_function(&self) -> Option<&FunctionSummary> {
        self.functions.get(self.selected? as usize)
    }

    /// Why `control` has no meaning for this input, if it has none.
    pub fn why_disabled(&self, control: Control) -> Option<&str> {
        let disabled = self.disabled.iter().find(|disabled| disabled.control == control)?;
        Some(&disabled.reason)
    }
}

/// Which rules apply to the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// Nothing that can be transformed: an empty box, C++ source, bitcode. A notice says which.
    #[default]
    Unusable,
    /// Today's IR for 32-bit Windows.
    Funclets,
    /// The IR of September 2015.
    Of2015,
    /// IR for x64 Windows, which has states but no record.
    Win64,
    /// IR for a wasm target.
    Wasm,
    /// IR for Linux, or for another target whose tables are the same.
    Itanium,
    /// Landing pads for a target whose tables are not known. Emscripten's lowering still applies.
    LandingPads,
}

impl Form {
    pub fn target(self) -> Option<Target> {
        match self {
            Form::Funclets | Form::Of2015 => Some(Target::Win32),
            Form::Win64 => Some(Target::Win64),
            Form::Itanium => Some(Target::Linux),
            Form::Wasm => Some(Target::Emscripten),
            Form::Unusable | Form::LandingPads => None,
        }
    }

    pub fn is_win32(self) -> bool {
        self.target() == Some(Target::Win32)
    }

    pub fn is_for_another_target(self) -> bool {
        !self.is_win32() && self != Form::Unusable
    }

    /// Whether Emscripten's lowering applies to it.
    pub fn can_be_lowered(self) -> bool {
        matches!(self, Form::Wasm | Form::Itanium | Form::LandingPads)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FunctionSummary {
    /// The IR name without its `@`, as [`Options::function`](crate::Options::function) takes it.
    pub name: String,
    /// Demangled and short, such as `Widget::draw(int)`.
    pub display_name: String,
    /// The line of its `define`, unless the personality switch made the function.
    pub line: Option<u32>,
    pub status: FunctionStatus,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FunctionStatus {
    /// The pass gives it a record for this personality, which is never `AsWritten`.
    Transformed(Personality),
    /// The pass leaves it alone, and this is why.
    LeftAlone(String),
    /// It has errors, which are among the problems.
    Faulty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

/// Something to say about one place in the text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    pub place: Place,
    pub message: String,
    /// The suggested mend.
    pub help: Option<String>,
    /// Other places that matter, such as an earlier definition or the steps of a faulty path.
    pub related: Vec<(Place, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub range: TextRange,
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
}

/// Something to say about the input as a whole: what kind it is, or what was assumed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub severity: Severity,
    pub message: String,
    /// A shell command that gives the right IR.
    pub command: Option<String>,
    pub link: Option<WebLink>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WebLink {
    pub label: String,
    pub url: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Disabled {
    pub control: Control,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Personality,
    Placement,
    Assembly,
    Tables,
    Graph,
    Run,
}

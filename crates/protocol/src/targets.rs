//! One function under Win32's scheme and under another target's.

use serde::{Deserialize, Serialize};

use crate::{Anchor, Overhead, State, Table};

/// What source is compiled for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Target {
    #[default]
    Win32,
    Win64,
    /// Stands for every target that uses the Itanium scheme.
    Linux,
    Emscripten,
    /// Emscripten with `-fwasm-exceptions`.
    WasmExceptions,
}

impl Target {
    /// Those that have a scheme of their own, which the last variant does not.
    pub const SCHEMES: &[Self] = &[Self::Win32, Self::Win64, Self::Linux, Self::Emscripten];

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Win32 => "win32",
            Self::Win64 => "win64",
            Self::Linux => "linux",
            Self::Emscripten => "emscripten",
            Self::WasmExceptions => "wasm-exceptions",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Win32 => "Win32",
            Self::Win64 => "x64 Windows",
            Self::Linux => "Linux",
            Self::Emscripten => "Emscripten",
            Self::WasmExceptions => "Wasm exceptions",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TargetsQuestion {
    pub shown: Target,
    /// The editor's IR, if it is for WebAssembly, was compiled with `-fwasm-exceptions`.
    pub has_wasm_exceptions: bool,
    /// The IR of the same source for other targets.
    pub others: Vec<(Target, String)>,
}

/// One function of some IR that is not the editor's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OtherFunction {
    pub ir: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Targets {
    /// One for each text, unless it does not have the function on view.
    pub costs: Vec<Cost>,
    /// `None` if there is no text for the target that was asked about. An error says why it has
    /// nothing to show.
    pub shown: Option<Result<Contrast, String>>,
}

/// What a scheme adds to the function on view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub target: Target,
    pub overhead: Overhead,
    /// In all the tables that the runtime reads after a throw, if those are known.
    pub table_rows: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    pub target: Target,
    /// The function's name in that target's IR.
    pub function: String,
    /// Win32's side is known too.
    pub beside_win32: bool,
    pub groups: Vec<CallGroup>,
    /// What the reader should know about the list of calls.
    pub caption: String,
    pub tables: Vec<Table>,
    /// The mode in which the lowering is shown, for Emscripten.
    pub mode: Option<crate::EmscriptenMode>,
}

/// Neighbouring calls that the target treats alike: most often, one row of its table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CallGroup {
    /// `Row 2`.
    pub title: String,
    pub state: Option<State>,
    /// What it leads to.
    pub meaning: String,
    /// That of its pad.
    pub anchor: Anchor,
    pub calls: Vec<JoinedCall>,
}

/// A call, or some other place in the function that one of the schemes has to know about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JoinedCall {
    /// With code in backquotes.
    pub name: String,
    pub anchor: Anchor,
    /// The state stores that Win32 makes for it.
    pub stores: Vec<(State, Anchor)>,
    /// The state in which it runs on Win32.
    pub win32_state: Option<State>,
    /// What follows if it throws, as headings and their sentences. Empty if it cannot.
    pub account: Vec<(String, String)>,
    /// The rows that the runtime then reads, as indices of a table and of its row.
    pub rows_read: Vec<(u32, u32)>,
}

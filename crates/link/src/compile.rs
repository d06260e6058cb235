//! How a link's source is compiled, and whether its IR came of that. The rules in `settings.rs` hold here too.

use serde::{Deserialize, Serialize};

use crate::settings::is_default;

/// What is left out is chosen to suit the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Compile {
    #[serde(skip_serializing_if = "is_default")]
    pub language: Option<Language>,
    #[serde(skip_serializing_if = "is_default")]
    pub optimisation: Option<Optimisation>,
    #[serde(skip_serializing_if = "is_default")]
    pub eh: Option<Eh>,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    C,
    Cxx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Optimisation {
    O0,
    O1,
    O2,
}

/// The letter after /EH.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Eh {
    S,
    A,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    #[default]
    Win32,
    Win64,
    Linux,
    Emscripten,
    /// Emscripten, with WebAssembly's own exception instructions.
    WasmExceptions,
}

/// Where the IR came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum IrFrom {
    /// The link's author gave both IR and source, and is trusted that they belong together.
    #[default]
    Author,
    /// Clang made it of the link's source, with the link's settings.
    Source,
    /// Clang made it, but the source or the settings have changed since.
    EarlierSource,
    /// It was edited, pasted or opened apart from the source.
    Elsewhere,
}

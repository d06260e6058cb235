//! Everything in a link but the IR.
//!
//! These types are the format, so they are shared with no other crate's internals. A released name or
//! default never changes. A new field needs no new version, provided that it has a default which means
//! "as before" and is left out when it has that value: readers skip the fields that they do not know.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Compile, Exercise, IrFrom, Run};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// `None` keeps the personality as written.
    #[serde(skip_serializing_if = "is_default")]
    pub personality: Option<Personality>,
    /// The IR name of the function on view, without `@` or quotes. `None` leaves the choice to the engine.
    #[serde(skip_serializing_if = "is_default")]
    pub function: Option<String>,
    /// `registration`, `states`, `assembly` and so on. Without a known name, the page shows its first tab.
    #[serde(skip_serializing_if = "is_default")]
    pub tab: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub placement: Placement,
    #[serde(skip_serializing_if = "is_default")]
    pub syntax: Syntax,
    /// The personality on the left of the assembly diff. `None` is the listing without exception code.
    #[serde(skip_serializing_if = "is_default")]
    pub compare: Option<Personality>,
    /// The placement on the left of the state stores. `None` is the IR before any store.
    #[serde(skip_serializing_if = "is_default")]
    pub compare_placement: Option<Placement>,
    /// The Tables tab shows C++ beside SEH.
    #[serde(skip_serializing_if = "is_default")]
    pub compare_tables: bool,
    /// What the tab for other targets shows. `None` is the IR's own target, or else x64 Windows.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<Scheme>,
    /// The call whose throw that tab tells of: its name there, `#`, and its place among those of that name.
    #[serde(skip_serializing_if = "is_default")]
    pub throw_from: Option<String>,
    /// What Emscripten lowers. `None` is whatever suits the module.
    #[serde(skip_serializing_if = "is_default")]
    pub emscripten: Option<Emscripten>,
    /// Show the exact text instead of the compact view.
    #[serde(skip_serializing_if = "is_default")]
    pub exact: bool,
    /// List the standard library's functions, and tell what they do in a run.
    #[serde(skip_serializing_if = "is_default")]
    pub library: bool,
    /// Show the results alone, for an `<iframe>`.
    #[serde(skip_serializing_if = "is_default")]
    pub embed: bool,
    /// `None` leaves the size of the text to the reader.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<TextSize>,
    /// The state that is highlighted in every tab.
    #[serde(skip_serializing_if = "is_default")]
    pub state: Option<i32>,
    /// The chosen rows of the tab's diff.
    #[serde(skip_serializing_if = "is_default")]
    pub lines: Option<Lines>,
    /// The same two rows by what they are. These decide, since `lines` moves when the code does.
    #[serde(skip_serializing_if = "is_default")]
    pub line_names: Option<[String; 2]>,
    /// The folds that have been opened, each by the name of its first row.
    #[serde(skip_serializing_if = "is_default")]
    pub open_folds: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub unfold_all: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
    /// The name of the lesson that the page shows above the IR.
    #[serde(skip_serializing_if = "is_default")]
    pub lesson: Option<String>,
    /// For each lesson that has been answered, the text of the choice made for each question, or none.
    #[serde(skip_serializing_if = "is_default")]
    pub guesses: BTreeMap<String, Vec<Option<String>>>,
    /// The C or C++ behind the IR.
    #[serde(skip_serializing_if = "is_default")]
    pub source: String,
    #[serde(skip_serializing_if = "is_default")]
    pub compile: Compile,
    #[serde(skip_serializing_if = "is_default")]
    pub ir_from: IrFrom,
    #[serde(skip_serializing_if = "is_default")]
    pub run: Run,
    /// The step of the run by what happens there. This decides, since `run.step` moves when the code does.
    #[serde(skip_serializing_if = "is_default")]
    pub step_name: Option<String>,
    /// The function on view is set as an exercise.
    #[serde(skip_serializing_if = "is_default")]
    pub exercise: Option<Exercise>,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Personality {
    Cxx,
    Seh3,
    Seh4,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Placement {
    EveryCall,
    #[default]
    Llvm,
    Fewest,
    Scopes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    #[default]
    Intel,
    Att,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Emscripten {
    Exceptions,
    Sjlj,
    Both,
    WasmSjlj,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scheme {
    Win64,
    Linux,
    Emscripten,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TextSize {
    Large,
    Projector,
}

/// A run of rows in a diff, counted from 0 with nothing folded away. Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lines {
    /// Where the choice began.
    pub from: u32,
    /// The row that is explained. It may lie above `from`.
    pub to: u32,
}

//! What the states of a function mean: its record, the tree of states, and the runtime's tables.

use serde::{Deserialize, Serialize};

use crate::{Anchor, Line, State};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tables {
    /// For a saved drawing, without its extension.
    pub file_stem: String,
    /// x64 Windows has none.
    pub record: Option<Record>,
    /// Each state after its parent and before its parent's next child. The first is the base state.
    pub tree: Vec<StateNode>,
    pub tables: Vec<Table>,
    /// The pads, the stores and the calls, in the order of the text.
    pub uses: Vec<Line>,
    /// What is missing, if the function is too large for all of it to be sent.
    pub left_out: Option<String>,
}

/// The layout of the registration record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub title: String,
    /// What it is for, and what articles and debuggers call its parts.
    pub caption: String,
    /// From the lowest address up. Each is four bytes.
    pub fields: Vec<RecordField>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordField {
    pub name: String,
    pub offset: u32,
    pub offset_from_ebp: i32,
    /// What it holds in this function.
    pub holds: String,
    /// Windows itself reads it. `fs:[0]` points at the first such field.
    pub in_node: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateNode {
    pub state: State,
    /// The index of its parent in the tree.
    pub parent: Option<u32>,
    pub depth: u32,
    /// What the state stands for: `try block`, `cleanup`.
    pub title: String,
    /// What an exception that meets this state does.
    pub unwinding: String,
    /// That of its pad.
    pub anchor: Anchor,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    /// Its name in articles and debuggers, if it has one.
    pub also_called: String,
    /// How the runtime reads it.
    pub caption: String,
    pub columns: Vec<String>,
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableRow {
    pub cells: Vec<Cell>,
    /// The first and last of the states that the row is about.
    pub states: Option<(State, State)>,
    pub anchor: Anchor,
}

impl TableRow {
    pub fn is_about(&self, state: State) -> bool {
        self.states.is_some_and(|(first, last)| (first..=last).contains(&state))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    State(State),
    Code(String),
    Words(String),
}

/// One function under C++ and under SEH.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PersonalityComparison {
    pub records: Vec<Record>,
    /// Each call, with its state under each.
    pub calls: Table,
    /// What is missing, if there are too many calls to send.
    pub left_out: Option<String>,
}

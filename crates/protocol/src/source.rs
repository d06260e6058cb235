//! What the pass did, as marks on the C or C++ that the IR came from.

use serde::{Deserialize, Serialize};

use crate::Anchor;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceMarks {
    /// In the order in which they are read.
    pub marks: Vec<SourceMark>,
    /// The IR names of the functions that have marks.
    pub functions: Vec<String>,
    /// What has no mark though it should, and why.
    pub left_out: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceMark {
    /// An index into [`SourceMarks::functions`].
    pub function: u32,
    pub line: u32,
    pub shape: MarkShape,
    /// What it is, in a few words. Code is quoted in backticks, here and in the reason.
    pub label: String,
    pub reason: String,
    /// It has every instruction that the mark stands for. Only a link and an unlink have no state.
    pub anchor: Anchor,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MarkShape {
    /// Inserted code, shown as a line of its own above or below the mark's. The label is its comment.
    Ghost { below: bool, indent: String, code: String },
    /// Calls that follow each other on the line, and run in one state.
    Calls { can_raise: bool },
    /// The scope that a state stands for. Bands that overlap have different lanes, the outermost 0.
    Band { last_line: u32, lane: u32 },
}

//! A function's control flow, laid out and ready to draw. Lengths are CSS pixels.

use serde::{Deserialize, Serialize};

use crate::{Anchor, Badge, Focus, State};

/// The drawing's text is monospaced, and each block is sized for these measures.
pub const GRAPH_CHARACTER_WIDTH: i32 = 8;
pub const GRAPH_LINE_HEIGHT: i32 = 20;
/// The room for a state badge, at the right of a line.
pub const GRAPH_BADGE_WIDTH: i32 = 34;

/// Which part of a large function to draw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GraphPart {
    Index(u32),
    /// The first in which this lights something, or else the first of all.
    Around(Focus),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    /// For a saved drawing, without its extension.
    pub file_stem: String,
    pub width: i32,
    pub height: i32,
    pub funclets: Vec<FuncletFrame>,
    pub blocks: Vec<GraphBlock>,
    pub edges: Vec<GraphEdge>,
    /// A large function is drawn a part at a time. This is the index of the part drawn.
    pub part: u32,
    pub part_count: u32,
    pub summary: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FuncletFrame {
    pub rect: Rect,
    /// `catch`, `cleanup` and the like.
    pub title: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphBlock {
    pub rect: Rect,
    /// The block's label, with the state in which it is entered if that is the same on every path.
    pub title: GraphLine,
    /// Its pad, stores, calls and way out.
    pub lines: Vec<GraphLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphLine {
    pub text: String,
    pub badge: Option<Badge>,
    pub reason: Option<String>,
    pub anchor: Anchor,
    pub is_call: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphEdge {
    pub kind: EdgeKind,
    /// For an edge that unwinds, the state of its pad.
    pub state: Option<State>,
    /// Indices of blocks.
    pub from: u32,
    pub to: u32,
    /// The corners of a line that ends going down into the top of its target.
    pub points: Vec<(i32, i32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum EdgeKind {
    Normal,
    /// Taken by the runtime: to a pad, or from a `catchswitch` to a handler.
    Unwind,
    /// From the end of a handler to where the function resumes.
    CatchRet,
}

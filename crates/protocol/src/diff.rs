//! The one shape that every diff has.
//!
//! The engine aligns and folds the rows, and the page draws the window of them that it asked for.

use serde::{Deserialize, Serialize};

use crate::{Anchor, Focus, Severity};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DiffKind {
    /// The input against its rewrite for the chosen personality.
    Personality,
    Registration,
    States,
    Assembly,
    Emscripten,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiffQuestion {
    pub kind: DiffKind,
    pub window: Window,
    /// The row to start at, in place of the window's. A fold that the window opens is still opened.
    pub held_at: Option<u32>,
    /// The most rows to send.
    pub row_limit: u32,
    pub unfolded: Unfolded,
    pub selection: Selection,
}

impl DiffQuestion {
    /// Asks for every row, folded as usual.
    pub fn whole(kind: DiffKind) -> Self {
        Self {
            kind,
            window: Window::From(0),
            held_at: None,
            row_limit: u32::MAX,
            unfolded: Unfolded::default(),
            selection: Selection::default(),
        }
    }
}

/// The rows that the user has chosen, and the folds that they have opened.
///
/// A row's name says what the row is, so it still finds the row after an edit or in a later release.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    /// Where the choice began and where it ended, as in [`Diff::numbers`].
    pub rows: Option<[u32; 2]>,
    /// The names of those two rows. In a question, these decide.
    pub names: Option<[String; 2]>,
    /// The name of a row in each.
    pub open_folds: Vec<String>,
}

/// Which rows to send. A diff no longer than the row limit is always sent whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Window {
    From(u32),
    AroundFirstChange,
    /// Around the first row that this lights, whose fold is opened if it has one. If it lights
    /// none, around the first change.
    Around(Focus),
    /// Likewise around the row that has this one of [`Diff::numbers`].
    AroundNumber(u32),
}

/// The folds that the user has opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unfolded {
    Only(Vec<FoldId>),
    All,
}

impl Default for Unfolded {
    fn default() -> Self {
        Self::Only(Vec::new())
    }
}

/// Names a fold for as long as the text and the options stay the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FoldId(pub u32);

/// The selected function, with whatever a stage added to the module for it, before and after.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diff {
    pub kind: DiffKind,
    pub left_label: String,
    pub right_label: String,
    /// A sentence or two on the whole diff, such as why it is empty.
    pub summary: String,
    /// How many rows there are, a closed fold counting as one.
    pub row_count: u32,
    /// The index of `rows[0]`.
    pub first_row: u32,
    pub rows: Vec<Row>,
    /// For each of `rows`, its index with nothing folded. A fold has that of its first hidden row.
    pub numbers: Vec<u32>,
    /// The row that the window was put around.
    pub target_row: Option<u32>,
    /// The fold that was opened to show that row. Later questions should keep it open.
    pub opened: Option<FoldId>,
    /// The question's, brought up to date. Names that no longer find a row are kept, for the edit may be undone.
    pub selection: Selection,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Row {
    Same {
        left: Line,
        right: Line,
    },
    Changed {
        left: Line,
        right: Line,
    },
    Added(Line),
    Removed(Line),
    /// Stands for hidden rows. The label reads like `12 unchanged lines` or `3 directives`.
    Fold {
        id: FoldId,
        label: String,
    },
}

impl Row {
    pub fn line(&self, side: Side) -> Option<&Line> {
        match (self, side) {
            (
                Self::Same { left, .. } | Self::Changed { left, .. } | Self::Removed(left),
                Side::Left,
            ) => Some(left),
            (
                Self::Same { right, .. } | Self::Changed { right, .. } | Self::Added(right),
                Side::Right,
            ) => Some(right),
            _ => None,
        }
    }

    pub fn is_change(&self) -> bool {
        matches!(self, Self::Changed { .. } | Self::Added(_) | Self::Removed(_))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// The text, indentation included, with no line break or other control character.
    pub tokens: Vec<Token>,
    pub badge: Option<Badge>,
    /// In plain words: why the line was inserted or changed, or for a call, which state it runs in
    /// and why it has a store or none. Code is quoted in backticks.
    pub reason: Option<String>,
    /// What the reader should know even without pointing at the line, such as behaviour that a
    /// personality switch could not preserve.
    pub notes: Vec<Note>,
    pub anchor: Anchor,
    /// It calls or invokes something other than an intrinsic, or is the machine instruction that makes one.
    pub is_call: bool,
}

impl Line {
    pub fn text(&self) -> String {
        self.tokens.iter().map(|token| token.text.as_str()).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub severity: Severity,
    pub text: String,
}

/// A state number to show beside a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Badge {
    pub state: State,
    pub role: BadgeRole,
}

/// A value of the record's state field. A negative one means that no scope is live.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct State(pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BadgeRole {
    /// The line writes the state.
    Store,
    /// The line is a call that runs in the state.
    Call,
    /// The line is the pad that the state stands for.
    Pad,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Token {
    pub kind: TokenKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TokenKind {
    /// Spaces and punctuation.
    Plain,
    /// An opcode, a mnemonic or a word such as `define`.
    Keyword,
    Type,
    /// A local value, a field of the record or a register.
    Local,
    /// A function, a variable or `fs:[0]`.
    Global,
    Label,
    Number,
    String,
    /// An attribute, metadata or an assembler directive.
    Attribute,
    Comment,
}

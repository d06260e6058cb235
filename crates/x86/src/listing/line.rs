//! One line of a listing, as typed pieces, so that a view never has to parse its text.

use crate::machine::{InstId, Role, Size, SymbolId};

#[derive(Clone, Debug, Default)]
pub struct ListingLine {
    /// Without indentation or comment.
    pub text: String,
    /// Without its `#`; often empty. It holds no control character.
    pub comment: String,
    pub facts: Facts,
    /// The pieces of `text`, each with its end.
    pieces: Vec<(Piece, usize)>,
    /// The remarks of `comment`, each with its subject and its start.
    remarks: Vec<(Option<SymbolId>, usize)>,
}

/// What a stretch of a line's text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Mnemonic,
    /// `.long`, or a word that only a directive takes, such as a section's name.
    Directive,
    /// The spaces that bring the operands to their column.
    Padding,
    Register,
    /// `fs`.
    Segment,
    /// Intel's `dword ptr ` and its kin, with the space after it.
    Width(Size),
    /// Intel's `offset `, with the space after it.
    AddressOf,
    Number,
    /// With its quotes.
    String,
    /// With its quotes, if it needs them.
    Symbol(SymbolId),
    Punctuation,
}

/// What is known of a line besides its text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    pub kind: LineKind,
    pub origin: Option<InstId>,
    /// For a line of code: its index in [`Unit::code`].
    pub index: Option<usize>,
    /// For a line of code.
    pub role: Option<Role>,
    /// The state that an instruction stores, or that a table's field describes.
    pub state: Option<i32>,
    /// Registration, state stores, handlers, thunks and tables. The other lines make up
    /// "the same listing without its exception code".
    pub exception_code: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineKind {
    Label,
    Instruction,
    /// A directive that emits bytes, or defines a constant that code uses.
    Data,
    /// Bookkeeping for the assembler and linker, which a view may fold away.
    #[default]
    Directive,
}

const INDENT: &str = "    ";
/// As many as there are columns before a comment.
const SPACES: &str = "                                            ";
/// Operands start this far from the start of the mnemonic.
const OPERAND_COLUMN: usize = 8;
const BETWEEN_REMARKS: &str = ", ";

impl ListingLine {
    /// The whole of `text`, in order.
    pub fn pieces(&self) -> impl Iterator<Item = (Piece, &str)> {
        let mut start = 0;
        self.pieces
            .iter()
            .map(move |&(piece, end)| (piece, &self.text[std::mem::replace(&mut start, end)..end]))
    }

    /// The mnemonic or the directive. A label has none.
    pub fn opcode(&self) -> Option<&str> {
        let (piece, text) = self.pieces().next()?;
        matches!(piece, Piece::Mnemonic | Piece::Directive).then_some(text)
    }

    /// What `comment` says between its commas. A remark that only names a symbol comes with it.
    pub fn remarks(&self) -> impl Iterator<Item = (Option<SymbolId>, &str)> {
        let ends = self.remarks.iter().skip(1).map(|&(_, next)| next - BETWEEN_REMARKS.len());
        let remarks = self.remarks.iter().zip(ends.chain([self.comment.len()]));
        remarks.map(|(&(subject, start), end)| (subject, &self.comment[start..end]))
    }

    /// The spaces before `text` in a file.
    pub fn indent(&self) -> &'static str {
        if self.facts.kind == LineKind::Label { "" } else { INDENT }
    }

    /// The spaces that bring a comment's ` # ` to its column in a file.
    pub fn gap(&self) -> &'static str {
        SPACES.get(self.indent().len() + self.text.len()..).unwrap_or_default()
    }

    /// Appends the line as it stands in a file, with its line break.
    pub fn write_to(&self, out: &mut String) {
        out.push_str(self.indent());
        out.push_str(&self.text);
        if !self.comment.is_empty() {
            out.extend([self.gap(), " # ", &self.comment]);
        }
        out.push('\n');
    }

    pub(super) fn push(&mut self, piece: Piece, text: &str) {
        self.text.push_str(text);
        self.end_piece(piece);
    }

    /// Makes one piece of what has been added to `text` since the last.
    pub(super) fn end_piece(&mut self, piece: Piece) {
        self.pieces.push((piece, self.text.len()));
    }

    pub(super) fn pad(&mut self) {
        self.push(Piece::Padding, &SPACES[..OPERAND_COLUMN.saturating_sub(self.text.len()).max(1)]);
    }

    /// Names come from the user, and must neither end the line nor steer a terminal.
    pub(super) fn remark(&mut self, subject: Option<SymbolId>, remark: &str) {
        if remark.is_empty() {
            return;
        }
        if !self.comment.is_empty() {
            self.comment.push_str(BETWEEN_REMARKS);
        }
        self.remarks.push((subject, self.comment.len()));
        if remark.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return self.comment.push_str(remark);
        }
        for character in remark.chars() {
            if matches!(character, ' '..='~') || character.is_alphanumeric() {
                self.comment.push(character);
            } else {
                self.comment.extend(character.escape_default());
            }
        }
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.comment.clear();
        self.pieces.clear();
        self.remarks.clear();
    }
}

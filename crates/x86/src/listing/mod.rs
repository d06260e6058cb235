//! Prints a machine program as assembly that `llvm-mc` accepts, in either syntax.
//!
//! [`text`] gives a whole file. [`lines`] gives one unit line by line, each line with its origin and
//! reason, so that a view never has to parse the text.

mod comment;
mod syntax;
mod unit;

use crate::machine::{Inst, InstId, Program, Role, Unit};
pub(crate) use comment::Commenter;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Syntax {
    #[default]
    Att,
    Intel,
}

/// One line of a listing.
#[derive(Clone, Debug, Default)]
pub struct ListingLine {
    /// Without indentation or comment.
    pub text: String,
    /// Without its `#`; often empty. It holds no control character.
    pub comment: String,
    pub facts: Facts,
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

impl ListingLine {
    /// Appends the line as it stands in a file, with its line break.
    pub fn write_to(&self, out: &mut String) {
        let start = out.len();
        if self.facts.kind != LineKind::Label {
            out.push_str(INDENT);
        }
        out.push_str(&self.text);
        if !self.comment.is_empty() {
            let width = out.len() - start;
            out.push_str(SPACES.get(width..).unwrap_or_default());
            out.push_str(" # ");
            out.push_str(&self.comment);
        }
        out.push('\n');
    }
}

/// A whole assembly file.
pub fn text(program: &Program, syntax: Syntax) -> String {
    let mut out = String::from(header(syntax));
    let mut commenter = Commenter::default();
    program.units.iter().for_each(|unit| append(unit, syntax, &mut commenter, &mut out));
    out
}

pub(crate) fn append(unit: &Unit, syntax: Syntax, commenter: &mut Commenter, out: &mut String) {
    out.push('\n');
    unit::print(unit, syntax, commenter, &mut |line| line.write_to(out));
}

/// The lines of one function or variable.
pub fn lines(unit: &Unit, syntax: Syntax) -> Vec<ListingLine> {
    let mut lines = Vec::new();
    unit::print(unit, syntax, &mut Commenter::default(), &mut |line| lines.push(line.clone()));
    lines
}

/// One instruction of the unit, without a comment.
pub fn instruction(unit: &Unit, inst: &Inst, syntax: Syntax) -> String {
    let mut out = String::new();
    syntax::Writer { unit, syntax, out: &mut out }.instruction(inst);
    out
}

/// What a file must start with, before the lines of its units.
pub fn header(syntax: Syntax) -> &'static str {
    macro_rules! safe_seh {
        () => {
            "    .globl @feat.00
    .set @feat.00, 1                         # every handler here is listed by .safeseh
"
        };
    }
    match syntax {
        Syntax::Att => safe_seh!(),
        Syntax::Intel => concat!(
            safe_seh!(),
            "    .intel_syntax noprefix
    .macro pushd keyword, address:vararg     # llvm-mc takes `push offset x` for a 16-bit push
    .byte 0x68
    .long \\address
    .endm
"
        ),
    }
}

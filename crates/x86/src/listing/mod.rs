//! Prints a machine program as assembly that `llvm-mc` accepts, in either syntax.
//!
//! [`text`] gives a whole file. [`lines`] gives one unit line by line, each line with its origin, its
//! reason and its pieces.

mod comment;
mod line;
mod syntax;
mod unit;

use crate::machine::{Program, Unit};
pub use line::{Facts, LineKind, ListingLine, Piece};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Syntax {
    #[default]
    Att,
    Intel,
}

/// A whole assembly file.
pub fn text(program: &Program, syntax: Syntax) -> String {
    let units = program.units.iter().map(|unit| unit_text(unit, syntax));
    std::iter::once(header(syntax).to_owned()).chain(units).collect()
}

/// One function or variable, after an empty line.
pub(crate) fn unit_text(unit: &Unit, syntax: Syntax) -> String {
    let mut out = String::from("\n");
    unit::print(unit, syntax, &mut |line| line.write_to(&mut out));
    out
}

/// The lines of one function or variable.
pub fn lines(unit: &Unit, syntax: Syntax) -> Vec<ListingLine> {
    let mut lines = Vec::new();
    unit::print(unit, syntax, &mut |line| lines.push(line.clone()));
    lines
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

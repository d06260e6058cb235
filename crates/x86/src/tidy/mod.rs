//! The last touches, after register allocation: fewer jumps, and the idioms that readers expect.

mod idioms;
mod jumps;

use crate::machine::{SymbolId, Unit};

/// `pinned` are the labels that other units may name.
pub fn tidy(unit: &mut Unit, pinned: &[SymbolId]) {
    jumps::shorten(unit, pinned);
    idioms::apply(&mut unit.code);
}

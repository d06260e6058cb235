//! Register allocation.
//!
//! A value lives either in one register or in one frame slot for its whole life. That is enough on
//! x86, where most instructions take a slot in place of a register, and it makes exceptions simple:
//! whatever a handler needs has a slot, and is always up to date in it. Slots are never reused.
//!
//! 1. [`liveness`] finds where each virtual register is live.
//! 2. [`coalesce`] joins those that are copies of one another.
//! 3. [`assign`] gives out real registers, to the busiest values first.
//! 4. [`rewrite`] produces the final instructions, borrowing a register where a slot will not do.

mod assign;
mod coalesce;
mod liveness;
mod rewrite;

use smallvec::SmallVec;

use crate::frame::FrameBuilder;
use crate::machine::Reg;
use crate::vcode::{RegSet, VCode, VReg, bit};

/// Replaces every virtual register of the code by a real one or by a slot.
pub fn allocate(code: &mut VCode, frame: &mut FrameBuilder) {
    let mut busy = liveness::of_real_registers(code);
    let mut lives = liveness::of_virtual_registers(code);
    coalesce::join_copies(code, &mut lives);
    let assigned = assign::registers(code, &lives, &mut busy, frame);
    rewrite::with_assignment(code, &assigned, &busy, frame);
}

/// A moment in the code. Line `n` reads at point `2n` and writes at `2n + 1`.
type Point = u32;

/// From `start` up to, but not including, `end`.
#[derive(Clone, Copy)]
struct Range {
    start: Point,
    end: Point,
}

/// What is known of one virtual register.
#[derive(Clone, Default)]
struct Life {
    /// In order, and not overlapping.
    ranges: SmallVec<[Range; 2]>,
    /// How often it is mentioned. Mentions in loops count for more.
    weight: u32,
    /// The extra instructions needed if it has no register, weighted likewise.
    spill_cost: u32,
    /// It is live where the runtime enters.
    must_stay_in_frame: bool,
    needs_byte_reg: bool,
    /// Registers that it is copied to or from.
    hints: SmallVec<[VReg; 2]>,
}

/// The registers that can hold a value, in order of preference: those that need no saving first.
fn candidates(float: bool, needs_byte_reg: bool) -> &'static [Reg] {
    use Reg::*;
    match (float, needs_byte_reg) {
        (true, _) => &Reg::ALL[8..],
        (false, true) => &[Eax, Ecx, Edx, Ebx],
        (false, false) => &[Eax, Ecx, Edx, Esi, Edi, Ebx],
    }
}

fn set_of(regs: &[Reg]) -> RegSet {
    regs.iter().fold(0, |set, &reg| set | bit(reg))
}

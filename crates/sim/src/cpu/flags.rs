//! EFLAGS, as far as conditions read it.

use trylevel_x86::machine::{Cond, Size};

use super::signed;

#[derive(Clone, Copy, Default)]
pub(crate) struct Flags {
    pub carry: bool,
    pub parity: bool,
    pub zero: bool,
    pub sign: bool,
    pub overflow: bool,
}

impl Flags {
    /// What an integer result sets, with neither carry nor overflow.
    pub(super) fn of(result: u32, size: Size) -> Self {
        let result = signed(result, size);
        let parity = (result as u8).count_ones().is_multiple_of(2);
        Self { carry: false, parity, zero: result == 0, sign: result < 0, overflow: false }
    }

    pub fn of_floats(left: f64, right: f64) -> Self {
        let unordered = left.is_nan() || right.is_nan();
        let (carry, zero) = (unordered || left < right, unordered || left == right);
        Self { carry, parity: unordered, zero, sign: false, overflow: false }
    }

    pub fn holds(self, cond: Cond) -> bool {
        let less = self.sign != self.overflow;
        // Conditions come in pairs, the second the opposite of the first.
        let tests = [
            self.overflow,
            self.carry,
            self.zero,
            self.carry || self.zero,
            self.sign,
            self.parity,
            less,
            less || self.zero,
        ];
        tests[cond as usize / 2] != (cond as usize % 2 == 1)
    }

    pub fn to_bits(self) -> u32 {
        let Self { carry, parity, zero, sign, overflow } = self;
        let bits = [(carry, 0), (parity, 2), (zero, 6), (sign, 7), (overflow, 11)];
        bits.into_iter().map(|(set, bit)| u32::from(set) << bit).sum()
    }

    pub fn from_bits(bits: u32) -> Self {
        let [carry, parity, zero, sign, overflow] =
            [0, 2, 6, 7, 11].map(|bit| bits >> bit & 1 != 0);
        Self { carry, parity, zero, sign, overflow }
    }
}

//! Counting, reversing and funnelling bits, with nothing newer than `bsr` and `bswap`.

use trylevel_ir::BinaryOp::{Add, And, LShr, Mul, Or, Shl, Sub, URem, Xor};

use crate::machine::{Cond, Count, Mem, Op, Operand};
use crate::select::Selector;
use crate::select::scalar::{Part, Scalar};
use crate::shape::Kind;
use crate::vcode::ECX;

impl Selector<'_, '_> {
    pub(super) fn bit_intrinsic(&mut self, stem: &str, a: &Scalar) -> Option<Scalar> {
        let whole = self.extend(a, false);
        let padding = whole.bits() - a.bits();
        let words = whole.parts.iter().map(|&part| Scalar::word(part));
        let count = match stem {
            // Each word that is not zero overrides the answer of those further from the end counted from.
            "ctlz" => {
                let none = Scalar::int(32, -1);
                let highest = words
                    .enumerate()
                    .fold(none, |found, (index, word)| self.scan(Op::Bsr, &word, index, &found));
                self.arithmetic(Sub, &Scalar::int(32, (a.bits() - 1).into()), &highest)
            }
            "cttz" => {
                let none = Scalar::int(32, a.bits().into());
                words
                    .enumerate()
                    .rev()
                    .fold(none, |found, (index, word)| self.scan(Op::Bsf, &word, index, &found))
            }
            "ctpop" => {
                let counts: Vec<Scalar> = words.map(|word| self.population(&word)).collect();
                counts.into_iter().reduce(|sum, count| self.arithmetic(Add, &sum, &count))?
            }
            _ => {
                let parts = words
                    .rev()
                    .map(|word| self.reversed(&word, stem == "bitreverse").low())
                    .collect();
                let reversed =
                    self.with_constant(LShr, &Scalar { kind: whole.kind, parts }, padding.into());
                return Some(self.resize(&reversed, a.bits(), false));
            }
        };
        Some(self.resize(&count, a.bits(), false))
    }

    /// The position of the bit that `op` finds in the word with this index, or else `otherwise`.
    fn scan(&mut self, op: Op, word: &Scalar, index: usize, otherwise: &Scalar) -> Scalar {
        let (source, found) = (self.reg_or_mem(word.low()), self.new_reg(None));
        self.emit(op, Operand::Reg(found), source);
        let position = match index {
            0 => Part::Reg(found),
            _ => Part::Address(Mem::at(found, 32 * index as i32)),
        };
        self.choose(Cond::Equal, otherwise, &Scalar::word(position))
    }

    /// Adds neighbouring bits, then pairs, then nibbles, and sums the bytes by multiplying.
    fn population(&mut self, word: &Scalar) -> Scalar {
        let mut sums = word.clone();
        for (width, mask) in GROUPS {
            let (low, high) = self.halves(&sums, width, mask);
            sums = self.arithmetic(Add, &low, &high);
        }
        let total = self.with_constant(Mul, &sums, 0x0101_0101);
        self.with_constant(LShr, &total, 24)
    }

    fn reversed(&mut self, word: &Scalar, bits_too: bool) -> Scalar {
        let mut word = self.unary(Op::Bswap, word);
        for (width, mask) in GROUPS.into_iter().filter(|_| bits_too) {
            let (low, high) = self.halves(&word, width, mask);
            let low = self.with_constant(Shl, &low, width);
            word = self.arithmetic(Or, &low, &high);
        }
        word
    }

    /// The even and the odd groups of `width` bits, both in the even places.
    fn halves(&mut self, word: &Scalar, width: i128, mask: i128) -> (Scalar, Scalar) {
        let high = self.with_constant(LShr, word, width);
        (self.with_constant(And, word, mask), self.with_constant(And, &high, mask))
    }

    /// Shifts `high:low` and keeps one half: the upper for `fshl`, the lower for `fshr`.
    pub(super) fn funnel_shift(
        &mut self,
        left: bool,
        high: &Scalar,
        low: &Scalar,
        amount: &Scalar,
    ) -> Option<Scalar> {
        let bits = high.bits();
        if bits == 32 {
            return Some(self.funnel_shift_word(left, high.low(), low.low(), amount.low()));
        }
        let amount = match (amount.low().as_number(), bits.is_power_of_two()) {
            (Some(number), true) => Scalar::int(32, (number as u32 % bits).into()),
            (None, true) => self.with_constant(And, amount, (bits - 1).into()),
            (_, false) if bits <= 64 => self.with_constant(URem, amount, bits.into()),
            _ => return None,
        };
        let [high, low, amount] =
            [high, low, &amount].map(|half| self.resize(half, (2 * bits).max(32), false));
        let high = self.with_constant(Shl, &high, bits.into());
        let both = self.arithmetic(Xor, &high, &low);
        let mut shifted = self.arithmetic(if left { Shl } else { LShr }, &both, &amount);
        if left {
            shifted = self.with_constant(LShr, &shifted, bits.into());
        }
        Some(self.resize(&shifted, bits, false))
    }

    fn funnel_shift_word(&mut self, left: bool, high: Part, low: Part, amount: Part) -> Scalar {
        let count = amount.as_number().map_or(Count::Cl, |number| Count::Imm(number as u8 % 32));
        let (kept, filler) = if left { (high, low) } else { (low, high) };
        let source = if high == low { Operand::None } else { Operand::Reg(self.reg(filler)) };
        let op = match (left, high == low) {
            (true, true) => Op::Rol(count),
            (false, true) => Op::Ror(count),
            (true, false) => Op::Shld(count),
            (false, false) => Op::Shrd(count),
        };
        let result = self.copy(kept);
        if count == Count::Cl {
            self.move_to(ECX, amount);
        }
        self.emit(op, Operand::Reg(result), source);
        Scalar::in_reg(Kind::WORD, result)
    }
}

/// Widths of groups of bits, each with the mask of every other group.
const GROUPS: [(i128, i128); 3] = [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0F0F_0F0F)];

//! Shifts of any width.

use trylevel_ir::BinaryOp;

use super::Selector;
use super::scalar::{Part, Scalar};
use crate::machine::{Cond, Count, Op, Operand};
use crate::vcode::ECX;

impl Selector<'_, '_> {
    /// `op` is `shl`, `lshr` or `ashr`. An amount of the width or more gives any result.
    pub(super) fn shift(&mut self, op: BinaryOp, a: &Scalar, amount: Scalar) -> Scalar {
        let mut value =
            if op == BinaryOp::Shl { a.clone() } else { self.extend(a, op == BinaryOp::AShr) };
        self.settle(&mut value);
        let amount =
            if amount.bits() < 8 { self.extend(&amount, false).low() } else { amount.low() };
        let shifted = match amount.as_number() {
            Some(amount) => {
                let amount = amount as u32 % a.bits().next_power_of_two();
                let moved = self.move_words(op, &value, amount as usize / 32);
                if amount.is_multiple_of(32) {
                    moved
                } else {
                    self.shift_words(op, &moved, Count::Imm(amount as u8 % 32))
                }
            }
            None => self.shift_by_register(op, value, amount),
        };
        Scalar { kind: a.kind, ..shifted }
    }

    /// The processor shifts by the low five bits. Each higher bit then moves whole words, or not.
    fn shift_by_register(&mut self, op: BinaryOp, value: Scalar, amount: Part) -> Scalar {
        let amount = if value.parts.len() == 1 { amount } else { Part::Reg(self.reg(amount)) };
        self.move_to(ECX, amount);
        let mut value = self.shift_words(op, &value, Count::Cl);
        let mut words = 1;
        while words < value.parts.len() {
            let moved = self.move_words(op, &value, words);
            let amount = self.reg(amount);
            self.emit(Op::Test, Operand::Reg(amount), Operand::number(32 * words as i32));
            value = self.choose(Cond::NotEqual, &moved, &value);
            words *= 2;
        }
        value
    }

    fn move_words(&mut self, op: BinaryOp, value: &Scalar, words: usize) -> Scalar {
        let (mut moved, count) = (value.clone(), value.parts.len());
        let words = words.min(count);
        if op == BinaryOp::Shl {
            moved.parts.rotate_right(words);
            moved.parts[..words].fill(Part::number(0));
        } else if words > 0 {
            let fill =
                if op == BinaryOp::AShr { self.sign_word(value.high()) } else { Part::number(0) };
            moved.parts.rotate_left(words);
            moved.parts[count - words..].fill(fill);
        }
        moved
    }

    /// Shifts by less than a word, each word taking bits from its neighbour.
    fn shift_words(&mut self, op: BinaryOp, value: &Scalar, count: Count) -> Scalar {
        let (mut result, length) = (value.clone(), value.parts.len());
        let is_zero = |part: &Part| part.as_number() == Some(0);
        for step in 0..length {
            let (index, neighbour) = match op {
                BinaryOp::Shl => (length - 1 - step, (length - 1 - step).checked_sub(1)),
                _ => (step, Some(step + 1)),
            };
            let word = value.parts[index];
            let neighbour = neighbour.and_then(|index| value.parts.get(index));
            let (op, source) = match (op, neighbour) {
                (_, None) if is_zero(&word) => continue,
                (BinaryOp::AShr, None) => (Op::Sar(count), None),
                (BinaryOp::Shl, Some(&neighbour)) if !is_zero(&neighbour) => {
                    (Op::Shld(count), Some(neighbour))
                }
                (_, Some(&neighbour)) if !is_zero(&neighbour) => (Op::Shrd(count), Some(neighbour)),
                _ if is_zero(&word) => continue,
                (BinaryOp::Shl, _) => (Op::Shl(count), None),
                _ => (Op::Shr(count), None),
            };
            let source = source.map_or(Operand::None, |part| Operand::Reg(self.reg(part)));
            let reg = self.copy(word);
            self.emit(op, Operand::Reg(reg), source);
            result.parts[index] = Part::Reg(reg);
        }
        result
    }
}

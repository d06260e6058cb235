//! Integer arithmetic of any width, a 32-bit word at a time.

use smallvec::SmallVec;
use trylevel_ir::{self as ir, BinaryOp};

use super::Selector;
use super::scalar::{Part, Scalar, Scalars};
use crate::machine::{Count, Op, Operand, Size};
use crate::problem::{Result, invalid, unsupported};
use crate::shape::Kind;
use crate::vcode::{EAX, EDX, VReg};

impl Selector<'_, '_> {
    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        lhs: &ir::Operand,
        rhs: &ir::Operand,
    ) -> Result<Scalars> {
        use BinaryOp::*;
        self.lane_by_lane(lhs, rhs, |this, a, b| match (op, a.kind) {
            (FAdd | FSub | FMul | FDiv | FRem, Kind::Float(_)) => {
                Ok(this.float_arithmetic(op, a, b))
            }
            (FAdd | FSub | FMul | FDiv | FRem, _) | (_, Kind::Float(_)) => {
                invalid("the operation does not suit its type")
            }
            (UDiv | SDiv | URem | SRem, Kind::Int(65..)) => {
                unsupported("dividing integers wider than 64 bits")
            }
            _ => Ok(this.arithmetic(op, a, b)),
        })
    }

    /// Both operands are integers of one width; for a division, at most 64 bits.
    pub(super) fn arithmetic(&mut self, op: BinaryOp, a: &Scalar, b: &Scalar) -> Scalar {
        use BinaryOp::*;
        let commutes = matches!(op, Add | Mul | And | Or | Xor);
        let is_better_second = |part| {
            matches!(part, Part::Imm(_)) || part.is_loaded() && matches!(b.low(), Part::Reg(_))
        };
        let (a, b) = if commutes && is_better_second(a.low()) { (b, a) } else { (a, b) };
        let result = match op {
            And | Or | Xor => return self.bitwise(op, a, b),
            Add => self.with_carry(Op::Add, Op::Adc, a, b),
            Sub if a.parts.len() == 1 && a.low().as_number() == Some(0) => self.unary(Op::Neg, b),
            Sub => self.with_carry(Op::Sub, Op::Sbb, a, b),
            Mul => self.multiply(a, b),
            Shl | LShr | AShr => self.shift(op, a, b.clone()),
            _ => self.divide(op, a, b),
        };
        if a.bits() == 1 { self.lowest_bit(result.low()) } else { result }
    }

    pub(super) fn with_constant(&mut self, op: BinaryOp, a: &Scalar, number: i128) -> Scalar {
        self.arithmetic(op, a, &Scalar::int(a.bits(), number))
    }

    /// An instruction that changes a one-word value in place.
    pub(super) fn unary(&mut self, op: Op, a: &Scalar) -> Scalar {
        let reg = self.copy(a.low());
        self.emit(op, Operand::Reg(reg), Operand::None);
        Scalar::in_reg(a.kind, reg)
    }

    /// `a op b` in a new register.
    pub(super) fn combine(&mut self, op: Op, a: Part, b: Part) -> Part {
        let source = self.operand(b);
        let reg = self.copy(a);
        self.emit(op, Operand::Reg(reg), source);
        Part::Reg(reg)
    }

    /// Leaves the flags of the whole operation. Only moves come between its steps.
    pub(super) fn with_carry(&mut self, first: Op, rest: Op, a: &Scalar, b: &Scalar) -> Scalar {
        let ops = std::iter::once(first).chain(std::iter::repeat(rest));
        let parts =
            ops.zip(a.parts.iter().zip(&b.parts)).map(|(op, (&a, &b))| self.combine(op, a, b));
        Scalar { kind: a.kind, parts: parts.collect() }
    }

    fn bitwise(&mut self, op: BinaryOp, a: &Scalar, b: &Scalar) -> Scalar {
        let (op, keeps, absorbs) = match op {
            BinaryOp::And => (Op::And, -1, Some(0)),
            BinaryOp::Or => (Op::Or, 0, Some(-1)),
            _ => (Op::Xor, 0, None),
        };
        let word = |(&a, &b): (&Part, &Part)| {
            let (a, b) = if a.as_number().is_some() { (b, a) } else { (a, b) };
            match b.as_number() {
                Some(number) if number == keeps => a,
                Some(number) if Some(number) == absorbs => b,
                number => {
                    let result = self.combine(op, a, b);
                    if let (Op::And, Some(mask @ 1..), Part::Reg(reg)) = (op, number, result) {
                        self.out.code.regs[reg.index()].zero_from = Some(mask.ilog2() as u8 + 1);
                    }
                    result
                }
            }
        };
        Scalar { kind: a.kind, parts: a.parts.iter().zip(&b.parts).map(word).collect() }
    }

    pub(super) fn lowest_bit(&mut self, part: Part) -> Scalar {
        match part.as_number() {
            Some(number) => Scalar::int(1, number.into()),
            None => Scalar {
                kind: Kind::Int(1),
                ..self.with_constant(BinaryOp::And, &Scalar::word(part), 1)
            },
        }
    }

    /// The low half of a product of words.
    pub(super) fn product(&mut self, a: Part, b: Part) -> Part {
        let (a, b) = if a.as_number().is_some() { (b, a) } else { (a, b) };
        match b.as_number() {
            Some(0) => b,
            Some(1) => a,
            Some(factor @ 2..) if factor.count_ones() == 1 => {
                self.unary(Op::Shl(Count::Imm(factor.ilog2() as u8)), &Scalar::word(a)).low()
            }
            Some(factor) => {
                let (source, result) = (self.reg_or_mem(a), self.new_reg(None));
                self.emit(Op::ImulBy(factor), Operand::Reg(result), source);
                Part::Reg(result)
            }
            None => {
                let b = if let Part::Imm(_) = b { Part::Reg(self.reg(b)) } else { b };
                self.combine(Op::Imul, a, b)
            }
        }
    }

    /// Both halves of an unsigned product of words.
    pub(super) fn wide_product(&mut self, a: Part, b: Part) -> [Part; 2] {
        let source = self.reg_or_mem(b);
        self.move_to(EAX, a);
        self.emit(Op::MulWide, Operand::None, source);
        [EAX, EDX].map(|reg| Part::Reg(self.copy(Part::Reg(reg))))
    }

    /// Long multiplication, leaving out what falls above the width.
    fn multiply(&mut self, a: &Scalar, b: &Scalar) -> Scalar {
        let count = a.parts.len();
        if count == 1 {
            return Scalar::new(a.kind, self.product(a.low(), b.low()));
        }
        let mut sum = Scalar::zero(a.kind);
        for (i, &x) in a.parts.iter().enumerate() {
            for (j, &y) in b.parts[..count - i].iter().enumerate() {
                if x.as_number() == Some(0) || y.as_number() == Some(0) {
                    continue;
                }
                let mut term: SmallVec<[Part; 2]> = match count - i - j {
                    1 => [self.product(x, y)][..].into(),
                    _ => self.wide_product(x, y).into(),
                };
                term.resize(count - i - j, Part::number(0));
                let upper = Scalar { kind: a.kind, parts: sum.parts[i + j..].into() };
                if upper.parts.iter().any(|part| part.as_number() != Some(0)) {
                    term = self
                        .with_carry(Op::Add, Op::Adc, &upper, &Scalar { kind: a.kind, parts: term })
                        .parts;
                }
                sum.parts[i + j..].copy_from_slice(&term);
            }
        }
        sum
    }

    fn divide(&mut self, op: BinaryOp, a: &Scalar, b: &Scalar) -> Scalar {
        let signed = matches!(op, BinaryOp::SDiv | BinaryOp::SRem);
        let remainder = matches!(op, BinaryOp::URem | BinaryOp::SRem);
        let (dividend, divisor) = (self.extend(a, signed), self.extend(b, signed));
        if a.bits() > 32 {
            let routine = [["__aulldiv", "__aullrem"], ["__alldiv", "__allrem"]]
                [usize::from(signed)][usize::from(remainder)];
            return Scalar { kind: a.kind, ..self.call_division(routine, dividend, divisor) };
        }
        let divisor = self.reg_or_mem(divisor.low());
        self.move_to(EAX, dividend.low());
        match signed {
            true => self.emit(Op::Cdq, Operand::None, Operand::None),
            false => self.move_to(EDX, Part::number(0)),
        }
        self.emit(if signed { Op::Idiv } else { Op::Div }, Operand::None, divisor);
        Scalar::in_reg(a.kind, self.copy(Part::Reg(if remainder { EDX } else { EAX })))
    }

    /// Fills the rest of the top word with zeros, or with the sign.
    pub(super) fn extend(&mut self, a: &Scalar, signed: bool) -> Scalar {
        let mut result =
            Scalar { kind: Kind::Int(a.bits().next_multiple_of(32)), parts: a.parts.clone() };
        if !a.bits().is_multiple_of(32) {
            result.parts[a.parts.len() - 1] =
                self.extend_word(a.high(), a.bits() % 32, signed, a.bits() == 1);
        }
        result
    }

    fn extend_word(&mut self, part: Part, bits: u32, signed: bool, is_flag: bool) -> Part {
        let spare = 32 - bits;
        if let Some(number) = part.as_number() {
            return Part::number(if signed {
                number << spare >> spare
            } else {
                ((number as u32) << spare >> spare) as i32
            });
        }
        if is_flag {
            let bit = Scalar::word(self.extend_word(part, 8, false, false));
            return if signed { self.unary(Op::Neg, &bit).low() } else { bit.low() };
        }
        let is_clean = |zero_from: u8| u32::from(zero_from) + u32::from(signed) <= bits;
        if matches!(part, Part::Reg(reg) if self.out.code.regs[reg.index()].zero_from.is_some_and(is_clean))
        {
            return part;
        }
        let size = match bits {
            8 => Size::Byte,
            16 => Size::Word,
            _ if signed => {
                let raised = self.unary(Op::Shl(Count::Imm(spare as u8)), &Scalar::word(part));
                return self.unary(Op::Sar(Count::Imm(spare as u8)), &raised).low();
            }
            _ => {
                return self
                    .with_constant(BinaryOp::And, &Scalar::word(part), (1 << bits) - 1)
                    .low();
            }
        };
        let (source, result) = (self.narrow_operand(part), self.new_reg(None));
        self.emit(
            if signed { Op::Movsx(size) } else { Op::Movzx(size) },
            Operand::Reg(result),
            source,
        );
        self.out.code.regs[result.index()].zero_from = (!signed).then_some(bits as u8);
        Part::Reg(result)
    }

    /// A register or memory, for an instruction that reads no more than the value's own bytes.
    pub(super) fn narrow_operand(&mut self, part: Part) -> Operand<VReg> {
        if let Part::Loaded(mem, _) = part {
            Operand::Mem(mem)
        } else {
            Operand::Reg(self.reg(part))
        }
    }

    /// Truncates or extends.
    pub(super) fn resize(&mut self, a: &Scalar, bits: u32, signed: bool) -> Scalar {
        let count = bits.div_ceil(32) as usize;
        if bits == 1 && a.bits() > 1 {
            return self.lowest_bit(a.low());
        }
        if bits <= a.bits() {
            return Scalar { kind: Kind::Int(bits), parts: a.parts[..count].into() };
        }
        let mut result = self.extend(a, signed);
        // The value is about to look wider than what was to be loaded.
        self.settle(&mut result);
        if count > result.parts.len() {
            let fill = if signed { self.sign_word(result.high()) } else { Part::number(0) };
            result.parts.resize(count, fill);
        }
        Scalar { kind: Kind::Int(bits), ..result }
    }

    /// All ones if the word is negative, else zero.
    pub(super) fn sign_word(&mut self, word: Part) -> Part {
        match word.as_number() {
            Some(number) => Part::number(number >> 31),
            None => self.unary(Op::Sar(Count::Imm(31)), &Scalar::word(word)).low(),
        }
    }
}

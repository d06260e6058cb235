//! Comparisons and selects. A comparison sets the flags and says which condition to test.

use smallvec::smallvec;
use trylevel_ir::{self as ir, BinaryOp, FloatPredicate, IntPredicate};

use super::Selector;
use super::scalar::{Part, Scalar, Scalars};
use crate::machine::{Cond, Op, Operand, Size};
use crate::problem::{Result, invalid};
use crate::shape::Kind;
use crate::vcode::{VItem, VReg};

impl Selector<'_, '_> {
    /// Sets the flags from an `i1`. If it comes from a comparison that waited for this, compares now.
    pub(super) fn condition(&mut self, operand: &ir::Operand) -> Result<Cond> {
        let Some(inst) = self.waiting_definition(&operand.value) else {
            let flag = self.integer(operand)?;
            return Ok(self.test_flag(&flag));
        };
        let user = self.origin.replace(inst);
        let cond = match self.body.op(inst) {
            ir::Op::ICmp { predicate, lhs, rhs } => {
                let (a, b) = (self.integer(lhs)?, self.integer(rhs)?);
                self.compare_integers(*predicate, &a, &b)
            }
            ir::Op::FCmp { predicate, lhs, rhs } => {
                let (a, b) = (self.scalar(lhs)?, self.scalar(rhs)?);
                self.compare_floats(*predicate, &a, &b)?
            }
            ir::Op::Cast { value, .. } => {
                let truncated = self.integer(value)?.low();
                let byte = self.narrow_operand(truncated);
                self.emit_sized(Op::Test, Size::Byte, byte, Operand::number(1));
                Cond::NotEqual
            }
            _ => return invalid("this is not a condition"),
        };
        self.origin = user;
        Ok(cond)
    }

    pub(super) fn test_flag(&mut self, flag: &Scalar) -> Cond {
        let byte = self.narrow_operand(flag.low());
        self.emit_sized(Op::Cmp, Size::Byte, byte, Operand::number(0));
        Cond::NotEqual
    }

    /// The condition as an `i1`.
    pub(super) fn flag(&mut self, cond: Cond) -> Scalar {
        let reg = self.new_reg(None);
        self.emit_sized(Op::Set(cond), Size::Byte, Operand::Reg(reg), Operand::None);
        Scalar::in_reg(Kind::Int(1), reg)
    }

    pub(super) fn compare_integer_lanes(
        &mut self,
        predicate: IntPredicate,
        lhs: &ir::Operand,
        rhs: &ir::Operand,
    ) -> Result<Scalars> {
        self.lane_by_lane(lhs, rhs, |this, a, b| match a.kind {
            Kind::Int(_) => Ok(this.holds(predicate, a, b)),
            Kind::Float(_) => invalid("`icmp` compares integers and pointers"),
        })
    }

    pub(super) fn holds(&mut self, predicate: IntPredicate, a: &Scalar, b: &Scalar) -> Scalar {
        let cond = self.compare_integers(predicate, a, b);
        self.flag(cond)
    }

    pub(super) fn compare_integers(
        &mut self,
        predicate: IntPredicate,
        a: &Scalar,
        b: &Scalar,
    ) -> Cond {
        let (cond, signed) = match predicate {
            IntPredicate::Eq => (Cond::Equal, false),
            IntPredicate::Ne => (Cond::NotEqual, false),
            IntPredicate::Ugt => (Cond::Above, false),
            IntPredicate::Uge => (Cond::AboveOrEqual, false),
            IntPredicate::Ult => (Cond::Below, false),
            IntPredicate::Ule => (Cond::BelowOrEqual, false),
            IntPredicate::Sgt => (Cond::Greater, true),
            IntPredicate::Sge => (Cond::GreaterOrEqual, true),
            IntPredicate::Slt => (Cond::Less, true),
            IntPredicate::Sle => (Cond::LessOrEqual, true),
        };
        if let bits @ (8 | 16) = a.bits() {
            return self.compare_words(
                cond,
                if bits == 8 { Size::Byte } else { Size::Word },
                a.low(),
                b.low(),
            );
        }
        let (a, b) = (self.extend(a, signed), self.extend(b, signed));
        match cond {
            _ if a.parts.len() == 1 => self.compare_words(cond, Size::Dword, a.low(), b.low()),
            Cond::Equal | Cond::NotEqual => {
                let difference = self.arithmetic(BinaryOp::Xor, &a, &b);
                difference.parts[1..]
                    .iter()
                    .fold(difference.low(), |any, &word| self.combine(Op::Or, any, word));
                cond
            }
            // A subtraction with borrow leaves no zero flag for the whole, so these are turned round.
            Cond::Above | Cond::BelowOrEqual | Cond::Greater | Cond::LessOrEqual => {
                self.with_carry(Op::Cmp, Op::Sbb, &b, &a);
                cond.swapped()
            }
            _ => {
                self.with_carry(Op::Cmp, Op::Sbb, &a, &b);
                cond
            }
        }
    }

    fn compare_words(&mut self, cond: Cond, size: Size, a: Part, b: Part) -> Cond {
        let (cond, a, b) = if let Part::Imm(_) = a { (cond.swapped(), b, a) } else { (cond, a, b) };
        let right = match b {
            Part::Imm(_) => self.sized_immediate(b, size),
            _ if a.is_loaded() => Operand::Reg(self.reg(b)),
            _ => self.narrow_operand(b),
        };
        let left = self.narrow_operand(a);
        self.emit_sized(Op::Cmp, size, left, right);
        cond
    }

    /// A register, or an immediate that is in range for an instruction of this size.
    pub(super) fn sized_immediate(&mut self, part: Part, size: Size) -> Operand<VReg> {
        match (size, part.as_number()) {
            (Size::Byte, Some(number)) => Operand::number((number as i8).into()),
            (Size::Word, Some(number)) => Operand::number((number as i16).into()),
            (Size::Byte | Size::Word, None) => Operand::Reg(self.reg(part)),
            _ => self.reg_or_imm(part),
        }
    }

    pub(super) fn compare_floats(
        &mut self,
        predicate: FloatPredicate,
        a: &Scalar,
        b: &Scalar,
    ) -> Result<Cond> {
        use FloatPredicate::*;
        let Some(size) = a.kind.float() else { return invalid("`fcmp` compares floats") };
        if let True | False = predicate {
            return Ok(self.test_flag(&Scalar::int(1, (predicate == True).into())));
        }
        // A NaN compares as "below", so an ordered less-than is asked as a greater-than.
        let (a, b) = if matches!(predicate, Olt | Ole | Ugt | Uge) { (b, a) } else { (a, b) };
        let (left, right) = (self.reg(a.low()), self.operand(b.low()));
        self.emit_sized(Op::CmpFloat, size, Operand::Reg(left), right);
        Ok(match predicate {
            Ogt | Olt => Cond::Above,
            Oge | Ole => Cond::AboveOrEqual,
            Ult | Ugt => Cond::Below,
            Ule | Uge => Cond::BelowOrEqual,
            One => Cond::NotEqual,
            Ueq => Cond::Equal,
            Ord => Cond::NoParity,
            Uno => Cond::Parity,
            _ => {
                let (equal, ordered) = (self.flag(Cond::Equal), self.flag(Cond::NoParity));
                let (equal, ordered) = (self.reg(equal.low()), self.reg(ordered.low()));
                self.emit_sized(Op::Test, Size::Byte, Operand::Reg(equal), Operand::Reg(ordered));
                if predicate == Oeq { Cond::NotEqual } else { Cond::Equal }
            }
        })
    }

    pub(super) fn select(
        &mut self,
        condition: &ir::Operand,
        then: &ir::Operand,
        otherwise: &ir::Operand,
    ) -> Result<Scalars> {
        let (then, otherwise) = self.same_shape(then, otherwise)?;
        if condition.ty == ir::TypeId::I1 {
            // The optimiser writes `&&` and `||` as selects.
            if let ([then], [otherwise], None) =
                (&then[..], &otherwise[..], self.waiting_definition(&condition.value))
                && then.bits() == 1
                && (otherwise.low().as_number() == Some(0) || then.low().as_number() == Some(1))
            {
                let flag = self.scalar(condition)?;
                let is_and = otherwise.low().as_number() == Some(0);
                let (op, other) =
                    if is_and { (BinaryOp::And, then) } else { (BinaryOp::Or, otherwise) };
                return Ok(smallvec![self.arithmetic(op, &flag, other)]);
            }
            let cond = self.condition(condition)?;
            return Ok(then.iter().zip(&otherwise).map(|(a, b)| self.choose(cond, a, b)).collect());
        }
        let flags = self.value(condition)?;
        let lanes = flags.iter().zip(then.iter().zip(&otherwise));
        Ok(lanes.map(|(flag, (a, b))| self.choose_by(flag, a, b)).collect())
    }

    pub(super) fn choose_by(&mut self, flag: &Scalar, then: &Scalar, otherwise: &Scalar) -> Scalar {
        let cond = self.test_flag(flag);
        self.choose(cond, then, otherwise)
    }

    /// Leaves the flags as they are.
    pub(super) fn choose(&mut self, cond: Cond, then: &Scalar, otherwise: &Scalar) -> Scalar {
        if then.kind.float().is_some() {
            // Both are loaded first: a load that may fault must not be skipped.
            let otherwise = if otherwise.low().is_loaded() {
                Part::Reg(self.reg(otherwise.low()))
            } else {
                otherwise.low()
            };
            let (result, done) = (self.copy(then.low()), self.symbols.numbered("Ltmp"));
            self.jump_if(cond, done);
            self.move_to(result, otherwise);
            self.push(VItem::Label(done));
            return Scalar::in_reg(then.kind, result);
        }
        let word = |(&then, &otherwise): (&Part, &Part)| {
            if then == otherwise {
                return then;
            }
            // `cmov` takes no immediate, so one of those had better be the starting value.
            let starts_with_then = matches!(then, Part::Imm(_) | Part::Address(_));
            let (cond, start, other) = if starts_with_then {
                (cond.negated(), then, otherwise)
            } else {
                (cond, otherwise, then)
            };
            let (source, result) = (self.reg_or_mem(other), self.copy(start));
            self.emit(Op::Cmov(cond), Operand::Reg(result), source);
            Part::Reg(result)
        };
        Scalar {
            kind: then.kind,
            parts: then.parts.iter().zip(&otherwise.parts).map(word).collect(),
        }
    }
}

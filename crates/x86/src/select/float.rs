//! Floating-point arithmetic and conversions, in SSE2 registers.

use trylevel_ir::{BinaryOp, FloatPredicate, IntPredicate};

use super::Selector;
use super::scalar::{Part, Scalar};
use crate::machine::{Op, Operand, Size};
use crate::problem::{Result, unsupported};
use crate::shape::Kind;
use crate::variable::float_bits;

/// The size of a float, or of the float that has as many bits as this integer.
fn size_of(scalar: &Scalar) -> Size {
    if scalar.bits() == 64 { Size::Qword } else { Size::Dword }
}

impl Selector<'_, '_> {
    pub(super) fn float_arithmetic(&mut self, op: BinaryOp, a: &Scalar, b: &Scalar) -> Scalar {
        let op = match op {
            BinaryOp::FAdd => Op::AddFloat,
            BinaryOp::FSub => Op::SubFloat,
            BinaryOp::FMul => Op::MulFloat,
            BinaryOp::FDiv => Op::DivFloat,
            _ => return self.call_math("fmod", &[a.clone(), b.clone()]),
        };
        let (source, result) = (self.operand(b.low()), self.copy(a.low()));
        self.emit_sized(op, size_of(a), Operand::Reg(result), source);
        Scalar::in_reg(a.kind, result)
    }

    /// `op` is `AndFloat`, `OrFloat` or `XorFloat`.
    pub(super) fn float_bitwise(&mut self, op: Op, a: &Scalar, b: &Scalar) -> Scalar {
        let (source, result) = (self.reg(b.low()), self.copy(a.low()));
        self.emit_sized(op, size_of(a), Operand::Reg(result), Operand::Reg(source));
        Scalar::in_reg(a.kind, result)
    }

    pub(super) fn negate(&mut self, a: &Scalar) -> Scalar {
        self.float_bitwise(Op::XorFloat, a, &Scalar::float(size_of(a), -0.0))
    }

    pub(super) fn magnitude(&mut self, a: &Scalar) -> Scalar {
        let all_but_sign = Part::Float(u64::MAX >> 1, size_of(a));
        self.float_bitwise(Op::AndFloat, a, &Scalar::new(a.kind, all_but_sign))
    }

    /// An instruction that makes a float of this size from one operand.
    pub(super) fn float_from(&mut self, op: Op, size: Size, source: Part) -> Scalar {
        let (source, result) = (self.reg_or_mem(source), self.new_reg(Some(size)));
        self.emit_sized(op, size, Operand::Reg(result), source);
        Scalar::in_reg(Kind::Float(size), result)
    }

    pub(super) fn resize_float(&mut self, a: &Scalar, size: Size) -> Scalar {
        if size_of(a) == size {
            a.clone()
        } else {
            self.float_from(Op::FloatToFloat, size, a.low())
        }
    }

    pub(super) fn integer_to_float(
        &mut self,
        a: &Scalar,
        signed: bool,
        size: Size,
    ) -> Result<Scalar> {
        let needed_bits = a.bits() + u32::from(!signed);
        if a.bits() > 64 {
            return unsupported("converting integers wider than 64 bits to floats");
        } else if needed_bits <= 32 {
            let word = self.extend(a, signed);
            return Ok(self.float_from(Op::IntToFloat, size, word.low()));
        }
        let mut wide = self.resize(a, 64, signed);
        if needed_bits <= 64 {
            return Ok(self.signed_64_to_float(&wide, size));
        }
        // Too large for a signed number: halve it, keeping the lost bit for rounding, and double after.
        self.settle(&mut wide);
        let (half, odd) = (
            self.with_constant(BinaryOp::LShr, &wide, 1),
            self.with_constant(BinaryOp::And, &wide, 1),
        );
        let half = self.arithmetic(BinaryOp::Or, &half, &odd);
        let is_large =
            self.holds(IntPredicate::Slt, &Scalar::word(wide.high()), &Scalar::int(32, 0));
        let small = self.choose_by(&is_large, &half, &wide);
        let converted = self.signed_64_to_float(&small, size);
        let doubled = self.float_arithmetic(BinaryOp::FAdd, &converted, &converted);
        Ok(self.choose_by(&is_large, &doubled, &converted))
    }

    fn signed_64_to_float(&mut self, a: &Scalar, size: Size) -> Scalar {
        let scratch = self.frame.scratch();
        self.store_scalar(a, scratch);
        self.emit_sized(Op::Fild, Size::Qword, Operand::None, Operand::Mem(scratch));
        self.pop_x87(size)
    }

    pub(super) fn float_to_integer(
        &mut self,
        a: &Scalar,
        signed: bool,
        bits: u32,
    ) -> Result<Scalar> {
        let needed_bits = bits + u32::from(!signed);
        let result = if bits > 64 {
            return unsupported("converting floats to integers wider than 64 bits");
        } else if needed_bits <= 32 {
            let (source, result) = (self.operand(a.low()), self.new_reg(None));
            self.emit_sized(Op::FloatToInt, size_of(a), Operand::Reg(result), source);
            Scalar::in_reg(Kind::WORD, result)
        } else if needed_bits <= 64 {
            self.float_to_signed_64(a)
        } else {
            // From 2^63 up, convert the excess and put the top bit back.
            let (a, limit) = (
                Scalar::in_reg(a.kind, self.reg(a.low())),
                Scalar::float(size_of(a), 2f64.powi(63)),
            );
            let excess = self.float_arithmetic(BinaryOp::FSub, &a, &limit);
            let cond = self.compare_floats(FloatPredicate::Oge, &a, &limit)?;
            let top_bit = self.choose(cond, &Scalar::int(64, i64::MIN.into()), &Scalar::int(64, 0));
            let small = self.choose(cond, &excess, &a);
            let converted = self.float_to_signed_64(&small);
            self.arithmetic(BinaryOp::Xor, &converted, &top_bit)
        };
        Ok(self.resize(&result, bits, signed))
    }

    fn float_to_signed_64(&mut self, a: &Scalar) -> Scalar {
        self.push_x87(a);
        let scratch = self.frame.scratch();
        self.emit_sized(Op::Fisttp, Size::Qword, Operand::Mem(scratch), Operand::None);
        self.load_now(Kind::Int(64), scratch)
    }

    pub(super) fn push_x87(&mut self, a: &Scalar) {
        let mut source = self.operand(a.low());
        if !source.is_memory() {
            let scratch = self.frame.scratch();
            self.store_scalar(a, scratch);
            source = Operand::Mem(scratch);
        }
        self.emit_sized(Op::Fld, size_of(a), Operand::None, source);
    }

    pub(super) fn pop_x87(&mut self, size: Size) -> Scalar {
        let scratch = self.frame.scratch();
        self.emit_sized(Op::Fstp, size, Operand::Mem(scratch), Operand::None);
        self.load_now(Kind::Float(size), scratch)
    }

    /// The bits of a float as an integer. An integer stays as it is.
    pub(super) fn bits_of(&mut self, a: &Scalar) -> Scalar {
        let kind = Kind::Int(a.bits());
        match a.low() {
            _ if a.kind == kind => a.clone(),
            Part::Float(bits, size) => Scalar::int(a.bits(), float_bits(bits, size).into()),
            Part::LoadedFloat(mem, _) => self.load_later(kind, mem),
            _ => self.reinterpret(a, kind),
        }
    }

    /// Moves a value between general and XMM registers.
    pub(super) fn reinterpret(&mut self, a: &Scalar, kind: Kind) -> Scalar {
        if kind.bits() == 32 {
            let (source, result) = (self.reg(a.low()), self.new_reg(kind.float()));
            self.emit(Op::Movd, Operand::Reg(result), Operand::Reg(source));
            return Scalar::in_reg(kind, result);
        }
        let scratch = self.frame.scratch();
        self.store_scalar(a, scratch);
        self.load_now(kind, scratch)
    }
}

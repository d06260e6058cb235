//! Scalar SSE2, and the little of the x87 that the back end uses.
//!
//! Floats are worked on as doubles. For the five operations here, rounding the double result to a
//! float gives the same answer as working in floats would.

use trylevel_x86::machine::{Inst, Op, Operand, Size};

use super::Core;
use crate::trap::Trap;

/// The NaN that x86 makes of an invalid operation has its sign set. Other hosts' may not.
const INDEFINITE: f64 = f64::from_bits(0xFFF8 << 48);

/// The x87's stack of eight registers.
#[derive(Clone, Default)]
pub(crate) struct X87 {
    registers: [Extended; 8],
    top: usize,
}

/// An 80-bit register holds any double and any 64-bit integer exactly.
#[derive(Clone, Copy)]
enum Extended {
    Real(f64),
    Integer(i64),
}

impl Default for Extended {
    fn default() -> Self {
        Self::Real(INDEFINITE)
    }
}

impl X87 {
    pub fn push(&mut self, value: f64) {
        self.push_extended(Extended::Real(value));
    }

    fn push_extended(&mut self, value: Extended) {
        self.top = (self.top + 1) % 8;
        self.registers[self.top] = value;
    }

    pub(super) fn peek(&self) -> f64 {
        match self.registers[self.top] {
            Extended::Real(value) => value,
            Extended::Integer(value) => value as f64,
        }
    }
}

impl Core<'_> {
    pub(super) fn read_float(&self, operand: &Operand, size: Size) -> Result<f64, Trap> {
        let bits = self.read_wide(operand, size)?;
        Ok(if size == Size::Qword {
            f64::from_bits(bits)
        } else {
            f32::from_bits(bits as u32).into()
        })
    }

    fn write_float(&mut self, operand: &Operand, size: Size, value: f64) -> Result<(), Trap> {
        let bits =
            if size == Size::Qword { value.to_bits() } else { (value as f32).to_bits().into() };
        self.write_wide(operand, size, bits)
    }

    pub(super) fn float_arithmetic(&mut self, inst: &Inst) -> Result<(), Trap> {
        let &Inst { op, size, ref dst, ref src } = inst;
        let (left, right) = (self.read_float(dst, size)?, self.read_float(src, size)?);
        let result = match op {
            Op::SqrtFloat => right.sqrt(),
            _ if left.is_nan() => return Ok(()),
            Op::AddFloat => left + right,
            Op::SubFloat => left - right,
            Op::MulFloat => left * right,
            _ => left / right,
        };
        let nan = if right.is_nan() { right } else { INDEFINITE };
        self.write_float(dst, size, if result.is_nan() { nan } else { result })
    }

    pub(super) fn mask_float(&mut self, inst: &Inst) -> Result<(), Trap> {
        let size = Size::Qword;
        let (left, right) = (self.read_wide(&inst.dst, size)?, self.read_wide(&inst.src, size)?);
        let result = match inst.op {
            Op::AndFloat => left & right,
            Op::OrFloat => left | right,
            _ => left ^ right,
        };
        self.write_wide(&inst.dst, size, result)
    }

    pub(super) fn convert(&mut self, inst: &Inst) -> Result<(), Trap> {
        let &Inst { op, size, ref dst, ref src } = inst;
        match op {
            Op::IntToFloat => {
                self.write_float(dst, size, (self.read(src, Size::Dword)? as i32).into())
            }
            Op::FloatToInt => {
                let whole = i32::try_from(truncate(self.read_float(src, size)?));
                self.write(dst, Size::Dword, whole.unwrap_or(i32::MIN) as u32)
            }
            _ => {
                let from = if size == Size::Qword { Size::Dword } else { Size::Qword };
                self.write_float(dst, size, self.read_float(src, from)?)
            }
        }
    }

    pub(super) fn x87(&mut self, inst: &Inst) -> Result<(), Trap> {
        let &Inst { op, size, ref dst, ref src } = inst;
        match (op, self.cpu.x87.registers[self.cpu.x87.top]) {
            (Op::Fld, _) => self.cpu.x87.push(self.read_float(src, size)?),
            (Op::Fild, _) => {
                let value = self.read_wide(src, Size::Qword)? as i64;
                self.cpu.x87.push_extended(Extended::Integer(value));
            }
            // Straight to a float: by way of a double it would be rounded twice.
            (Op::Fstp, Extended::Integer(value)) if size == Size::Dword => {
                self.write(dst, size, (value as f32).to_bits())?;
            }
            (Op::Fstp, _) => self.write_float(dst, size, self.cpu.x87.peek())?,
            (_, Extended::Integer(value)) => self.write_wide(dst, Size::Qword, value as u64)?,
            (_, Extended::Real(value)) => {
                self.write_wide(dst, Size::Qword, truncate(value) as u64)?
            }
        }
        if matches!(op, Op::Fstp | Op::Fisttp) {
            self.cpu.x87.top = (self.cpu.x87.top + 7) % 8;
        }
        Ok(())
    }
}

/// What does not fit becomes the most negative integer.
fn truncate(value: f64) -> i64 {
    if value.abs() < -(i64::MIN as f64) { value as i64 } else { i64::MIN }
}

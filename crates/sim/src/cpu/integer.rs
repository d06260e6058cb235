//! Integer arithmetic.

use trylevel_x86::machine::{Count, Inst, Op, Operand, Reg, Size};

use super::{Core, Flags, mask, raised, signed};
use crate::event::code;
use crate::trap::Trap;

impl Core<'_> {
    pub(super) fn add_or_mask(&mut self, inst: &Inst) -> Result<(), Trap> {
        let &Inst { op, size, ref dst, ref src } = inst;
        let (left, right) = (self.read(dst, size)?, self.read(src, size)?);
        let before = self.cpu.flags;
        let logical = |result| (result, Flags::of(result, size));
        let (result, mut flags) = match op {
            Op::Add => add(left, right, false, size),
            Op::Adc => add(left, right, before.carry, size),
            Op::Inc => add(left, 1, false, size),
            Op::Sub | Op::Cmp => subtract(left, right, false, size),
            Op::Sbb => subtract(left, right, before.carry, size),
            Op::Dec => subtract(left, 1, false, size),
            Op::Neg => subtract(0, left, false, size),
            Op::And | Op::Test => logical(left & right),
            Op::Or => logical(left | right),
            Op::Xor => logical(left ^ right),
            _ => (!left, before),
        };
        if matches!(op, Op::Inc | Op::Dec) {
            flags.carry = before.carry;
        }
        if !matches!(op, Op::Cmp | Op::Test) {
            self.write(dst, size, result)?;
        }
        self.cpu.flags = flags;
        Ok(())
    }

    pub(super) fn multiply(&mut self, inst: &Inst) -> Result<(), Trap> {
        let &Inst { op, size, ref dst, ref src } = inst;
        let right = self.read(src, size)?;
        let left = match op {
            Op::Imul => self.read(dst, size)?,
            Op::ImulBy(factor) => factor as u32,
            _ => self.cpu.get(Reg::Eax),
        };
        let (product, overflow) = if op == Op::MulWide {
            let product = u64::from(left) * u64::from(right);
            (product, product >> 32 != 0)
        } else {
            let product = i64::from(signed(left, size)) * i64::from(signed(right, size));
            (product as u64, product != signed(product as u32, size).into())
        };
        match op {
            Op::MulWide | Op::ImulWide => self.cpu.set_pair(product),
            _ => self.write(dst, size, product as u32)?,
        }
        self.cpu.flags = Flags { carry: overflow, overflow, ..Flags::of(product as u32, size) };
        Ok(())
    }

    pub(super) fn divide(&mut self, inst: &Inst) -> Result<(), Trap> {
        let (dividend, divisor) = (self.cpu.pair(), self.read(&inst.src, Size::Dword)?);
        if divisor == 0 {
            return Err(raised(code::DIVIDE_BY_ZERO));
        }
        let result = if inst.op == Op::Div {
            let divisor = u64::from(divisor);
            u32::try_from(dividend / divisor).ok().map(|fits| (fits, (dividend % divisor) as u32))
        } else {
            let (dividend, divisor) = (dividend as i64, i64::from(divisor as i32));
            let quotient = dividend.checked_div(divisor).and_then(|wide| i32::try_from(wide).ok());
            quotient.map(|fits| (fits as u32, (dividend % divisor) as u32))
        };
        let (quotient, remainder) = result.ok_or(raised(code::INTEGER_OVERFLOW))?;
        self.cpu.set(Reg::Eax, quotient);
        self.cpu.set(Reg::Edx, remainder);
        Ok(())
    }

    pub(super) fn shift(&mut self, inst: &Inst, count: Count) -> Result<(), Trap> {
        let &Inst { op, size, ref dst, ref src } = inst;
        let count = match count {
            Count::Imm(count) => u32::from(count) % 32,
            Count::Cl => self.cpu.get(Reg::Ecx) % 32,
        };
        let (value, bits) = (self.read_wide(dst, size)?, 8 * size.bytes());
        let doubled = value << bits | value;
        let result = match op {
            Op::Shl(_) => value << count,
            Op::Shr(_) => value >> count,
            Op::Sar(_) => (signed(value as u32, size) >> count) as u64,
            Op::Rol(_) => doubled >> (bits - count % bits),
            Op::Ror(_) => doubled >> (count % bits),
            Op::Shld(_) => (value << bits | self.read_wide(src, size)?) << count >> bits,
            _ => (self.read_wide(src, size)? << bits | value) >> count,
        };
        self.write_wide(dst, size, result)
    }

    pub(super) fn scan_bits(&mut self, inst: &Inst) -> Result<(), Trap> {
        let value = self.read(&inst.src, inst.size)?;
        self.cpu.flags.zero = value == 0;
        match inst.op {
            _ if value == 0 => Ok(()),
            Op::Bsf => self.write(&inst.dst, inst.size, value.trailing_zeros()),
            _ => self.write(&inst.dst, inst.size, value.ilog2()),
        }
    }

    /// There is one thread, so everything is atomic.
    pub(super) fn exchange(&mut self, inst: &Inst) -> Result<(), Trap> {
        let &Inst { op, size, ref dst, ref src } = inst;
        if op == Op::LockCmpxchg8b {
            let old = self.read_wide(dst, Size::Qword)?;
            let equal = old == self.cpu.pair();
            let new = u64::from(self.cpu.get(Reg::Ecx)) << 32 | u64::from(self.cpu.get(Reg::Ebx));
            self.write_wide(dst, Size::Qword, if equal { new } else { old })?;
            self.cpu.flags.zero = equal;
            self.cpu.set_pair(old);
            return Ok(());
        }
        let (old, given) = (self.read(dst, size)?, self.read(src, size)?);
        let accumulator = Operand::Reg(Reg::Eax);
        let (new, flags, gets_old) = match op {
            Op::Xchg => (given, self.cpu.flags, src),
            Op::LockXadd => {
                let (sum, flags) = add(old, given, false, size);
                (sum, flags, src)
            }
            _ => {
                let (_, flags) = subtract(self.read(&accumulator, size)?, old, false, size);
                (if flags.zero { given } else { old }, flags, &accumulator)
            }
        };
        self.write(dst, size, new)?;
        self.cpu.flags = flags;
        self.write(gets_old, size, old)
    }
}

impl Flags {
    /// What `cmp` sets.
    pub fn of_difference(left: u32, right: u32, size: Size) -> Self {
        subtract(left, right, false, size).1
    }
}

fn add(left: u32, right: u32, carry: bool, size: Size) -> (u32, Flags) {
    let wide = u64::from(left) + u64::from(right) + u64::from(carry);
    let sum = wide as u32;
    let overflow = signed((left ^ sum) & (right ^ sum), size) < 0;
    (sum, Flags { carry: wide > mask(size), overflow, ..Flags::of(sum, size) })
}

fn subtract(left: u32, right: u32, borrow: bool, size: Size) -> (u32, Flags) {
    let wide = i64::from(left) - i64::from(right) - i64::from(borrow);
    let difference = wide as u32;
    let overflow = signed((left ^ right) & (left ^ difference), size) < 0;
    (difference, Flags { carry: wide < 0, overflow, ..Flags::of(difference, size) })
}

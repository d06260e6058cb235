//! The processor: registers, flags, and what each instruction does to them and to memory.
//!
//! An instruction that faults changes no register, so it can be run again if a handler resumes.

mod flags;
mod float;
mod integer;

pub(crate) use flags::Flags;
use float::X87;
use trylevel_x86::machine::{Inst, Mem, Op, Operand, Reg, Size};

use crate::event::{Exception, code};
use crate::layout::{INSTRUCTION_SIZE, THREAD_BLOCK};
use crate::memory::Memory;
use crate::trap::Trap;

#[derive(Clone, Default)]
pub struct Cpu {
    pub eip: u32,
    /// By [`Reg`]. Of an XMM register only the low 64 bits are kept.
    registers: [u64; 16],
    pub(crate) flags: Flags,
    pub(crate) x87: X87,
}

impl Cpu {
    pub fn get(&self, register: Reg) -> u32 {
        self.registers[register as usize] as u32
    }

    pub(crate) fn set(&mut self, register: Reg, value: u32) {
        self.set_wide(register, value.into());
    }

    pub(crate) fn wide(&self, register: Reg) -> u64 {
        self.registers[register as usize]
    }

    pub(crate) fn set_wide(&mut self, register: Reg, value: u64) {
        self.registers[register as usize] = value;
    }

    pub fn esp(&self) -> u32 {
        self.get(Reg::Esp)
    }

    /// `EDX:EAX`.
    pub fn pair(&self) -> u64 {
        u64::from(self.get(Reg::Edx)) << 32 | u64::from(self.get(Reg::Eax))
    }

    pub(crate) fn set_pair(&mut self, value: u64) {
        self.set(Reg::Eax, value as u32);
        self.set(Reg::Edx, (value >> 32) as u32);
    }

    /// The top of the x87 stack, where a function leaves a floating-point result.
    pub fn float_result(&self) -> f64 {
        self.x87.peek()
    }

    pub(crate) fn address(&self, mem: &Mem) -> u32 {
        let register = |register: Option<Reg>| register.map_or(0, |register| self.get(register));
        let segment = if mem.fs { THREAD_BLOCK } else { 0 };
        segment
            .wrapping_add(register(mem.base))
            .wrapping_add(register(mem.index).wrapping_mul(mem.scale.into()))
            .wrapping_add_signed(mem.displacement.offset)
    }

    /// Runs the instruction, which is the one at EIP.
    pub(crate) fn execute(&mut self, memory: &mut Memory, inst: &Inst) -> Result<(), Trap> {
        let next = self.eip + INSTRUCTION_SIZE;
        let mut core = Core { cpu: self, memory };
        self.eip = core.execute(inst, next)?;
        Ok(())
    }

    pub(crate) fn push(&mut self, memory: &mut Memory, value: u32) -> Result<(), Trap> {
        let esp = self.esp().wrapping_sub(4);
        memory.set_word(esp, value)?;
        self.set(Reg::Esp, esp);
        Ok(())
    }

    /// Pops a word, and then `extra` bytes.
    pub(crate) fn pop(&mut self, memory: &Memory, extra: u32) -> Result<u32, Trap> {
        let value = memory.word(self.esp())?;
        self.set(Reg::Esp, self.esp().wrapping_add(4).wrapping_add(extra));
        Ok(value)
    }
}

/// The processor with its memory, for the length of one instruction.
struct Core<'a> {
    cpu: &'a mut Cpu,
    memory: &'a mut Memory,
}

impl Core<'_> {
    /// Returns the address of the instruction to run next.
    fn execute(&mut self, inst: &Inst, next: u32) -> Result<u32, Trap> {
        let Inst { op, size, dst, src } = inst;
        match *op {
            Op::Jmp => return self.read(src, Size::Dword),
            Op::JmpIf(cond) if self.cpu.flags.holds(cond) => return self.read(src, Size::Dword),
            Op::Call => {
                let target = self.read(src, Size::Dword)?;
                self.cpu.push(self.memory, next)?;
                return Ok(target);
            }
            Op::Ret => return self.cpu.pop(self.memory, self.read(src, Size::Word)?),
            Op::JmpIf(_) | Op::Nop | Op::Mfence => {}
            Op::Int3 => return Err(raised(code::BREAKPOINT)),
            Op::Ud2 => return Err(raised(code::ILLEGAL_INSTRUCTION)),

            Op::Mov => self.write(dst, *size, self.read(src, *size)?)?,
            Op::Movzx(from) => self.write(dst, Size::Dword, self.read(src, from)?)?,
            Op::Movsx(from) => {
                self.write(dst, Size::Dword, signed(self.read(src, from)?, from) as u32)?;
            }
            Op::Lea => {
                if let Operand::Mem(mem) = src {
                    self.write(dst, *size, self.cpu.address(&Mem { fs: false, ..*mem }))?;
                }
            }
            Op::Push => self.cpu.push(self.memory, self.read(src, Size::Dword)?)?,
            Op::Pop => {
                let value = self.cpu.pop(self.memory, 0)?;
                self.write(dst, Size::Dword, value)?;
            }
            Op::Leave => {
                let frame = self.cpu.get(Reg::Ebp);
                self.cpu.set(Reg::Ebp, self.memory.word(frame)?);
                self.cpu.set(Reg::Esp, frame.wrapping_add(4));
            }
            Op::Set(cond) => self.write(dst, Size::Byte, self.cpu.flags.holds(cond).into())?,
            Op::Cmov(cond) => {
                let value = self.read(src, *size)?;
                if self.cpu.flags.holds(cond) {
                    self.write(dst, *size, value)?;
                }
            }

            Op::Add | Op::Adc | Op::Sub | Op::Sbb | Op::And | Op::Or | Op::Xor => {
                self.add_or_mask(inst)?
            }
            Op::Cmp | Op::Test | Op::Inc | Op::Dec | Op::Neg | Op::Not => self.add_or_mask(inst)?,
            Op::Imul | Op::ImulBy(_) | Op::MulWide | Op::ImulWide => self.multiply(inst)?,
            Op::Div | Op::Idiv => self.divide(inst)?,
            Op::Cdq => self.cpu.set(Reg::Edx, (self.cpu.get(Reg::Eax) as i32 >> 31) as u32),
            Op::Shl(count) | Op::Shr(count) | Op::Sar(count) => self.shift(inst, count)?,
            Op::Rol(count) | Op::Ror(count) => self.shift(inst, count)?,
            Op::Shld(count) | Op::Shrd(count) => self.shift(inst, count)?,
            Op::Bsf | Op::Bsr => self.scan_bits(inst)?,
            Op::Bswap => self.write(dst, *size, self.read(dst, *size)?.swap_bytes())?,
            Op::Xchg | Op::LockXadd | Op::LockCmpxchg | Op::LockCmpxchg8b => self.exchange(inst)?,

            Op::MovFloat => {
                let between_registers = !dst.is_memory() && !src.is_memory();
                let size = if between_registers { Size::Qword } else { *size };
                self.write_wide(dst, size, self.read_wide(src, size)?)?;
            }
            Op::Movd => self.write(dst, Size::Dword, self.read(src, Size::Dword)?)?,
            Op::AddFloat | Op::SubFloat | Op::MulFloat | Op::DivFloat | Op::SqrtFloat => {
                self.float_arithmetic(inst)?;
            }
            Op::CmpFloat => {
                self.cpu.flags =
                    Flags::of_floats(self.read_float(dst, *size)?, self.read_float(src, *size)?);
            }
            Op::AndFloat | Op::OrFloat | Op::XorFloat => self.mask_float(inst)?,
            Op::IntToFloat | Op::FloatToInt | Op::FloatToFloat => self.convert(inst)?,
            Op::Fld | Op::Fstp | Op::Fild | Op::Fisttp => self.x87(inst)?,
        }
        Ok(next)
    }

    /// Zero-extended. An absent operand is zero.
    fn read(&self, operand: &Operand, size: Size) -> Result<u32, Trap> {
        Ok(self.read_wide(operand, size)? as u32)
    }

    fn read_wide(&self, operand: &Operand, size: Size) -> Result<u64, Trap> {
        Ok(match operand {
            Operand::None => 0,
            Operand::Reg(register) => self.cpu.wide(*register) & mask(size),
            Operand::Imm(value) => value.offset as u64 & mask(size),
            Operand::Mem(mem) => {
                let address = self.cpu.address(mem);
                match size {
                    Size::Byte => u8::from_le_bytes(self.memory.array(address)?).into(),
                    Size::Word => u16::from_le_bytes(self.memory.array(address)?).into(),
                    Size::Dword => self.memory.word(address)?.into(),
                    Size::Qword => u64::from_le_bytes(self.memory.array(address)?),
                }
            }
        })
    }

    fn write(&mut self, operand: &Operand, size: Size, value: u32) -> Result<(), Trap> {
        self.write_wide(operand, size, value.into())
    }

    /// Writing a part of a register leaves the rest of it alone.
    fn write_wide(&mut self, operand: &Operand, size: Size, value: u64) -> Result<(), Trap> {
        match operand {
            Operand::Reg(register) => {
                let kept = self.cpu.wide(*register) & !mask(size);
                self.cpu.set_wide(*register, kept | value & mask(size));
            }
            Operand::Mem(mem) => {
                let bytes = &value.to_le_bytes()[..size.bytes() as usize];
                self.memory.write(self.cpu.address(mem), bytes)?;
            }
            Operand::None | Operand::Imm(_) => return Err(raised(code::ILLEGAL_INSTRUCTION)),
        }
        Ok(())
    }
}

fn raised(code: u32) -> Trap {
    Trap::Fault(Exception::Other { code })
}

fn mask(size: Size) -> u64 {
    u64::MAX >> (64 - 8 * size.bytes())
}

fn signed(value: u32, size: Size) -> i32 {
    let unused = 32 - 8 * size.bytes().min(4);
    (value << unused) as i32 >> unused
}

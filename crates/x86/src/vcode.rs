//! Machine code before register allocation: the final instructions, over as many registers as wanted.
//!
//! The code is one flat list in its final order. Control flow is read from its labels and jumps, and
//! from [`VItem::Edge`] where no instruction shows it.

use trylevel_ir::LocalId;

use crate::machine::{Count, Inst, InstId, Mem, Op, Operand, Reg, Region, Role, Size, SymbolId};

/// A virtual register. The first sixteen are the real ones. Packed for the same reason as [`SymbolId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed)]
pub struct VReg(pub u32);

pub const EAX: VReg = VReg::real(Reg::Eax);
pub const ECX: VReg = VReg::real(Reg::Ecx);
pub const EDX: VReg = VReg::real(Reg::Edx);
pub const EBX: VReg = VReg::real(Reg::Ebx);
pub const ESP: VReg = VReg::real(Reg::Esp);
pub const EBP: VReg = VReg::real(Reg::Ebp);

impl VReg {
    pub const fn real(reg: Reg) -> VReg {
        VReg(reg as u32)
    }

    pub fn as_real(self) -> Option<Reg> {
        Reg::ALL.get(self.index()).copied()
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of real registers, a bit for each.
pub type RegSet = u16;

pub const fn bit(reg: Reg) -> RegSet {
    1 << reg as u16
}

const CALLER_SAVED: RegSet = bit(Reg::Eax) | bit(Reg::Ecx) | bit(Reg::Edx) | 0xFF00;
pub const CALLEE_SAVED: RegSet = bit(Reg::Ebx) | bit(Reg::Esi) | bit(Reg::Edi);

#[derive(Clone, Copy, Debug, Default)]
pub struct VRegInfo {
    /// For an XMM register, the size of what it holds.
    pub float: Option<Size>,
    /// The value is an argument that already lies at this offset from EBP.
    pub home: Option<i32>,
    /// The IR value that it holds, which names its slot if it needs one.
    pub local: Option<LocalId>,
    /// The bits from this one up are known to be zero.
    pub zero_from: Option<u8>,
}

#[derive(Default)]
pub struct VCode {
    pub lines: Vec<VLine>,
    pub regs: Vec<VRegInfo>,
    /// A handler can be entered from places that no edge shows (a fault, `longjmp`), so a value that
    /// it needs must never share its slot.
    pub hidden_edges: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct VLine {
    pub item: VItem,
    pub origin: Option<InstId>,
    pub role: Role,
    pub region: Region,
}

#[derive(Clone, Copy, Debug)]
pub enum VItem {
    Label(SymbolId),
    /// The runtime may enter here. No register survives that, so whatever is live stays in the frame.
    RuntimeEntry,
    /// Control may go from here to the label, by unwinding or through a table.
    Edge(SymbolId),
    /// Control does not pass this point.
    DeadEnd,
    /// `passes` are the registers that a call, return or tail jump hands over.
    Inst {
        inst: Inst<VReg>,
        passes: RegSet,
    },
    /// Takes the frame down. Its size is not known yet.
    Epilogue,
    /// Puts ESP back to where the prologue left it.
    ResetEsp,
    /// Finds EBP, given that ESP is where the prologue left it.
    ResetEbp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Modify,
}

impl Access {
    pub fn reads(self) -> bool {
        self != Access::Write
    }

    pub fn writes(self) -> bool {
        self != Access::Read
    }
}

/// Where in an instruction a register stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Dst,
    Src,
    Address,
}

impl<R: Copy> Operand<R> {
    fn for_each_reg(
        &self,
        access: Access,
        position: Position,
        visit: &mut impl FnMut(R, Access, Position),
    ) {
        match self {
            Operand::Reg(reg) => visit(*reg, access, position),
            Operand::Mem(mem) => {
                mem.base.inspect(|&reg| visit(reg, Access::Read, Position::Address));
                mem.index.inspect(|&reg| visit(reg, Access::Read, Position::Address));
            }
            Operand::None | Operand::Imm(_) => {}
        }
    }
}

impl<R: Copy> Inst<R> {
    pub(crate) fn dst_access(&self) -> Access {
        use Op::*;
        match self.op {
            Cmp | Test | CmpFloat => Access::Read,
            Mov | Movzx(_) | Movsx(_) | Lea | Pop | ImulBy(_) | Bsf | Bsr | Set(_) | MovFloat
            | Movd | SqrtFloat | IntToFloat | FloatToInt | FloatToFloat => Access::Write,
            _ => Access::Modify,
        }
    }

    pub(crate) fn for_each_reg(&self, mut visit: impl FnMut(R, Access, Position)) {
        let exchanges = matches!(self.op, Op::Xchg | Op::LockXadd);
        let src_access = if exchanges { Access::Modify } else { Access::Read };
        self.src.for_each_reg(src_access, Position::Src, &mut visit);
        if matches!(self.dst, Operand::Reg(_) | Operand::Mem(_)) {
            self.dst.for_each_reg(self.dst_access(), Position::Dst, &mut visit);
        }
    }

    pub(crate) fn replace_regs(&mut self, mut replace: impl FnMut(R) -> R) {
        for operand in [&mut self.dst, &mut self.src] {
            match operand {
                Operand::Reg(reg) => *reg = replace(*reg),
                Operand::Mem(mem) => {
                    (mem.base, mem.index) =
                        (mem.base.map(&mut replace), mem.index.map(&mut replace))
                }
                Operand::None | Operand::Imm(_) => {}
            }
        }
    }

    pub(crate) fn map_regs<S>(&self, mut map: impl FnMut(R) -> S) -> Inst<S> {
        let mut operand = |operand| match operand {
            Operand::None => Operand::None,
            Operand::Imm(value) => Operand::Imm(value),
            Operand::Reg(reg) => Operand::Reg(map(reg)),
            Operand::Mem(Mem { base, index, scale, displacement, fs }) => {
                let (base, index) = (base.map(&mut map), index.map(&mut map));
                Operand::Mem(Mem { base, index, scale, displacement, fs })
            }
        };
        Inst::new(self.op, self.size, operand(self.dst), operand(self.src))
    }

    /// The registers that are read, and those that are written, without being named.
    pub(crate) fn implicit_regs(&self) -> (RegSet, RegSet) {
        use Op::*;
        let [eax, ecx, edx, ebx] = [Reg::Eax, Reg::Ecx, Reg::Edx, Reg::Ebx].map(bit);
        match self.op {
            MulWide | ImulWide => (eax, eax | edx),
            Div | Idiv => (eax | edx, eax | edx),
            Cdq => (eax, edx),
            Shl(Count::Cl) | Shr(Count::Cl) | Sar(Count::Cl) | Rol(Count::Cl) | Ror(Count::Cl)
            | Shld(Count::Cl) | Shrd(Count::Cl) => (ecx, 0),
            LockCmpxchg => (eax, eax),
            LockCmpxchg8b => (eax | ecx | edx | ebx, eax | edx),
            Call => (0, CALLER_SAVED),
            _ => (0, 0),
        }
    }

    /// Whether the register in this position could be replaced by a frame slot.
    pub(crate) fn accepts_memory(&self, position: Position) -> bool {
        use Op::*;
        match position {
            Position::Address => false,
            _ if self.dst.is_memory() || self.src.is_memory() => false,
            Position::Src => {
                !matches!(self.op, Test | Shld(_) | Shrd(_) | Movd | AndFloat | OrFloat | XorFloat)
            }
            Position::Dst => matches!(
                self.op,
                Mov | MovFloat
                    | Add
                    | Adc
                    | Sub
                    | Sbb
                    | And
                    | Or
                    | Xor
                    | Cmp
                    | Test
                    | Neg
                    | Not
                    | Set(_)
                    | Shl(_)
                    | Shr(_)
                    | Sar(_)
                    | Rol(_)
                    | Ror(_)
                    | Shld(_)
                    | Shrd(_)
            ),
        }
    }

    /// Whether the register in this position must be one with a low byte: EAX, ECX, EDX or EBX.
    pub(crate) fn needs_byte_reg(&self, position: Position) -> bool {
        match (position, self.op) {
            (Position::Address, _) => false,
            (Position::Src, Op::Movzx(from) | Op::Movsx(from)) => from == Size::Byte,
            _ => self.size == Size::Byte,
        }
    }

    /// The destination and source of a plain copy between registers.
    pub(crate) fn as_copy(&self) -> Option<(R, R)> {
        match (self.op, self.size, &self.dst, &self.src) {
            (Op::Mov, Size::Dword, Operand::Reg(to), Operand::Reg(from))
            | (Op::MovFloat, _, Operand::Reg(to), Operand::Reg(from)) => Some((*to, *from)),
            _ => None,
        }
    }

    /// The label that a direct jump leads to.
    pub(crate) fn jump_target(&self) -> Option<SymbolId> {
        match (self.op, &self.src) {
            (Op::Jmp | Op::JmpIf(_), Operand::Imm(target)) => target.symbol,
            _ => None,
        }
    }
}

impl VRegInfo {
    /// The instruction that copies a register of this kind.
    pub fn copy<R>(&self, to: Operand<R>, from: Operand<R>) -> Inst<R> {
        match self.float {
            Some(size) => Inst::new(Op::MovFloat, size, to, from),
            None => Inst::new(Op::Mov, Size::Dword, to, from),
        }
    }
}

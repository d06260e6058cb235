//! The instructions that read the program's variables, which a scenario can give a value to find.

use trylevel_x86::machine::{Frame, Inst, Mem, Op, Operand, Reg, Role, Size, SlotKind};

use super::Instruction;

#[derive(Clone, Copy)]
pub struct Read {
    /// Which of the reads it is that its IR instruction makes, from 0.
    pub place: u8,
    pub(crate) from: Mem,
    pub(crate) size: Size,
    pub(crate) is_float: bool,
}

impl Instruction {
    pub fn read(&self) -> Option<Read> {
        Some(Read { place: self.read_place?, ..read_of(&self.inst)? })
    }
}

fn read_of(&Inst { op, size, dst, src }: &Inst) -> Option<Read> {
    let only_writes = matches!(
        op,
        Op::Mov | Op::MovFloat | Op::Movd | Op::Set(_) | Op::Pop | Op::Fstp | Op::Fisttp
    );
    let from = match (dst, src) {
        (_, Operand::Mem(from)) if op != Op::Lea => from,
        (Operand::Mem(from), _) if !only_writes => from,
        _ => return None,
    };
    let (size, is_float) = match op {
        Op::Movzx(size) | Op::Movsx(size) => (size, false),
        Op::FloatToFloat if size == Size::Qword => (Size::Dword, true),
        Op::FloatToFloat => (Size::Qword, true),
        Op::IntToFloat => (Size::Dword, false),
        Op::MovFloat | Op::CmpFloat | Op::Fld | Op::FloatToInt | Op::SqrtFloat => (size, true),
        Op::AddFloat | Op::SubFloat | Op::MulFloat | Op::DivFloat => (size, true),
        _ => (size, false),
    };
    Some(Read { place: 0, from, size, is_float })
}

/// Numbers the reads in the code of one function, and marks those that fetch a vftable.
pub(super) fn mark(code: &mut [Instruction], frame: &Frame) {
    let is_variable = |from: Mem| match from.base {
        Some(Reg::Ebp) => frame
            .slot_at(from.displacement.offset)
            .is_some_and(|slot| matches!(slot.kind, SlotKind::Variable | SlotKind::Argument)),
        base => !from.fs && base != Some(Reg::Esp),
    };
    let mut last = (None, 0u8);
    for index in 0..code.len() {
        let Instruction { inst, role, origin, call, .. } = code[index];
        if role == Role::Ordinary && read_of(&inst).is_some_and(|read| is_variable(read.from)) {
            last = (origin, if last.0 == origin { last.1.saturating_add(1) } else { 0 });
            code[index].read_place = origin.and(Some(last.1));
        }
        if let Some(load) = call.and_then(|_| vftable_load(&code[..index], inst.src)) {
            code[load].reads_vftable = true;
        }
    }
}

/// A virtual call loads the vftable from the object, and its target from the vftable.
fn vftable_load(before: &[Instruction], target: Operand) -> Option<usize> {
    const REACH: usize = 32;
    let load_of = |register: Reg, end: usize| {
        let writes = |&at: &usize| before[at].inst.dst == Operand::Reg(register);
        let at = (end.saturating_sub(REACH)..end).rfind(writes)?;
        match (before[at].op(), before[at].inst.src) {
            (Op::Mov, Operand::Mem(from)) => Some((at, from)),
            _ => None,
        }
    };
    let (end, slot) = match target {
        Operand::Mem(slot) => (before.len(), slot),
        Operand::Reg(register) => load_of(register, before.len())?,
        Operand::None | Operand::Imm(_) => return None,
    };
    let (load, object) = load_of(slot.base?, end)?;
    (object.base != Some(Reg::Ebp)).then_some(load)
}

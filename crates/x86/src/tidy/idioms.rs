//! Shorter spellings that depend on which flags and registers are still needed.

use crate::machine::{Inst, Item, Line, Mem, Op, Operand, Reg, Size};

/// What the lines that follow still need. The selector never keeps flags across a label.
#[derive(Clone, Copy)]
struct Needed {
    flags: bool,
    esp: bool,
}

pub(super) fn apply(code: &mut Vec<Line>) {
    let mut needed = Needed { flags: false, esp: true };
    let mut out: Vec<Line> = Vec::with_capacity(code.len());
    while let Some(mut line) = code.pop() {
        if let Item::Inst(inst) = &mut line.item {
            if !needed.esp && inst.op == Op::Add && inst.dst == Operand::Reg(Reg::Esp) {
                continue;
            }
            if !needed.flags
                && let Some(&Line { item: Item::Inst(previous), origin, .. }) = code.last()
                && origin == line.origin
                && let Some(lea) = as_lea(&previous, inst)
            {
                *inst = lea;
                code.pop();
            }
            *inst = respelled(*inst, needed.flags);
            needed = needed.before(inst);
        }
        out.push(line);
    }
    out.reverse();
    *code = out;
}

impl Needed {
    fn before(self, inst: &Inst) -> Needed {
        use Op::*;
        let flags = match inst.op {
            JmpIf(_) | Set(_) | Cmov(_) | Adc | Sbb => true,
            Add | Sub | And | Or | Xor | Cmp | Test | Neg | Imul | ImulBy(_) | MulWide
            | ImulWide | Bsf | Bsr | CmpFloat | LockCmpxchg | LockCmpxchg8b | Call | Jmp | Ret => {
                false
            }
            _ => self.flags,
        };
        let mut esp = match inst.op {
            Leave => false,
            Push | Pop | Call | Ret | Jmp | JmpIf(_) => true,
            Mov | Lea if inst.dst == Operand::Reg(Reg::Esp) => false,
            _ => self.esp,
        };
        inst.for_each_reg(|reg, access, _| esp |= reg == Reg::Esp && access.reads());
        Needed { flags, esp }
    }
}

/// `mov a, b` and `add a, c` in one.
fn as_lea(copy: &Inst, add: &Inst) -> Option<Inst> {
    let (to, from) = copy.as_copy()?;
    if add.dst != Operand::Reg(to) || add.size != Size::Dword {
        return None;
    }
    let address = match (add.op, add.src) {
        (Op::Add, Operand::Imm(value)) => Mem::at(from, value.as_number()?),
        (Op::Sub, Operand::Imm(value)) => Mem::at(from, value.as_number()?.wrapping_neg()),
        (Op::Add, Operand::Reg(other)) if other != to => {
            Mem { index: Some(other), ..Mem::at(from, 0) }
        }
        _ => return None,
    };
    Some(Inst::new(Op::Lea, Size::Dword, add.dst, Operand::Mem(address)))
}

fn respelled(inst: Inst, flags_needed: bool) -> Inst {
    let unary = |op| Inst { op, src: Operand::None, ..inst };
    match (inst.op, inst.dst, inst.src.as_number()) {
        (Op::Cmp, Operand::Reg(_), Some(0)) => Inst { op: Op::Test, src: inst.dst, ..inst },
        _ if flags_needed => inst,
        (Op::Mov, Operand::Reg(_), Some(0)) => Inst { op: Op::Xor, src: inst.dst, ..inst },
        (Op::Add, _, Some(1)) | (Op::Sub, _, Some(-1)) => unary(Op::Inc),
        (Op::Add, _, Some(-1)) | (Op::Sub, _, Some(1)) => unary(Op::Dec),
        (Op::Xor, _, Some(-1)) => unary(Op::Not),
        _ => inst,
    }
}

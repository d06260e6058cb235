//! The comments of a listing: which frame slot an operand is, and what a symbol is called in the source.

use smol_str::format_smolstr;

use super::ListingLine;
use crate::machine::{Inst, Mem, Op, Operand, Reg, Role, SymbolId, Unit, Value};

pub fn instruction(unit: &Unit, inst: &Inst, role: Role, out: &mut ListingLine) {
    if let Some(state) = role.state() {
        return out.remark(None, &format_smolstr!("state = {state}"));
    }
    match (role, inst.op) {
        (Role::SwitchedOff, _) => return out.remark(None, "switched off"),
        (Role::Link, Op::Lea) => return out.remark(None, "this frame's record"),
        (Role::RestoreEsp, Op::Lea) => return out.remark(None, "the bottom of the frame"),
        (Role::Handler, _) => return out.remark(None, "Handler"),
        (Role::Prologue, Op::And) => {
            return out.remark(None, "align, then start the real frame");
        }
        _ => {}
    }
    for operand in [inst.dst, inst.src] {
        match operand {
            Operand::Imm(imm) => value(unit, imm, out),
            Operand::Mem(mem) => memory(unit, mem, out),
            Operand::None | Operand::Reg(_) => {}
        }
    }
}

fn memory(unit: &Unit, mem: Mem, out: &mut ListingLine) {
    match (mem.base, mem.displacement.as_number()) {
        (None, Some(0)) if mem.fs => out.remark(None, "head of the chain"),
        (None, Some(0x2C)) if mem.fs => out.remark(None, "this thread's TLS blocks"),
        (Some(Reg::Ebp), Some(0)) if unit.frame.realigned => out.remark(None, "outer frame"),
        (Some(Reg::Ebp), Some(0)) => out.remark(None, "caller's EBP"),
        (Some(Reg::Ebp), Some(offset)) => {
            let Some(slot) = unit.frame.slot_at(offset) else { return };
            match offset - slot.offset {
                0 => out.remark(None, &slot.name),
                within => out.remark(None, &format_smolstr!("{}+{within}", slot.name)),
            }
        }
        _ => value(unit, mem.displacement, out),
    }
}

pub fn value(unit: &Unit, value: Value, out: &mut ListingLine) {
    if let Some(id) = value.symbol {
        symbol(unit, id, out);
    }
}

pub fn symbol(unit: &Unit, id: SymbolId, out: &mut ListingLine) {
    let symbol = unit.symbol(id);
    if let Some(note) = &symbol.note {
        return out.remark(Some(id), note);
    }
    let Some(name) = &symbol.ir_name else { return };
    let readable = trylevel_names::short(name);
    if readable != name.as_str() {
        out.remark(Some(id), &readable);
    }
}

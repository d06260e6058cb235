//! The comments of a listing: which frame slot an operand is, and what a symbol is called in the source.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::machine::{Inst, Mem, Op, Operand, Reg, Role, SymbolId, Unit, Value};

/// Remembers demangled names, which are slow to make and mentioned often.
#[derive(Default)]
pub(crate) struct Commenter {
    readable: FxHashMap<SmolStr, SmolStr>,
}

impl Commenter {
    pub fn instruction(&mut self, unit: &Unit, inst: &Inst, role: Role, out: &mut String) {
        if let Some(state) = role.state() {
            return out.extend(["state = ", itoa::Buffer::new().format(state)]);
        }
        match (role, inst.op) {
            (Role::SwitchedOff, _) => return out.push_str("switched off"),
            (Role::Link, Op::Lea) => return out.push_str("this frame's node"),
            (Role::RestoreEsp, Op::Lea) => return out.push_str("the bottom of the frame"),
            (Role::Handler, _) => return out.push_str("Handler"),
            (Role::Prologue, Op::And) => return out.push_str("align, then start the real frame"),
            _ => {}
        }
        for operand in [inst.dst, inst.src] {
            match operand {
                Operand::Imm(value) => self.value(unit, value, out),
                Operand::Mem(mem) => self.memory(unit, mem, out),
                Operand::None | Operand::Reg(_) => {}
            }
        }
    }

    fn memory(&mut self, unit: &Unit, mem: Mem, out: &mut String) {
        match (mem.base, mem.displacement.as_number()) {
            (None, Some(0)) if mem.fs => add(out, "head of the chain"),
            (None, Some(0x2C)) if mem.fs => add(out, "this thread's TLS blocks"),
            (Some(Reg::Ebp), Some(0)) if unit.frame.realigned => add(out, "outer frame"),
            (Some(Reg::Ebp), Some(0)) => add(out, "caller's EBP"),
            (Some(Reg::Ebp), Some(offset)) => {
                let Some(slot) = unit.frame.slot_at(offset) else { return };
                add(out, &slot.name);
                if offset != slot.offset {
                    _ = write!(out, "+{}", offset - slot.offset);
                }
            }
            _ => self.value(unit, mem.displacement, out),
        }
    }

    pub fn value(&mut self, unit: &Unit, value: Value, out: &mut String) {
        if let Some(symbol) = value.symbol {
            self.symbol(unit, symbol, out);
        }
    }

    pub fn symbol(&mut self, unit: &Unit, symbol: SymbolId, out: &mut String) {
        let symbol = unit.symbol(symbol);
        if let Some(note) = &symbol.note {
            return add(out, note);
        }
        let Some(name) = &symbol.ir_name else { return };
        let readable =
            self.readable.entry(name.clone()).or_insert_with(|| trylevel_names::short(name).into());
        if readable != name {
            add(out, readable);
        }
    }
}

/// Appends a remark. Names come from the user, and must neither end the line nor steer a terminal.
pub(super) fn add(comment: &mut String, remark: &str) {
    if remark.is_empty() {
        return;
    }
    if !comment.is_empty() {
        comment.push_str(", ");
    }
    if remark.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return comment.push_str(remark);
    }
    for character in remark.chars() {
        if matches!(character, ' '..='~') || character.is_alphanumeric() {
            comment.push(character);
        } else {
            comment.extend(character.escape_default());
        }
    }
}

//! Lays out the stack frame, and writes the code that builds it and takes it down.
//!
//! ```text
//!   [ebp+8]  arguments
//!   [ebp+4]  return address
//!   [ebp]    caller's EBP
//!   [ebp-4]  registration record, ending in the state
//!            allocas, then temporaries
//!            caller's EBX, ESI, EDI
//! ```
//!
//! The runtime enters every handler with EBP just past the record. With the record first, that is
//! the function's own EBP, so funclets need no prologue. A frame with over-aligned variables has an
//! ordinary outer frame, then aligns ESP and starts again.

mod debug_names;
mod variables;

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};
use trylevel_ir::{Body, LocalId, Name};

use crate::machine::{
    Frame, Inst, Item, Line, Mem, Op, Operand, Reg, Region, Role, Size, Slot, SlotKind, SymbolId,
};
use crate::symbols::Symbols;
use crate::vcode::{CALLEE_SAVED, EBP, RegSet, VItem, VLine, VReg, VRegInfo, bit};
pub use variables::with_variables;

/// Windows grows the stack a page at a time, so a larger step must touch each page on the way.
pub const PAGE_BYTES: u32 = 4096;
/// Lowers ESP by EAX, touching each page.
pub const STACK_PROBE: &str = "__chkstk";

pub struct FrameBuilder<'a> {
    body: &'a Body,
    /// The offset from EBP of each `alloca` of fixed size.
    pub variables: FxHashMap<LocalId, i32>,
    /// Going up from EBP.
    arguments: Vec<Slot>,
    /// Going down from EBP.
    slots: Vec<Slot>,
    size: u32,
    align: u32,
    used: RegSet,
    scratch: Option<i32>,
    /// ESP may be anywhere below the frame when the function returns.
    pub esp_wanders: bool,
    /// An argument arrives in EAX, which the stack probe needs.
    pub receives_eax: bool,
}

impl<'a> FrameBuilder<'a> {
    fn new(body: &'a Body, align: u32) -> FrameBuilder<'a> {
        FrameBuilder {
            body,
            variables: FxHashMap::default(),
            arguments: Vec::new(),
            slots: Vec::new(),
            size: 0,
            align,
            used: 0,
            scratch: None,
            esp_wanders: false,
            receives_eax: false,
        }
    }

    pub fn is_realigned(&self) -> bool {
        self.align > 4
    }

    /// Makes room below what is there, and returns its offset from EBP.
    fn reserve(&mut self, bytes: u32, align: u32) -> i32 {
        // What is aligned is the address above the saved EBP.
        self.size = (self.size + bytes.max(1) + 4).next_multiple_of(align.clamp(4, self.align)) - 4;
        -(self.size as i32)
    }

    /// Slots must be described in the order of their distance from EBP.
    pub fn describe(&mut self, offset: i32, size: u32, kind: SlotKind, name: SmolStr) {
        let side = if offset > 0 { &mut self.arguments } else { &mut self.slots };
        side.push(Slot { offset, size, kind, name });
    }

    pub fn temporary(&mut self, bytes: u32, name: SmolStr) -> i32 {
        let offset = self.reserve(bytes, 4);
        self.describe(offset, bytes, SlotKind::Temporary, name);
        offset
    }

    /// Eight bytes through which values pass between the x87 stack, XMM and general registers.
    pub fn scratch(&mut self) -> Mem<VReg> {
        let offset = self.scratch.unwrap_or_else(|| self.temporary(8, "conversion".into()));
        Mem::at(EBP, *self.scratch.insert(offset))
    }

    pub fn spill_slot(&mut self, info: &VRegInfo) -> i32 {
        let name = info.local.map_or("temporary".into(), |local| self.name_of(local));
        self.temporary(info.float.map_or(4, Size::bytes), name)
    }

    pub fn name_of(&self, local: LocalId) -> SmolStr {
        match &self.body.locals[local].name {
            Name::Text(name) => name.clone(),
            Name::Number(number) => format_smolstr!("%{number}"),
        }
    }

    /// The name of the variable placed at this offset.
    pub fn name_at(&self, offset: i32) -> SmolStr {
        let found = self.slots.get(self.slots.partition_point(|slot| slot.offset > offset));
        found.map(|slot| slot.name.clone()).unwrap_or_default()
    }

    pub fn note_used(&mut self, regs: RegSet) {
        self.used |= regs;
    }

    pub fn must_save_to_use(&self, reg: Reg) -> bool {
        CALLEE_SAVED & !self.used & bit(reg) != 0
    }

    /// Turns allocated code into final lines, with a prologue after the function's label.
    pub fn finish(mut self, code: &[VLine], symbols: &mut Symbols) -> (Vec<Line>, Frame) {
        let mut uses_ebp = self.size > 0 || self.esp_wanders;
        for line in code {
            if !uses_ebp && let VItem::Inst { inst, .. } = &line.item {
                inst.for_each_reg(|reg, _, _| uses_ebp |= reg == EBP);
            }
        }
        let locals = self.size;
        let mut saved = Vec::new();
        for reg in [Reg::Ebx, Reg::Esi, Reg::Edi] {
            if self.used & bit(reg) != 0 {
                let offset = self.reserve(4, 4);
                self.describe(
                    offset,
                    4,
                    SlotKind::SavedRegister,
                    format_smolstr!("caller's {}", reg.name(Size::Dword).to_uppercase()),
                );
                saved.push((reg, offset));
            }
        }

        let mut lines = Vec::with_capacity(code.len() + 16);
        for (index, line) in code.iter().enumerate() {
            let VLine { origin, role, region, .. } = *line;
            let mut push = |item| lines.push(Line { item, origin, role, region });
            match line.item {
                VItem::Label(label) => push(Item::Label(label)),
                VItem::Inst { inst, .. } => {
                    push(Item::Inst(inst.map_regs(|reg| Reg::ALL[reg.index()])))
                }
                VItem::ResetEsp => {
                    push(Item::Inst(dword(Op::Lea, ESP, in_frame(-(self.size as i32)))))
                }
                VItem::ResetEbp => {
                    let top = Operand::Mem(Mem::at(Reg::Esp, self.size as i32));
                    push(Item::Inst(dword(Op::Lea, Operand::Reg(Reg::Ebp), top)));
                }
                VItem::Epilogue => self.epilogue(uses_ebp, &saved, |inst| push(Item::Inst(inst))),
                VItem::RuntimeEntry | VItem::Edge(_) | VItem::DeadEnd => {}
            }
            if index == 0 {
                let line = |inst| Line {
                    item: Item::Inst(inst),
                    origin: None,
                    role: Role::Prologue,
                    region: Region::Body,
                };
                if uses_ebp {
                    let probe = (locals >= PAGE_BYTES).then(|| symbols.named(STACK_PROBE));
                    self.prologue(locals as i32, probe, |inst| lines.push(line(inst)));
                }
                lines.extend(saved.iter().map(|&(reg, _)| line(push_of(Operand::Reg(reg)))));
            }
        }
        let realigned = self.is_realigned();
        let slots = self.arguments.into_iter().rev().chain(self.slots).collect();
        (lines, Frame { slots, realigned })
    }

    fn prologue(&self, locals: i32, probe: Option<SymbolId>, mut emit: impl FnMut(Inst)) {
        let (ebp, eax) = (Operand::Reg(Reg::Ebp), Operand::Reg(Reg::Eax));
        let enter = [push_of(ebp), dword(Op::Mov, ebp, ESP)];
        if self.is_realigned() {
            enter.into_iter().for_each(&mut emit);
            emit(dword(Op::And, ESP, Operand::number(-(self.align as i32))));
        }
        enter.into_iter().for_each(&mut emit);
        let probe_by = |probe, bytes| {
            [
                dword(Op::Mov, eax, Operand::number(bytes)),
                dword(Op::Call, Operand::None, Operand::address(probe)),
            ]
        };
        match probe {
            Some(probe) if self.receives_eax => {
                emit(push_of(eax));
                probe_by(probe, locals - 4).into_iter().for_each(&mut emit);
                emit(dword(Op::Mov, eax, in_frame(-4)));
            }
            Some(probe) => probe_by(probe, locals).into_iter().for_each(emit),
            None if locals > 0 => emit(dword(Op::Sub, ESP, Operand::number(locals))),
            None => {}
        }
    }

    fn epilogue(&self, uses_ebp: bool, saved: &[(Reg, i32)], mut emit: impl FnMut(Inst)) {
        for &(reg, offset) in saved.iter().rev() {
            emit(match self.esp_wanders {
                true => dword(Op::Mov, Operand::Reg(reg), in_frame(offset)),
                false => dword(Op::Pop, Operand::Reg(reg), Operand::None),
            });
        }
        for _ in 0..u8::from(uses_ebp) + u8::from(self.is_realigned()) {
            emit(Inst::nullary(Op::Leave));
        }
    }
}

const ESP: Operand = Operand::Reg(Reg::Esp);

fn dword(op: Op, dst: Operand, src: Operand) -> Inst {
    Inst::new(op, Size::Dword, dst, src)
}

fn push_of(operand: Operand) -> Inst {
    dword(Op::Push, Operand::None, operand)
}

fn in_frame(offset: i32) -> Operand {
    Operand::Mem(Mem::at(Reg::Ebp, offset))
}

//! Puts real registers and frame slots in the place of virtual registers.

use smallvec::SmallVec;

use super::candidates;
use crate::frame::FrameBuilder;
use crate::machine::{Inst, Mem, Op, Operand, Reg, Role, Size};
use crate::vcode::{Access, EBP, ESP, Position, RegSet, VCode, VItem, VLine, VReg, VRegInfo, bit};

pub(super) fn with_assignment(
    code: &mut VCode,
    assigned: &[Option<Reg>],
    busy: &[RegSet],
    frame: &mut FrameBuilder,
) {
    let mut rewriter = Rewriter {
        regs: &code.regs,
        assigned,
        frame,
        slots: code.regs.iter().map(|info| info.home).collect(),
        parking: [None; 16],
        copy_in: [None; 16],
        out: Vec::with_capacity(code.lines.len() + 16),
    };
    for (line, busy) in code.lines.iter().zip(busy.chunks_exact(2)) {
        match line.item {
            VItem::Inst { inst, passes } => {
                rewriter.instruction(line, inst, passes, [busy[0], busy[1]])
            }
            VItem::Edge(_) | VItem::DeadEnd => {}
            VItem::RuntimeEntry => rewriter.copy_in = [None; 16],
            VItem::Label(_) | VItem::Epilogue | VItem::ResetEsp | VItem::ResetEbp => {
                rewriter.copy_in = [None; 16];
                rewriter.out.push(*line);
            }
        }
    }
    code.lines = rewriter.out;
}

struct Rewriter<'a, 'body> {
    regs: &'a [VRegInfo],
    assigned: &'a [Option<Reg>],
    frame: &'a mut FrameBuilder<'body>,
    slots: Vec<Option<i32>>,
    /// Where each real register waits while it is lent out.
    parking: [Option<i32>; 16],
    /// The value in the frame that each real register happens to hold a copy of.
    copy_in: [Option<VReg>; 16],
    out: Vec<VLine>,
}

/// A value in the frame that an instruction needs in a register.
#[derive(Clone, Copy)]
struct Need {
    value: VReg,
    access: Access,
    byte_reg: bool,
}

impl Rewriter<'_, '_> {
    /// `busy` holds the registers in use when the instruction reads, and when it writes.
    fn instruction(
        &mut self,
        line: &VLine,
        mut inst: Inst<VReg>,
        passes: RegSet,
        busy: [RegSet; 2],
    ) {
        let mut has_spills = false;
        inst.replace_regs(|reg| {
            let assigned = self.assigned[reg.index()];
            has_spills |= assigned.is_none();
            assigned.map_or(reg, VReg::real)
        });
        if self.is_needless(&inst) {
            return;
        }
        if !has_spills {
            return self.emit(line, inst);
        }

        let copy = inst.as_copy();
        self.use_slot_as_operand(&mut inst);
        let needs = needs_of(&inst);
        let (implicit_reads, implicit_writes) = inst.implicit_regs();
        let mut taken = passes | implicit_reads | implicit_writes;
        inst.for_each_reg(|reg, _, _| taken |= reg.as_real().map_or(0, bit));

        let spill = VLine {
            role: if line.role == Role::Ordinary { Role::Spill } else { line.role },
            ..*line
        };
        let mut lent = 0;
        let mut afterwards: Vec<(Need, Reg, bool)> = Vec::new();
        for need in needs {
            let (reg, evicts) = self.choose(need, busy, lent, taken);
            lent |= bit(reg);
            if evicts {
                let (kind, parked) = self.parking_place(reg);
                self.emit(&spill, kind.copy(parked, real(reg)));
            }
            if need.access.reads() && self.copy_in[reg as usize] != Some(need.value) {
                let slot = self.slot(need.value);
                self.emit(&spill, self.regs[need.value.index()].copy(real(reg), slot));
                self.copy_in[reg as usize] = Some(need.value);
            }
            inst.replace_regs(|other| if other == need.value { VReg::real(reg) } else { other });
            afterwards.push((need, reg, evicts));
        }
        if !self.is_needless(&inst) {
            self.emit(line, inst);
        }
        match (copy, inst.dst, inst.src) {
            (Some((_, from)), Operand::Reg(reg), _) if from.as_real().is_none() => {
                self.copy_in[reg.index()] = Some(from)
            }
            (Some((to, _)), Operand::Mem(_), Operand::Reg(reg)) => {
                self.copy_in[reg.index()] = Some(to)
            }
            _ => {}
        }
        for (need, reg, evicted) in afterwards {
            if need.access.writes() {
                let slot = self.slot(need.value);
                self.forget(need.value);
                self.emit(&spill, self.regs[need.value.index()].copy(slot, real(reg)));
                self.copy_in[reg as usize] = Some(need.value);
            }
            if evicted {
                let (kind, parked) = self.parking_place(reg);
                self.emit(&spill, kind.copy(real(reg), parked));
            }
        }
    }

    /// A copy to where the value already is.
    fn is_needless(&self, inst: &Inst<VReg>) -> bool {
        if let Some((to, from)) = inst.as_copy() {
            // ESP moves without being named, so nothing is remembered of it.
            return to == from || to != ESP && self.copy_in.get(to.index()) == Some(&Some(from));
        }
        // Only the prologue writes an argument, loading it from its home.
        matches!(inst.dst, Operand::Reg(to) if self.regs[to.index()].home.is_some() && inst.dst_access().writes())
    }

    fn use_slot_as_operand(&mut self, inst: &mut Inst<VReg>) {
        let spilled = |operand| match operand {
            Operand::Reg(reg @ VReg(16..)) => Some(reg),
            _ => None,
        };
        let (dst, src) = (spilled(inst.dst), spilled(inst.src));
        if let Some(dst) = dst
            && inst.accepts_memory(Position::Dst)
            && (inst.dst_access().writes()
                || self.holder(dst, inst.needs_byte_reg(Position::Dst)).is_none())
        {
            inst.dst = self.slot(dst);
            if inst.dst_access().writes() && src != Some(dst) {
                self.forget(dst);
            } else if inst.dst_access().writes() {
                // Both operands are the one value: it goes through a register instead.
                inst.dst = Operand::Reg(dst);
            }
        } else if let Some(src) = src
            && inst.accepts_memory(Position::Src)
            && self.holder(src, inst.needs_byte_reg(Position::Src)).is_none()
        {
            inst.src = self.slot(src);
        }
    }

    /// A register for the need, and whether its present value must be put aside meanwhile.
    /// `lent` are given to other needs already, and `taken` belong to the instruction itself.
    fn choose(
        &mut self,
        need: Need,
        busy: [RegSet; 2],
        lent: RegSet,
        taken: RegSet,
    ) -> (Reg, bool) {
        let reading = if need.access.reads() { busy[0] } else { 0 };
        let writing = if need.access.writes() { busy[1] } else { 0 };
        let is_free = |reg: Reg| (reading | writing | lent) & bit(reg) == 0;
        let holder = self.holder(need.value, need.byte_reg);
        let holder = holder
            .filter(|&reg| is_free(reg) || need.access == Access::Read && lent & bit(reg) == 0);
        let candidates = candidates(self.regs[need.value.index()].float.is_some(), need.byte_reg)
            .iter()
            .copied();
        if let Some(reg) = holder.or(candidates.clone().find(|&reg| is_free(reg))) {
            self.frame.note_used(bit(reg));
            return (reg, false);
        }
        let victim = candidates.rev().find(|&reg| (taken | lent) & bit(reg) == 0);
        (victim.expect("no instruction names every register"), true)
    }

    fn holder(&self, value: VReg, byte_reg: bool) -> Option<Reg> {
        let candidates = candidates(self.regs[value.index()].float.is_some(), byte_reg);
        candidates.iter().copied().find(|&reg| self.copy_in[reg as usize] == Some(value))
    }

    fn forget(&mut self, value: VReg) {
        self.copy_in.iter_mut().filter(|copy| **copy == Some(value)).for_each(|copy| *copy = None);
    }

    fn slot(&mut self, value: VReg) -> Operand<VReg> {
        let info = &self.regs[value.index()];
        let offset = self.slots[value.index()].get_or_insert_with(|| self.frame.spill_slot(info));
        Operand::Mem(Mem::at(EBP, *offset))
    }

    fn parking_place(&mut self, reg: Reg) -> (VRegInfo, Operand<VReg>) {
        let kind = VRegInfo { float: reg.is_xmm().then_some(Size::Qword), ..VRegInfo::default() };
        let offset = self.parking[reg as usize].get_or_insert_with(|| self.frame.spill_slot(&kind));
        (kind, Operand::Mem(Mem::at(EBP, *offset)))
    }

    fn emit(&mut self, like: &VLine, inst: Inst<VReg>) {
        let mut written = inst.implicit_regs().1;
        inst.for_each_reg(|reg, access, _| written |= if access.writes() { 1 << reg.0 } else { 0 });
        while written != 0 {
            self.copy_in[written.trailing_zeros() as usize] = None;
            written &= written - 1;
        }
        if matches!(inst.op, Op::Jmp | Op::Ret) {
            self.copy_in = [None; 16];
        }
        self.out.push(VLine { item: VItem::Inst { inst, passes: 0 }, ..*like });
    }
}

/// Those that need a byte register come first, as they have the least choice.
fn needs_of(inst: &Inst<VReg>) -> SmallVec<[Need; 3]> {
    let mut needs: SmallVec<[Need; 3]> = SmallVec::new();
    inst.for_each_reg(|value, access, position| {
        let byte_reg = inst.needs_byte_reg(position);
        match needs.iter_mut().find(|need| need.value == value) {
            _ if value.as_real().is_some() => {}
            Some(need) => {
                need.access = if need.access == access { access } else { Access::Modify };
                need.byte_reg |= byte_reg;
            }
            None if byte_reg => needs.insert(0, Need { value, access, byte_reg }),
            None => needs.push(Need { value, access, byte_reg }),
        }
    });
    needs
}

fn real(reg: Reg) -> Operand<VReg> {
    Operand::Reg(VReg::real(reg))
}

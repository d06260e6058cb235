//! Where the runtime enters a function, and how funclets go back to it.
//!
//! The runtime always sets EBP to the function's own. What it leaves in ESP depends:
//!
//! - A funclet is *called*, on top of the thrower's stack.
//! - After a catch funclet, the function is resumed with the record's SavedESP.
//! - An `__except` block is jumped to with the dispatcher's ESP, and loads SavedESP itself.
//!
//! A catch that holds a `try`, or moves ESP, writes its own ESP to SavedESP. Windows puts the old value back however
//! the catch is left, but Wine does not if it is left by a throw. Such functions therefore set ESP
//! afresh wherever they are resumed, and no function that catches trusts ESP when it returns.

use trylevel_ir::{self as ir, BlockId, InstId, SecondaryMap};

use super::Selector;
use super::scalar::{Part, RegisterArgs};
use crate::machine::{Mem, Op, Operand, Reg, Region, Role, SymbolId, Value};
use crate::problem::{Result, invalid};
use crate::vcode::{CALLEE_SAVED, EBP, ESP, VItem, VReg};

/// The slots in which funclets keep their ESP, by their first blocks.
#[derive(Default)]
pub struct EspSlots {
    /// The ESP that it was entered with, if it must be put back.
    at_entry: SecondaryMap<BlockId, Option<i32>>,
    /// If its ESP moves and SavedESP cannot be trusted: a copy that only it writes.
    latest: SecondaryMap<BlockId, Option<i32>>,
    /// Some funclet writes its own ESP to SavedESP.
    saved_esp_goes_stale: bool,
}

impl Selector<'_, '_> {
    pub(super) fn prepare_funclets(&mut self) {
        let (blocks, slots) = (&self.cfg.reverse_postorder, &mut self.esp_slots);
        for &block in blocks {
            let funclet = self.facts.regions.funclets[block];
            if block == self.body.entry() {
                self.frame.esp_wanders = funclet.is_resumed || funclet.moves_esp;
                // A resumed function finds other code's values in these, and must not return them.
                self.frame.note_used(if funclet.is_resumed { CALLEE_SAVED } else { 0 });
            } else if funclet.is_resumed || funclet.moves_esp {
                slots.at_entry[block] =
                    Some(self.frame.temporary(4, "the funclet's own ESP".into()));
                slots.saved_esp_goes_stale = true;
            }
        }
        for &block in blocks {
            let funclet = self.facts.regions.funclets[block];
            if slots.saved_esp_goes_stale && funclet.is_resumed && funclet.moves_esp {
                slots.latest[block] =
                    Some(self.frame.temporary(4, "private copy of SavedESP".into()));
            }
        }
    }

    /// Goes with each of the IR's stores to SavedESP.
    pub(super) fn copy_saved_esp(&mut self) {
        if let Some(slot) = self.esp_slots.latest[self.facts.regions.owner(self.block)] {
            self.emit(Op::Mov, in_frame(slot), Operand::Reg(ESP));
        }
    }

    pub(super) fn catchswitch(&mut self) -> Result<()> {
        for &successor in &self.cfg.successors[self.block] {
            let label = self.block_label(successor);
            self.push(VItem::Edge(label));
        }
        self.push(VItem::DeadEnd);
        self.saved_esp().map(drop)
    }

    pub(super) fn enter_pad(&mut self, pad: InstId) -> Result<()> {
        self.push(VItem::RuntimeEntry);
        let saved_esp = self.saved_esp()?;
        if self.region == Region::Except {
            return self.reload_esp();
        }
        if let ir::Op::CatchPad { args, .. } = self.body.op(pad)
            && args.get(2).is_some_and(|object| {
                !object.value.is_null() && self.frame_offset(object).is_none()
            })
        {
            return invalid("a catch object must be a fixed-size `alloca` of the entry block");
        }
        let own_slot = self.esp_slots.at_entry[self.block].map(in_frame);
        let is_resumed = self.facts.regions.funclets[self.block].is_resumed;
        self.with_role(Role::CatchEsp, |this| {
            let places = own_slot.into_iter().chain(is_resumed.then_some(saved_esp));
            places.for_each(|place| this.emit(Op::Mov, place, Operand::Reg(ESP)));
            this.copy_saved_esp();
        });
        Ok(())
    }

    /// How an `__except` block starts.
    pub(super) fn reload_esp(&mut self) -> Result<()> {
        let saved_esp = self.saved_esp()?;
        self.with_role(Role::RestoreEsp, |this| this.emit(Op::Mov, Operand::Reg(ESP), saved_esp));
        Ok(())
    }

    pub(super) fn cleanupret(&mut self, pad: &ir::Value, unwind: Option<BlockId>) -> Result<()> {
        if let Some(unwind) = unwind {
            let copies = self.copies_to_pad(unwind)?;
            self.emit_copies(copies);
            let label = self.block_label(unwind);
            self.push(VItem::Edge(label));
        }
        self.return_to_runtime(pad, None);
        Ok(())
    }

    pub(super) fn catchret(&mut self, pad: &ir::Value, target: BlockId) -> Result<()> {
        let frame = self.facts.exceptions.frame.as_ref();
        let Some(frame) = frame.filter(|_| self.facts.exceptions.catches_are_funclets()) else {
            return self.branch(target);
        };
        let copies = self.copies_to(target)?;
        self.emit_copies(copies);
        let (target, stub) = (self.block_label(target), self.symbols.numbered("Ltmp"));
        self.symbols.annotate(stub, "after the catch".into());
        let resumed = frame.funclets.after(self.body, self.block, self.block);
        let resets_esp = self.esp_slots.saved_esp_goes_stale;
        self.push(VItem::Edge(stub));
        self.return_to_runtime(pad, Some(if resets_esp { stub } else { target }));

        self.region = self.facts.regions.region(resumed);
        let saved_esp = self.saved_esp()?;
        self.with_role(Role::RestoreEsp, |this| {
            this.push(VItem::Label(stub));
            this.push(VItem::RuntimeEntry);
            if !resets_esp {
                this.push(VItem::Edge(target));
                return this.push(VItem::DeadEnd);
            }
            match this.esp_slots.latest[resumed].or(this.esp_slots.at_entry[resumed]) {
                Some(slot) => this.emit(Op::Mov, Operand::Reg(ESP), in_frame(slot)),
                None => this.push(VItem::ResetEsp),
            }
            this.emit(Op::Mov, saved_esp, Operand::Reg(ESP));
            this.jump_to(target);
        });
        Ok(())
    }

    fn return_to_runtime(&mut self, pad: &ir::Value, continuation: Option<SymbolId>) {
        if let Some(slot) = self.esp_slots.at_entry[self.facts.regions.owner_of_pad(self.body, pad)]
        {
            self.with_role(Role::RestoreEsp, |this| {
                this.emit(Op::Mov, Operand::Reg(ESP), in_frame(slot))
            });
        }
        let result: RegisterArgs = continuation
            .map(|label| (Reg::Eax, Part::Imm(Value::address(label))))
            .into_iter()
            .collect();
        let passes = self.with_role(Role::Continuation, |this| this.fill_registers(&result));
        self.with_role(Role::FuncletReturn, |this| this.hand_over(Op::Ret, Operand::None, passes));
    }

    fn saved_esp(&self) -> Result<Operand<VReg>> {
        Ok(in_frame(self.facts.exceptions.saved_esp_offset()?))
    }
}

fn in_frame(offset: i32) -> Operand<VReg> {
    Operand::Mem(Mem::at(EBP, offset))
}

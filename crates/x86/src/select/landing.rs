//! The landing pads of the 2015 form, whose handlers are functions of their own.
//!
//! Such a pad never runs. It lists actions, which are in the tables, and the blocks where the function
//! may be resumed: those that a catch handler returns the address of, and `__except` blocks.

use trylevel_eh::{Field, Personality};
use trylevel_ir::{BlockId, Op as Ir};

use super::Selector;
use super::scalar::{Part, Scalar};
use crate::machine::{Mem, Op, Operand, Role, Size};
use crate::problem::{Result, unsupported};
use crate::shape;
use crate::symbols::block_label;
use crate::vcode::{EBP, ESP, VItem};

impl Selector<'_, '_> {
    pub(super) fn landing_pad(&mut self) -> Result<()> {
        if self.facts.exceptions.frame.is_none() && !self.facts.exceptions.is_outlined {
            return unsupported("landing pads, except in the 2015 form");
        }
        let resumes =
            matches!(self.body.op(self.body.terminator(self.block)), Ir::IndirectBr { .. });
        let successors = &self.cfg.successors[self.block];
        self.push(VItem::RuntimeEntry);
        for &target in successors {
            let label = self.block_label(target);
            self.out.pinned.extend(resumes.then_some(label));
            self.push(VItem::Edge(label));
        }
        self.push(VItem::DeadEnd);
        if resumes && self.facts.exceptions.is_outlined {
            successors.iter().for_each(|&target| self.way_back_into_handler(target));
        }

        // Only code that cannot run either uses what the pad computes.
        let computed = self.body.blocks[self.block]
            .insts
            .iter()
            .filter_map(|&inst| self.body.insts[inst].result);
        for local in computed {
            if self.values[local].is_none() {
                let fields = shape::fields(&self.module.types, self.body.locals[local].ty)?;
                self.define(local, fields.iter().map(|field| Scalar::zero(field.kind)).collect());
            }
        }
        Ok(())
    }

    /// A catch handler that holds a `try` puts its ESP in its parent's SavedESP, like a funclet.
    pub(super) fn enter_outlined_handler(&mut self) -> Result<()> {
        let funclet = self.facts.regions.funclets[self.body.entry()];
        if !self.facts.exceptions.is_outlined || !funclet.is_resumed {
            return Ok(());
        }
        if funclet.moves_esp || self.frame.is_realigned() {
            return unsupported(
                "an outlined handler with both a `try` and dynamic or over-aligned allocas",
            );
        }
        self.with_role(Role::CatchEsp, |this| {
            let parent = this.reg(Part::Loaded(Mem::at(EBP, 0), Size::Dword));
            let saved_esp = Mem::at(parent, Personality::Cxx.offset_from_ebp(Field::SavedEsp));
            this.emit(Op::Mov, Operand::Mem(saved_esp), Operand::Reg(ESP));
        });
        Ok(())
    }

    /// The runtime resumes a handler with its parent's EBP, so a `blockaddress` in a handler leads
    /// to a stub that first finds the handler's own frame from ESP.
    fn way_back_into_handler(&mut self, target: BlockId) {
        if std::mem::replace(&mut self.has_way_back[target], true) {
            return;
        }
        let (stub, label) =
            (self.symbols.named(&block_label(self.facts.id, target)), self.block_label(target));
        self.out.pinned.push(stub);
        self.with_role(Role::RestoreEbp, |this| {
            this.push(VItem::Label(stub));
            this.push(VItem::ResetEbp);
            this.jump_to(label);
        });
    }
}

//! Sends each IR instruction to the code that knows it.

use smallvec::smallvec;
use trylevel_ir::{self as ir, InstId, LocalId, Op as Ir};

use super::Selector;
use super::scalar::{Part, Scalar, Scalars};
use crate::analysis::Fate;
use crate::machine::{Op, Operand, Role};
use crate::problem::{Result, invalid, unsupported};
use crate::shape;
use crate::vcode::{EBP, VItem};

impl Selector<'_, '_> {
    pub(super) fn instruction(&mut self, inst: InstId) -> Result<()> {
        let op = self.body.op(inst);
        let waits = self.facts.usage.fates[inst] == Fate::Waits;
        let mut result = match op {
            _ if self.facts.usage.fates[inst] == Fate::Dropped || op.is_phi() => return Ok(()),
            _ if waits && self.is_emitted_by_user(op) => return Ok(()),
            Ir::Alloca { .. } if self.body.is_static_alloca(self.block, inst) => return Ok(()),
            Ir::Alloca { ty, count, align, inalloca } => {
                self.dynamic_alloca(*ty, count.as_ref(), *align, *inalloca)?
            }
            Ir::Binary { op, lhs, rhs } => self.binary(*op, lhs, rhs)?,
            Ir::FNeg(value) => {
                self.lane_by_lane(value, value, |this, a, _| match a.kind.float() {
                    Some(_) => Ok(this.negate(a)),
                    None => invalid("`fneg` takes a float"),
                })?
            }
            Ir::ICmp { predicate, lhs, rhs } => self.compare_integer_lanes(*predicate, lhs, rhs)?,
            Ir::FCmp { predicate, lhs, rhs } => self.lane_by_lane(lhs, rhs, |this, a, b| {
                let cond = this.compare_floats(*predicate, a, b)?;
                Ok(this.flag(cond))
            })?,
            Ir::Cast { op, value, to } => self.cast(*op, value, *to)?,
            Ir::Select { condition, then, otherwise } => self.select(condition, then, otherwise)?,
            Ir::Freeze(value) => self.value(value)?,
            Ir::Load { ty, address, access } if access.atomic.is_some() => {
                self.atomic_load(*ty, address)?
            }
            Ir::Load { ty, address, .. } => {
                let mem = self.memory_at(address)?;
                self.load(*ty, mem)?
            }
            Ir::Gep { source, base, indices } => self.element_addresses(*source, base, indices)?,
            Ir::AtomicRmw { op, address, value, .. } => {
                self.read_modify_write(*op, address, value)?
            }
            Ir::CmpXchg { address, expected, new, .. } => {
                self.compare_exchange(address, expected, new)?
            }
            Ir::VaArg { list, ty } => self.next_variadic(list, *ty)?,
            Ir::ExtractValue { aggregate, indices } => self.extract_value(aggregate, indices)?,
            Ir::InsertValue { aggregate, value, indices } => {
                self.insert_value(aggregate, value, indices)?
            }
            Ir::ExtractElement { vector, index } => self.extract_element(vector, index)?,
            Ir::InsertElement { vector, value, index } => {
                self.insert_element(vector, value, index)?
            }
            Ir::ShuffleVector { lhs, rhs, mask } => self.shuffle(lhs, rhs, mask)?,
            Ir::Call(call) => self.call(call, None)?,
            Ir::Invoke { call, unwind, .. } => self.call(call, Some(*unwind))?,
            _ => return self.statement(inst, op),
        };
        if let Some(local) = self.body.insts[inst].result {
            let fields = shape::fields(&self.module.types, self.body.locals[local].ty)?;
            if self.has_left {
                result = fields.iter().map(|field| Scalar::zero(field.kind)).collect();
            } else if !result
                .iter()
                .map(|scalar| scalar.kind)
                .eq(fields.iter().map(|field| field.kind))
            {
                return invalid("the result does not have the type that the operands give it");
            }
            if !waits {
                self.compute_now(local, &mut result);
            }
            self.define(local, result);
        }
        match op {
            Ir::Invoke { normal, .. } if !self.has_left => self.branch(*normal),
            _ => Ok(()),
        }
    }

    /// The instructions that have no value.
    fn statement(&mut self, inst: InstId, op: &Ir) -> Result<()> {
        match op {
            Ir::Store { value, address, access } if access.atomic.is_some() => {
                self.atomic_store(value, address, access)
            }
            Ir::Store { value, address, .. } => {
                if self.role == Role::SaveEsp {
                    self.copy_saved_esp();
                }
                self.store(value, address)
            }
            Ir::Fence(access) => {
                self.fence(access);
                Ok(())
            }
            Ir::Ret(_) | Ir::Unreachable if self.has_left => Ok(()),
            Ir::Ret(value) => self.ret(value.as_ref()),
            Ir::Br(target) => self.branch(*target),
            Ir::CondBr { condition, then, otherwise } => {
                self.conditional_branch(condition, *then, *otherwise)
            }
            Ir::Switch { value, default, cases } => self.switch(value, *default, cases),
            Ir::IndirectBr { address, targets } => self.indirect_branch(address, targets),
            Ir::Unreachable | Ir::Resume(_) => {
                self.stop();
                Ok(())
            }
            Ir::CatchSwitch { .. } => self.catchswitch(),
            Ir::CatchPad { .. } | Ir::CleanupPad { .. } => self.enter_pad(inst),
            Ir::CatchRet { pad, target } => self.catchret(pad, *target),
            Ir::CleanupRet { pad, unwind } => self.cleanupret(pad, *unwind),
            Ir::CallBr { .. } => unsupported("inline assembly"),
            Ir::ChainedCatchPad { .. } | Ir::CatchEndPad { .. } => {
                unsupported("the `catchpad ... to label` form of 2015")
            }
            _ => unsupported(format_args!("`{}` under this personality", op.opcode())),
        }
    }

    /// A waiting load or `stacksave` has a value that stands for it. The others have none.
    fn is_emitted_by_user(&self, op: &Ir) -> bool {
        !matches!(op, Ir::Load { .. } | Ir::Call(_))
    }

    /// The instruction behind a value, if it was left for its user to emit.
    pub(super) fn waiting_definition(&self, value: &ir::Value) -> Option<InstId> {
        let inst = self.body.definition(value)?;
        (self.facts.usage.fates[inst] == Fate::Waits && self.is_emitted_by_user(self.body.op(inst)))
            .then_some(inst)
    }

    /// Performs pending loads, and computes an address that would cost more to repeat at each use.
    fn compute_now(&mut self, local: LocalId, result: &mut Scalars) {
        let uses = self.facts.usage.uses[local];
        let as_value = uses.count - uses.accesses - uses.offsets;
        for scalar in result {
            self.settle(scalar);
            if let Part::Address(mem) = scalar.low()
                && (mem.index.is_some() && uses.scattered
                    || as_value > 1 && (mem.base != Some(EBP) || mem.index.is_some()))
            {
                scalar.parts = smallvec![Part::Reg(self.reg(scalar.low()))];
            }
        }
    }

    /// Control should never get here. If it does, it must not run on into whatever follows.
    pub(super) fn stop(&mut self) {
        self.emit(Op::Int3, Operand::None, Operand::None);
        self.push(VItem::DeadEnd);
        self.has_left = true;
    }
}

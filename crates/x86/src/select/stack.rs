//! Allocas: fixed places in the frame, or steps of the stack pointer.

use smallvec::smallvec;
use trylevel_ir::{self as ir, BinaryOp, Body, InstId, Types};

use super::Selector;
use super::regions::is_static_alloca;
use super::uses::Usage;
use super::value::{Part, Scalar, Scalars};
use crate::frame::PAGE_BYTES;
use crate::machine::{Mem, Op, Operand, SlotKind};
use crate::problem::{Result, invalid, unsupported};
use crate::shape;
use crate::vcode::{EBP, ESP};

const MAX_FRAME_BYTES: u64 = 1 << 30;

fn static_allocas(body: &Body) -> impl Iterator<Item = InstId> {
    body.blocks[body.entry()]
        .insts
        .iter()
        .copied()
        .filter(|&inst| is_static_alloca(body, body.entry(), inst))
}

/// What an `alloca` must be aligned to. Only one whose address is taken can tell, as no instruction
/// of ours minds.
fn alignment(types: &Types, body: &Body, usage: &Usage, inst: InstId) -> u32 {
    let uses = body.insts[inst].result.map(|local| usage.uses[local]).unwrap_or_default();
    match body.op(inst) {
        ir::Op::Alloca { ty, align, .. } if uses.count > uses.accesses => {
            align.or(types.layout(*ty).ok().map(|layout| layout.align as u32)).unwrap_or(4).max(4)
        }
        _ => 4,
    }
}

pub fn frame_alignment(types: &Types, body: &Body, usage: &Usage) -> u32 {
    static_allocas(body).map(|inst| alignment(types, body, usage, inst)).fold(4, u32::max)
}

impl Selector<'_> {
    /// Places the record first, then the function's own variables.
    pub(super) fn place_allocas(&mut self) -> Result<()> {
        let record = self.exceptions.record_allocas();
        let mut names = super::debug_names::of_numbered_allocas(self.module, self.id, self.body);
        let others = static_allocas(self.body).filter(|inst| !record.contains(inst));
        for inst in record.iter().copied().chain(others) {
            self.origin = Some(inst);
            let (ir::Op::Alloca { ty, count, .. }, Some(local)) =
                (self.body.op(inst), self.body.insts[inst].result)
            else {
                continue;
            };
            let count = count.as_ref().and_then(|count| {
                count
                    .value
                    .as_int()
                    .map(|number| unsigned(number, self.module.types.int_bits(count.ty)))
            });
            let bytes =
                shape::layout(&self.module.types, *ty)?.size.saturating_mul(count.unwrap_or(1));
            let align = if record.contains(&inst) {
                4
            } else {
                alignment(&self.module.types, self.body, self.usage, inst)
            };
            if bytes.saturating_add(self.frame.size().into()) > MAX_FRAME_BYTES
                || align > PAGE_BYTES
            {
                return unsupported("frames larger than 1 GB, or aligned to more than 4096 bytes");
            }
            let offset = self.frame.reserve(bytes as u32, align);
            if record.contains(&inst) {
                let fields = self.exceptions.field_names(inst);
                if !is_static_alloca(self.body, self.body.entry(), inst)
                    || bytes != 4 * fields.len() as u64
                {
                    return invalid(
                        "this does not have the size that the personality expects of its record",
                    );
                }
                for (name, offset) in
                    fields.into_iter().zip((offset..offset + bytes as i32).step_by(4)).rev()
                {
                    self.frame.describe(offset, 4, SlotKind::Record, name.into());
                }
            } else {
                let name = names
                    .remove(&self.body.locals[local].name)
                    .unwrap_or_else(|| self.frame.name_of(local));
                self.frame.describe(offset, bytes.max(1) as u32, SlotKind::Variable, name);
            }
            self.alloca_offsets.insert(local, offset);
            self.define(local, smallvec![Scalar::word(Part::Address(Mem::at(EBP, offset)))]);
        }
        Ok(())
    }

    /// The offset from EBP of a place in a fixed `alloca`.
    pub(super) fn frame_offset(&mut self, address: &ir::Operand) -> Option<i32> {
        let Part::Address(Mem { base: Some(EBP), index: None, displacement, .. }) =
            self.scalar(address).ok()?.low()
        else {
            return None;
        };
        displacement.as_number()
    }

    pub(super) fn dynamic_alloca(
        &mut self,
        ty: ir::TypeId,
        count: Option<&ir::Operand>,
        align: Option<u32>,
        inalloca: bool,
    ) -> Result<Scalars> {
        let layout = shape::layout(&self.module.types, ty)?;
        // Arguments built in place must be exactly on top of the stack.
        let align = if inalloca { 4 } else { align.unwrap_or(layout.align as u32).max(4) };
        let count = count.map_or(Ok(Part::number(1)), |count| self.word(count, false))?;
        let padding = align as i32 - 4;
        let bytes = match count.as_number() {
            Some(count) => {
                Part::number(count.wrapping_mul(layout.size as i32).wrapping_add(padding + 3) & -4)
            }
            None => {
                let mut bytes = Scalar::word(self.product(count, Part::number(layout.size as i32)));
                if layout.size % 4 != 0 || padding > 0 {
                    bytes = self.with_constant(BinaryOp::Add, &bytes, (padding + 3).into());
                    bytes = self.with_constant(BinaryOp::And, &bytes, -4);
                }
                bytes.low()
            }
        };
        self.grow_stack(bytes);
        let address = self.copy(Part::Reg(ESP));
        if padding > 0 {
            self.emit(Op::Add, Operand::Reg(address), Operand::number(padding));
            self.emit(
                Op::And,
                Operand::Reg(address),
                Operand::number((align as i32).wrapping_neg()),
            );
        }
        Ok(smallvec![Scalar::word(Part::Reg(address))])
    }
}

/// The IR holds constants sign-extended.
fn unsigned(number: i64, bits: Option<u32>) -> u64 {
    number as u64 & u64::MAX >> 64u32.saturating_sub(bits.unwrap_or(64)).min(63)
}

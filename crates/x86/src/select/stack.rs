//! Allocas that are steps of the stack pointer, and the addresses of those that are not.

use smallvec::smallvec;
use trylevel_ir::{self as ir, BinaryOp};

use super::Selector;
use super::scalar::{Part, Scalar, Scalars};
use crate::machine::{Mem, Op, Operand};
use crate::problem::Result;
use crate::shape;
use crate::vcode::{EBP, ESP};

impl Selector<'_, '_> {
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

//! Atomic accesses. x86 orders ordinary loads and stores strongly enough for all but `seq_cst` stores.

use smallvec::smallvec;
use trylevel_ir::{self as ir, Access, AtomicOp, BinaryOp, IntPredicate, TypeId};

use super::Selector;
use super::scalar::{Part, Scalar, Scalars};
use crate::machine::{Cond, Mem, Op, Operand, Size};
use crate::problem::{Result, unsupported};
use crate::shape::{self, Kind};
use crate::vcode::{EAX, EBX, ECX, EDX, VItem, VReg};

impl Selector<'_, '_> {
    pub(super) fn atomic_load(&mut self, ty: TypeId, address: &ir::Operand) -> Result<Scalars> {
        let (kind, mem) = (shape::kind(&self.module.types, ty)?, self.memory_at(address)?);
        if atomic_size(kind)? != Size::Qword {
            return Ok(smallvec![self.load_now(kind, mem)]);
        }
        // Only `movsd` reads 64 bits at once.
        let whole = self.load_now(Kind::DOUBLE, mem);
        Ok(smallvec![if kind == whole.kind { whole } else { self.reinterpret(&whole, kind) }])
    }

    pub(super) fn atomic_store(
        &mut self,
        value: &ir::Operand,
        address: &ir::Operand,
        access: &Access,
    ) -> Result<()> {
        let kind = shape::kind(&self.module.types, value.ty)?;
        if is_sequential(access) || atomic_size(kind)? == Size::Qword {
            return self.read_modify_write(AtomicOp::Xchg, address, value).map(drop);
        }
        self.store(value, address)
    }

    pub(super) fn fence(&mut self, access: &Access) {
        if is_sequential(access) {
            self.emit(Op::Mfence, Operand::None, Operand::None);
        }
    }

    pub(super) fn compare_exchange(
        &mut self,
        address: &ir::Operand,
        expected: &ir::Operand,
        new: &ir::Operand,
    ) -> Result<Scalars> {
        let (mem, expected, new) =
            (self.memory_at(address)?, self.integer(expected)?, self.integer(new)?);
        let old = self.exchange_if_equal(mem, &expected, &new)?;
        Ok(smallvec![old, self.flag(Cond::Equal)])
    }

    /// Returns what was there. The zero flag says whether it was replaced.
    fn exchange_if_equal(
        &mut self,
        mem: Mem<VReg>,
        expected: &Scalar,
        new: &Scalar,
    ) -> Result<Scalar> {
        let size = atomic_size(expected.kind)?;
        if size == Size::Qword {
            let words = [expected.low(), expected.high(), new.low(), new.high()];
            [EAX, EDX, EBX, ECX]
                .into_iter()
                .zip(words)
                .for_each(|(reg, word)| self.move_to(reg, word));
            self.emit_sized(Op::LockCmpxchg8b, size, Operand::Mem(mem), Operand::None);
        } else {
            let new = self.reg(new.low());
            self.move_to(EAX, expected.low());
            self.emit_sized(Op::LockCmpxchg, size, Operand::Mem(mem), Operand::Reg(new));
        }
        let parts = [EAX, EDX][..expected.parts.len()]
            .iter()
            .map(|&reg| Part::Reg(self.copy(Part::Reg(reg))));
        Ok(Scalar { kind: expected.kind, parts: parts.collect() })
    }

    pub(super) fn read_modify_write(
        &mut self,
        op: AtomicOp,
        address: &ir::Operand,
        value: &ir::Operand,
    ) -> Result<Scalars> {
        let (mem, mut value) = (self.memory_at(address)?, self.scalar(value)?);
        self.settle(&mut value);
        let size = atomic_size(value.kind)?;
        if size != Size::Qword
            && value.kind.float().is_none()
            && matches!(op, AtomicOp::Xchg | AtomicOp::Add | AtomicOp::Sub)
        {
            let operand = match (op, value.low().as_number()) {
                (AtomicOp::Sub, Some(number)) => Part::number(number.wrapping_neg()),
                (AtomicOp::Sub, None) => self.unary(Op::Neg, &value).low(),
                _ => value.low(),
            };
            let reg = self.copy(operand);
            let op = if op == AtomicOp::Xchg { Op::Xchg } else { Op::LockXadd };
            self.emit_sized(op, size, Operand::Mem(mem), Operand::Reg(reg));
            return Ok(smallvec![Scalar::in_reg(value.kind, reg)]);
        }

        let retry = self.symbols.numbered("Ltmp");
        self.push(VItem::Label(retry));
        let old = self.load_now(value.kind, mem);
        let new = self.updated(op, &old, &value)?;
        let (expected, new) = (self.bits_of(&old), self.bits_of(&new));
        self.exchange_if_equal(mem, &expected, &new)?;
        self.jump_if(Cond::NotEqual, retry);
        Ok(smallvec![old])
    }

    fn updated(&mut self, op: AtomicOp, old: &Scalar, value: &Scalar) -> Result<Scalar> {
        Ok(match (op, old.kind) {
            (AtomicOp::Xchg, _) => value.clone(),
            (AtomicOp::FAdd, Kind::Float(_)) => self.float_arithmetic(BinaryOp::FAdd, old, value),
            (AtomicOp::FSub, Kind::Float(_)) => self.float_arithmetic(BinaryOp::FSub, old, value),
            (AtomicOp::Add, Kind::Int(_)) => self.arithmetic(BinaryOp::Add, old, value),
            (AtomicOp::Sub, Kind::Int(_)) => self.arithmetic(BinaryOp::Sub, old, value),
            (AtomicOp::And, Kind::Int(_)) => self.arithmetic(BinaryOp::And, old, value),
            (AtomicOp::Or, Kind::Int(_)) => self.arithmetic(BinaryOp::Or, old, value),
            (AtomicOp::Xor, Kind::Int(_)) => self.arithmetic(BinaryOp::Xor, old, value),
            (AtomicOp::Nand, Kind::Int(_)) => {
                let both = self.arithmetic(BinaryOp::And, old, value);
                self.with_constant(BinaryOp::Xor, &both, -1)
            }
            (AtomicOp::Max, Kind::Int(_)) => self.first_if(IntPredicate::Sgt, old, value),
            (AtomicOp::Min, Kind::Int(_)) => self.first_if(IntPredicate::Slt, old, value),
            (AtomicOp::UMax, Kind::Int(_)) => self.first_if(IntPredicate::Ugt, old, value),
            (AtomicOp::UMin, Kind::Int(_)) => self.first_if(IntPredicate::Ult, old, value),
            _ => return unsupported(format_args!("`atomicrmw {}` on this type", op.keyword())),
        })
    }
}

fn is_sequential(access: &Access) -> bool {
    access.atomic.as_deref().is_some_and(|ordering| ordering.contains("seq_cst"))
}

fn atomic_size(kind: Kind) -> Result<Size> {
    match kind.bits() {
        8 => Ok(Size::Byte),
        16 => Ok(Size::Word),
        32 => Ok(Size::Dword),
        64 => Ok(Size::Qword),
        _ => unsupported("atomics of other than 8, 16, 32 or 64 bits"),
    }
}

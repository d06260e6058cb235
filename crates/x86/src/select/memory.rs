//! Addresses, loads and stores.

use smallvec::smallvec;
use trylevel_ir::{self as ir, BinaryOp, Type, TypeId};

use super::Selector;
use super::scalar::{Part, Scalar, Scalars};
use crate::machine::{Count, Mem, Op, Operand, Size};
use crate::problem::{Result, invalid, unsupported};
use crate::shape::{self, Field, Kind, Step};
use crate::vcode::VReg;

/// LLVM's address spaces for x86 segments.
const GS: u32 = 256;
const FS: u32 = 257;
const SS: u32 = 258;

impl Selector<'_, '_> {
    /// The memory that a pointer operand names.
    pub(super) fn memory_at(&mut self, address: &ir::Operand) -> Result<Mem<VReg>> {
        let fs = match self.module.types[address.ty] {
            Type::Pointer { space: GS | SS, .. } => {
                return unsupported("the GS and SS address spaces");
            }
            Type::Pointer { space, .. } => space == FS,
            _ => return invalid("a pointer is needed here"),
        };
        let pointer = self.word(address, false)?;
        Ok(Mem { fs, ..self.pointee(pointer) })
    }

    /// `getelementptr`, as an addressing mode where one will do.
    pub(super) fn element_addresses(
        &mut self,
        source: TypeId,
        base: &ir::Operand,
        indices: &[ir::Operand],
    ) -> Result<Scalars> {
        let bases = self.value(base)?;
        if let ([base], true) =
            (&bases[..], indices.iter().all(|index| matches!(index.value, ir::Value::Int(_))))
        {
            let offset = shape::constant_offset(&self.module.types, source, indices)?;
            return Ok(smallvec![Scalar::word(address_of(self.pointee(base.low()).plus(offset)))]);
        }
        let indices =
            indices.iter().map(|index| self.value(index)).collect::<Result<Vec<Scalars>>>()?;
        if bases.is_empty()
            || indices
                .iter()
                .any(|index| index.first().is_none_or(|lane| lane.kind.float().is_some()))
        {
            return invalid("`getelementptr` takes a pointer and integers");
        }
        let lanes = indices.iter().map(|index| index.len()).fold(bases.len(), usize::max);
        let lane = |lane: usize| {
            let (mut mem, mut ty) = (self.pointee(bases[lane % bases.len()].low()), None);
            for index in &indices {
                let index = self.resize(&index[lane % index.len()], 32, true).low();
                mem = match (
                    shape::step(
                        &self.module.types,
                        source,
                        &mut ty,
                        index.as_number().map(i64::from),
                    )?,
                    index.as_number(),
                ) {
                    (Step::Field(offset), _) => mem.plus(offset),
                    (Step::Stride(stride), Some(index)) => mem.plus(stride.wrapping_mul(index)),
                    (Step::Stride(stride), None) => self.indexed(mem, index, stride),
                };
            }
            Ok(Scalar::word(address_of(mem)))
        };
        (0..lanes).map(lane).collect()
    }

    fn indexed(&mut self, mem: Mem<VReg>, index: Part, stride: i32) -> Mem<VReg> {
        let mem = if mem.index.is_some() { Mem::at(self.reg(Part::Address(mem)), 0) } else { mem };
        let (index, scale) = match stride {
            1 | 2 | 4 | 8 => (index, stride as u8),
            _ => (self.product(index, Part::number(stride)), 1),
        };
        let index = Some(self.reg(index));
        if mem.base.is_none() && scale == 1 {
            Mem { base: index, ..mem }
        } else {
            Mem { index, scale, ..mem }
        }
    }

    /// The loads are left pending; see [`Part::Loaded`].
    pub(super) fn load(&mut self, ty: TypeId, mem: Mem<VReg>) -> Result<Scalars> {
        let fields = shape::fields(&self.module.types, ty)?;
        if let Some(kind) = shape::packed_vector(&self.module.types, ty) {
            let bits = self.load_now(kind, mem);
            return self.bitcast(smallvec![bits], &fields);
        }
        Ok(fields.iter().map(|field| self.load_later(field.kind, mem.plus(field.offset))).collect())
    }

    pub(super) fn load_later(&mut self, kind: Kind, mem: Mem<VReg>) -> Scalar {
        if let Kind::Float(size) = kind {
            return Scalar::new(kind, Part::LoadedFloat(mem, size));
        }
        let bytes = kind.bits().div_ceil(8);
        let word = |at: u32| {
            let mem = mem.plus(at as i32);
            match bytes - at {
                1 => Part::Loaded(mem, Size::Byte),
                2 => Part::Loaded(mem, Size::Word),
                3 => {
                    let top = self.unary(
                        Op::Shl(Count::Imm(16)),
                        &Scalar::word(Part::Loaded(mem.plus(2), Size::Byte)),
                    );
                    self.combine(Op::Or, top.low(), Part::Loaded(mem, Size::Word))
                }
                _ => Part::Loaded(mem, Size::Dword),
            }
        };
        Scalar { kind, parts: (0..bytes).step_by(4).map(word).collect() }
    }

    pub(super) fn load_now(&mut self, kind: Kind, mem: Mem<VReg>) -> Scalar {
        let mut scalar = self.load_later(kind, mem);
        self.settle(&mut scalar);
        scalar
    }

    pub(super) fn store(&mut self, value: &ir::Operand, address: &ir::Operand) -> Result<()> {
        let mem = self.memory_at(address)?;
        let scalars = match self.waiting_definition(&value.value).map(|inst| self.body.op(inst)) {
            Some(ir::Op::Binary { op, lhs, rhs }) => {
                if self.update_in_place(*op, lhs, rhs, mem)? {
                    return Ok(());
                }
                self.binary(*op, lhs, rhs)?
            }
            _ => self.value(value)?,
        };
        self.store_value(value.ty, scalars, mem)
    }

    /// `add [x], y` for a load, an operation and a store.
    fn update_in_place(
        &mut self,
        op: BinaryOp,
        lhs: &ir::Operand,
        rhs: &ir::Operand,
        mem: Mem<VReg>,
    ) -> Result<bool> {
        let op = match op {
            BinaryOp::Add => Op::Add,
            BinaryOp::Sub => Op::Sub,
            BinaryOp::And => Op::And,
            BinaryOp::Or => Op::Or,
            BinaryOp::Xor => Op::Xor,
            _ => return Ok(false),
        };
        if self.scalar(lhs)?.low() != Part::Loaded(mem, Size::Dword) {
            return Ok(false);
        }
        let change = self.word(rhs, false)?;
        let change = self.reg_or_imm(change);
        self.emit(op, Operand::Mem(mem), change);
        Ok(true)
    }

    pub(super) fn store_value(
        &mut self,
        ty: TypeId,
        mut scalars: Scalars,
        mem: Mem<VReg>,
    ) -> Result<()> {
        let mut fields = shape::fields(&self.module.types, ty)?;
        if let Some(kind) = shape::packed_vector(&self.module.types, ty) {
            fields = smallvec![Field { kind, offset: 0 }];
            scalars = self.bitcast(scalars, &fields)?;
        }
        // Source and destination may overlap.
        scalars.iter_mut().for_each(|scalar| self.settle(scalar));
        for (scalar, field) in scalars.iter().zip(fields) {
            self.store_scalar(scalar, mem.plus(field.offset));
        }
        Ok(())
    }

    pub(super) fn store_scalar(&mut self, scalar: &Scalar, mem: Mem<VReg>) {
        if let (Kind::Float(size), false) = (scalar.kind, matches!(scalar.low(), Part::Float(..))) {
            let reg = self.reg(scalar.low());
            return self.emit_sized(Op::MovFloat, size, Operand::Mem(mem), Operand::Reg(reg));
        }
        let bits = self.bits_of(scalar);
        let bits = if bits.bits().is_multiple_of(8) || bits.bits() == 1 {
            bits
        } else {
            self.extend(&bits, false)
        };
        let bytes = scalar.bits().div_ceil(8);
        for (at, &part) in (0..bytes).step_by(4).zip(&bits.parts) {
            let mem = mem.plus(at as i32);
            match bytes - at {
                1 => self.store_part(part, Size::Byte, mem),
                2 => self.store_part(part, Size::Word, mem),
                3 => {
                    self.store_part(part, Size::Word, mem);
                    let top = self.with_constant(BinaryOp::LShr, &Scalar::word(part), 16);
                    self.store_part(top.low(), Size::Byte, mem.plus(2));
                }
                _ => self.store_part(part, Size::Dword, mem),
            }
        }
    }

    fn store_part(&mut self, part: Part, size: Size, mem: Mem<VReg>) {
        let source = self.sized_immediate(part, size);
        self.emit_sized(Op::Mov, size, Operand::Mem(mem), source);
    }

    /// On 32-bit Windows a `va_list` is a pointer to the next argument on the stack.
    pub(super) fn next_variadic(&mut self, list: &ir::Operand, ty: TypeId) -> Result<Scalars> {
        let list = self.memory_at(list)?;
        let next = self.reg(Part::Loaded(list, Size::Dword));
        let size = shape::layout(&self.module.types, ty)?.size.next_multiple_of(4);
        self.emit(Op::Add, Operand::Mem(list), Operand::number(size as i32));
        self.load(ty, Mem::at(next, 0))
    }
}

/// The simplest part that stands for the address.
pub(super) fn address_of(mem: Mem<VReg>) -> Part {
    match (mem.base, mem.index, mem.displacement.as_number()) {
        (None, None, _) => Part::Imm(mem.displacement),
        (Some(base), None, Some(0)) if base.as_real().is_none() => Part::Reg(base),
        _ => Part::Address(mem),
    }
}

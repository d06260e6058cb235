//! The type of an instruction's result, which the text leaves to be worked out.

use super::cursor::fail_with;
use super::{Reader, Result};
use crate::{Name, Op, Operand, Span, StructBody, Type, TypeId};

impl Reader<'_> {
    pub(super) fn result_type(&mut self, op: &Op, named: bool, span: Span) -> Result<TypeId> {
        Ok(match op {
            Op::Binary { lhs: like, .. }
            | Op::FNeg(like)
            | Op::Freeze(like)
            | Op::Select { then: like, .. }
            | Op::AtomicRmw { value: like, .. }
            | Op::InsertValue { aggregate: like, .. }
            | Op::InsertElement { vector: like, .. } => like.ty,
            Op::Cast { to: ty, .. }
            | Op::Phi { ty, .. }
            | Op::Load { ty, .. }
            | Op::VaArg { ty, .. }
            | Op::LandingPad { ty, .. } => *ty,
            Op::ICmp { lhs, .. } | Op::FCmp { lhs, .. } => self.per_lane(lhs.ty, TypeId::I1)?,
            Op::Alloca { ty, .. } => self.module.pointer_to(*ty),
            Op::Gep { source, base, indices } => self.gep_type(*source, base, indices, span)?,
            Op::CmpXchg { new, .. } => {
                let fields = vec![new.ty, TypeId::I1];
                self.intern(Type::Struct(StructBody { fields, packed: false }))?
            }
            Op::ExtractValue { aggregate, indices } => {
                let mut steps = indices.iter().map(|&index| Some(index.into()));
                steps.try_fold(aggregate.ty, |ty, index| self.member(ty, index, span))?
            }
            Op::ExtractElement { vector, .. } => self.member(vector.ty, Some(0), span)?,
            Op::ShuffleVector { lhs, mask, .. } => {
                let lane = self.member(lhs.ty, Some(0), span)?;
                self.per_lane(mask.ty, lane)?
            }
            Op::Call(call) | Op::Invoke { call, .. } | Op::CallBr { call, .. } => {
                self.module.types.signature(call.signature).map_or(TypeId::VOID, |s| s.result)
            }
            Op::CatchSwitch { .. } | Op::CatchPad { .. } | Op::CleanupPad { .. } => TypeId::TOKEN,
            Op::ChainedCatchPad { .. } if named => TypeId::TOKEN,
            _ => TypeId::VOID,
        })
    }

    /// `element`, or a vector of it if `shape` is a vector.
    fn per_lane(&mut self, shape: TypeId, element: TypeId) -> Result<TypeId> {
        match self.module.types[shape] {
            Type::Vector { length, .. } => self.intern(Type::Vector { length, element }),
            _ => Ok(element),
        }
    }

    fn gep_type(
        &mut self,
        source: TypeId,
        base: &Operand,
        indices: &[Operand],
        span: Span,
    ) -> Result<TypeId> {
        let types = &self.module.types;
        let is_vector = |ty: &TypeId| matches!(types[*ty], Type::Vector { .. });
        let shape = [base].into_iter().chain(indices).map(|operand| operand.ty).find(is_vector);
        let mut pointer = match types[base.ty] {
            Type::Vector { element, .. } => element,
            _ => base.ty,
        };
        if let Type::Pointer { pointee: Some(_), space } = types[pointer] {
            let mut steps =
                indices.iter().skip(1).map(|index| index.value.as_int().map(|n| n as u64));
            // Without the struct's definition the result is unknown, but it is some pointer.
            let pointee = match steps.try_fold(source, |ty, index| self.member(ty, index, span)) {
                Err(_) if types.named(source).is_some_and(|named| !named.defined) => TypeId::I8,
                pointee => pointee?,
            };
            pointer = self.intern(Type::Pointer { pointee: Some(pointee), space })?;
        }
        self.per_lane(shape.unwrap_or(pointer), pointer)
    }

    /// `index` is `None` if it is not a constant, which only an array or a vector allows.
    fn member(&self, ty: TypeId, index: Option<u64>, span: Span) -> Result<TypeId> {
        let types = &self.module.types;
        if let Some(member) = types.member(ty, index.unwrap_or(u64::MAX)) {
            return Ok(member);
        }
        let undefined = |name: &Name| format!("the fields of `%{name}` are not in the text");
        match &types[ty] {
            Type::Named(name) if types.struct_body(ty).is_none() => fail_with(
                span,
                undefined(name),
                format!("paste its line too: `%{name} = type {{ ... }}`"),
            ),
            _ => {
                let message = format!("`{}` has no such member", self.module.spell_type(ty));
                fail_with(span, message, "the members of a struct or an array count from 0")
            }
        }
    }
}

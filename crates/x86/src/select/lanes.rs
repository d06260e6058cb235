//! Casts, and the instructions that take vectors and aggregates apart. Vectors go lane by lane.

use smallvec::smallvec;
use trylevel_ir::{self as ir, BinaryOp, CastOp, IntPredicate, Type, TypeId};

use super::Selector;
use super::scalar::{Part, Scalar, Scalars};
use crate::problem::{Result, invalid};
use crate::shape::{self, Field, Kind};

impl Selector<'_, '_> {
    pub(super) fn same_shape(
        &mut self,
        a: &ir::Operand,
        b: &ir::Operand,
    ) -> Result<(Scalars, Scalars)> {
        let (a, b) = (self.value(a)?, self.value(b)?);
        let agree = a.iter().map(|scalar| scalar.kind).eq(b.iter().map(|scalar| scalar.kind));
        if agree { Ok((a, b)) } else { invalid("the operands must have the same type") }
    }

    pub(super) fn lane_by_lane(
        &mut self,
        lhs: &ir::Operand,
        rhs: &ir::Operand,
        mut lane: impl FnMut(&mut Self, &Scalar, &Scalar) -> Result<Scalar>,
    ) -> Result<Scalars> {
        let (lhs, rhs) = self.same_shape(lhs, rhs)?;
        lhs.iter().zip(&rhs).map(|(a, b)| lane(self, a, b)).collect()
    }

    pub(super) fn cast(&mut self, op: CastOp, value: &ir::Operand, to: TypeId) -> Result<Scalars> {
        let (from, to) = (self.value(value)?, shape::fields(&self.module.types, to)?);
        if op == CastOp::Bitcast {
            return self.bitcast(from, &to);
        }
        let signed = matches!(op, CastOp::SExt | CastOp::FpToSi | CastOp::SiToFp);
        let lane = |(a, to): (&Scalar, &Field)| match (a.kind, to.kind) {
            (Kind::Int(_), Kind::Int(bits)) => Ok(self.resize(a, bits, signed)),
            (Kind::Int(_), Kind::Float(size)) => self.integer_to_float(a, signed, size),
            (Kind::Float(_), Kind::Int(bits)) => self.float_to_integer(a, signed, bits),
            (Kind::Float(_), Kind::Float(size)) => Ok(self.resize_float(a, size)),
        };
        from.iter().zip(&to).map(lane).collect()
    }

    /// Reads the same bits as other lanes, the first lane lowest.
    pub(super) fn bitcast(&mut self, from: Scalars, to: &[Field]) -> Result<Scalars> {
        if from.iter().map(Scalar::bits).sum::<u32>()
            != to.iter().map(|field| field.kind.bits()).sum()
        {
            return invalid("a `bitcast` must keep the number of bits");
        }
        if from.iter().map(|scalar| scalar.kind).eq(to.iter().map(|field| field.kind)) {
            return Ok(from);
        }
        let mut words: Vec<Part> = Vec::new();
        let mut position = 0;
        for lane in &from {
            let bits = self.bits_of(lane);
            let mut piece =
                self.resize(&bits, (position % 32 + lane.bits()).next_multiple_of(32), false);
            self.settle(&mut piece);
            let piece = self.with_constant(BinaryOp::Shl, &piece, (position % 32).into());
            let shared = if position % 32 == 0 { None } else { words.pop() };
            let low = Scalar::word(piece.low());
            words.push(shared.map_or(low.low(), |word| {
                self.arithmetic(BinaryOp::Or, &Scalar::word(word), &low).low()
            }));
            words.extend(&piece.parts[1..]);
            position += lane.bits();
        }
        let mut position = 0;
        let lane = |field: &Field| {
            let parts = &words
                [position as usize / 32..(position + field.kind.bits()).div_ceil(32) as usize];
            let window = Scalar { kind: Kind::Int(32 * parts.len() as u32), parts: parts.into() };
            let lowered = self.with_constant(BinaryOp::LShr, &window, (position % 32).into());
            let bits = self.resize(&lowered, field.kind.bits(), false);
            position += field.kind.bits();
            if field.kind == bits.kind { bits } else { self.reinterpret(&bits, field.kind) }
        };
        Ok(to.iter().map(lane).collect())
    }

    pub(super) fn extract_value(
        &mut self,
        aggregate: &ir::Operand,
        indices: &[u32],
    ) -> Result<Scalars> {
        let range = self.member_range(aggregate.ty, indices)?;
        self.value(aggregate)?
            .get(range)
            .map_or(invalid("this index names no member"), |member| Ok(member.into()))
    }

    pub(super) fn insert_value(
        &mut self,
        aggregate: &ir::Operand,
        value: &ir::Operand,
        indices: &[u32],
    ) -> Result<Scalars> {
        let range = self.member_range(aggregate.ty, indices)?;
        let (mut result, value) = (self.value(aggregate)?, self.value(value)?);
        match result.get_mut(range) {
            Some(member) if member.len() == value.len() => member.clone_from_slice(&value),
            _ => return invalid("this value does not fit the member"),
        }
        Ok(result)
    }

    /// Which of an aggregate's scalars make up one member.
    fn member_range(&self, mut ty: TypeId, indices: &[u32]) -> Result<std::ops::Range<usize>> {
        let types = &self.module.types;
        let count = |ty| shape::fields(types, ty).map(|fields| fields.len());
        let mut start = 0;
        for &index in indices {
            let Some(member) = types.member(ty, index.into()) else {
                return invalid("this index names no member");
            };
            start += match types.struct_body(ty) {
                Some(body) => body.fields[..index as usize]
                    .iter()
                    .map(|&field| count(field))
                    .sum::<Result<usize>>()?,
                None => count(member)?.saturating_mul(index as usize).min(1 << 16),
            };
            ty = member;
        }
        Ok(start..start + count(ty)?)
    }

    pub(super) fn extract_element(
        &mut self,
        vector: &ir::Operand,
        index: &ir::Operand,
    ) -> Result<Scalars> {
        let (lanes, index) = (self.vector(vector)?, self.word(index, false)?);
        if let Some(index) = index.as_number() {
            return Ok(smallvec![lanes.get(index as usize).unwrap_or(&lanes[0]).clone()]);
        }
        let index = Scalar::in_reg(Kind::WORD, self.reg(index));
        let mut result = lanes[0].clone();
        for (number, lane) in lanes.iter().enumerate().skip(1) {
            let cond =
                self.compare_integers(IntPredicate::Eq, &index, &Scalar::int(32, number as i128));
            result = self.choose(cond, lane, &result);
        }
        Ok(smallvec![result])
    }

    pub(super) fn insert_element(
        &mut self,
        vector: &ir::Operand,
        value: &ir::Operand,
        index: &ir::Operand,
    ) -> Result<Scalars> {
        let (mut lanes, value, index) =
            (self.vector(vector)?, self.scalar(value)?, self.word(index, false)?);
        if value.kind != lanes[0].kind {
            return invalid("this value does not fit the lane");
        }
        for (number, lane) in lanes.iter_mut().enumerate() {
            match index.as_number() {
                Some(index) if index as usize == number => *lane = value.clone(),
                Some(_) => {}
                None => {
                    let cond = self.compare_integers(
                        IntPredicate::Eq,
                        &Scalar::word(index),
                        &Scalar::int(32, number as i128),
                    );
                    *lane = self.choose(cond, &value, lane);
                }
            }
        }
        Ok(lanes)
    }

    pub(super) fn shuffle(
        &mut self,
        lhs: &ir::Operand,
        rhs: &ir::Operand,
        mask: &ir::Operand,
    ) -> Result<Scalars> {
        let mut lanes = self.vector(lhs)?;
        lanes.extend(self.vector(rhs)?);
        let pick = |index: &Scalar| match index
            .low()
            .as_number()
            .and_then(|index| lanes.get(index as usize))
        {
            Some(lane) => Ok(lane.clone()),
            None => invalid("this mask names no lane"),
        };
        self.value(mask)?.iter().map(pick).collect()
    }

    /// At least one lane.
    pub(super) fn vector(&mut self, operand: &ir::Operand) -> Result<Scalars> {
        match self.module.types[operand.ty] {
            Type::Vector { length: 1.., .. } => self.value(operand),
            _ => invalid("a vector is needed here"),
        }
    }
}

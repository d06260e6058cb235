//! An instruction's operands have types that it can work on.

use super::values::{alike, is_undefined_struct};
use super::{Verdict, Verifier, fault};
use crate::{
    AtomicOp, BinaryOp, CastOp, Constant, InstId, Module, NoLayout, Op, Operand, Span, Type,
    TypeId, Types, Value,
};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Bool,
    Integer,
    Float,
    Pointer,
    IntegerOrPointer,
    Vector,
}

impl Class {
    pub fn of_binary(op: BinaryOp) -> Class {
        if op.keyword().starts_with('f') { Class::Float } else { Class::Integer }
    }

    pub fn holds(self, types: &Types, ty: TypeId) -> bool {
        match types[ty] {
            Type::Int(1) if self == Class::Bool => true,
            Type::Int(_) => matches!(self, Class::Integer | Class::IntegerOrPointer),
            Type::Pointer { .. } => matches!(self, Class::Pointer | Class::IntegerOrPointer),
            Type::Float(_) => self == Class::Float,
            Type::Vector { .. } => self == Class::Vector,
            _ => false,
        }
    }

    /// Of a scalar, or of each lane of a vector.
    pub fn holds_lanes(self, types: &Types, ty: TypeId) -> bool {
        self.holds(types, lanes(types, ty).1)
    }

    pub fn words(self) -> &'static str {
        match self {
            Class::Bool => "an `i1`",
            Class::Integer => "an integer",
            Class::Float => "a floating-point number",
            Class::Pointer => "a pointer",
            Class::IntegerOrPointer => "an integer or a pointer",
            Class::Vector => "a vector",
        }
    }
}

/// The length and element of a vector; any other type is its own element.
fn lanes(types: &Types, ty: TypeId) -> (Option<u32>, TypeId) {
    match types[ty] {
        Type::Vector { length, element } => (Some(length), element),
        _ => (None, ty),
    }
}

impl Verifier<'_> {
    pub(super) fn types(&self, inst: InstId) -> Verdict {
        let (module, types, span) = (self.module, &self.module.types, self.span(inst));
        let scalar =
            |class: Class, it: &Operand| self.wants(inst, class.holds(types, it.ty), class, it);
        let lanewise = |class: Class, it: &Operand| {
            self.wants(inst, class.holds_lanes(types, it.ty), class, it)
        };
        let same = |wanted: TypeId, found: &Operand| self.agree(inst, wanted, found.ty);
        match self.body.op(inst) {
            Op::Binary { op, lhs, .. } => lanewise(Class::of_binary(*op), lhs),
            Op::FNeg(lhs) | Op::FCmp { lhs, .. } => lanewise(Class::Float, lhs),
            Op::ICmp { lhs, .. } => lanewise(Class::IntegerOrPointer, lhs),
            Op::Cast { op, value, to } => cast_rule(module, *op, value.ty, *to, span),
            Op::Select { condition, then, otherwise } => {
                if lanes(types, condition.ty).0 == lanes(types, then.ty).0 {
                    lanewise(Class::Bool, condition)?;
                } else {
                    scalar(Class::Bool, condition)?;
                }
                self.is_data(inst, then.ty)?;
                same(then.ty, otherwise)
            }
            Op::Phi { ty, .. } | Op::Freeze(Operand { ty, .. }) => self.is_data(inst, *ty),

            Op::Alloca { ty, count, .. } => {
                sized(module, *ty, span)?;
                count.iter().try_for_each(|count| scalar(Class::Integer, count))
            }
            Op::Load { ty, address, .. }
            | Op::Store { value: Operand { ty, .. }, address, .. }
            | Op::VaArg { list: address, ty } => {
                scalar(Class::Pointer, address)?;
                sized(module, *ty, span)
            }
            Op::Gep { source, base, indices } => gep_rule(module, *source, base, indices, span),
            Op::AtomicRmw { op, address, value, .. } => {
                scalar(Class::Pointer, address)?;
                match op {
                    AtomicOp::Xchg if Class::Float.holds(types, value.ty) => Ok(()),
                    AtomicOp::Xchg => scalar(Class::IntegerOrPointer, value),
                    _ if op.keyword().starts_with('f') => lanewise(Class::Float, value),
                    _ => scalar(Class::Integer, value),
                }
            }
            Op::CmpXchg { address, expected, new, .. } => {
                scalar(Class::Pointer, address)?;
                scalar(Class::IntegerOrPointer, expected)?;
                same(expected.ty, new)
            }

            Op::ExtractValue { aggregate, indices } => {
                self.member(inst, aggregate, indices).map(drop)
            }
            Op::InsertValue { aggregate, value, indices } => {
                self.member(inst, aggregate, indices)?.map_or(Ok(()), |member| same(member, value))
            }
            Op::ExtractElement { vector, index } => {
                scalar(Class::Vector, vector).and_then(|()| scalar(Class::Integer, index))
            }
            Op::InsertElement { vector, value, index } => {
                scalar(Class::Vector, vector)?;
                scalar(Class::Integer, index)?;
                same(lanes(types, vector.ty).1, value)
            }
            Op::ShuffleVector { lhs, rhs, mask } => {
                scalar(Class::Vector, lhs)?;
                same(lhs.ty, rhs)?;
                self.shuffle_mask(inst, lhs.ty, mask)
            }

            Op::Ret(value) => self.ret(inst, value.as_ref()),
            Op::CondBr { condition, .. } => scalar(Class::Bool, condition),
            Op::IndirectBr { address, .. } => scalar(Class::Pointer, address),
            Op::Switch { value, cases, .. } => {
                scalar(Class::Integer, value)?;
                let mut seen = FxHashSet::default();
                cases.iter().try_for_each(|(case, _)| {
                    same(value.ty, case)?;
                    self.switch_case(inst, case, seen.insert(&case.value))
                })
            }
            Op::LandingPad { ty, cleanup, clauses } => {
                if !cleanup && clauses.is_empty() {
                    let message = "this `landingpad` neither catches nor cleans up".into();
                    return fault(span, message, "add `cleanup` or `catch ptr null`");
                }
                self.is_data(inst, *ty)?;
                let mut catches =
                    clauses.iter().filter(|c| !matches!(types[c.ty], Type::Array { .. }));
                catches.try_for_each(|clause| scalar(Class::Pointer, clause))
            }
            _ => Ok(()),
        }
    }

    fn wants(&self, inst: InstId, fits: bool, class: Class, operand: &Operand) -> Verdict {
        if fits {
            return Ok(());
        }
        let (op, found) = (self.body.op(inst), self.spell(operand.ty));
        let (opcode, value) = (op.opcode(), self.module.spell_value(Some(self.body), operand));
        let is = |class: Class| class.holds_lanes(&self.module.types, operand.ty);
        let help = match (op, class) {
            (_, Class::Bool) => format!("compare it first: `icmp ne {found} {value}, 0`"),
            (Op::ICmp { .. }, _) if is(Class::Float) => "use `fcmp`".to_owned(),
            (Op::FCmp { .. }, _) => "use `icmp`".to_owned(),
            (Op::Binary { .. }, _) if is(Class::Pointer) => {
                "use `getelementptr` to move a pointer".to_owned()
            }
            (Op::Binary { .. }, _) => {
                "`add`, `sdiv` and their kin take integers; `fadd`, `fdiv` and theirs take floats"
                    .to_owned()
            }
            (Op::Store { .. }, _) => "the value comes first: `store i32 1, ptr %p`".to_owned(),
            _ => format!("give it {}", class.words()),
        };
        let span = match operand.value {
            Value::Local(local) => self.span_of_use(inst, &self.body.locals[local].name),
            _ => self.span(inst),
        };
        fault(span, format!("`{opcode}` needs {} here, not `{found}`", class.words()), help)
    }

    fn agree(&self, inst: InstId, wanted: TypeId, found: TypeId) -> Verdict {
        if alike(&self.module.types, wanted, found) {
            return Ok(());
        }
        let (opcode, wanted, found) =
            (self.body.op(inst).opcode(), self.spell(wanted), self.spell(found));
        let message = format!("the types in this `{opcode}` disagree: `{wanted}` and `{found}`");
        fault(self.span(inst), message, format!("use `{wanted}` for both"))
    }

    fn is_data(&self, inst: InstId, ty: TypeId) -> Verdict {
        use Type::{Function, Label, Metadata, Token, Void};
        if !matches!(self.module.types[ty], Void | Token | Label | Metadata | Function(_)) {
            return Ok(());
        }
        let (opcode, ty) = (self.body.op(inst).opcode(), self.spell(ty));
        let message = format!("`{opcode}` cannot yield a `{ty}`");
        fault(self.span(inst), message, "it works on numbers, pointers and aggregates of them")
    }

    /// `None` if the way leads through a struct that the text leaves out.
    fn member(
        &self,
        inst: InstId,
        aggregate: &Operand,
        indices: &[u32],
    ) -> Result<Option<TypeId>, Box<crate::Diagnostic>> {
        let (types, mut ty) = (&self.module.types, aggregate.ty);
        for &index in indices {
            let in_range = match types[ty] {
                Type::Array { length, .. } => u64::from(index) < length,
                Type::Vector { .. } => false,
                _ => true,
            };
            match types.member(ty, index.into()).filter(|_| in_range) {
                Some(member) => ty = member,
                None if is_undefined_struct(types, ty) => return Ok(None),
                None => {
                    let message = format!("`{}` has no member {index}", self.spell(ty));
                    let help = "the members of a struct or an array count from 0";
                    return fault(self.span(inst), message, help).map(|()| None);
                }
            }
        }
        Ok(Some(ty))
    }

    fn shuffle_mask(&self, inst: InstId, source: TypeId, mask: &Operand) -> Verdict {
        let types = &self.module.types;
        let limit = 2 * i64::from(lanes(types, source).0.unwrap_or(0));
        let picks = |lane: &Value| match *lane {
            Value::Int(index) => (0..limit).contains(&index),
            _ => matches!(lane, Value::Zero | Value::Undef | Value::Poison),
        };
        let fits = match mask.value.as_constant() {
            Some(Constant::Aggregate(members)) => members.iter().all(|lane| picks(&lane.value)),
            Some(Constant::Splat(lane)) => picks(&lane.value),
            _ => picks(&mask.value),
        };
        if fits && matches!(lanes(types, mask.ty), (Some(_), TypeId::I32)) {
            return Ok(());
        }
        let help = format!("write a vector of `i32` constants below {limit}");
        fault(self.span(inst), "this is not a mask for `shufflevector`".into(), help)
    }

    fn switch_case(&self, inst: InstId, case: &Operand, is_new: bool) -> Verdict {
        let is_number = case.value.as_int().is_some()
            || matches!(
                case.value.as_constant(),
                Some(Constant::WideInt(_) | Constant::Verbatim(_))
            );
        if is_number && is_new {
            return Ok(());
        }
        let value = self.module.spell_value(Some(self.body), case);
        let message = if is_number {
            format!("this `switch` has two cases for {value}")
        } else {
            format!("the case `{value}` is not a number")
        };
        fault(self.span(inst), message, "give each case a number of its own")
    }

    fn ret(&self, inst: InstId, value: Option<&Operand>) -> Verdict {
        let types = &self.module.types;
        let signature =
            self.module.function(self.function).and_then(|f| types.signature(f.signature));
        let promised = signature.map_or(TypeId::VOID, |signature| signature.result);
        let given = value.map_or(TypeId::VOID, |value| value.ty);
        if alike(types, promised, given) {
            return Ok(());
        }
        let example = if promised == TypeId::VOID { "" } else { " VALUE" };
        let (promised, given) = (self.spell(promised), self.spell(given));
        let message = format!("this returns `{given}` from a function that returns `{promised}`");
        let help = format!("write `ret {promised}{example}`, or change the type after `define`");
        fault(self.span(inst), message, help)
    }
}

/// A type has a size, or would have if the text were whole.
pub(super) fn sized(module: &Module, ty: TypeId, span: Span) -> Verdict {
    let types = &module.types;
    let (culprit, help) = match types.layout(ty) {
        Err(NoLayout::Unsized(part)) if is_undefined_struct(types, part) => return Ok(()),
        Err(NoLayout::Unsized(part)) if types.named(part).is_some() => {
            (part, "it is `opaque`: give it fields, or use a `ptr` to it")
        }
        Err(NoLayout::Unsized(part)) => {
            (part, "only numbers, pointers and aggregates are in memory")
        }
        Err(NoLayout::ContainsItself(part)) => (part, "a struct can only hold a `ptr` to itself"),
        Ok(_) | Err(NoLayout::TooLarge(_)) => return Ok(()),
    };
    fault(span, format!("`{}` has no size", module.spell_type(culprit)), help)
}

pub(super) fn cast_rule(
    module: &Module,
    op: CastOp,
    from: TypeId,
    to: TypeId,
    span: Span,
) -> Verdict {
    use Class::{Float, Integer, Pointer};
    let types = &module.types;
    let ((from_lanes, from_lane), (to_lanes, to_lane)) = (lanes(types, from), lanes(types, to));
    let (from_bits, to_bits) = (types.scalar_bits(from_lane), types.scalar_bits(to_lane));
    let between = |a: Class, b: Class| {
        from_lanes == to_lanes && a.holds(types, from_lane) && b.holds(types, to_lane)
    };
    let total = |lanes: Option<u32>, lane: TypeId| {
        let bits = types.scalar_bits(lane).filter(|_| !types.is_pointer(lane))?;
        Some(u64::from(bits) * u64::from(lanes.unwrap_or(1)))
    };
    let allows = |op: CastOp| match op {
        CastOp::Trunc => between(Integer, Integer) && from_bits > to_bits,
        CastOp::ZExt | CastOp::SExt => between(Integer, Integer) && from_bits < to_bits,
        CastOp::FpTrunc => between(Float, Float) && from_bits > to_bits,
        CastOp::FpExt => between(Float, Float) && from_bits < to_bits,
        CastOp::FpToUi | CastOp::FpToSi => between(Float, Integer),
        CastOp::UiToFp | CastOp::SiToFp => between(Integer, Float),
        CastOp::PtrToInt | CastOp::PtrToAddr => between(Pointer, Integer),
        CastOp::IntToPtr => between(Integer, Pointer),
        CastOp::AddrSpaceCast => between(Pointer, Pointer) && !alike(types, from, to),
        CastOp::Bitcast if between(Pointer, Pointer) => alike(types, from, to),
        CastOp::Bitcast => {
            total(from_lanes, from_lane).is_some_and(|n| total(to_lanes, to_lane) == Some(n))
        }
    };
    if allows(op) {
        return Ok(());
    }
    let usual = "trunc zext fptrunc fpext fptosi sitofp ptrtoint inttoptr addrspacecast bitcast";
    let help = match usual.split(' ').find(|word| CastOp::from_keyword(word).is_some_and(allows)) {
        _ if alike(types, from, to) => "the types are the same, so no cast is needed".to_owned(),
        Some(right) => format!("use `{right}`"),
        None => "no single cast can; go through memory, or convert each part".to_owned(),
    };
    let (op, from, to) = (op.keyword(), module.spell_type(from), module.spell_type(to));
    fault(span, format!("`{op}` cannot turn `{from}` into `{to}`"), help)
}

pub(super) fn gep_rule(
    module: &Module,
    source: TypeId,
    base: &Operand,
    indices: &[Operand],
    span: Span,
) -> Verdict {
    let types = &module.types;
    let mut lengths = [base].into_iter().chain(indices).filter_map(|it| lanes(types, it.ty).0);
    let length = lengths.next();
    if !Class::Pointer.holds_lanes(types, base.ty)
        || !indices.iter().all(|index| Class::Integer.holds_lanes(types, index.ty))
        || lengths.any(|other| Some(other) != length)
    {
        let message = "`getelementptr` takes a pointer and then integers".into();
        return fault(span, message, "for example: `getelementptr %Pair, ptr %p, i32 0, i32 1`");
    }
    if !indices.is_empty() {
        sized(module, source, span)?;
    }
    let mut ty = source;
    for index in indices.iter().skip(1) {
        let number = match index.value.as_constant() {
            Some(Constant::Splat(lane)) => lane.value.as_int(),
            _ => index.value.as_int(),
        };
        let field = number.filter(|_| lanes(types, index.ty).1 == TypeId::I32);
        ty = match types.member(ty, field.map_or(u64::MAX, |field| field as u64)) {
            Some(member) => member,
            None if is_undefined_struct(types, ty) => break,
            None => {
                let help = match types.struct_body(ty) {
                    Some(body) => {
                        format!("pick a field by an `i32` constant below {}", body.fields.len())
                    }
                    None => "drop an index: the first steps over whole objects".to_owned(),
                };
                return fault(
                    span,
                    format!("`{}` has no such member", module.spell_type(ty)),
                    help,
                );
            }
        };
    }
    Ok(())
}

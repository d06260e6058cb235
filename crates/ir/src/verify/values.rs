//! A value has the type that is written in front of it.

use super::types::{Class, cast_rule, gep_rule};
use super::{Verdict, Verifier, fault};
use crate::{
    Constant, Diagnostic, FloatKind, InstId, LocalDef, LocalId, Module, Operand, Span, Type,
    TypeId, Types, Value,
};

impl Verifier<'_> {
    pub(super) fn values(&self, inst: InstId) -> Verdict {
        let mut verdict = Ok(());
        let op = self.body.op(inst);
        let callee = op.as_call().map(|call| &call.callee);
        op.for_each_typed_value(|ty, value| {
            if verdict.is_ok() && !callee.is_some_and(|callee| std::ptr::eq(callee, value)) {
                verdict = match *value {
                    Value::Local(local) => self.local(inst, ty, local),
                    _ => constant(self.module, ty, value, self.span(inst)),
                };
            }
        });
        verdict
    }

    pub(super) fn local(&self, user: InstId, written: TypeId, local: LocalId) -> Verdict {
        let (types, local) = (&self.module.types, &self.body.locals[local]);
        if local.ty == TypeId::VOID || alike(types, local.ty, written) {
            return Ok(());
        }
        let (name, actual, wanted) = (&local.name, self.spell(local.ty), self.spell(written));
        let convert = |cast: &str| {
            format!(
                "write `{actual}` here, or convert it first: `{cast} {actual} %{name} to {wanted}`"
            )
        };
        let help = match (&types[local.ty], &types[written]) {
            (Type::Int(_), Type::Int(1)) => {
                format!("compare it first: `icmp ne {actual} %{name}, 0`")
            }
            (Type::Int(from), Type::Int(to)) => convert(if from < to { "zext" } else { "trunc" }),
            (Type::Int(_), Type::Pointer { .. }) => convert("inttoptr"),
            (Type::Pointer { .. }, Type::Int(_) | Type::Float(_)) => {
                format!("for the value at that address, use `load {wanted}, {actual} %{name}`")
            }
            (_, Type::Token) => "name the result of a pad here".to_owned(),
            _ => format!("write `{actual}` here, or use a value of type `{wanted}`"),
        };
        let definition = match local.def {
            LocalDef::Inst(inst) => self.span(inst),
            LocalDef::Param(_) => self.module.globals[self.function].origin.span(),
        };
        let message = format!("`%{name}` has the type `{actual}`, but is used as `{wanted}`");
        let error = Diagnostic::error(self.span_of_use(user, name), message).with_help(help);
        Err(Box::new(error.with_related(definition, "defined here")))
    }
}

/// Equal but for what pointers point to, which today's LLVM ignores when it reads `T*`.
pub(super) fn alike(types: &Types, a: TypeId, b: TypeId) -> bool {
    a == b
        || match (&types[a], &types[b]) {
            (Type::Pointer { space: a, .. }, Type::Pointer { space: b, .. }) => a == b,
            (&Type::Array { length: m, element: a }, &Type::Array { length: n, element: b }) => {
                m == n && alike(types, a, b)
            }
            (&Type::Vector { length: m, element: a }, &Type::Vector { length: n, element: b }) => {
                m == n && alike(types, a, b)
            }
            (Type::Struct(a), Type::Struct(b)) => {
                a.packed == b.packed && all_alike(types, &a.fields, &b.fields)
            }
            _ => false,
        }
}

pub(super) fn all_alike(types: &Types, a: &[TypeId], b: &[TypeId]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| alike(types, a, b))
}

pub(super) fn is_undefined_struct(types: &Types, ty: TypeId) -> bool {
    types.named(ty).is_some_and(|named| !named.defined)
}

/// Checks any value but a local one.
pub(super) fn constant(module: &Module, ty: TypeId, value: &Value, span: Span) -> Verdict {
    let types = &module.types;
    let needs = |fits: bool, what: &str, help: &str| {
        if fits {
            return Ok(());
        }
        fault(span, format!("{what} cannot have the type `{}`", module.spell_type(ty)), help)
    };
    match value {
        Value::Local(_) | Value::Int(_) => Ok(()),
        Value::Global(_) => needs(
            types.is_pointer(ty),
            "the name of a global",
            "`@name` is an address, so its type is `ptr`; `load` gives the value there",
        ),
        Value::Null => needs(types.is_pointer(ty), "`null`", "write `0` or `zeroinitializer`"),
        Value::None => needs(ty == TypeId::TOKEN, "`none`", "a null pointer is `null`"),
        Value::Zero | Value::Undef | Value::Poison => needs(
            !matches!(types[ty], Type::Void | Type::Label | Type::Function(_)),
            "a value",
            "write a type such as `i32` or `ptr`",
        ),
        &Value::Float(bits) => {
            let number = f64::from_bits(bits);
            let rounded = f64::from(number as f32);
            if types[ty] == Type::Float(FloatKind::Float) && !number.is_nan() && rounded != number {
                let help =
                    format!("write the nearest one by its bits: `0x{:X}`", rounded.to_bits());
                return fault(span, "no `float` has exactly this value".into(), help);
            }
            Ok(())
        }
        Value::Constant(compound) => {
            compound_constant(module, ty, compound, span)?;
            let mut parts = parts(compound).into_iter().flatten();
            parts.try_for_each(|part| constant(module, part.ty, &part.value, span))
        }
    }
}

fn parts(constant: &Constant) -> [&[Operand]; 3] {
    let one = std::slice::from_ref;
    match constant {
        Constant::Aggregate(members) => [members, &[], &[]],
        Constant::Splat(value) | Constant::Cast { value, .. } => [one(value), &[], &[]],
        Constant::Gep { base, indices, .. } => [one(base), indices, &[]],
        Constant::Binary { lhs, rhs, .. } | Constant::ICmp { lhs, rhs, .. } => {
            [one(lhs), one(rhs), &[]]
        }
        Constant::Select { condition, then, otherwise } => {
            [one(condition), one(then), one(otherwise)]
        }
        _ => [&[]; 3],
    }
}

fn compound_constant(module: &Module, ty: TypeId, constant: &Constant, span: Span) -> Verdict {
    let types = &module.types;
    let is = |operand: &Operand| alike(types, operand.ty, ty);
    let fits = match constant {
        Constant::Aggregate(members) => return aggregate(module, ty, members, span),
        Constant::Bytes(bytes) => {
            let right = Type::Array { length: bytes.len() as u64, element: TypeId::I8 };
            if types[ty] == right {
                return Ok(());
            }
            let (count, written) = (bytes.len(), module.spell_type(ty));
            let message = format!("this string has {count} bytes, but its type is `{written}`");
            return fault(span, message, format!("write `[{count} x i8]`; `\\00` counts as one"));
        }
        Constant::Splat(lane) => {
            matches!(types[ty], Type::Vector { element, .. } if alike(types, element, lane.ty))
        }
        Constant::Cast { op, value, to } => {
            cast_rule(module, *op, value.ty, *to, span)?;
            alike(types, *to, ty)
        }
        Constant::Gep { source, base, indices, .. } => {
            gep_rule(module, *source, base, indices, span)?;
            Class::Pointer.holds_lanes(types, ty)
        }
        Constant::Binary { op, lhs, rhs, .. } => {
            is(lhs) && is(rhs) && Class::of_binary(*op).holds_lanes(types, ty)
        }
        Constant::ICmp { lhs, rhs, .. } => {
            alike(types, lhs.ty, rhs.ty) && Class::Bool.holds_lanes(types, ty)
        }
        Constant::Select { condition, then, otherwise } => {
            is(then) && is(otherwise) && Class::Bool.holds_lanes(types, condition.ty)
        }
        Constant::BlockAddress { .. } => types.is_pointer(ty),
        Constant::InlineAsm(_) => {
            return fault(span, "`asm` is not a value".into(), "it can only be called");
        }
        Constant::WideInt(_) | Constant::Metadata(_) | Constant::Verbatim(_) => true,
    };
    if fits {
        return Ok(());
    }
    let message = format!("this constant does not have the type `{}`", module.spell_type(ty));
    fault(span, message, "make the type in front of it agree with the types inside it")
}

fn aggregate(module: &Module, ty: TypeId, members: &[Operand], span: Span) -> Verdict {
    let types = &module.types;
    let spelled = || module.spell_type(ty);
    let count = match (&types[ty], types.struct_body(ty)) {
        (&Type::Array { length, .. }, _) => length,
        (&Type::Vector { length, .. }, _) => length.into(),
        (_, Some(body)) => body.fields.len() as u64,
        _ if is_undefined_struct(types, ty) => return Ok(()),
        _ => return fault(span, format!("`{}` has no members", spelled()), "write a single value"),
    };
    if count != members.len() as u64 {
        let message = format!("`{}` has {count} members, not {}", spelled(), members.len());
        return fault(span, message, "list every member, or write `zeroinitializer`");
    }
    for (index, member) in (0..).zip(members) {
        if let Some(wanted) = types.member(ty, index).filter(|&ty| !alike(types, ty, member.ty)) {
            let (wanted, found) = (module.spell_type(wanted), module.spell_type(member.ty));
            let message = format!("member {index} of `{}` is `{wanted}`, not `{found}`", spelled());
            return fault(span, message, "members count from 0");
        }
    }
    Ok(())
}

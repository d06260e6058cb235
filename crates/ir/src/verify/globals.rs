//! Everything outside function bodies.

use super::values::constant;
use super::{Verdict, fault};
use crate::{
    Diagnostic, Function, GlobalId, GlobalKind, Item, Module, NoLayout, SecondaryMap, Signature,
    Span, TypeId,
};

/// Each message is marked with the global that it is about, be that a function or not.
pub(super) fn check(module: &Module) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut aliases_reached_from = SecondaryMap::new();
    for item in &module.items {
        match *item {
            Item::Type(ty, _) => found.extend(definition(module, ty).err().map(|error| *error)),
            Item::Global(id) => {
                let verdict =
                    global(module, id).and_then(|()| alias(module, id, &mut aliases_reached_from));
                found.extend(verdict.err().map(|error| error.in_function(id)));
            }
            Item::Other { .. } => {}
        }
    }
    found
}

fn definition(module: &Module, ty: TypeId) -> Verdict {
    match (module.types.layout(ty), module.types.named(ty)) {
        (Err(NoLayout::ContainsItself(culprit)), Some(named)) if culprit == ty => {
            let message = format!("`{}` contains itself", module.spell_type(ty));
            fault(named.span, message, "make the field a `ptr`")
        }
        _ => Ok(()),
    }
}

fn global(module: &Module, id: GlobalId) -> Verdict {
    let global = &module.globals[id];
    let span = global.origin.span();
    match &global.kind {
        GlobalKind::Variable(variable) => match &variable.initializer {
            Some(value) => {
                super::types::sized(module, variable.ty, span)?;
                constant(module, variable.ty, value, span)
            }
            None => Ok(()),
        },
        GlobalKind::Alias { target, .. } => constant(module, target.ty, &target.value, span),
        GlobalKind::Function(_) if global.is_intrinsic() && module.body(id).is_some() => {
            let message = "a name that starts with `llvm.` cannot be defined".into();
            fault(span, message, "such names are kept for intrinsics; choose another")
        }
        GlobalKind::Function(_) if global.is_intrinsic() => Ok(()),
        GlobalKind::Function(function) => header(module, function, span),
    }
}

fn header(module: &Module, function: &Function, span: Span) -> Verdict {
    module.types.signature(function.signature).map_or(Ok(()), |it| only_data(module, it, span))?;
    function.personality.iter().try_for_each(|it| constant(module, it.ty, &it.value, span))
}

/// For any function but an intrinsic.
pub(super) fn only_data(module: &Module, signature: &Signature, span: Span) -> Verdict {
    let mut mentioned = signature.params.iter().copied().chain([signature.result]);
    let Some(ty) =
        mentioned.find(|ty| [TypeId::TOKEN, TypeId::LABEL, TypeId::METADATA].contains(ty))
    else {
        return Ok(());
    };
    let message = format!("only an intrinsic can take or return a `{}`", module.spell_type(ty));
    fault(span, message, "a call says which pad it is in by a `\"funclet\"` bundle")
}

/// Follows aliases from `start` as far as one that has been followed before.
fn alias(
    module: &Module,
    start: GlobalId,
    reached_from: &mut SecondaryMap<GlobalId, Option<GlobalId>>,
) -> Verdict {
    let mut id = start;
    while let (GlobalKind::Alias { target, .. }, None) =
        (&module.globals[id].kind, reached_from[id])
    {
        reached_from[id] = Some(start);
        let mut next = None;
        target.value.for_each_global(&mut |global| next = next.or(Some(global)));
        match next {
            Some(next) if reached_from[next] == Some(start) => {
                let span = module.globals[start].origin.span();
                return fault(
                    span,
                    "this alias leads round in a circle".into(),
                    "aim it at a definition",
                );
            }
            Some(next) => id = next,
            None => break,
        }
    }
    Ok(())
}

//! Which functions the pass acts on, and why it leaves the others alone.

use crate::escapes::Escapes;
use crate::{Personality, frame, personality};
use trylevel_ir::{Body, Diagnostic, GlobalId, InstId, Linkage, Module};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LeftAlone {
    NoPersonality,
    NoPads,
    /// No pads, but this `llvm.localescape` is what a `__try` leaves behind.
    VanishedTry(InstId),
    AvailableExternally,
    PersonalityThroughAlias,
    OtherPersonality(String),
    /// It has a record already.
    AlreadyLowered,
    /// In the 2015 form: a handler that was outlined from this function.
    OutlinedFrom(GlobalId),
}

impl LeftAlone {
    /// Plain words, with code in backquotes. `readable` names a function as a person would.
    pub fn explain(&self, module: &Module, readable: &dyn Fn(&str) -> String) -> String {
        match self {
            LeftAlone::NoPersonality => {
                "It has no personality and nothing to do when an exception \
                passes, so it needs no record: the runtime simply goes on to the next node."
                    .into()
            }
            LeftAlone::NoPads => {
                "It names a personality but has no pads, so no handler or cleanup \
                can run and it needs no record. The optimiser removes the pads when nothing in \
                their scope can throw."
                    .into()
            }
            LeftAlone::VanishedTry(_) => "Clang dropped its `__try`, because the block holds no \
                call: the leftover `llvm.localescape` shows that there was one. LLVM catches \
                exceptions only at calls. Put the access in a function of its own, or compile with \
                `-fasync-exceptions`."
                .into(),
            LeftAlone::AvailableExternally => {
                "It is `available_externally`: the body is only here \
                to be inlined, and no code is emitted for it."
                    .into()
            }
            LeftAlone::PersonalityThroughAlias => "Its personality is not a function but an alias \
                or an expression, which LLVM does not look through."
                .into(),
            LeftAlone::OtherPersonality(name) => format!(
                "Its personality is `{name}`. Only `__CxxFrameHandler3`, `_except_handler3` and \
                 `_except_handler4` get a record."
            ),
            LeftAlone::AlreadyLowered => "It has been through the pass already: it has a record, \
                and a second one is not added."
                .into(),
            LeftAlone::OutlinedFrom(parent) => format!(
                "It is a handler outlined from `{}`. Of those, only catch handlers that the \
                 numbering reaches are changed; a cleanup stores no states.",
                readable(&module.globals[*parent].name.plain())
            ),
        }
    }
}

/// The personality under which to transform the function, or why not to.
pub(crate) fn admit(
    module: &Module,
    id: GlobalId,
    body: &Body,
) -> Result<Result<Personality, LeftAlone>, Diagnostic> {
    let has_pads = body.order.iter().any(|&block| body.is_pad(block));
    if module.globals[id].linkage == Linkage::AvailableExternally {
        return Ok(Err(LeftAlone::AvailableExternally));
    }
    Ok(match personality(module, id) {
        Ok(Ok(_)) if frame::has_record(module, body) => Err(LeftAlone::AlreadyLowered),
        found if has_pads => found?,
        found => Err(match (Escapes::of(module, body).call, found) {
            (Some(escape), _) => LeftAlone::VanishedTry(escape),
            (None, Ok(Err(why))) => why,
            (None, _) => LeftAlone::NoPads,
        }),
    })
}

/// The function's personality, if it is one of the three.
pub(crate) fn personality(
    module: &Module,
    id: GlobalId,
) -> Result<Result<Personality, LeftAlone>, Diagnostic> {
    if module.function(id).is_none_or(|function| function.personality.is_none()) {
        return Ok(Err(LeftAlone::NoPersonality));
    }
    let Some(routine) = personality::routine(module, id) else {
        return Ok(Err(LeftAlone::PersonalityThroughAlias));
    };
    let name = module.globals[routine].name.plain();
    if matches!(&*name, "__C_specific_handler" | "ProcessCLRException") {
        let message = format!("`{name}` is not a personality of 32-bit x86, and reads no record");
        let help = "for `__try` on 32-bit Windows, name `_except_handler3`";
        return Err(Diagnostic::error(module.globals[id].origin.span(), message).with_help(help));
    }
    Ok(Personality::of(module, id).ok_or_else(|| LeftAlone::OtherPersonality(name.into())))
}

/// The reasons for doing nothing that a user would not think to look for.
pub(crate) fn surprise(module: &Module, id: GlobalId, why: &LeftAlone) -> Option<Diagnostic> {
    match why {
        LeftAlone::VanishedTry(escape) => Some(
            Diagnostic::warning(
                module.body(id)?.insts[*escape].origin.span(),
                "clang dropped this function's `__try`, because the block holds no call",
            )
            .with_help(
                "put the access in a function of its own, or compile with `-fasync-exceptions`",
            ),
        ),
        LeftAlone::AlreadyLowered => Some(Diagnostic::note(
            module.globals[id].origin.span(),
            "this function has been through the pass already, so no second record is added",
        )),
        _ => None,
    }
}

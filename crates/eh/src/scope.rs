//! Which functions the pass acts on, and why it leaves the others alone.

use crate::escapes::Escapes;
use crate::{Personality, frame, is_asynchronous, is_list_head};
use trylevel_ir::{Diagnostic, GlobalId, InstId, Linkage, Module, Op};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LeftAlone {
    NoPersonality,
    /// It has no personality, but writes to `fs:[0]` itself.
    LinksByHand,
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
    /// It is for x64 Windows, and has states there.
    X64,
    X64WithoutStates,
    /// It is for a target that has no states.
    OtherTarget,
}

impl LeftAlone {
    /// Plain words, with code in backquotes. `readable` names a function as a person would.
    pub fn explain(&self, module: &Module, readable: &dyn Fn(&str) -> String) -> String {
        match self {
            LeftAlone::NoPersonality => {
                "It has nothing to catch or clean up, so it has no personality and needs no record. \
                An exception simply passes it by."
                    .into()
            }
            LeftAlone::LinksByHand => "The compiler gives it no record, as it has no personality. \
                It writes to `fs:[0]` itself, so it may link one of its own."
                .into(),
            LeftAlone::NoPads => {
                "It has no pads, so no catch block or cleanup can run in it and it needs no record, \
                although it names a personality. The optimiser removes a pad when nothing in its \
                scope can throw."
                    .into()
            }
            LeftAlone::VanishedTry(_) if is_asynchronous(module) => {
                "The optimiser dropped its `__try`, having decided that nothing in the block can \
                fault or throw. The leftover `llvm.localescape` shows that there was one. Compile with `-O0` \
                to keep it."
                    .into()
            }
            LeftAlone::VanishedTry(_) => "Clang dropped its `__try`, because the block holds no \
                call. The leftover `llvm.localescape` shows that there was one. LLVM catches \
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
            LeftAlone::AlreadyLowered => "It has a record already, so a second one \
                is not added."
                .into(),
            LeftAlone::X64 => "It is for x64 Windows, which needs no record and no state stores: \
                the runtime finds the state in a table, by the address of the code."
                .into(),
            LeftAlone::X64WithoutStates => {
                "It has nothing to catch or clean up, so on x64 Windows it needs no table of handlers.".into()
            }
            LeftAlone::OtherTarget => {
                "It is not for Windows, so it has no record and no states.".into()
            }
            LeftAlone::OutlinedFrom(parent) => format!(
                "It is a handler outlined from `{}`. Of those, only catch handlers that the \
                 numbering reaches are changed; a cleanup stores no states.",
                readable(&module.globals[*parent].name.plain())
            ),
        }
    }
}

/// Why a function gets no record.
pub(crate) enum Refusal {
    LeftAlone(LeftAlone),
    Error(Box<Diagnostic>),
}

impl From<LeftAlone> for Refusal {
    fn from(why: LeftAlone) -> Refusal {
        Refusal::LeftAlone(why)
    }
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Refusal {
        Refusal::Error(Box::new(error))
    }
}

/// The personality under which to transform the function.
pub(crate) fn admit(module: &Module, id: GlobalId) -> Result<Personality, Refusal> {
    let body = module.body(id).expect("only a definition is transformed");
    if module.globals[id].linkage == Linkage::AvailableExternally {
        return Err(LeftAlone::AvailableExternally.into());
    }
    let has_pads = body.order.iter().any(|&block| body.is_pad(block));
    match (personality(module, id), Escapes::of(module, body).call) {
        (found @ Err(Refusal::LeftAlone(LeftAlone::AlreadyLowered)), _) => found,
        (found, _) if has_pads => found,
        (_, Some(escape)) => Err(LeftAlone::VanishedTry(escape).into()),
        (found @ Err(Refusal::LeftAlone(_)), None) => found,
        (_, None) => Err(LeftAlone::NoPads.into()),
    }
}

/// The function's personality, if it is one of the three and has no record yet.
pub(crate) fn personality(module: &Module, id: GlobalId) -> Result<Personality, Refusal> {
    if module.function(id).is_none_or(|function| function.personality.is_none()) {
        let links =
            |op: &Op| matches!(op, Op::Store { address, .. } if is_list_head(module, address));
        let by_hand =
            module.body(id).is_some_and(|it| it.insts.values().any(|inst| links(&inst.op)));
        return Err(if by_hand { LeftAlone::LinksByHand } else { LeftAlone::NoPersonality }.into());
    }
    let routine = Personality::routine(module, id).ok_or(LeftAlone::PersonalityThroughAlias)?;
    let name = module.globals[routine].name.plain();
    if matches!(&*name, "__C_specific_handler" | "ProcessCLRException") {
        let message = format!("`{name}` is not a personality of 32-bit x86, and reads no record");
        let error = Diagnostic::error(module.globals[id].origin.span(), message);
        return Err(error
            .with_help("for `__try` on 32-bit Windows, name `_except_handler3`")
            .into());
    }
    match Personality::of(module, id) {
        None => Err(LeftAlone::OtherPersonality(name.into()).into()),
        Some(_) if module.body(id).is_some_and(|body| frame::has_record(module, body)) => {
            Err(LeftAlone::AlreadyLowered.into())
        }
        Some(personality) => Ok(personality),
    }
}

/// The reasons for doing nothing that a user would not think to look for.
pub(crate) fn surprise(module: &Module, id: GlobalId, why: &LeftAlone) -> Option<Diagnostic> {
    match why {
        LeftAlone::VanishedTry(escape) => {
            let (message, help) = match is_asynchronous(module) {
                true => (
                    "the optimiser dropped this function's `__try`, having decided that nothing in it can fault or throw",
                    "compile with `-O0` to keep it",
                ),
                false => (
                    "clang dropped this function's `__try`, because the block holds no call",
                    "put the access in a function of its own, or compile with `-fasync-exceptions`",
                ),
            };
            let span = module.body(id)?.insts[*escape].origin.span();
            Some(Diagnostic::warning(span, message).with_help(help))
        }
        LeftAlone::AlreadyLowered => Some(Diagnostic::note(
            module.globals[id].origin.span(),
            "this function has a record already, so no second one is added",
        )),
        _ => None,
    }
}

//! What LLVM's verifier lets through, but its back end for Windows crashes on or silently
//! turns into something else. Only functions that have passed the verifier are looked at.

use trylevel_ir::{
    BlockId, Body, Call, Constant, Diagnostic, Funclets, GlobalId, InstId, Module, Op, Operand,
    Span, Traits, Value,
};
use trylevel_protocol::Form;
use trylevel_win32::Personality;

const MOST_PER_FUNCTION: usize = 20;

pub(crate) fn check(module: &Module, form: Form) -> Vec<Diagnostic> {
    module.map_bodies(|id, body| check_body(module, form, id, body)).into_iter().flatten().collect()
}

fn check_body(module: &Module, form: Form, id: GlobalId, body: &Body) -> Vec<Diagnostic> {
    let personality = match form {
        Form::Funclets => Personality::of(module, id),
        Form::Win64 => Personality::of_x64(module, id),
        _ => None,
    };
    let funclets = personality.map(|_| Funclets::of(body));
    let function = Function { module, body };
    let (mut found, mut errors, mut warnings) = (Vec::new(), 0, 0);
    for (block, inst) in body.walk() {
        let of_pads = personality.zip(funclets.as_ref()).and_then(|(personality, funclets)| {
            function.pad(inst, personality).or_else(|| function.membership(funclets, block, inst))
        });
        if let Some(diagnostic) = of_pads.or_else(|| function.declaration(inst)) {
            let count = if diagnostic.is_error() { &mut errors } else { &mut warnings };
            *count += 1;
            found.extend((*count <= MOST_PER_FUNCTION).then(|| diagnostic.in_function(id)));
        }
    }
    found
}

#[derive(Clone, Copy)]
struct Function<'a> {
    module: &'a Module,
    body: &'a Body,
}

impl Function<'_> {
    fn span(&self, inst: InstId) -> Span {
        self.body.insts[inst].origin.span()
    }

    fn pad(&self, inst: InstId, personality: Personality) -> Option<Diagnostic> {
        let (span, symbol) = (self.span(inst), personality.symbol());
        match self.body.op(inst) {
            op @ (Op::LandingPad { .. } | Op::Resume(_)) => {
                let message = format!(
                    "`{}` belongs to the Itanium scheme, and cannot be used with `{symbol}`",
                    op.opcode()
                );
                let help = "write `cleanuppad` and `cleanupret` for a cleanup, and `catchswitch` and `catchpad` for a catch";
                Some(Diagnostic::error(span, message).with_help(help))
            }
            Op::CatchSwitch { handlers, .. } if personality.is_seh() && handlers.len() > 1 => {
                let message =
                    "a `__try` has one `__except`, so all handlers but the first are dropped";
                Some(
                    Diagnostic::warning(span, message).with_help("nest one `catchswitch` for each"),
                )
            }
            Op::CatchPad { args, .. } if personality.is_seh() => self.except_clause(span, args),
            Op::CatchPad { args, .. } => self.catch_clause(span, args),
            _ => None,
        }
    }

    fn is_function(&self, global: GlobalId) -> bool {
        self.module.function(global).is_some()
    }

    fn catch_clause(&self, span: Span, args: &[Operand]) -> Option<Diagnostic> {
        let help = "`[ptr null, i32 64, ptr null]` is `catch (...)`, and `[ptr @\"??_R0H@8\", i32 0, ptr %slot]` is `catch (int)`";
        let error = |message: &str| Some(Diagnostic::error(span, message).with_help(help));
        let warning = |message: &str| Some(Diagnostic::warning(span, message).with_help(help));
        let [ty, adjectives, slot, rest @ ..] = args else {
            let found = error(
                "under `__CxxFrameHandler3` a `catchpad` takes three operands: a type, flags and a slot",
            )?;
            let has_filter = args.len() == 1;
            return Some(if has_filter {
                found.with_help(format!(
                    "for a filter, name the personality `_except_handler3`. Here {help}"
                ))
            } else {
                found
            });
        };
        let is_in_frame = self.body.definition(&slot.value).is_some_and(|inst| {
            matches!(self.body.op(inst), Op::Alloca { .. } | Op::Cast { .. } | Op::Gep { .. })
        });
        match ty.value.as_global() {
            None if !ty.value.is_null() && ty.value.as_int() != Some(0) => {
                error("the first operand of a C++ `catchpad` must be a type descriptor or `null`")
            }
            _ if adjectives.value.as_int().is_none() => {
                error("the second operand of a C++ `catchpad` must be a number")
            }
            Some(ty) if self.is_function(ty) => warning(
                "this function is taken for a type descriptor, so the handler never matches",
            ),
            _ if !is_in_frame && !slot.value.is_null() => warning(
                "the third operand is not an `alloca`, so the caught object is never stored",
            ),
            _ if !rest.is_empty() => {
                warning("a C++ `catchpad` takes three operands, and the others are ignored")
            }
            _ => None,
        }
    }

    fn except_clause(&self, span: Span, args: &[Operand]) -> Option<Diagnostic> {
        let is_filter = |global| {
            self.module.globals[global].as_variable().is_none()
                || self.module.globals[global].assumed
        };
        let message = match args {
            // The pass itself speaks of a filter that is null or missing.
            [] => return None,
            [filter]
                if filter.value.is_null() || filter.value.as_global().is_some_and(is_filter) =>
            {
                return None;
            }
            [_] => "under SEH the operand of a `catchpad` must be the name of a filter function",
            _ => {
                "these are the operands of a C++ `catch`, but under SEH a `catchpad` takes only a filter"
            }
        };
        let help = "write `[ptr @filter]`; or name `__CxxFrameHandler3`, and let the personality switch rewrite it";
        Some(Diagnostic::warning(span, message).with_help(help))
    }

    /// Mirrors the test that LLVM's `removeImplausibleInstructions` applies.
    fn membership(&self, funclets: &Funclets, block: BlockId, inst: InstId) -> Option<Diagnostic> {
        let body = self.body;
        let pad = Some(body.head(funclets.owner(block)?)).filter(|&head| body.op(head).is_pad());
        let token = pad.and_then(|pad| body.insts[pad].result);
        let name =
            || token.map(|token| format!("%{}", body.locals[token].name)).unwrap_or_default();
        let bundle = || format!("`[ \"funclet\"(token {}) ]`", name());
        let leave = || match pad.map(|pad| body.op(pad)) {
            Some(Op::CatchPad { .. }) => {
                format!("leave the catch with `catchret from {} to label ...`", name())
            }
            Some(_) => format!("end the cleanup with `cleanupret from {} unwind ...`", name()),
            None => "outside all pads, go on with `br` or `ret`".to_owned(),
        };
        let op = body.op(inst);
        let is_subject = match op {
            Op::Ret(_) | Op::CatchRet { .. } | Op::CleanupRet { .. } => true,
            _ => op.as_call().is_some_and(|call| !self.needs_no_bundle(call)),
        };
        let (message, help) = match op {
            _ if !is_subject => return None,
            _ if funclets.is_shared(block) => (
                format!("this `{}` is reached both inside and outside a pad, and LLVM drops it on one way", op.opcode()),
                "leave a catch by `catchret` rather than `br`, or give the pad a copy of the block".to_owned(),
            ),
            Op::Ret(_) if pad.is_some() => ("a `ret` inside a pad becomes `unreachable`".to_owned(), leave()),
            Op::CatchRet { pad: named, .. } | Op::CleanupRet { pad: named, .. } if named.as_local() != token => {
                (format!("this `{}` is not directly inside the pad that it names, so it becomes `unreachable`", op.opcode()), leave())
            }
            _ => match (op.as_call()?.funclet().and_then(Value::as_local), token) {
                (named, _) if named == token => return None,
                (None, _) => (
                    "this call is inside a pad but has no `\"funclet\"` bundle, so LLVM silently drops it and all after it".to_owned(),
                    format!("add {} after its arguments and attributes", bundle()),
                ),
                (Some(_), _) => (
                    "this call's `\"funclet\"` bundle names a pad that it is not directly inside, so LLVM silently drops it".to_owned(),
                    if token.is_some() { format!("write {}", bundle()) } else { "remove the bundle".to_owned() },
                ),
            },
        };
        let warning = Diagnostic::warning(self.span(inst), message).with_help(help);
        Some(match pad {
            Some(pad) => warning.with_related(self.span(pad), "inside this pad"),
            None => warning,
        })
    }

    fn needs_no_bundle(&self, call: &Call) -> bool {
        let is_intrinsic =
            call.callee.as_global().is_some_and(|id| self.module.globals[id].is_intrinsic());
        is_intrinsic && self.module.call_traits(call).contains(Traits::NOUNWIND)
            || matches!(call.callee.as_constant(), Some(Constant::InlineAsm(_)))
    }

    /// With `ptr` a call may disagree with its callee, and then the two disagree about the stack.
    fn declaration(&self, inst: InstId) -> Option<Diagnostic> {
        let (module, call) = (self.module, self.body.op(inst).as_call()?);
        let Value::Global(id) = call.callee else { return None };
        let (global, callee) = (&module.globals[id], module.function(id)?);
        // Clang leaves the convention off a throw, which never returns to find the stack wrong.
        let conventions_agree =
            call.conv == callee.conv || global.name.text() == Some("_CxxThrowException");
        if call.signature == callee.signature && conventions_agree {
            return None;
        }
        // C's unprototyped functions and MSVC's thunks are variadic, and mean to be called so.
        let is_variadic = |ty| module.types.signature(ty).is_some_and(|it| it.variadic);
        if global.assumed || is_variadic(call.signature) || is_variadic(callee.signature) {
            return None;
        }
        let spell = |conv: &str, ty| format!("{conv} {}", module.spell_type(ty)).trim().to_owned();
        let (name, passed, declared) = (&global.name, call.args.len(), callee.params.len());
        let message = if passed == declared {
            let used = spell(call.conv.keyword(), call.signature);
            let declared = spell(callee.conv.keyword(), callee.signature);
            format!("`@{name}` is called as `{used}`, but declared as `{declared}`")
        } else {
            format!(
                "the number of arguments is {passed} here, but `@{name}` is declared with {declared}"
            )
        };
        let warning = Diagnostic::warning(self.span(inst), message).with_help("make the two agree");
        Some(warning.with_related(global.origin.span(), "declared here"))
    }
}

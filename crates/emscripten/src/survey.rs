//! A look at the module before anything changes: who calls `setjmp`, and what must be refused.
//!
//! LLVM stops with a fatal error at the first thing that it cannot lower. Here each is a message
//! on its line, and costs only the function that holds it.

use trylevel_ir::{Body, Call, Diagnostic, GlobalId, GlobalKind, Inst, Module, Op, TypeId, Value};

use crate::callees::{calls_setjmp, is_inline_assembly, is_longjmp, is_setjmp, may_longjmp};
use crate::{Modes, Sjlj};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    /// Calls `setjmp`, and something that may call `longjmp`.
    SetjmpTarget,
    /// Calls `setjmp`, but nothing that could ever jump back to it.
    IdleSetjmp,
}

pub struct Survey {
    /// The functions that can be lowered.
    pub functions: Vec<(GlobalId, Role)>,
    /// Whether longjmps are being lowered, and the module has a use for them.
    pub uses_sjlj: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Survey {
    pub fn new(module: &Module, modes: Modes) -> Survey {
        let mut survey =
            Survey { functions: Vec::new(), uses_sjlj: false, diagnostics: Vec::new() };
        for id in module.listed_globals() {
            let global = &module.globals[id];
            match (&global.kind, module.body(id)) {
                (_, Some(body)) => survey.function(module, modes, id, body),
                (GlobalKind::Variable(variable), _) if modes.sjlj.is_some() => {
                    let Some(value) = &variable.initializer else { continue };
                    survey.uses_sjlj |= mentions(module, value, is_longjmp);
                    if mentions(module, value, is_setjmp) {
                        let (message, help) = SETJMP_AS_VALUE;
                        let error = Diagnostic::error(global.origin.span(), message);
                        survey.diagnostics.push(error.with_help(help));
                    }
                }
                _ => {}
            }
        }
        survey
    }

    fn function(&mut self, module: &Module, modes: Modes, id: GlobalId, body: &Body) {
        let insts = || body.walk().map(|(_, inst)| &body.insts[inst]);
        let role = match modes.sjlj {
            Some(scheme) if insts().any(|inst| calls_setjmp(module, &inst.op)) => {
                let mut calls = insts().filter_map(|inst| inst.op.as_call());
                let reached = calls.any(|call| may_longjmp(module, call, scheme));
                if reached { Role::SetjmpTarget } else { Role::IdleSetjmp }
            }
            _ => Role::Ordinary,
        };
        self.uses_sjlj |= role == Role::SetjmpTarget;
        let context = Context { module, modes, role };
        let mut refusal = None;
        for inst in insts() {
            if modes.sjlj.is_some() {
                inst.op
                    .for_each_value(|value| self.uses_sjlj |= mentions(module, value, is_longjmp));
            }
            let span = inst.origin.span();
            if context.is_longjmp_in_funclet(&inst.op) {
                let (message, help) = LONGJMP_IN_FUNCLET;
                self.diagnostics
                    .push(Diagnostic::warning(span, message).with_help(help).in_function(id));
            }
            refusal = refusal.or_else(|| {
                let (message, help) = context.objection(inst)?;
                Some(Diagnostic::error(span, message).with_help(help).in_function(id))
            });
        }
        match refusal {
            Some(error) => self.diagnostics.push(error),
            None => self.functions.push((id, role)),
        }
    }
}

fn mentions(module: &Module, value: &Value, is: fn(&Module, &Value) -> bool) -> bool {
    let mut found = false;
    value.for_each_global(&mut |id| found |= is(module, &Value::Global(id)));
    found
}

/// What is wrong, and how to mend it.
type Problem = (&'static str, &'static str);

const SETJMP_AS_VALUE: Problem = (
    "`setjmp` is used as a value, but it can only be called directly",
    "each call of `setjmp` is rewritten where it stands, so no such function is left to point to",
);
const SETJMP_SHAPE: Problem = (
    "this call of `setjmp` does not take one pointer and return `i32`",
    "declare it as `i32 @setjmp(ptr)`",
);
const SETJMP_IN_FUNCLET: Problem = (
    "`setjmp` cannot be called inside a catch or a cleanup",
    "a longjmp would have to enter the funclet from outside: move the call to a function of its own",
);
const INVOKE_LEFT: Problem = (
    "this function calls `setjmp` and also has an `invoke`",
    "lower exceptions as well; for IR built with `-fwasm-exceptions`, use the Wasm mode of setjmp",
);
const INLINE_JAVASCRIPT: Problem = (
    "`EM_ASM` cannot be used in a function that calls `setjmp`",
    "use `EM_JS`, or move the `EM_ASM` to a function of its own",
);
const FUNCLET_PAD: Problem = (
    "Emscripten's lowering of exceptions needs landing pads, but this is a funclet pad",
    "compile with `--target=wasm32-unknown-emscripten` and without `-fwasm-exceptions`",
);
const NOT_A_PAIR: Problem = (
    "an exception must be a pair of a pointer and an `i32` selector here",
    "use the type `{ ptr, i32 }`",
);
const UNWINDING_ASSEMBLY: Problem = (
    "inline assembly cannot be invoked, since a wrapper needs the address of what it calls",
    "use `call`",
);
const LONGJMP_IN_FUNCLET: Problem = (
    "LLVM 22 drops the `\"funclet\"` bundle of this `longjmp`, and the result shows the same",
    "without it the call no longer belongs to its catch or cleanup: call `longjmp` from a helper",
);

struct Context<'a> {
    module: &'a Module,
    modes: Modes,
    role: Role,
}

impl Context<'_> {
    fn objection(&self, inst: &Inst) -> Option<Problem> {
        let for_exceptions = self.modes.exceptions.then(|| self.exception_objection(&inst.op));
        for_exceptions.flatten().or_else(|| self.sjlj_objection(&inst.op, self.modes.sjlj?))
    }

    fn exception_objection(&self, op: &Op) -> Option<Problem> {
        match op {
            Op::LandingPad { ty, .. } => (!self.is_pair(*ty)).then_some(NOT_A_PAIR),
            Op::Resume(exception) => (!self.is_pair(exception.ty)).then_some(NOT_A_PAIR),
            Op::Invoke { call, .. } => is_inline_assembly(call).then_some(UNWINDING_ASSEMBLY),
            _ => op.is_pad().then_some(FUNCLET_PAD),
        }
    }

    fn sjlj_objection(&self, op: &Op, scheme: Sjlj) -> Option<Problem> {
        let module = self.module;
        let mut uses = 0;
        op.for_each_value(|value| uses += usize::from(mentions(module, value, is_setjmp)));
        if uses > usize::from(calls_setjmp(module, op)) {
            return Some(SETJMP_AS_VALUE);
        }
        let call = op.as_call()?;
        if uses == 1 && !self.is_usual_setjmp(call) {
            return Some(SETJMP_SHAPE);
        }
        if self.role != Role::SetjmpTarget {
            return None;
        }
        if uses == 1 {
            return call.funclet().map(|_| SETJMP_IN_FUNCLET);
        }
        if matches!(op, Op::Invoke { .. }) {
            return (scheme == Sjlj::Emscripten && !self.modes.exceptions).then_some(INVOKE_LEFT);
        }
        let name = module.callee_name(call)?;
        name.starts_with("emscripten_asm_const_").then_some(INLINE_JAVASCRIPT)
    }

    fn is_longjmp_in_funclet(&self, op: &Op) -> bool {
        self.modes.sjlj == Some(Sjlj::Wasm)
            && matches!(op, Op::Call(call) if call.funclet().is_some() && is_longjmp(self.module, &call.callee))
    }

    fn is_usual_setjmp(&self, call: &Call) -> bool {
        let types = &self.module.types;
        types.signature(call.signature).is_some_and(|signature| signature.result == TypeId::I32)
            && matches!(&call.args[..], [buffer] if types.is_pointer(buffer.operand.ty))
    }

    fn is_pair(&self, ty: TypeId) -> bool {
        let types = &self.module.types;
        let fields = types.struct_body(ty).map(|body| &body.fields[..]);
        matches!(fields, Some(&[pointer, TypeId::I32]) if types.is_pointer(pointer))
    }
}

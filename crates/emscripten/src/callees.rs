//! What a call might do, judged from its callee alone.

use trylevel_ir::{Call, Constant, Module, Op, Traits, Value};

use crate::Sjlj;

/// Routines that are known never to call `longjmp`. `nounwind` says nothing on this, since every
/// C function has it.
const NEVER_LONGJMP: [&str; 15] = [
    "setjmp",
    "_setjmp",
    "malloc",
    "free",
    "__resumeException",
    "llvm_eh_typeid_for",
    "__wasm_setjmp",
    "__wasm_setjmp_test",
    "getTempRet0",
    "setTempRet0",
    "__cxa_begin_catch",
    "__cxa_allocate_exception",
    "__cxa_throw",
    "__clang_call_terminate",
    "_ZSt9terminatev",
];

fn name_of<'a>(module: &'a Module, value: &Value) -> Option<&'a str> {
    module.globals[value.as_global()?].name.text()
}

pub fn is_setjmp(module: &Module, value: &Value) -> bool {
    matches!(name_of(module, value), Some("setjmp" | "_setjmp"))
}

pub fn is_longjmp(module: &Module, value: &Value) -> bool {
    matches!(name_of(module, value), Some("longjmp" | "_longjmp"))
}

pub fn calls_setjmp(module: &Module, op: &Op) -> bool {
    op.as_call().is_some_and(|call| is_setjmp(module, &call.callee))
}

/// Whether a C++ exception can come out of the call. A longjmp does not count.
pub fn may_throw(module: &Module, call: &Call) -> bool {
    let Value::Global(callee) = call.callee else { return true };
    let harmless = module.globals[callee].is_intrinsic()
        || module.function_traits(callee).contains(Traits::NOUNWIND)
        || is_setjmp(module, &call.callee)
        || is_longjmp(module, &call.callee)
        || module.callee_name(call) == Some("emscripten_longjmp");
    !harmless
}

pub fn may_longjmp(module: &Module, call: &Call, scheme: Sjlj) -> bool {
    match module.callee_name(call) {
        None => !is_inline_assembly(call),
        // It cannot, but the Wasm scheme needs each catch to hold an invoke: only that keeps the
        // edge from its catchswitch to the longjmp handler when the back end lays out `try`s.
        Some("__cxa_end_catch") => scheme == Sjlj::Wasm,
        Some(name) => {
            !(name.starts_with("llvm.")
                || name.starts_with("__cxa_find_matching_catch_")
                || NEVER_LONGJMP.contains(&name))
        }
    }
}

pub fn is_inline_assembly(call: &Call) -> bool {
    matches!(call.callee.as_constant(), Some(Constant::InlineAsm(_)))
}

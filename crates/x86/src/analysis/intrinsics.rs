//! Which intrinsic a call is of.

use trylevel_ir::{Call, Module};

/// The name of the intrinsic called, without `llvm.` and the types of its overload: `memcpy`.
pub fn stem<'a>(module: &'a Module, call: &Call) -> Option<&'a str> {
    let name = module.callee_name(call)?.strip_prefix("llvm.")?;
    let starts_type = |word: &[u8]| matches!(word, [b'.', b'p' | b'i' | b'f' | b'v', b'0'..=b'9']);
    Some(&name[..name.as_bytes().windows(3).position(starts_type).unwrap_or(name.len())])
}

/// Whether the intrinsic only tells the compiler something: it has no code and no result.
pub fn is_marker(stem: &str) -> bool {
    matches!(
        stem,
        "lifetime.start"
            | "lifetime.end"
            | "assume"
            | "donothing"
            | "sideeffect"
            | "fake.use"
            | "prefetch"
            | "dbg.declare"
            | "dbg.value"
            | "dbg.assign"
            | "dbg.label"
            | "dbg.addr"
            | "var.annotation"
            | "codeview.annotation"
            | "invariant.end"
            | "experimental.noalias.scope.decl"
            | "va_end"
            | "seh.try.begin"
            | "seh.try.end"
            | "seh.scope.begin"
            | "seh.scope.end"
            | "x86.seh.ehregnode"
            | "x86.seh.ehguard"
            | "x86.sse2.pause"
    )
}

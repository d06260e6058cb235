//! Exceptions and `setjmp` without an unwinder, as LLVM's `wasm-lower-em-ehsjlj` pass does them.
//!
//! Win32 keeps a chain of records that an unwinder can walk. Code compiled by Emscripten has no
//! way to walk the stack, so it borrows JavaScript's: a call that may throw goes through a wrapper
//! written in JavaScript, which catches the exception and sets the flag `__THREW__`. The caller
//! tests that flag after each such call.
//!
//! [`lower`] takes these steps:
//!
//! 1. `survey`: find the callers of `setjmp`, and refuse what cannot be lowered.
//! 2. `exceptions`: turn invokes, landing pads and `resume` into calls and branches.
//! 3. `sjlj`: give each `setjmp` a label, route `longjmp`s to the labels, and repair SSA form.

mod callees;
mod exceptions;
mod invokes;
mod modes;
mod overhead;
mod reason;
mod rewriter;
mod runtime;
mod sjlj;
mod survey;
mod wrapper;

pub use modes::{Modes, Sjlj};
pub use overhead::Overhead;
pub use reason::Why;

use rewriter::Rewriter;
use survey::{Role, Survey};
use trylevel_ir::{Diagnostic, Module};

/// Lowers `module` in place. A function that cannot be lowered gets an error and is left out;
/// the others are still lowered.
pub fn lower(module: &mut Module, modes: Modes) -> Vec<Diagnostic> {
    let Survey { functions, uses_sjlj, diagnostics } = Survey::new(module, modes);
    let ids: Vec<_> = functions.iter().map(|&(id, _)| id).collect();
    sjlj::merge_spellings(module, &ids);

    if modes.exceptions {
        for &(id, role) in &functions {
            // In a caller of `setjmp`, the test for a longjmp comes first and covers this.
            let passes_on_longjmps = uses_sjlj && role != Role::SetjmpTarget;
            if exceptions::has_any(module, id) {
                Rewriter::edit(module, id, |edit| exceptions::lower(edit, passes_on_longjmps));
            }
        }
    }
    if let Some(scheme) = modes.sjlj {
        sjlj::replace_longjmp(module, &ids, scheme);
        for &(id, role) in &functions {
            match role {
                Role::SetjmpTarget => sjlj::lower_setjmp(module, id, scheme, modes.exceptions),
                Role::IdleSetjmp => Rewriter::edit(module, id, sjlj::delete_setjmp),
                Role::Ordinary => {}
            }
        }
    }
    diagnostics
}

//! The two schemes that add no code to a function, and look up its return address in tables instead.
//!
//! [`win64`] has Win32's states without the record or the stores. [`itanium`] is what Linux and
//! macOS use: each call leads to a landing pad.
//!
//! Real tables hold ranges of addresses, and those come of a back end. There is none here, so a
//! range is a run of calls in the order of the IR. That is the order which `llc -O0` keeps.

pub mod itanium;
pub mod win64;

use trylevel_ir::{Constant, Module, Op, Traits};

/// Whether this calls a function. Intrinsics and inline assembly do not.
pub fn is_real_call(module: &Module, op: &Op) -> bool {
    op.as_call().is_some_and(|call| {
        !call.callee.as_global().is_some_and(|callee| module.globals[callee].is_intrinsic())
            && !matches!(call.callee.as_constant(), Some(Constant::InlineAsm(_)))
    })
}

/// Whether the tables have to say where a throw from this plain call goes. They are written from
/// machine code, which has lost the call's own `nounwind`, so only the callee's counts.
fn needs_a_row(module: &Module, op: &Op) -> bool {
    let callee = op.as_call().and_then(|call| call.callee.as_global());
    !callee.is_some_and(|callee| module.function_traits(callee).contains(Traits::NOUNWIND))
}

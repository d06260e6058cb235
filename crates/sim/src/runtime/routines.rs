//! The list of the functions that raise, handle and unwind.

use std::mem::replace;

use super::thread::{CURRENT_CONTEXT, CURRENT_EXCEPTION, UNCAUGHT_COUNT};
use super::{GUARD_HANDLER, START_UP_FILTER};
use crate::event::Termination;
use crate::library::{Function, Reply, cdecl, stdcall};
use crate::process::{Process as P, Trap};

#[rustfmt::skip]
pub(crate) static ROUTINES: &[Function] = &[
    // Handlers.
    cdecl(GUARD_HANDLER, P::guard_handler),
    stdcall(START_UP_FILTER, 4, P::start_up_filter),
    cdecl("__CxxFrameHandler3", P::cxx_frame_handler),
    cdecl("__CxxExceptionFilter", P::cxx_exception_filter),
    cdecl("_except_handler3", P::except_handler3),
    cdecl("_except_handler4", P::except_handler4),
    cdecl("_except_handler4_common", P::except_handler4_common),

    // Raising, unwinding and jumping.
    stdcall("_CxxThrowException", 8, P::cxx_throw_exception),
    stdcall("RaiseException", 16, P::raise_exception),
    stdcall("RtlUnwind", 16, P::rtl_unwind),
    cdecl("_setjmp3", P::set_jump),
    cdecl("longjmp", P::long_jump),
    stdcall("__CxxLongjmpUnwind", 4, P::cxx_longjmp_unwind),
    stdcall("_seh_longjmp_unwind", 4, P::seh_longjmp_unwind),
    stdcall("_seh_longjmp_unwind4", 4, P::seh_longjmp_unwind4),
    cdecl("__std_terminate", |p| p.call_terminate(Termination::Noexcept)),
    cdecl("terminate", |p| p.call_terminate(Termination::Called)),
    cdecl("?terminate@@YAXXZ", |p| p.call_terminate(Termination::Called)),

    // Hooks. Each setter returns the function that it replaces.
    stdcall("AddVectoredExceptionHandler", 8, P::add_vectored_handler),
    stdcall("RemoveVectoredExceptionHandler", 4, P::remove_vectored_handler),
    stdcall("SetUnhandledExceptionFilter", 4, |p| install(p, |p| &mut p.hooks.unhandled_filter)),
    cdecl("_set_se_translator", |p| install(p, |p| &mut p.hooks.translator)),
    cdecl("?_set_se_translator@@YAP6AXIPAU_EXCEPTION_POINTERS@@@ZP6AXI0@Z@Z", |p| install(p, |p| &mut p.hooks.translator)),
    cdecl("set_terminate", |p| install(p, |p| &mut p.hooks.terminate_handler)),
    cdecl("?set_terminate@@YAP6AXXZP6AXXZ@Z", |p| install(p, |p| &mut p.hooks.terminate_handler)),
    cdecl("_get_terminate", |p| Ok(Reply::Word(p.hooks.terminate_handler))),

    // The thread's variables.
    cdecl("__current_exception", |_| Ok(Reply::Word(CURRENT_EXCEPTION))),
    cdecl("__current_exception_context", |_| Ok(Reply::Word(CURRENT_CONTEXT))),
    cdecl("__processing_throw", |_| Ok(Reply::Word(UNCAUGHT_COUNT))),
    cdecl("__uncaught_exception", |p| uncaught(p, 1)),
    cdecl("?uncaught_exception@std@@YA_NXZ", |p| uncaught(p, 1)),
    cdecl("__uncaught_exceptions", |p| uncaught(p, u32::MAX)),
    cdecl("?uncaught_exceptions@std@@YAHXZ", |p| uncaught(p, u32::MAX)),
];

fn install(process: &mut P, hook: fn(&mut P) -> &mut u32) -> Result<Reply, Trap> {
    let [function] = process.arguments()?;
    Ok(Reply::Word(replace(hook(process), function)))
}

fn uncaught(process: &P, at_most: u32) -> Result<Reply, Trap> {
    Ok(Reply::Word(process.memory.word(UNCAUGHT_COUNT)?.min(at_most)))
}

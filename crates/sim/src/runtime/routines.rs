//! The list of the functions that raise, handle and unwind.

use std::mem::replace;

use crate::event::Termination;
use crate::library::{Function, Reply, cdecl, stdcall};
use crate::process::Process as P;

#[rustfmt::skip]
pub(crate) static ROUTINES: &[Function] = &[
    cdecl("catch guard's handler", P::catch_guard_handler),
    cdecl("__CxxFrameHandler3", P::cxx_frame_handler),
    stdcall("_CxxThrowException", 8, P::cxx_throw_exception),
    cdecl("__CxxExceptionFilter", P::cxx_exception_filter),
    cdecl("_except_handler3", P::except_handler3),
    cdecl("_except_handler4", P::except_handler4),
    cdecl("_except_handler4_common", P::except_handler4_common),
    stdcall("RaiseException", 16, P::raise_exception),
    stdcall("RtlUnwind", 16, P::rtl_unwind),
    stdcall("SetUnhandledExceptionFilter", 4, |p| {
        let [filter] = p.arguments()?;
        Ok(Reply::Word(replace(&mut p.hooks.unhandled_filter, filter)))
    }),
    cdecl("__uncaught_exceptions", |p| Ok(Reply::Word(p.uncaught_exceptions()))),
    cdecl("?uncaught_exceptions@std@@YAHXZ", |p| Ok(Reply::Word(p.uncaught_exceptions()))),
    cdecl("_setjmp3", P::set_jump),
    cdecl("longjmp", P::long_jump),
    stdcall("__CxxLongjmpUnwind", 4, P::cxx_longjmp_unwind),
    stdcall("_seh_longjmp_unwind", 4, P::seh_longjmp_unwind),
    stdcall("_seh_longjmp_unwind4", 4, P::seh_longjmp_unwind4),
    cdecl("__std_terminate", |p| p.call_terminate(Termination::Noexcept)),
    cdecl("terminate", |p| p.call_terminate(Termination::Called)),
    cdecl("?terminate@@YAXXZ", |p| p.call_terminate(Termination::Called)),
    cdecl("set_terminate", P::set_terminate),
    cdecl("?set_terminate@@YAP6AXXZP6AXXZ@Z", P::set_terminate),
];

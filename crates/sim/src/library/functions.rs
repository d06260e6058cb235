//! The list of the library's functions. Those that deal with exceptions are in `runtime`.

use super::{Body, Function, Reply, STREAM_SIZE, STREAMS};
use crate::event::End;
use crate::process::Process as P;

pub(crate) const fn cdecl(name: &'static str, body: Body) -> Function {
    Function { name, pops: 0, body }
}

pub(crate) const fn stdcall(name: &'static str, pops: u32, body: Body) -> Function {
    Function { name, pops, body }
}

const NOTHING: Body = |_| Ok(Reply::Word(0));

#[rustfmt::skip]
pub(super) static FUNCTIONS: &[Function] = &[
    // The end of the process.
    cdecl("exit", P::call_exit),
    cdecl("_exit", |p| Err(End::Exited(p.argument(0)? as i32).into())),
    stdcall("ExitProcess", 4, |p| Err(End::Exited(p.argument(0)? as i32).into())),
    cdecl("atexit", P::at_exit),
    cdecl("__tlregdtor", P::at_exit),
    cdecl("abort", |_| Err(End::Aborted.into())),
    cdecl("_purecall", |_| Err(End::Aborted.into())),

    // Printing. The headers of the Universal CRT define `printf` in terms of `__stdio_common_*`.
    cdecl("printf", |p| p.print_formatted(None, 0, false)),
    cdecl("vprintf", |p| p.print_formatted(None, 0, true)),
    cdecl("fprintf", |p| p.print_formatted(Some(0), 1, false)),
    cdecl("vfprintf", |p| p.print_formatted(Some(0), 1, true)),
    cdecl("__stdio_common_vfprintf", P::common_vfprintf),
    cdecl("sprintf", |p| p.format_into(p.argument(0)?, u32::MAX, p.argument(1)?, p.rest(2))),
    cdecl("vsprintf", |p| p.format_into(p.argument(0)?, u32::MAX, p.argument(1)?, p.argument(2)?)),
    cdecl("snprintf", |p| p.format_into(p.argument(0)?, p.argument(1)?, p.argument(2)?, p.rest(3))),
    cdecl("vsnprintf", |p| p.format_into(p.argument(0)?, p.argument(1)?, p.argument(2)?, p.argument(3)?)),
    cdecl("__stdio_common_vsprintf", |p| p.format_into(p.argument(2)?, p.argument(3)?, p.argument(4)?, p.argument(6)?)),
    cdecl("puts", |p| p.put_string(None, b"\n")),
    cdecl("fputs", |p| p.put_string(Some(1), b"")),
    cdecl("putchar", |p| p.put_character(None)),
    cdecl("putc", |p| p.put_character(Some(1))),
    cdecl("fputc", |p| p.put_character(Some(1))),
    cdecl("fwrite", P::write_items),
    cdecl("__p__iob", |_| Ok(Reply::Word(STREAMS))),
    cdecl("__iob_func", |_| Ok(Reply::Word(STREAMS))),
    cdecl("__acrt_iob_func", |p| Ok(Reply::Word(STREAMS + STREAM_SIZE * (p.argument(0)? % 3)))),
    cdecl("fflush", NOTHING),
    cdecl("setvbuf", NOTHING),
    cdecl("_set_error_mode", NOTHING),

    // Allocation. The mangled names are `new`, `new[]`, `delete` and `delete[]`, plain and sized.
    cdecl("malloc", P::malloc),
    cdecl("calloc", P::calloc),
    cdecl("realloc", P::realloc),
    cdecl("free", P::free),
    cdecl("??2@YAPAXI@Z", P::malloc),
    cdecl("??_U@YAPAXI@Z", P::malloc),
    cdecl("??3@YAXPAX@Z", P::free),
    cdecl("??3@YAXPAXI@Z", P::free),
    cdecl("??_V@YAXPAX@Z", P::free),
    cdecl("??_V@YAXPAXI@Z", P::free),
    stdcall("VirtualAlloc", 16, P::virtual_alloc),
    stdcall("VirtualProtect", 16, P::virtual_protect),

    // Bytes and strings.
    cdecl("memcpy", P::memmove),
    cdecl("memmove", P::memmove),
    cdecl("memset", P::memset),
    cdecl("memcmp", P::memcmp),
    cdecl("memchr", P::memchr),
    cdecl("strlen", |p| Ok(Reply::Word(p.string_argument(0, u32::MAX)?.len() as u32))),
    cdecl("strcmp", |p| p.strncmp(u32::MAX)),
    cdecl("strncmp", |p| p.strncmp(p.argument(2)?)),
    cdecl("strcpy", |p| p.copy_string(0)),
    cdecl("strcat", |p| {
        let length = p.string_argument(0, u32::MAX)?.len();
        p.copy_string(length as u32)
    }),
    cdecl("strncpy", P::strncpy),
    cdecl("strchr", P::strchr),
    cdecl("qsort", P::qsort),

    // Objects.
    cdecl("__RTDynamicCast", P::dynamic_cast),
    cdecl("__RTCastToVoid", |p| Ok(Reply::Word(p.complete_object(p.argument(0)?, 0)?.0))),
    cdecl("__std_exception_copy", P::copy_exception_text),
    cdecl("__std_exception_destroy", NOTHING),
    cdecl("_Init_thread_header", P::begin_static),
    cdecl("_Init_thread_footer", P::finish_static),
    cdecl("_Init_thread_abort", P::abandon_static),

    // What compilers call by themselves.
    cdecl("_chkstk", P::probe_stack),
    cdecl("_alloca_probe", P::probe_stack),
    cdecl("__security_check_cookie", |_| Ok(Reply::Nothing)),
    stdcall("_alldiv", 16, |p| p.divide_pairs(|a, b| (a as i64).wrapping_div(b as i64) as u64)),
    stdcall("_allrem", 16, |p| p.divide_pairs(|a, b| (a as i64).wrapping_rem(b as i64) as u64)),
    stdcall("_aulldiv", 16, |p| p.divide_pairs(|a, b| a / b)),
    stdcall("_aullrem", 16, |p| p.divide_pairs(|a, b| a % b)),

    // Numbers.
    cdecl("abs", |p| Ok(Reply::Word((p.argument(0)? as i32).unsigned_abs()))),
    cdecl("rand", P::rand),
    cdecl("srand", P::srand),
    cdecl("fmod", |p| Ok(Reply::Float(p.double(0)? % p.double(2)?))),
    cdecl("pow", |p| Ok(Reply::Float(p.double(0)?.powf(p.double(2)?)))),
    cdecl("sqrt", |p| p.apply(f64::sqrt)),
    cdecl("fabs", |p| p.apply(f64::abs)),
    cdecl("floor", |p| p.apply(f64::floor)),
    cdecl("ceil", |p| p.apply(f64::ceil)),
    cdecl("trunc", |p| p.apply(f64::trunc)),
    cdecl("round", |p| p.apply(f64::round)),
    cdecl("rint", |p| p.apply(f64::round_ties_even)),
    cdecl("nearbyint", |p| p.apply(f64::round_ties_even)),
    cdecl("sin", |p| p.apply(f64::sin)),
    cdecl("cos", |p| p.apply(f64::cos)),
    cdecl("exp", |p| p.apply(f64::exp)),
    cdecl("log", |p| p.apply(f64::ln)),
];

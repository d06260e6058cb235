//! Which functions are the standard library's, and not the user's own.

use trylevel_ir::{GlobalId, Module};

use crate::debug_info;

/// Where debug information places our own headers.
const OUR_HEADERS: &str = "trylevel/";

/// A template of `std` is the library's even when it is made for the user's type or lambda. The
/// user's destructor or lambda that it calls is not.
pub fn is_library(module: &Module, function: GlobalId) -> bool {
    let is_in_std =
        trylevel_names::short(&module.globals[function].name.plain()).starts_with("std::");
    // The file also tells where a name is too long to be demangled.
    let is_in_header =
        || debug_info::file_of(module, function).is_some_and(|it| it.starts_with(OUR_HEADERS));
    // What the user writes is their own, even a specialisation of `std::hash`.
    (is_in_std || is_in_header()) && !debug_info::is_in_main_file(module, function)
}

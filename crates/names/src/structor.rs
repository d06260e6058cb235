//! Which symbols are constructors and destructors, and of which class.

use crate::msvc::{self, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structor {
    Constructor,
    Destructor,
    /// Calls the destructor, and then those of the virtual bases.
    WholeDestructor,
}

/// The kind and the class of one of Microsoft's symbols. The class is spelled in full.
pub fn structor(symbol: &str) -> Option<(Structor, String)> {
    let name = symbol.trim_start_matches('\u{1}').strip_prefix('?')?;
    let kind = match name.strip_prefix('?')? {
        code if code.starts_with('0') || code.starts_with("$?0") => Structor::Constructor,
        code if code.starts_with('1') => Structor::Destructor,
        code if code.starts_with("_D") => Structor::WholeDestructor,
        _ => return None,
    };
    Some((kind, msvc::scope_of(name, Style::NAME)?))
}

/// `std::vector` for `std::vector<int, std::allocator<int>>`: the library's templates have long
/// default arguments, which say nothing about an object.
pub fn without_library_arguments(class: &str) -> &str {
    match class.split_once('<') {
        Some(("std::basic_string", _)) => "std::string",
        Some((template, _)) if template.starts_with("std::") => template,
        _ => class,
    }
}

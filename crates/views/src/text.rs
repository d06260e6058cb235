//! Small helpers for the words that the engine writes.

use trylevel_ir::{Constant, Module, Value};
pub use trylevel_names::printable;

/// `1 store`, `2 stores`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// What a person would call a symbol.
pub fn readable(symbol: &str) -> String {
    printable(&trylevel_names::short(symbol)).into_owned()
}

/// A function, ready for a sentence. Clang makes one of each filter and each `__finally` block.
pub fn mention(symbol: &str) -> String {
    let role = match symbol {
        _ if trylevel_names::is_finally(symbol) => "the `__finally` block ",
        _ if symbol.starts_with("?filt$") => "the filter ",
        _ => "",
    };
    format!("{role}`{}`", quotable(symbol))
}

/// A name to go in backquotes. The compiler's own names have some, which would end ours.
pub fn quotable(symbol: &str) -> String {
    readable(symbol).replace('`', "'")
}

/// Whether `name` is a way to call the symbol: as the IR or the source does, or as we print it.
pub fn answers_to(symbol: &str, name: &str) -> bool {
    let is_name = |spelled: &str| spelled == name || printable(spelled) == name;
    is_name(symbol)
        || is_name(symbol.trim_start_matches('\u{1}'))
        || is_name(&trylevel_names::short(symbol))
        || is_name(&trylevel_names::signature(symbol))
        || trylevel_names::answers_to(symbol, name)
}

/// The C++ type that a descriptor stands for. A text spells that once but may mention it often, so
/// it is cut short where no compiler's would be.
pub fn type_name(descriptor: &str) -> String {
    const LONGEST: usize = 4096;
    let descriptor = &descriptor[..descriptor.floor_char_boundary(LONGEST)];
    printable(&trylevel_names::type_name(descriptor)).into_owned()
}

/// The text of a string literal, which says more than the symbol that MSVC's rules give it.
pub fn string_literal(module: &Module, symbol: &str) -> Option<String> {
    const LONGEST: usize = 24;
    let global =
        &module.globals[module.global_named(symbol).filter(|_| symbol.starts_with("??_C@"))?];
    let Constant::Bytes(bytes) =
        global.as_variable()?.initializer.as_ref().and_then(Value::as_constant)?
    else {
        return None;
    };
    let text = bytes.strip_suffix(&[0]).unwrap_or(bytes);
    let more = if text.len() > LONGEST { "…" } else { "" };
    Some(format!("\"{}{more}\"", text[..text.len().min(LONGEST)].escape_ascii()))
}

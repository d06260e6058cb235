//! Readable names for symbols, kept short enough for a projector.
//!
//! Each function takes an IR name without its `@` or quotes, and gives the name itself back when
//! there is nothing better to say. A result can hold any character that the symbol held.

mod itanium;

use std::borrow::Cow;
use std::cell::RefCell;

use msvc_demangler::{DemangleFlags, ParseResult, Type};
use rustc_hash::FxHashMap;

/// The name alone: `Guard::~Guard`, `typeid(int)`, `__ehhandler$work`.
pub fn short(symbol: &str) -> Cow<'_, str> {
    /// Demangling is slow, a listing mentions the same names over and over, and the page does so at each keystroke.
    const REMEMBERED: usize = 2000;
    thread_local!(static KNOWN: RefCell<FxHashMap<String, String>> = RefCell::default());

    KNOWN.with_borrow_mut(|known| {
        if let Some(name) = known.get(symbol) {
            return name.clone().into();
        }
        let name = readable(symbol, false);
        if let Cow::Owned(name) = &name {
            if known.len() == REMEMBERED {
                known.clear();
            }
            known.insert(symbol.to_owned(), name.clone());
        }
        name
    })
}

/// A function's name with its parameters, `step(int)`. Anything else is as for [`short`].
pub fn signature(symbol: &str) -> Cow<'_, str> {
    readable(symbol, true)
}

/// The C++ type that a type descriptor stands for, from its symbol (`??_R0H@8`) or from the name
/// stored in it (`.H`).
pub fn type_name(descriptor: &str) -> Cow<'_, str> {
    let code = descriptor
        .strip_prefix('.')
        .or_else(|| descriptor.strip_prefix("??_R0")?.strip_suffix("@8"));
    code.and_then(|code| decode_type(code, FLAGS)).map_or(Cow::Borrowed(descriptor), Cow::Owned)
}

/// What `type_info::name` returns for the name in a type descriptor: `class Guard`, `char const *`.
pub fn type_info_name(stored: &str) -> String {
    let flags = FLAGS.difference(DemangleFlags::NO_CLASS_TYPE | DemangleFlags::HUG_TYPE);
    let name = stored.strip_prefix('.').and_then(|code| decode_type(code, flags));
    name.unwrap_or_else(|| stored.to_owned())
}

const FLAGS: DemangleFlags = DemangleFlags::NO_ACCESS_SPECIFIERS
    .union(DemangleFlags::NO_FUNCTION_RETURNS)
    .union(DemangleFlags::NO_MEMBER_TYPE)
    .union(DemangleFlags::NO_MS_KEYWORDS)
    .union(DemangleFlags::NO_CLASS_TYPE)
    .union(DemangleFlags::SPACE_AFTER_COMMA)
    .union(DemangleFlags::HUG_TYPE);

fn readable(symbol: &str, with_parameters: bool) -> Cow<'_, str> {
    let symbol = symbol.strip_prefix('\u{1}').unwrap_or(symbol);
    let (prefix, name) = split_helper_prefix(symbol);
    match demangle(name, with_parameters && prefix.is_empty()) {
        Some(name) => Cow::Owned(format!("{prefix}{name}")),
        None => Cow::Borrowed(symbol),
    }
}

/// Thunks and generated filters are their parent's symbol behind `__ehhandler$` or `__filter0$`.
fn split_helper_prefix(symbol: &str) -> (&str, &str) {
    let is_helper = symbol.starts_with("__ehhandler$") || symbol.starts_with("__filter");
    symbol.split_at(symbol.find('$').filter(|_| is_helper).map_or(0, |at| at + 1))
}

fn demangle(symbol: &str, with_parameters: bool) -> Option<String> {
    if symbol.starts_with("??_R0") {
        return Some(format!("typeid({})", type_name(symbol)));
    }
    if symbol.starts_with("??_C@_") {
        return Some("`string'".into());
    }
    if let Some(thrown) = symbol.strip_prefix("_TI") {
        // Qualifiers of the pointee and a count of catchable types come before the type.
        let code = thrown
            .trim_start_matches(['C', 'V', 'U'])
            .trim_start_matches(|c: char| c.is_ascii_digit());
        return Some(format!("ThrowInfo({})", decode_type(code, FLAGS)?));
    }
    if let Some((helper, parent)) = outlined_helper(symbol) {
        return Some(format!("{parent}::{helper}"));
    }
    if symbol.starts_with("_R") || symbol.starts_with("_Z") {
        if let Ok(name) = rustc_demangle::try_demangle(symbol) {
            return Some(format!("{name:#}")).filter(|name| !name.is_empty());
        }
        let (name, parameters) = itanium::split(symbol)?;
        return Some(if with_parameters { format!("{name}({})", parameters?) } else { name });
    }
    let parsed = parse(symbol)?;
    let is_function =
        matches!(parsed.symbol_type, Type::MemberFunction(..) | Type::NonMemberFunction(..));
    let flags =
        if with_parameters && is_function { FLAGS } else { FLAGS | DemangleFlags::NAME_ONLY };
    Some(msvc_demangler::serialize(&parsed, flags).trim().replace("(void)", "()"))
}

/// Clang names a filter `?filt$0@0@parent@@` and a `__finally` body `?fin$0@0@parent@@`.
fn outlined_helper(symbol: &str) -> Option<(&str, Cow<'_, str>)> {
    let (helper, parent) = symbol.strip_prefix('?')?.split_once("@0@")?;
    if !helper.starts_with("filt$") && !helper.starts_with("fin$") {
        return None;
    }
    let qualified = format!("?{parent}");
    let parent = parse(&qualified).map_or(Cow::Borrowed(parent), |name| {
        msvc_demangler::serialize(&name, FLAGS | DemangleFlags::NAME_ONLY).into()
    });
    Some((helper, parent))
}

/// The demangler reads no bare types, so this one is given to it as the parameter of a function.
fn decode_type(code: &str, flags: DemangleFlags) -> Option<String> {
    let code = code.strip_prefix("?A").unwrap_or(code);
    // Back-references count names from the start of the symbol, and an operator's name is not counted.
    let function = format!("??H@YAX{code}@Z");
    let text = msvc_demangler::serialize(&parse(&function)?, flags);
    Some(text.trim().strip_prefix("operator+(")?.strip_suffix(')')?.to_owned())
}

/// The demangler recurses as deep as a symbol is long, and copies what a back-reference (a digit)
/// names, so a short symbol can stand for an enormous one. Neither is worth reading.
fn parse(symbol: &str) -> Option<ParseResult<'_>> {
    const LONGEST: usize = 300;
    const MOST_GROWTH: usize = 1 << 12;

    let runs_of_digits = symbol.split(|c: char| !c.is_ascii_digit());
    let growth = runs_of_digits.fold(1_usize, |growth, run| growth.saturating_mul(run.len() + 1));
    (symbol.len() <= LONGEST && growth <= MOST_GROWTH && !may_overflow(symbol))
        .then(|| msvc_demangler::parse(symbol).ok())?
}

/// The demangler does unchecked arithmetic on the bytes of a string and on the number of a static's
/// guard, which panics wherever overflow is checked.
fn may_overflow(symbol: &str) -> bool {
    let is_too_long = |number: &str| number.bytes().take_while(u8::is_ascii_digit).count() > 9;
    symbol.contains("@_0")
        || symbol.contains("@_1")
        || symbol.split("$TSS").skip(1).any(is_too_long)
}

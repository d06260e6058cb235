//! Readable names for symbols, kept short enough for a projector.
//!
//! Each function takes an IR name without its `@` or quotes, and gives the name itself back when
//! there is nothing better to say. A result can hold any character that the symbol held.

mod fit;
mod itanium;
mod msvc;
mod printable;
mod structor;

use std::borrow::Cow;
use std::cell::RefCell;

pub use fit::{shortened, without_outer_scopes};
use msvc::Style;
pub use printable::printable;
use rustc_hash::FxHashMap;
pub use structor::{Structor, structor, without_library_arguments};

/// The name alone: `Guard::~Guard`, `typeid(int)`, `__ehhandler$work`. A long one loses the arguments of its
/// templates, the innermost first: `std::vector<std::pair<...>>::at`.
pub fn short(symbol: &str) -> Cow<'_, str> {
    /// Demangling is slow, a listing mentions the same names over and over, and the page does so at each keystroke.
    const REMEMBERED: usize = 2000;
    thread_local!(static KNOWN: RefCell<FxHashMap<String, String>> = RefCell::default());

    KNOWN.with_borrow_mut(|known| {
        if let Some(name) = known.get(symbol) {
            return name.clone().into();
        }
        let name = without_long_templates(symbol);
        if let Cow::Owned(name) = &name {
            if known.len() == REMEMBERED {
                known.clear();
            }
            known.insert(symbol.to_owned(), name.clone());
        }
        name
    })
}

fn without_long_templates(symbol: &str) -> Cow<'_, str> {
    const LONG: usize = 60;
    let at_depth = |template_depth| readable(symbol, Style { template_depth, ..Style::NAME });
    let mut fuller = [usize::MAX, 1].into_iter().map(at_depth);
    fuller.find(|name| name.len() <= LONG).unwrap_or_else(|| at_depth(0))
}

/// A function's name with its parameters, `step(int)`. Anything else is as for [`short`].
pub fn signature(symbol: &str) -> Cow<'_, str> {
    readable(symbol, Style::SIGNATURE)
}

/// Whether someone who types `name` may mean this symbol or type descriptor: as it is, in any of our spellings,
/// or with the block numbers and anonymous namespaces that Microsoft's tools print. Spaces do not count.
pub fn answers_to(symbol: &str, name: &str) -> bool {
    let squeezed = |text: &str| text.replace(' ', "");
    let styles = [Style::NAME, Style::SIGNATURE]
        .into_iter()
        .flat_map(|style| [style, Style { pedantic: true, ..style }]);
    let spell =
        |style| described_type(symbol, style).map_or_else(|| readable(symbol, style), Cow::Owned);
    let mut spellings = styles.map(spell).chain([short(symbol)]);
    symbol == name || spellings.any(|spelling| squeezed(&spelling) == squeezed(name))
}

/// Whether the symbol is Microsoft's name for an `operator new` or `operator new[]`.
pub fn is_new(symbol: &str) -> bool {
    symbol.starts_with("??2") || symbol.starts_with("??_U")
}

/// Whether the symbol is Microsoft's name for an `operator delete` or `operator delete[]`.
pub fn is_delete(symbol: &str) -> bool {
    symbol.starts_with("??3") || symbol.starts_with("??_V")
}

/// Whether the symbol is the function that clang makes of a `__finally` block.
pub fn is_finally(symbol: &str) -> bool {
    symbol.starts_with("?fin$")
}

/// Whether the symbol is the body of a lambda.
pub fn is_lambda(symbol: &str) -> bool {
    let name = readable(symbol, Style { template_depth: 0, ..Style::NAME });
    let class = name.trim_end_matches("<...>").strip_suffix("::operator()");
    class
        .and_then(|class| class.rsplit("::").next())
        .is_some_and(|class| class.starts_with("<lambda_"))
}

/// The C++ type that a type descriptor stands for, from its symbol (`??_R0H@8`) or from the name
/// stored in it (`.H`).
pub fn type_name(descriptor: &str) -> Cow<'_, str> {
    described_type(descriptor, Style::NAME).map_or(Cow::Borrowed(descriptor), Cow::Owned)
}

/// What `type_info::name` returns for the name in a type descriptor: `class Guard`, `char const *`.
pub fn type_info_name(stored: &str) -> String {
    let style = Style { pedantic: true, tagged: true, ..Style::NAME };
    described_type(stored, style).unwrap_or_else(|| stored.to_owned())
}

fn described_type(descriptor: &str, style: Style) -> Option<String> {
    let code = descriptor
        .strip_prefix('.')
        .or_else(|| descriptor.strip_prefix("??_R0")?.strip_suffix("@8"));
    match code {
        Some(code) => msvc::bare_type(code, style),
        None => itanium::described_type(descriptor, style),
    }
}

fn readable(symbol: &str, style: Style) -> Cow<'_, str> {
    // A leading `\01` only tells LLVM not to decorate the symbol further.
    let verbatim = symbol.strip_prefix('\u{1}');
    let symbol = verbatim.unwrap_or(symbol);
    let (prefix, name) = split_helper_prefix(symbol);
    if let Some(name) = undecorated(name).filter(|_| verbatim.is_some() || !prefix.is_empty()) {
        return Cow::Owned(format!("{prefix}{name}"));
    }
    match demangle(name, Style { parameters: style.parameters && prefix.is_empty(), ..style }) {
        Some(name) => Cow::Owned(format!("{prefix}{name}")),
        None => Cow::Borrowed(symbol),
    }
}

/// `f`, from the `_f@4`, `@f@4` or `f@@4` that its calling convention makes of a C function's name.
fn undecorated(symbol: &str) -> Option<&str> {
    let name = without_argument_bytes(symbol)?;
    let name = name.strip_suffix('@').or_else(|| name.strip_prefix(['_', '@']))?;
    Some(name).filter(|name| !name.is_empty() && !name.starts_with('?'))
}

/// `_f`, from the `_f@4` of a function that pops four bytes of arguments.
pub fn without_argument_bytes(symbol: &str) -> Option<&str> {
    let (name, bytes) = symbol.rsplit_once('@')?;
    (!bytes.is_empty() && bytes.bytes().all(|byte| byte.is_ascii_digit())).then_some(name)
}

/// Thunks and generated filters are their parent's symbol behind `__ehhandler$` or `__filter0$`.
fn split_helper_prefix(symbol: &str) -> (&str, &str) {
    let is_helper = symbol.starts_with("__ehhandler$") || symbol.starts_with("__filter");
    symbol.split_at(symbol.find('$').filter(|_| is_helper).map_or(0, |at| at + 1))
}

fn demangle(symbol: &str, style: Style) -> Option<String> {
    if symbol.starts_with("??_R0") {
        return Some(format!("typeid({})", described_type(symbol, style)?));
    }
    if symbol.starts_with("??_C@_") {
        return Some("`string'".into());
    }
    if let Some(thrown) = symbol.strip_prefix("_TI") {
        // Qualifiers of the pointee and a count of catchable types come before the type.
        let code = thrown
            .trim_start_matches(['C', 'V', 'U'])
            .trim_start_matches(|c: char| c.is_ascii_digit());
        return Some(format!("ThrowInfo({})", msvc::bare_type(code, style)?));
    }
    if let Some((helper, parent)) = outlined_helper(symbol, style) {
        return Some(format!("{parent}::{helper}"));
    }
    if symbol.starts_with("_R") || symbol.starts_with("_Z") {
        if let Ok(name) = rustc_demangle::try_demangle(symbol) {
            return Some(format!("{name:#}")).filter(|name| !name.is_empty());
        }
        return itanium::symbol(symbol, style);
    }
    msvc::symbol(symbol, style)
}

/// Clang names a filter `?filt$0@0@parent@@` and a `__finally` body `?fin$0@0@parent@@`.
fn outlined_helper(symbol: &str, style: Style) -> Option<(&str, Cow<'_, str>)> {
    let (helper, parent) = symbol.strip_prefix('?')?.split_once("@0@")?;
    let is_outlined = helper.starts_with("filt$") || helper.starts_with("fin$");
    is_outlined
        .then(|| (helper, msvc::bare_name(parent, style).map_or(Cow::Borrowed(parent), Cow::Owned)))
}

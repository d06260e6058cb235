//! The symbols of Linux, macOS and Emscripten, such as `_ZN5GuardD1Ev`.

use std::fmt;

use cpp_demangle::{DemangleOptions, Symbol};

use crate::msvc::Style;

/// A few back-references can stand for a name of any length.
const LONGEST: usize = 4096;

pub(crate) fn symbol(symbol: &str, style: Style) -> Option<String> {
    let options = DemangleOptions::new().no_return_type();
    spell(symbol, if style.parameters { options } else { options.no_params() }, style)
}

/// The type that a `std::type_info` stands for: `int`, from `_ZTIi`.
pub(crate) fn described_type(symbol: &str, style: Style) -> Option<String> {
    let spelled =
        spell(symbol.starts_with("_ZTI").then_some(symbol)?, DemangleOptions::new(), style)?;
    Some(spelled.strip_prefix("typeinfo for ")?.to_owned())
}

fn spell(symbol: &str, options: DemangleOptions, style: Style) -> Option<String> {
    let mut name = Bounded(String::new());
    let parsed = Symbol::new(Some(symbol).filter(|symbol| symbol.len() <= LONGEST)?).ok()?;
    parsed.structured_demangle(&mut name, &options).ok()?;
    Some(to_depth(&name.0.replace("(anonymous namespace)::", ""), style.template_depth))
}

/// Puts `...` for the arguments of templates that are nested deeper than `limit`.
fn to_depth(name: &str, limit: usize) -> String {
    let (mut kept, mut depth) = (String::new(), 0);
    for (at, character) in name.char_indices() {
        let is_operator =
            || name[..at].trim_end_matches(['<', '>', '=', '-']).ends_with("operator");
        if character == '>' && !is_operator() {
            depth -= usize::from(depth > 0);
        }
        if depth <= limit {
            kept.push(character);
        }
        if character == '<' && !is_operator() {
            kept += if depth == limit { "..." } else { "" };
            depth += 1;
        }
    }
    kept.replace(" >", ">")
}

struct Bounded(String);

impl fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text;
        if self.0.len() > LONGEST { Err(fmt::Error) } else { Ok(()) }
    }
}

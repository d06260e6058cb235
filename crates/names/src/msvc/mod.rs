//! Reads the names that Microsoft's compiler and clang give to C++ symbols on 32-bit Windows.
//!
//! ```text
//! ?push@?$Stack@H@@QAEXABH@Z
//!  └┬──┘└───┬────┘ └┬┘│└┬┘
//!  push Stack<int>  │ │ takes an int const&
//!  a public member ─┘ └─ returns void
//! ```
//!
//! The crates that do this either stop at a lambda or lose the inside of `std::function<int (int)>`,
//! and none bounds its work, though a short symbol can stand for an enormous name.

mod name;
mod types;

use types::Type;

/// Clang gives a longer symbol a hash for its name.
const LONGEST: usize = 4096;
const DEEPEST: usize = 96;
/// How many bytes the back-references of one symbol may stand for.
const MOST_REPEATED: usize = 20_000;

#[derive(Clone, Copy)]
pub struct Style {
    /// With a function's parameters.
    pub parameters: bool,
    /// Templates nested deeper than this have `...` for their arguments.
    pub template_depth: usize,
    /// With all that Microsoft's tools print: block numbers, anonymous namespaces, and a class's
    /// arguments again after its constructor.
    pub pedantic: bool,
    /// Types as `type_info::name` has them: `class Guard const *`.
    pub tagged: bool,
}

impl Style {
    pub const NAME: Style =
        Style { parameters: false, template_depth: usize::MAX, pedantic: false, tagged: false };
    pub const SIGNATURE: Style = Style { parameters: true, ..Style::NAME };
}

/// A whole symbol, from its `?`.
pub fn symbol(mangled: &str, style: Style) -> Option<String> {
    Reader::new(mangled, style)?.symbol()
}

/// A function's name and its scopes, with nothing after them: `run@Task@@`.
pub fn bare_name(mangled: &str, style: Style) -> Option<String> {
    let (own, scope) = Reader::new(mangled, style)?.name_and_scope()?;
    Some(scope + &own.spelled(None))
}

/// The scopes alone of such a name: `Task`.
pub fn scope_of(mangled: &str, style: Style) -> Option<String> {
    let (_, scope) = Reader::new(mangled, style)?.name_and_scope()?;
    Some(scope.strip_suffix("::")?.into())
}

/// A type by itself: `?AUGuard@@`.
pub fn bare_type(mangled: &str, style: Style) -> Option<String> {
    let mut reader = Reader::new(mangled, style)?;
    reader.ty().filter(|_| reader.rest.is_empty()).map(|ty| ty.text())
}

struct Reader<'a> {
    rest: &'a str,
    style: Style,
    seen: Seen,
    depth: usize,
    repeated: usize,
}

/// What a digit stands for: one of the first ten names, or of the first ten parameters' types.
/// The arguments of a template count afresh.
#[derive(Default)]
struct Seen {
    names: Vec<name::Part>,
    parameters: Vec<String>,
}

/// A function's type.
struct Function {
    result: Type,
    /// `(int, char) const`.
    parameters: String,
}

impl<'a> Reader<'a> {
    fn new(rest: &'a str, style: Style) -> Option<Self> {
        (rest.len() <= LONGEST).then(|| Reader {
            rest,
            style,
            seen: Seen::default(),
            depth: 0,
            repeated: 0,
        })
    }

    /// `?`, a name, and a code for the kind of thing that it names.
    fn symbol(&mut self) -> Option<String> {
        self.expect("?")?;
        let (own, scope) = self.name_and_scope()?;
        let mut remark = String::new();
        let function = match self.next()? {
            // A variable.
            '0'..='4' => {
                self.ty()?;
                self.pointee_qualifiers()?;
                None
            }
            // A virtual table, with the base that it is for if there are several.
            '6' | '7' => {
                self.qualifiers()?;
                while !self.eat("@") {
                    remark += &format!("{{for {}}}", self.name()?);
                }
                None
            }
            // RTTI, or a function with C linkage.
            '8' | '9' => None,
            // What a pointer to a virtual function points at.
            '$' if self.eat("B") => {
                remark = format!("{{{}}}", self.number()?);
                self.rest = self.rest.get(2..)?;
                None
            }
            // Thunks, which adjust `this` by some numbers first.
            kind @ ('G' | 'O' | 'W' | '$') => {
                let count = if kind != '$' {
                    1
                } else if self.eat("R") {
                    4
                } else {
                    2
                };
                if kind == '$' {
                    self.digit()?;
                }
                let numbers: Option<Vec<_>> =
                    (0..count).map(|_| Some((self.number()? as i32).to_string())).collect();
                remark = format!("`adjustor{{{}}}'", numbers?.join(", "));
                Some(self.function(true)?)
            }
            // Static members and free functions have no `this`.
            'C' | 'K' | 'S' | 'Y' => Some(self.function(false)?),
            'A' | 'E' | 'I' | 'M' | 'Q' | 'U' => Some(self.function(true)?),
            _ => return None,
        };
        let mut text = scope + &own.spelled(function.as_ref().map(|function| &function.result));
        text += &remark;
        text.extend(function.filter(|_| self.style.parameters).map(|function| function.parameters));
        Some(text)
    }

    /// `0` to `9` stand for 1 to 10. Anything else is hexadecimal, in the digits `A` to `P`.
    fn number(&mut self) -> Option<i64> {
        let is_negative = self.eat("?");
        let size = match self.digit() {
            Some(digit) => digit as i64 + 1,
            None => self.word()?.bytes().try_fold(0i64, |number, digit| {
                matches!(digit, b'A'..=b'P').then(|| number << 4 | i64::from(digit - b'A'))
            })?,
        };
        Some(if is_negative { size.wrapping_neg() } else { size })
    }

    /// All up to the next `@`, which is skipped.
    fn word(&mut self) -> Option<&'a str> {
        let word;
        (word, self.rest) = self.rest.split_once('@')?;
        Some(word).filter(|word| !word.is_empty())
    }

    fn digit(&mut self) -> Option<usize> {
        let digit = self.rest.chars().next()?.to_digit(10)?;
        self.rest = &self.rest[1..];
        Some(digit as usize)
    }

    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn eat(&mut self, code: &str) -> bool {
        self.rest.strip_prefix(code).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, code: &str) -> Option<()> {
        self.eat(code).then_some(())
    }

    /// The meaning of the first of these codes that comes next.
    fn one_of(&mut self, codes: &[(&str, &'static str)]) -> Option<&'static str> {
        codes.iter().find(|(code, _)| self.eat(code)).map(|&(_, meaning)| meaning)
    }

    /// Every way in which the grammar holds itself passes through here.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = if self.depth <= DEEPEST { read(self) } else { None };
        self.depth -= 1;
        result
    }

    fn repeat(&mut self, bytes: usize) -> Option<()> {
        self.repeated += bytes;
        (self.repeated <= MOST_REPEATED).then_some(())
    }
}

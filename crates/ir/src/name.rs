//! Names of values, blocks and types, and the escapes in quoted text.

use crate::lex::is_name_byte;
use smol_str::SmolStr;
use std::borrow::Cow;
use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

/// A name without its sigil. `%7` and `%"7"` are different names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Text(SmolStr),
    Number(u32),
}

impl Name {
    /// The name with its escapes decoded; `None` for a numbered one.
    pub fn text(&self) -> Option<&str> {
        match self {
            Name::Text(text) => Some(text),
            Name::Number(_) => None,
        }
    }

    /// Its spelling, if that needs no quotes and is no number.
    pub(crate) fn bare(&self) -> Option<&str> {
        self.text().filter(|text| !needs_quotes(text))
    }

    /// The name with its escapes decoded, or its number in decimal.
    pub fn plain(&self) -> SmolStr {
        match self {
            Name::Text(text) => text.clone(),
            Name::Number(number) => smol_str::format_smolstr!("{number}"),
        }
    }
}

/// A [`Name`] that is only to be looked up, and so need not be copied out of the text.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum NameInText<'a> {
    Text(Cow<'a, str>),
    Number(u32),
}

impl NameInText<'_> {
    pub fn to_name(&self) -> Name {
        match self {
            NameInText::Text(text) => Name::from(&**text),
            NameInText::Number(number) => Name::Number(*number),
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            NameInText::Text(text) => Some(text),
            NameInText::Number(_) => None,
        }
    }
}

/// One step where the derived one takes three.
impl Hash for NameInText<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            NameInText::Text(text) => hasher.write(text.as_bytes()),
            NameInText::Number(number) => hasher.write_u32(*number),
        }
    }
}

impl fmt::Display for NameInText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_name().fmt(f)
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        Name::Text(text.into())
    }
}

/// Spells the name as IR does, in quotes if it needs them.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::Number(number) => write!(f, "{number}"),
            Name::Text(text) if needs_quotes(text) => write!(f, "\"{}\"", escape(text.as_bytes())),
            Name::Text(text) => f.write_str(text),
        }
    }
}

fn needs_quotes(text: &str) -> bool {
    text.bytes().next().is_none_or(|first| first.is_ascii_digit())
        || !text.bytes().all(|byte| is_name_byte(byte) && byte != b'$')
}

/// Spells bytes for use between IR's double quotes.
pub fn escape(bytes: &[u8]) -> String {
    let mut spelled = String::with_capacity(bytes.len());
    for &byte in bytes {
        match byte {
            b'\\' => spelled.push_str("\\\\"),
            b' '..=b'~' if byte != b'"' => spelled.push(byte as char),
            _ => _ = write!(spelled, "\\{byte:02X}"),
        }
    }
    spelled
}

/// The bytes meant by text found between IR's double quotes.
pub fn unescape(spelled: &str) -> Vec<u8> {
    let hex = |digit: u8| (digit as char).to_digit(16).map(|value| value as u8);
    let mut bytes = Vec::with_capacity(spelled.len());
    let mut rest = spelled.as_bytes();
    loop {
        let (byte, length) = match *rest {
            [] => return bytes,
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] => match (hex(high), hex(low)) {
                (Some(high), Some(low)) => (high << 4 | low, 3),
                _ => (b'\\', 1),
            },
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

//! Splits IR into tokens. Any text can be split, so an editor can colour half-typed input with this.

use crate::{FloatKind, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword or a type: `invoke`, `i32`, `DW_LANG_C`.
    Word,
    /// `%name`, `%7` or `%"any text"`.
    Local,
    /// `@name`.
    Global,
    /// `$name`.
    Comdat,
    /// `name:`, colon included. Fields of metadata and `memory(...)` look the same.
    Label,
    /// `!name`, `!7` or `!"text"`.
    Metadata,
    /// `#0`, or the `#dbg_value` that opens a debug record.
    Hash,
    Int,
    Float,
    /// `"text"`.
    String,
    /// `c"text"`.
    Bytes,
    /// `...`.
    Ellipsis,
    /// One of `=,*()[]{}<>!|^:`.
    Punct(u8),
    /// From `;` to the end of the line, or `/* ... */`.
    Comment,
    /// A quote that its line does not close.
    UnclosedString,
    /// A character that has no place in IR.
    Stray,
    /// Never yielded by the lexer; a reader uses it once the text has run out.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// A line break lies between the previous token and this one.
    pub starts_line: bool,
}

/// Yields every token, comments included, and skips white space.
#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

const NAME_BYTES: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] =
            byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_');
        byte += 1;
    }
    table
};

pub(crate) fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[byte as usize]
}

/// Whether a word is the name of a type, as `ptr` and `i32` are.
pub fn is_type(word: &str) -> bool {
    matches!(word, "ptr" | "void" | "token" | "label" | "metadata" | "x86_mmx" | "x86_amx")
        || int_width(word).is_some()
        || FloatKind::from_keyword(word).is_some()
}

/// The `32` of `i32`.
pub(crate) fn int_width(word: &str) -> Option<&str> {
    word.strip_prefix('i').filter(|w| !w.is_empty() && w.bytes().all(|b| b.is_ascii_digit()))
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Lexer<'a> {
        Lexer { text, at: 0 }
    }

    /// Starts at a byte offset; spans still count from the start of `text`.
    pub fn starting_at(text: &'a str, offset: u32) -> Lexer<'a> {
        Lexer { text, at: offset as usize }
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn skip_to(&mut self, either: u8, or: u8) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += memchr::memchr2(either, or, rest).unwrap_or(rest.len());
    }

    fn eat_name(&mut self) -> bool {
        let rest = &self.text.as_bytes()[self.at..];
        let length = rest.iter().position(|&byte| !is_name_byte(byte)).unwrap_or(rest.len());
        self.at += length;
        length > 0
    }

    /// Skips white space, which includes the no-break spaces and invisible marks that web pages and
    /// Windows editors leave in text. Says whether it held a line break.
    fn skip_space(&mut self) -> bool {
        let mut line_break = self.at == 0;
        loop {
            match self.peek() {
                Some(b'!'..=b'~') => return line_break,
                Some(b' ' | b'\t' | 0x0B | 0x0C) => self.at += 1,
                Some(b'\n' | b'\r') => (self.at, line_break) = (self.at + 1, true),
                Some(0x80..) => match self.text[self.at..].chars().next() {
                    Some(c) if c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}') => {
                        self.at += c.len_utf8();
                    }
                    _ => return line_break,
                },
                _ => return line_break,
            }
        }
    }

    /// After an opening quote. LLVM lets a string span lines, but no producer writes one so, and
    /// stopping at the line's end keeps a missing quote from swallowing the file.
    fn quoted(&mut self, kind: TokenKind) -> TokenKind {
        self.skip_to(b'"', b'\n');
        if self.eat(b'"') { kind } else { TokenKind::UnclosedString }
    }

    fn after_sigil(&mut self, kind: TokenKind, alone: TokenKind) -> TokenKind {
        if self.eat(b'"') {
            self.quoted(kind)
        } else if self.eat_name() {
            kind
        } else {
            alone
        }
    }

    fn word_or_number(&mut self, start: usize) -> TokenKind {
        self.eat_name();
        if self.eat(b':') {
            return TokenKind::Label;
        }
        let word = &self.text.as_bytes()[start..self.at];
        match word {
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => self.number(start),
            b"c" if self.eat(b'"') => self.quoted(TokenKind::Bytes),
            b"..." => TokenKind::Ellipsis,
            [b'$', ..] => TokenKind::Comdat,
            // LLVM needs no space in `i32-1`.
            [.., b'0'..=b'9'] => {
                let minus = word.iter().position(|&byte| byte == b'-').map(|at| start + at);
                self.at = minus.filter(|&at| is_type(&self.text[start..at])).unwrap_or(self.at);
                TokenKind::Word
            }
            _ => TokenKind::Word,
        }
    }

    /// The name bytes from `start` have been eaten, and begin with a digit or a sign and a digit.
    fn number(&mut self, start: usize) -> TokenKind {
        let spelled = &self.text[start..self.at];
        let rest = spelled[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        // LLVM needs no space in `[3x i32]`. C's suffixes, as in `3ul`, are not taken for words.
        let is_word = rest.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
            && !rest.starts_with(['e', 'f', 'l', 'u']);
        if is_word && !spelled.starts_with("0x") {
            self.at -= rest.len();
            return TokenKind::Int;
        }
        if spelled.ends_with(['e', 'E']) && !spelled.starts_with("0x") && self.eat(b'+') {
            self.eat_name();
        }
        TokenKind::Float
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let starts_line = self.skip_space();
        let start = self.at;
        let first = self.peek()?;
        self.at += 1;
        let kind = match first {
            b'%' => self.after_sigil(TokenKind::Local, TokenKind::Stray),
            b'@' => self.after_sigil(TokenKind::Global, TokenKind::Stray),
            b'#' => self.after_sigil(TokenKind::Hash, TokenKind::Stray),
            b'!' => self.after_sigil(TokenKind::Metadata, TokenKind::Punct(b'!')),
            b'$' if self.eat(b'"') => self.quoted(TokenKind::Comdat),
            b'"' => match self.quoted(TokenKind::String) {
                TokenKind::String if self.eat(b':') => TokenKind::Label,
                kind => kind,
            },
            b';' => {
                self.skip_to(b'\n', b'\r');
                TokenKind::Comment
            }
            b'/' if self.eat(b'*') => {
                let rest = &self.text[self.at..];
                self.at += rest.find("*/").map_or(rest.len(), |end| end + 2);
                TokenKind::Comment
            }
            b'=' | b',' | b'*' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b'|'
            | b'^' | b':' => TokenKind::Punct(first),
            _ if is_name_byte(first) || first == b'+' => self.word_or_number(start),
            _ => {
                self.at = self.text.ceil_char_boundary(self.at);
                TokenKind::Stray
            }
        };
        Some(Token { kind, span: Span::new(start as u32, self.at as u32), starts_line })
    }
}

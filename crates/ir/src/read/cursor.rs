//! Moving through tokens.

use super::{MAX_NESTING, Reader, Result};
use crate::lex::{Lexer, Token, TokenKind};
use crate::name::NameInText;
use crate::{Diagnostic, Extent, Name, Span, unescape};
use smol_str::SmolStr;

impl<'a> Reader<'a> {
    /// Reads from now on only the tokens inside `span`.
    pub(super) fn seek(&mut self, span: Span) {
        self.lexer = Lexer::starting_at(&self.text[..span.end as usize], span.start);
        self.ahead =
            Token { kind: TokenKind::End, span: Span::new(span.start, span.start), ..self.ahead };
        self.bump();
        self.bump();
        self.previous = Span::new(span.start, span.start);
        self.depth = 0;
    }

    /// Moves on, and returns the token that was passed.
    pub(super) fn bump(&mut self) -> Token {
        let passed = self.token;
        (self.previous, self.word, self.token) = (passed.span, self.word_ahead(), self.ahead);
        let end = Span::new(self.ahead.span.end, self.ahead.span.end);
        let next = self.lexer.find(|token| token.kind != TokenKind::Comment);
        self.ahead = next.unwrap_or(Token { kind: TokenKind::End, span: end, starts_line: true });
        passed
    }

    pub(super) fn spelling(&self) -> &'a str {
        self.token.span.of(self.text)
    }

    /// The current token if it is a word, or else the empty string.
    pub(super) fn word(&self) -> &'a str {
        self.word
    }

    pub(super) fn word_ahead(&self) -> &'a str {
        if self.ahead.kind == TokenKind::Word { self.ahead.span.of(self.text) } else { "" }
    }

    pub(super) fn at(&self, punct: u8) -> bool {
        self.token.kind == TokenKind::Punct(punct)
    }

    fn bump_if(&mut self, found: bool) -> bool {
        if found {
            self.bump();
        }
        found
    }

    pub(super) fn eat(&mut self, punct: u8) -> bool {
        self.bump_if(self.at(punct))
    }

    pub(super) fn eat_kind(&mut self, kind: TokenKind) -> bool {
        self.bump_if(self.token.kind == kind)
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.bump_if(self.word() == word)
    }

    /// Takes a comma, unless it opens the metadata at the end of an instruction.
    pub(super) fn eat_operand_comma(&mut self) -> bool {
        self.bump_if(self.at(b',') && self.ahead.kind != TokenKind::Metadata)
    }

    pub(super) fn expect(&mut self, punct: u8) -> Result<()> {
        if self.eat(punct) { Ok(()) } else { self.expected(&format!("`{}`", punct as char)) }
    }

    pub(super) fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { self.expected(&format!("`{word}`")) }
    }

    pub(super) fn expect_kind(&mut self, kind: TokenKind, what: &str) -> Result<Token> {
        if self.token.kind == kind { Ok(self.bump()) } else { self.expected(what) }
    }

    pub(super) fn keyword<T>(&mut self, parse: fn(&str) -> Option<T>, what: &str) -> Result<T> {
        let Some(keyword) = parse(self.word()) else { return self.expected(what) };
        self.bump();
        Ok(keyword)
    }

    #[cold]
    pub(super) fn expected<T>(&self, what: &str) -> Result<T> {
        const SHOWN_CHARS: usize = 40;
        let found: String = self.spelling().chars().take(SHOWN_CHARS).collect();
        match self.token.kind {
            TokenKind::UnclosedString => fail(self.token.span, "this quote is never closed"),
            // What starts the next line is seldom at fault.
            _ if self.token.kind == TokenKind::End || self.ends_construct() => {
                fail(self.previous, format!("expected {what} after this"))
            }
            _ => fail(self.token.span, format!("expected {what}, found `{found}`")),
        }
    }

    fn ends_construct(&self) -> bool {
        self.token.starts_line && self.previous.end > self.claimed
    }

    pub(super) fn number<T: std::str::FromStr>(&mut self, what: &str) -> Result<T> {
        let span = self.expect_kind(TokenKind::Int, what)?.span;
        span.of(self.text)
            .parse()
            .or_else(|_| fail(span, format!("this is out of range for {what}")))
    }

    pub(super) fn alignment(&mut self) -> Result<u32> {
        match self.number::<u32>("an alignment")? {
            align if align.is_power_of_two() => Ok(align),
            _ => fail_with(
                self.previous,
                "an alignment must be a power of two",
                "`align 4` suits most things",
            ),
        }
    }

    /// The decoded contents of a string.
    pub(super) fn string(&mut self) -> Result<SmolStr> {
        let quoted = self.expect_kind(TokenKind::String, "a string")?.span.of(self.text);
        Ok(match &quoted[1..quoted.len() - 1] {
            escaped if escaped.contains('\\') => String::from_utf8_lossy(&unescape(escaped)).into(),
            plain => plain.into(),
        })
    }

    /// Decodes a name whose sigil or colon has been cut off.
    pub(super) fn name(&self, spelled: &'a str, span: Span) -> Result<NameInText<'a>> {
        if let Some(quoted) = spelled.strip_prefix('"') {
            match String::from_utf8(unescape(&quoted[..quoted.len() - 1])) {
                Ok(text) if text.is_empty() => fail(span, "a name cannot be empty"),
                Ok(text) if text.contains('\0') => fail(span, "a name cannot hold a NUL byte"),
                Ok(text) => Ok(NameInText::Text(text.into())),
                Err(_) => fail(span, "this name is not valid UTF-8"),
            }
        } else if spelled.bytes().all(|byte| byte.is_ascii_digit()) {
            match spelled.parse() {
                Ok(number) if number < u32::MAX => Ok(NameInText::Number(number)),
                _ => fail(span, "this number is too large for a name"),
            }
        } else {
            Ok(NameInText::Text(spelled.into()))
        }
    }

    pub(super) fn name_in_text(&self, token: Token) -> Result<NameInText<'a>> {
        let spelled = Span::new(token.span.start + 1, token.span.end).of(self.text);
        match self.name(spelled, token.span)? {
            NameInText::Text(_) if spelled.as_bytes()[0].is_ascii_digit() => {
                let help = format!("put it in quotes: `\"{spelled}\"`");
                fail_with(token.span, "a name cannot start with a digit", help)
            }
            name => Ok(name),
        }
    }

    pub(super) fn name_after_sigil(&self, token: Token) -> Result<Name> {
        Ok(self.name_in_text(token)?.to_name())
    }

    /// `item, item, ...` up to and including `close`.
    pub(super) fn list<T>(
        &mut self,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = smallvec::SmallVec::<[T; 4]>::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(b',') {
                return self.expected(&format!("`,` or `{}`", close as char));
            }
            items.push(item(self)?);
        }
        Ok(items.into_boxed_slice().into_vec())
    }

    /// Skips one token or, at an opening bracket, everything through its partner.
    pub(super) fn skip_tree(&mut self) -> Result<()> {
        let open = self.token.span;
        let mut depth = 0u32;
        loop {
            match self.token.kind {
                TokenKind::Punct(b'(' | b'[' | b'{') => depth += 1,
                TokenKind::Punct(b')' | b']' | b'}') => depth = depth.saturating_sub(1),
                TokenKind::UnclosedString => return self.expected("a closing quote"),
                TokenKind::End if depth == 0 => return self.expected("more"),
                // Stopping at the next definition keeps many unclosed brackets from each costing
                // a trip to the end of the text.
                _ if depth > 0 && (self.token.kind == TokenKind::End || self.at_top_level()) => {
                    return fail(open, "this bracket is never closed");
                }
                _ => {}
            }
            self.bump();
            if depth == 0 {
                return Ok(());
            }
        }
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= MAX_NESTING {
            return too_deep(self.token.span);
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// From `start` to the end of the last token consumed; empty if none has been since.
    pub(super) fn span_from(&self, start: u32) -> Span {
        Span::new(start, self.previous.end.max(start))
    }

    pub(super) fn text_from(&self, start: u32) -> SmolStr {
        // Most instructions have no flags, attributes or metadata.
        if self.previous.end <= start {
            SmolStr::default()
        } else {
            self.span_from(start).of(self.text).into()
        }
    }

    /// Gives a construct the text since the last one, and the rest of its own line.
    pub(super) fn claim(&mut self, span: Span) -> Extent {
        let after = &self.text[span.end as usize..];
        if after.starts_with('\n') {
            let end = span.end + 1;
            return Extent { lead: std::mem::replace(&mut self.claimed, end), span, end };
        }
        // A label is followed by a long run of spaces, which this passes sooner.
        let spaces = after.bytes().take_while(|&byte| byte == b' ').count();
        let rest = after[spaces..].trim_start_matches([' ', '\t', '\u{A0}']);
        let line_end = || memchr::memchr2(b'\r', b'\n', rest.as_bytes());
        let comment = if rest.starts_with(';') { line_end() } else { Some(0) };
        let rest = &rest[comment.unwrap_or(rest.len())..];
        let end = match rest.as_bytes() {
            [b'\r', b'\n', next @ ..] | [b'\n' | b'\r', next @ ..] | next @ [] => {
                (self.text.len() - next.len()) as u32
            }
            _ => span.end,
        };
        Extent { lead: std::mem::replace(&mut self.claimed, end), span, end }
    }
}

#[cold]
pub(super) fn fail<T>(span: Span, message: impl Into<String>) -> Result<T> {
    Err(Box::new(Diagnostic::error(span, message)))
}

#[cold]
pub(super) fn fail_with<T>(
    span: Span,
    message: impl Into<String>,
    help: impl Into<String>,
) -> Result<T> {
    Err(Box::new(Diagnostic::error(span, message).with_help(help)))
}

pub(super) fn within_limit(span: Span, length: usize, bytes: usize, what: &str) -> Result<()> {
    if length <= bytes {
        return Ok(());
    }
    fail_with(span, format!("this is past the limit of {bytes} bytes for {what}"), "shorten it")
}

pub(super) fn too_deep<T>(span: Span) -> Result<T> {
    let message =
        format!("this is past the nesting limit: types and constants may be {MAX_NESTING} deep");
    fail_with(span, message, "give the inner part a name of its own")
}

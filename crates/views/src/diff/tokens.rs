//! Builds the coloured pieces of a line.

use trylevel_protocol::{Token, TokenKind};

use crate::text::printable;

/// No screen shows more of one line, and a line can be megabytes of array.
const LONGEST_LINE: usize = 2000;

#[derive(Default)]
pub struct Tokens {
    tokens: Vec<Token>,
    length: usize,
}

impl Tokens {
    pub fn push(&mut self, kind: TokenKind, text: &str) {
        if text.is_empty() || self.is_full() {
            return;
        }
        let fits = &text[..text.floor_char_boundary(LONGEST_LINE - self.length)];
        self.length += text.len();
        let mut text = printable(fits);
        if self.is_full() {
            text.to_mut().push('…');
        }
        match self.tokens.last_mut() {
            Some(last) if last.kind == kind => last.text.push_str(&text),
            _ => self.tokens.push(Token { kind, text: text.into_owned() }),
        }
    }

    pub fn is_full(&self) -> bool {
        self.length > LONGEST_LINE
    }

    pub fn finish(self) -> Vec<Token> {
        self.tokens
    }
}

//! Reading attributes and flags.
//!
//! An attribute is any word that cannot be something else, so IR from a newer LLVM reads without
//! change. The vocabulary says which those are.

use super::vocabulary::is_known;
use super::{Reader, Result};
use crate::lex::TokenKind;
use crate::{Attrs, CallConv, Traits};
use smol_str::SmolStr;

fn is_call_conv(word: &str) -> bool {
    let numbered = word.strip_prefix("cc").is_some_and(|n| n.bytes().all(|b| b.is_ascii_digit()));
    numbered || word.ends_with("cc")
}

impl Reader<'_> {
    /// The words between an opcode and its first type or operand.
    pub(super) fn flags(&mut self, opcode: &str) -> Result<SmolStr> {
        let start = self.token.span.start;
        while self.continues_with(opcode)? {
            if self.bump().span.of(self.text) == "inrange" {
                self.skip_tree()?;
            }
        }
        Ok(self.text_from(start))
    }

    /// [`Reader::at_word_of`], but on a new line only a known word goes on with the old one.
    fn continues_with(&self, place: &str) -> Result<bool> {
        if self.token.starts_line {
            Ok(is_known(self.word(), place))
        } else {
            self.at_word_of(place)
        }
    }

    pub(super) fn call_conv(&mut self) -> Result<CallConv> {
        let word = self.word();
        if !is_call_conv(word) || !self.at_word_of("convention")? {
            return Ok(CallConv::C);
        }
        self.bump();
        let number: u32 = match word.strip_prefix("cc").map(str::parse) {
            Some(Ok(number)) => number,
            _ if word == "cc" => self.number("a calling convention")?,
            _ => return Ok(CallConv::from_keyword(word)),
        };
        Ok(CallConv::from_keyword(&format!("cc {number}")))
    }

    /// Before a result type.
    pub(super) fn result_attrs(&mut self) -> Result<Attrs> {
        self.attrs(|reader| reader.at_word_of("result"))
    }

    /// Between the type and the value of a parameter or argument.
    pub(super) fn param_attrs(&mut self) -> Result<Attrs> {
        self.attrs(|reader| reader.at_word_of("parameter"))
    }

    /// After the closing parenthesis of a call or a function's header.
    pub(super) fn function_attrs(&mut self) -> Result<Attrs> {
        self.attrs(|reader| reader.continues_with("function"))
    }

    /// Between the braces of an attribute group, where an alignment is spelled `align=4`.
    pub(super) fn group_attrs(&mut self) -> Result<Attrs> {
        self.attrs(|reader| {
            Ok(!reader.at_top_level()
                && (reader.word() == "align" || reader.at_word_of("function")?))
        })
    }

    /// Takes strings, groups, and the words that `is_attribute` approves.
    fn attrs(&mut self, is_attribute: impl Fn(&Self) -> Result<bool>) -> Result<Attrs> {
        let start = self.token.span.start;
        let mut attrs = Attrs::default();
        loop {
            match self.token.kind {
                TokenKind::Word if is_attribute(self)? => self.keyword_attribute(&mut attrs)?,
                TokenKind::Hash => {
                    let Ok(number) = self.spelling()[1..].parse::<u32>() else { break };
                    let group = self.module.attribute_groups.get(&number);
                    attrs.traits |= group.map(|group| group.traits).unwrap_or_default();
                    self.bump();
                }
                TokenKind::String => {
                    self.bump();
                    if self.eat(b'=') {
                        self.expect_kind(TokenKind::String, "a string")?;
                    }
                }
                _ => break,
            }
        }
        attrs.text = self.text_from(start);
        Ok(attrs)
    }

    fn keyword_attribute(&mut self, attrs: &mut Attrs) -> Result<()> {
        let word = self.bump().span.of(self.text);
        attrs.traits |= Traits::from_keyword(word);
        if self.eat(b'=') {
            return self.skip_tree();
        }
        match word {
            "align" if !self.at(b'(') => attrs.align = Some(self.alignment()?),
            "byval" | "sret" | "inalloca" | "preallocated" if self.eat(b'(') => {
                attrs.pointee = Some(self.ty()?);
                self.expect(b')')?;
            }
            "memory" if self.eat(b'(') => attrs.traits |= self.memory_effects()?,
            _ if self.at(b'(') => self.skip_tree()?,
            _ => {}
        }
        Ok(())
    }

    /// The inside of `memory(read, argmem: readwrite)`.
    fn memory_effects(&mut self) -> Result<Traits> {
        let mut traits = Traits::NO_MEMORY;
        self.list(b')', |reader| {
            reader.eat_kind(TokenKind::Label);
            traits -= match reader.word() {
                "none" => Traits::empty(),
                "read" => Traits::NO_READS,
                "write" => Traits::NO_WRITES,
                "readwrite" => Traits::NO_MEMORY,
                _ => return reader.expected("`none`, `read`, `write` or `readwrite`"),
            };
            reader.bump();
            Ok(())
        })?;
        Ok(traits)
    }
}

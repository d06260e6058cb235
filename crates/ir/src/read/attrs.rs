//! Reading attributes and flags.
//!
//! There is no list of those we accept. An attribute is any word that cannot be what comes next in
//! the grammar, so IR from a newer LLVM reads without change.

use super::inst::is_opcode;
use super::types::is_type_keyword;
use super::values::is_value_keyword;
use super::{Reader, Result};
use crate::lex::TokenKind;
use crate::{Attrs, CallConv, Traits};
use smol_str::SmolStr;

pub(super) fn is_call_conv(word: &str) -> bool {
    let numbered = word.strip_prefix("cc").is_some_and(|n| n.bytes().all(|b| b.is_ascii_digit()));
    numbered || word.ends_with("cc")
}

pub(super) fn is_placement_keyword(word: &str) -> bool {
    matches!(word, "section" | "partition" | "comdat" | "align" | "gc" | "prefix" | "prologue")
}

impl Reader<'_> {
    /// The words between an opcode and its first type.
    pub(super) fn flags(&mut self, ends: impl Fn(&str) -> bool) -> SmolStr {
        let start = self.token.span.start;
        while self.token.kind == TokenKind::Word
            && !self.token.starts_line
            && !is_type_keyword(self.word())
            && !ends(self.word())
        {
            self.bump();
        }
        self.text_from(start)
    }

    pub(super) fn call_conv(&mut self) -> Result<CallConv> {
        let word = self.word();
        if !is_call_conv(word) {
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
        self.attrs(|reader| !is_type_keyword(reader.word()))
    }

    /// Between the type and the value of a parameter or argument.
    pub(super) fn param_attrs(&mut self) -> Result<Attrs> {
        self.attrs(|reader| !is_value_keyword(reader.word()) && !is_type_keyword(reader.word()))
    }

    /// After the closing parenthesis of a call or a function's header.
    pub(super) fn function_attrs(&mut self) -> Result<Attrs> {
        self.attrs(|reader| {
            let word = reader.word();
            let known =
                Traits::from_keyword(word).intersects(Traits::OF_FUNCTIONS) || word == "memory";
            (known || !reader.token.starts_line)
                && !matches!(word, "to" | "personality" | "define" | "declare" | "attributes")
                && !is_placement_keyword(word)
                && !is_opcode(word)
        })
    }

    /// Takes strings, groups, and the words that `is_attribute` approves.
    pub(super) fn attrs(&mut self, is_attribute: impl Fn(&Self) -> bool) -> Result<Attrs> {
        let start = self.token.span.start;
        let mut attrs = Attrs::default();
        loop {
            match self.token.kind {
                TokenKind::Word if is_attribute(self) => self.keyword_attribute(&mut attrs)?,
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

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_function_attribute_continues_a_call_on_the_next_line() {
        for (word, errors) in [("nounwind", 0), ("readonly", 0), ("returned", 1), ("inreg", 1)] {
            let text = format!("define void @f() {{\n  call void @f()\n  {word}\n  ret void\n}}");
            assert_eq!(crate::read(text).diagnostics.len(), errors, "{word}");
        }
    }
}

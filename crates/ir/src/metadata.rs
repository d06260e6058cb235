//! Looking inside metadata, which the reader keeps as text.

use crate::lex::{Lexer, TokenKind};
use crate::{Item, Module, Name, Origin, Reason, Span, unescape};
use std::sync::Arc;

/// `!{a, b}` or `!Kind(key: a, other: b)`, with each value as written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node<'a> {
    /// `DILocation` and the like; empty for a tuple.
    pub kind: &'a str,
    /// Keys are empty in a tuple.
    pub fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Node<'a> {
    pub fn parse(text: &'a str) -> Node<'a> {
        let mut node = Node::default();
        let (mut depth, mut key, mut value) = (0u32, "", None::<Span>);
        for token in Lexer::new(text).filter(|token| token.kind != TokenKind::Comment) {
            let spelled = token.span.of(text);
            match (token.kind, depth) {
                (TokenKind::Metadata, 0) => node.kind = &spelled[1..],
                (_, 0) => {}
                (TokenKind::Label, 1) if value.is_none() => key = &spelled[..spelled.len() - 1],
                (TokenKind::Punct(b',' | b')' | b'}'), 1) => {
                    node.fields.extend(value.take().map(|span| (key, span.of(text))));
                    key = "";
                }
                _ => value.get_or_insert(token.span).end = token.span.end,
            }
            match token.kind {
                TokenKind::Punct(b'(' | b'{' | b'[') => depth += 1,
                TokenKind::Punct(b')' | b'}' | b']') => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        node
    }

    pub fn field(&self, key: &str) -> Option<&'a str> {
        self.fields.iter().find(|(name, _)| *name == key).map(|&(_, value)| value)
    }

    pub fn number(&self, key: &str) -> Option<u32> {
        self.field(key)?.parse().ok()
    }

    /// The `N` of `key: !N`.
    pub fn reference(&self, key: &str) -> Option<u32> {
        reference(self.field(key)?)
    }

    pub fn string(&self, key: &str) -> Option<String> {
        let inside = self.field(key)?.strip_prefix('"')?.strip_suffix('"')?;
        Some(String::from_utf8_lossy(&unescape(inside)).into_owned())
    }
}

fn reference(value: &str) -> Option<u32> {
    value.strip_prefix('!')?.parse().ok()
}

impl Module {
    /// `!N`, if the text defines it.
    pub fn metadata_node(&self, number: u32) -> Option<Node<'_>> {
        self.named_metadata(&Name::Number(number))
    }

    pub fn named_metadata(&self, name: &Name) -> Option<Node<'_>> {
        Some(Node::parse(self.metadata.get(name)?.of(&self.source)))
    }

    /// The integer in the entry of `!llvm.module.flags` with this key.
    pub fn module_flag(&self, key: &str) -> Option<i64> {
        if let Some(&(_, value)) = self.added_flags.iter().find(|(added, _)| added == key) {
            return Some(value);
        }
        self.written_flags.get(key).copied()
    }

    /// Done once, as passes ask for a flag at each function.
    pub(crate) fn read_module_flags(&mut self) {
        /// No flag that is just an integer comes near this.
        const LONGEST_ENTRY: usize = 500;
        let entry = |&(_, entry): &(&str, &str)| {
            let text = self.metadata.get(&Name::Number(reference(entry)?))?.of(&self.source);
            let node = Node::parse(Some(text).filter(|text| text.len() <= LONGEST_ENTRY)?);
            let [_, (_, key), (_, value)] = node.fields[..] else { return None };
            let key = key.strip_prefix("!\"")?.strip_suffix('"')?;
            Some((key.into(), value.split_whitespace().last()?.parse().ok()?))
        };
        let flags = self.named_metadata(&MODULE_FLAGS.into()).unwrap_or_default();
        self.written_flags = flags.fields.iter().filter_map(entry).collect();
    }

    /// Adds a flag that the module lacks. LLVM joins all the `!llvm.module.flags` lines that it
    /// meets, so the user's own stays as it is.
    pub fn add_module_flag(&mut self, key: &str, value: i32, reason: Arc<dyn Reason>) {
        const WARN_IF_MODULES_DIFFER: u32 = 2;
        // Filtered text may still mention nodes that it no longer defines.
        let mentioned = Lexer::new(&self.source).filter(|token| token.kind == TokenKind::Metadata);
        let highest = mentioned.filter_map(|token| reference(token.span.of(&self.source))).max();
        let number = highest.map_or(0, |n| u64::from(n) + 1) + self.added_flags.len() as u64;
        for text in [
            format!("!{MODULE_FLAGS} = !{{!{number}}}"),
            format!("!{number} = !{{i32 {WARN_IF_MODULES_DIFFER}, !\"{key}\", i32 {value}}}"),
        ] {
            let origin = Origin::inserted(reason.clone());
            self.items.push(Item::Other { text: text.into(), origin });
        }
        self.added_flags.push((key.into(), value.into()));
    }
}

const MODULE_FLAGS: &str = "llvm.module.flags";

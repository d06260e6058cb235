//! Attributes. All are kept as text; the few that matter to us are also understood.

use crate::lex::{Lexer, TokenKind};
use crate::{Call, GlobalId, Module, TypeId, intrinsics, unescape};
use smol_str::{SmolStr, format_smolstr};

bitflags::bitflags! {
    /// The attributes that change what a pass or the back end must do.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u16 {
        const NOUNWIND = 1;
        const NORETURN = 1 << 1;
        /// `readonly`, or a `memory(...)` that allows no writes.
        const NO_WRITES = 1 << 2;
        /// `writeonly`, or a `memory(...)` that allows no reads.
        const NO_READS = 1 << 3;
        /// `readnone` or `memory(none)`.
        const NO_MEMORY = Self::NO_WRITES.bits() | Self::NO_READS.bits();
        const RETURNS_TWICE = 1 << 4;
        const NAKED = 1 << 5;
        const INREG = 1 << 6;
        const SRET = 1 << 7;
        const BYVAL = 1 << 8;
        const INALLOCA = 1 << 9;
        const SIGNEXT = 1 << 10;
        const ZEROEXT = 1 << 11;
        const NEST = 1 << 12;
        const PREALLOCATED = 1 << 13;
        const RETURNED = 1 << 14;
    }
}

impl Traits {
    pub(crate) fn from_keyword(word: &str) -> Traits {
        match word {
            "nounwind" => Traits::NOUNWIND,
            "noreturn" => Traits::NORETURN,
            "readnone" => Traits::NO_MEMORY,
            "readonly" => Traits::NO_WRITES,
            "writeonly" => Traits::NO_READS,
            "returns_twice" => Traits::RETURNS_TWICE,
            "naked" => Traits::NAKED,
            "inreg" => Traits::INREG,
            "sret" => Traits::SRET,
            "byval" => Traits::BYVAL,
            "inalloca" => Traits::INALLOCA,
            "signext" => Traits::SIGNEXT,
            "zeroext" => Traits::ZEROEXT,
            "nest" => Traits::NEST,
            "preallocated" => Traits::PREALLOCATED,
            "returned" => Traits::RETURNED,
            _ => Traits::empty(),
        }
    }
}

/// The attributes of one parameter, result, function or call.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attrs {
    /// As written, references to groups (`#0`) included.
    pub text: SmolStr,
    /// Includes what the groups say.
    pub traits: Traits,
    /// The `T` of `byval(T)`, `sret(T)` or `inalloca(T)`.
    pub pointee: Option<TypeId>,
    /// The `N` of `align N`.
    pub align: Option<u32>,
}

impl Attrs {
    /// One attribute that takes no type, such as `inreg` or `"safeseh"`.
    pub fn of(attribute: &str) -> Attrs {
        let mut attrs = Attrs::default();
        attrs.push(attribute);
        attrs
    }

    pub fn push(&mut self, attribute: &str) {
        let gap = if self.text.is_empty() { "" } else { " " };
        self.text = format_smolstr!("{}{gap}{attribute}", self.text);
        self.traits |= Traits::from_keyword(attribute);
    }

    pub fn has(&self, traits: Traits) -> bool {
        self.traits.contains(traits)
    }
}

/// Splits attribute text into whole attributes: `align 4`, `memory(none)`, `"key"="value"`, `#0`.
fn split(text: &str) -> Vec<&str> {
    let mut bounds: Vec<(usize, usize)> = Vec::new();
    let (mut depth, mut after_equals) = (0u32, false);
    for token in Lexer::new(text) {
        let continues = matches!(token.kind, TokenKind::Punct(_) | TokenKind::Int);
        match bounds.last_mut() {
            Some(last) if continues || after_equals || depth > 0 => last.1 = token.span.range().end,
            _ => bounds.push((token.span.range().start, token.span.range().end)),
        }
        after_equals = token.kind == TokenKind::Punct(b'=');
        match token.kind {
            TokenKind::Punct(b'(') => depth += 1,
            TokenKind::Punct(b')') => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    bounds.into_iter().map(|(start, end)| &text[start..end]).collect()
}

impl Module {
    /// Each attribute on its own, with groups replaced by their members.
    pub fn attributes<'a>(&'a self, attrs: &'a Attrs) -> Vec<&'a str> {
        let expand = |attribute: &'a str| match attribute.strip_prefix('#') {
            Some(number) => {
                let group = number.parse().ok().and_then(|n: u32| self.attribute_groups.get(&n));
                group.map(|group| split(&group.text)).unwrap_or_default()
            }
            None => vec![attribute],
        };
        split(&attrs.text).into_iter().flat_map(expand).collect()
    }

    /// The value of `"key"="value"`; empty for a bare `"key"`.
    pub fn string_attribute(&self, attrs: &Attrs, key: &str) -> Option<String> {
        self.attributes(attrs).into_iter().rev().find_map(|attribute| {
            let rest = attribute.strip_prefix('"')?.strip_prefix(key)?.strip_prefix('"')?;
            let value = rest.trim_start_matches([' ', '=']).trim_matches('"');
            Some(String::from_utf8_lossy(&unescape(value)).into_owned())
        })
    }

    /// The same attributes less one keyword. Groups are spelled out, as others may share them.
    pub fn without_attribute(&self, attrs: &Attrs, keyword: &str) -> Attrs {
        let mut kept = self.attributes(attrs);
        kept.retain(|attribute| *attribute != keyword);
        let traits = attrs.traits - Traits::from_keyword(keyword);
        Attrs { text: kept.join(" ").into(), traits, ..attrs.clone() }
    }

    /// What is known of a function. An intrinsic has its built-in traits whatever the text says.
    pub fn function_traits(&self, function: GlobalId) -> Traits {
        let global = &self.globals[function];
        let declared = global.as_function().map(|it| it.attrs.traits).unwrap_or_default();
        global.name.text().and_then(|name| intrinsics::traits(name, declared)).unwrap_or(declared)
    }

    /// What is known of a call, from its own attributes and its callee's.
    pub fn call_traits(&self, call: &Call) -> Traits {
        let crate::Value::Global(callee) = call.callee else { return call.attrs.traits };
        let mut of_callee = self.function_traits(callee);
        // A bundle hands values to code that the callee's promise does not cover.
        if self.callee_name(call) != Some("llvm.assume") {
            for bundle in &call.bundles {
                of_callee -= match bundle.tag.as_str() {
                    "ptrauth" | "kcfi" | "convergencectrl" => Traits::empty(),
                    "funclet" | "deopt" => Traits::NO_READS,
                    _ => Traits::NO_MEMORY,
                };
            }
        }
        call.attrs.traits | of_callee
    }
}

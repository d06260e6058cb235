//! Colours a line of assembly. The compact view also puts readable names in place of symbols.

use rustc_hash::FxHashMap;
use trylevel_ir::{Module, SmolStr};
use trylevel_protocol::{Detail, Token, TokenKind};
use trylevel_x86::listing::{LineKind, ListingLine};
use trylevel_x86::machine::Unit;

use super::tokens::Tokens;
use crate::text::string_literal;

/// The symbols of one unit, by their names in the listing.
pub struct Symbols(FxHashMap<SmolStr, Symbol>);

struct Symbol {
    kind: TokenKind,
    readable: String,
    /// The part of a comment that `readable` makes needless.
    remark: Option<String>,
}

impl Symbols {
    pub fn new(module: &Module, unit: &Unit) -> Symbols {
        let parent = unit.name.strip_prefix("__ehhandler$").unwrap_or(&unit.name);
        let parent_name = trylevel_names::short(parent);
        let symbols = unit.symbols.iter().map(|symbol| {
            let shown = match &symbol.ir_name {
                Some(name) => match (string_literal(module, name), trylevel_names::short(name)) {
                    (Some(text), _) => (text, symbol.note.as_ref().map(SmolStr::to_string)),
                    (None, short) if short == name.as_str() => (symbol.name.to_string(), None),
                    (None, short) => (short.to_string(), Some(short.into_owned())),
                },
                // The names of tables and funclets hold that of their function.
                None => (symbol.name.replace(parent, &parent_name), None),
            };
            let kind = if symbol.ir_name.is_some() { TokenKind::Global } else { TokenKind::Label };
            (symbol.name.clone(), Symbol { kind, readable: shown.0, remark: shown.1 })
        });
        Symbols(symbols.collect())
    }
}

pub fn tokens(line: &ListingLine, symbols: &Symbols, detail: Detail) -> Vec<Token> {
    let mut out = Tokens::default();
    let mut comment = line.comment.clone();
    let compact = detail == Detail::Compact;
    let mut whole = String::new();
    line.write_to(&mut whole);
    let (indent, rest) = whole.split_at(whole.len() - whole.trim_start().len());
    let gap = &rest[line.text.len()..rest.len() - line.comment.len() - 1];

    out.push(TokenKind::Plain, if compact { &indent[..indent.len().min(2)] } else { indent });
    // On this machine an operand is four bytes unless it says otherwise.
    let is_code = line.facts.kind == LineKind::Instruction;
    let text =
        if compact && is_code { line.text.replace("dword ptr ", "") } else { line.text.clone() };
    for (index, word) in words(&text).enumerate() {
        let is_opcode = index == 0 && line.facts.kind != LineKind::Label;
        match symbols
            .0
            .get(word.trim_matches('"'))
            .filter(|_| !is_opcode && !line.text.starts_with(".asci"))
        {
            Some(symbol) if compact => {
                out.push(symbol.kind, &symbol.readable);
                if let Some(remark) = &symbol.remark {
                    comment = comment.replacen(remark, "", 1).trim_matches([',', ' ']).to_owned();
                }
            }
            Some(symbol) => out.push(symbol.kind, word),
            None if compact && word.starts_with(' ') => out.push(TokenKind::Plain, " "),
            None => out.push(kind(word, is_opcode), word),
        }
    }
    if !comment.is_empty() {
        out.push(TokenKind::Comment, if compact { "  # " } else { gap });
        out.push(TokenKind::Comment, &comment);
    }
    out.finish()
}

/// Splits into names, quoted text, runs of spaces, and single other characters.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    let in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '$' | '@' | '?' | '%');
    std::iter::from_fn(move || {
        let length = match text.chars().next()? {
            '"' => quoted_length(text),
            ' ' => text.find(|c| c != ' ').unwrap_or(text.len()),
            // AT&T's mark of an immediate.
            '$' => 1,
            first if in_name(first) => text.find(|c| !in_name(c)).unwrap_or(text.len()),
            other => other.len_utf8(),
        };
        let word;
        (word, text) = text.split_at(length);
        Some(word)
    })
}

fn quoted_length(text: &str) -> usize {
    let mut escaped = false;
    let closes = |&byte: &u8| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    text.as_bytes()[1..].iter().position(closes).map_or(text.len(), |at| at + 2)
}

fn kind(word: &str, is_opcode: bool) -> TokenKind {
    match word.as_bytes()[0] {
        b'.' => TokenKind::Attribute,
        _ if is_opcode => TokenKind::Keyword,
        b'"' => TokenKind::String,
        b'0'..=b'9' => TokenKind::Number,
        _ if matches!(word, "fs" | "%fs") => TokenKind::Global,
        _ if matches!(word, "byte" | "word" | "dword" | "qword" | "ptr" | "offset") => {
            TokenKind::Type
        }
        b'%' | b'a'..=b'z' => TokenKind::Local,
        _ => TokenKind::Plain,
    }
}

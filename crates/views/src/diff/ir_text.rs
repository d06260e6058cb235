//! Colours a line of IR, either exactly as it is or compacted for reading.

use trylevel_ir::lex;
use trylevel_protocol::{Token, TokenKind};

use super::tokens::Tokens;

/// What the compact view needs to know beyond the line itself. Each is given a token as spelled.
pub trait Glossary {
    /// What to show for a global.
    fn global(&self, token: &str) -> String;
    /// The field of the record that a local is the address of.
    fn field(&self, token: &str) -> Option<&str>;
    /// Whether an attribute group has `nounwind`, which alone decides where stores go.
    fn is_nounwind(&self, token: &str) -> bool;
}

pub fn exact(line: &str) -> Vec<Token> {
    let mut out = Tokens::default();
    for piece in pieces(line) {
        out.push(TokenKind::Plain, piece.space);
        out.push(piece.kind, piece.text);
    }
    out.finish()
}

/// `text` may be several lines, as an `invoke` is, and comes out as one.
pub fn compact(text: &str, glossary: &dyn Glossary) -> Vec<Token> {
    let pieces = pieces(text);
    let mut out = Tokens::default();
    let mut rest = &pieces[..];
    // A label or a definition starts at the margin, and anything else two columns in.
    let mut indent = rest.first().map(|first| if first.space.is_empty() { "" } else { "  " });
    // The space owed to the next piece shown, when the one that followed `(` was dropped.
    let mut owed = None;
    while let Some(first) = rest.first() {
        let space = owed.take().unwrap_or(if first.space.is_empty() { "" } else { " " });
        if let Some(length) = noise(rest, glossary) {
            owed = (space.is_empty() && first.text != ",").then_some("");
            rest = &rest[length..];
            continue;
        }
        out.push(TokenKind::Plain, indent.take().unwrap_or(space));
        rest = &rest[abbreviate(rest, glossary, &mut out)..];
    }
    out.finish()
}

/// Writes the first of `pieces`, or a short form of the first few, and says how many it used.
fn abbreviate(pieces: &[Piece], glossary: &dyn Glossary, out: &mut Tokens) -> usize {
    let starts_with = |words: &[&str]| {
        pieces
            .iter()
            .map(|piece| piece.text)
            .take(words.len())
            .eq(words.iter().copied())
            .then_some(words.len())
    };
    let thread_block = starts_with(&["addrspace", "(", "257", ")", "null"])
        .or_else(|| starts_with(&["addrspace", "(", "257", ")", "*", "null"]));
    if let Some(length) = thread_block {
        out.push(TokenKind::Global, "fs:[0]");
        return length;
    }
    if let Some(length) = starts_with(&["[", "\"funclet\"", "(", "token"])
        && let [pad, close, end, ..] = &pieces[length..]
        && (close.text, end.text) == (")", "]")
    {
        out.push(TokenKind::Attribute, "[funclet ");
        out.push(TokenKind::Local, pad.text);
        out.push(TokenKind::Attribute, "]");
        return length + 3;
    }
    let first = &pieces[0];
    match first.lexed {
        lex::TokenKind::Global => out.push(first.kind, &glossary.global(first.text)),
        lex::TokenKind::Local => {
            out.push(first.kind, glossary.field(first.text).unwrap_or(first.text))
        }
        lex::TokenKind::Hash if glossary.is_nounwind(first.text) => {
            out.push(first.kind, "nounwind")
        }
        _ => out.push(first.kind, first.text),
    }
    1
}

/// How many of the first `pieces` say nothing about exceptions, if any.
fn noise(pieces: &[Piece], glossary: &dyn Glossary) -> Option<usize> {
    use lex::TokenKind::{Comment, Hash, Int, Metadata, Word};
    let lexed = |index: usize| pieces.get(index).map(|piece| piece.lexed);
    let first = &pieces[0];
    match first.lexed {
        Comment if first.text.starts_with("; preds =") => Some(1),
        // Inside a funclet, the bundle is what a reader needs the room for.
        Hash if pieces.get(2).is_some_and(|tag| tag.text == "\"funclet\"") => Some(1),
        Hash if !glossary.is_nounwind(first.text) => Some(1),
        Metadata if lexed(1) == Some(Metadata) => Some(2),
        Word if first.text == "align" && lexed(1) == Some(Int) => Some(2),
        Word if NOISE.contains(&first.text) => Some(1 + parenthesised(&pieces[1..])),
        _ if first.text == "," => match pieces.get(1)? {
            next if next.lexed == Metadata || matches!(next.text, "align" | "comdat") => {
                Some(1 + noise(&pieces[1..], glossary)?)
            }
            _ => None,
        },
        _ => None,
    }
}

/// The length of the argument list that `pieces` start with, or 0.
fn parenthesised(pieces: &[Piece]) -> usize {
    if !pieces.first().is_some_and(|first| first.text == "(" && first.space.is_empty()) {
        return 0;
    }
    let mut depth = 0;
    let closes = |piece: &Piece| {
        depth += i32::from(piece.text == "(") - i32::from(piece.text == ")");
        depth == 0
    };
    pieces.iter().position(closes).map_or(0, |last| last + 1)
}

#[rustfmt::skip]
const NOISE: &[&str] = &[
    "captures", "comdat", "dead_on_return", "dead_on_unwind", "dereferenceable",
    "dereferenceable_or_null", "disjoint", "dso_local", "exact", "immarg", "inbounds",
    "initializes", "inrange", "label", "linkonce_odr", "local_unnamed_addr", "mustprogress",
    "nneg", "noalias", "nocapture", "nofpclass", "nonnull", "noundef", "nsw", "nusw", "nuw",
    "range", "readnone", "readonly", "returned", "samesign", "signext", "unnamed_addr", "weak_odr",
    "writable", "writeonly", "x86_thiscallcc", "zeroext",
];

struct Piece<'a> {
    /// The white space before it.
    space: &'a str,
    text: &'a str,
    lexed: lex::TokenKind,
    kind: TokenKind,
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    /// More than can be shown of one line.
    const MOST: usize = 4000;
    let mut end = 0;
    let piece = |(token, kind): (lex::Token, _)| {
        let space =
            &text[std::mem::replace(&mut end, token.span.end as usize)..token.span.start as usize];
        Piece { space, text: token.span.of(text), lexed: token.kind, kind }
    };
    trylevel_colouring::colour(text).take(MOST).map(piece).collect()
}

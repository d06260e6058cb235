//! Colours for the IR editor, from the reader's own lexer.

use trylevel_ir::lex::{self, Lexer};
use trylevel_protocol::TokenKind;

/// Start, end and kind of each coloured token of `line`, with offsets in the editor's UTF-16 units.
pub fn tokenize(line: &str) -> Vec<u32> {
    let mut coloured = Vec::new();
    let (mut bytes, mut units) = (0, 0);
    let mut units_at = |offset: usize| {
        units += line[bytes..offset].encode_utf16().count() as u32;
        bytes = offset;
        units
    };
    let mut opens_statement = true;
    for token in Lexer::new(line) {
        let (start, end) = (token.span.start as usize, token.span.end as usize);
        let kind = kind(token.kind, &line[start..end], opens_statement);
        if kind != TokenKind::Plain {
            coloured.extend([units_at(start), units_at(end), kind as u32]);
        }
        opens_statement = matches!(&line[start..end], "=" | "tail" | "musttail" | "notail");
    }
    coloured
}

fn kind(kind: lex::TokenKind, text: &str, opens_statement: bool) -> TokenKind {
    use lex::TokenKind::*;
    match kind {
        Word if is_type(text) => TokenKind::Type,
        Word if opens_statement
            || matches!(text, "unwind" | "within" | "to" | "from" | "personality") =>
        {
            TokenKind::Keyword
        }
        Word if matches!(
            text,
            "null" | "none" | "true" | "false" | "caller" | "undef" | "poison"
        ) =>
        {
            TokenKind::Number
        }
        Label if opens_statement => TokenKind::Label,
        Word | Label | Metadata | Hash => TokenKind::Attribute,
        Local => TokenKind::Local,
        Global | Comdat => TokenKind::Global,
        Int | Float => TokenKind::Number,
        String | Bytes | UnclosedString => TokenKind::String,
        Comment => TokenKind::Comment,
        _ => TokenKind::Plain,
    }
}

fn is_type(word: &str) -> bool {
    matches!(word, "void" | "ptr" | "label" | "token" | "float" | "double")
        || word.strip_prefix('i').is_some_and(|bits| bits.parse::<u32>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_count_utf16_units() {
        let [local, keyword, ty] =
            [TokenKind::Local, TokenKind::Keyword, TokenKind::Type].map(|kind| kind as u32);
        assert_eq!(tokenize(r#"%"é😀" = load i32"#), [0, 6, local, 9, 13, keyword, 14, 17, ty]);
    }
}

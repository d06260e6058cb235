//! The colours of IR. The editor and the diffs both ask here, so a line looks the same in each.

use trylevel_ir::lex::{self, Lexer};
use trylevel_protocol::TokenKind;

/// Keywords that do not open an instruction or a definition.
const KEYWORDS: [&str; 12] = [
    "call",
    "caller",
    "catch",
    "cleanup",
    "constant",
    "from",
    "global",
    "none",
    "personality",
    "to",
    "unwind",
    "within",
];
const LITERALS: [&str; 6] = ["false", "null", "poison", "true", "undef", "zeroinitializer"];

/// Each token of one line, or of one instruction, with its colour. It may be half typed.
pub fn colour(text: &str) -> impl Iterator<Item = (lex::Token, TokenKind)> {
    use lex::TokenKind::*;
    let (mut seen_word, mut previous) = (false, "");
    Lexer::new(text).map(move |token| {
        let spelled = token.span.of(text);
        let kind = match token.kind {
            Word if lex::is_type(spelled) || spelled == "opaque" => TokenKind::Type,
            Word if !seen_word || KEYWORDS.contains(&spelled) => TokenKind::Keyword,
            Word if LITERALS.contains(&spelled) => TokenKind::Number,
            Local if previous == "label" => TokenKind::Label,
            Label if !seen_word => TokenKind::Label,
            Word | Label | Metadata | Hash => TokenKind::Attribute,
            Local => TokenKind::Local,
            Global | Comdat => TokenKind::Global,
            Int | Float => TokenKind::Number,
            String | Bytes | UnclosedString => TokenKind::String,
            Comment => TokenKind::Comment,
            Ellipsis | Punct(_) | Stray | End => TokenKind::Plain,
        };
        // The fields of `!DILocation(line: 1)` are no labels.
        seen_word |= matches!(token.kind, Word | Metadata);
        previous = spelled;
        (token, kind)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn initials(text: &str) -> String {
        colour(text).map(|(_, kind)| format!("{kind:?}").remove(0)).collect()
    }

    #[test]
    fn an_instruction_is_coloured_alike_whole_or_line_by_line() {
        let (first, second) = ("invoke void @f(i1 true) nounwind", "to label %a unwind label %b");
        assert_eq!(initials(&format!("{first}\n{second}")), initials(first) + &initials(second));
        assert_eq!(initials(first), "KTGPTNPA");
    }

    #[test]
    fn a_block_has_one_colour_where_it_is_defined_and_where_it_is_used() {
        let last = |text| colour(text).last().unwrap().1;
        assert_eq!([last("next:"), last("br label %next")], [TokenKind::Label; 2]);
        assert_eq!(last("ret i32 %next"), TokenKind::Local);
        assert_eq!(last("!1 = !DILocation(line:"), TokenKind::Attribute);
    }
}

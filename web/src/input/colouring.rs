//! Colours for the IR editor.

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
    for (token, kind) in trylevel_colouring::colour(line) {
        if kind != TokenKind::Plain {
            let bytes = token.span.range();
            coloured.extend([units_at(bytes.start), units_at(bytes.end), kind as u32]);
        }
    }
    coloured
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

//! Keeps a name from doing harm where it is shown.

use std::borrow::Cow;

/// Spells out the characters that would end a line, steer a terminal or reorder the text around them.
/// A tab is harmless and stays.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |character: char| {
        (character.is_control() && character != '\t')
            || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut spelled = String::new();
    for character in text.chars() {
        if is_unsafe(character) {
            spelled.extend(character.escape_default());
        } else {
            spelled.push(character);
        }
    }
    Cow::Owned(spelled)
}

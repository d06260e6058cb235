//! Fitting a readable name into a drawing. Its end says most, so its scopes go first.

const CUT_SCOPE: &str = "…::";

/// At most `room` characters: `…::Session::send()`, then `…::send()`, and last of all `…::se…`.
pub fn shortened(text: &str, room: usize) -> String {
    let text = without_outer_scopes(text, room);
    if text.chars().count() <= room {
        return text;
    }
    text.chars().take(room.saturating_sub(1)).chain(['…']).collect()
}

/// Drops scopes from the left for as long as the text has more than `room` characters.
pub fn without_outer_scopes(text: &str, room: usize) -> String {
    let mut length = text.chars().count();
    let mut kept = String::new();
    // Where the present name starts, and the same for each bracket that is open around it.
    let (mut start, mut outer) = (0, Vec::new());
    for character in text.chars() {
        kept.push(character);
        match character {
            '<' | '(' => outer.push(std::mem::replace(&mut start, kept.len())),
            '>' | ')' => start = outer.pop().unwrap_or(kept.len()),
            ':' if kept[start..].ends_with("::") => {
                let mark = if kept[..start].ends_with(CUT_SCOPE) { "" } else { CUT_SCOPE };
                let saved = kept[start..].chars().count().saturating_sub(mark.chars().count());
                if length > room && saved > 0 {
                    kept.replace_range(start.., mark);
                    length -= saved;
                }
                start = kept.len();
            }
            ':' | '_' => {}
            // The function around a lambda is one scope, `run() const::`.
            ' ' if kept.ends_with(") ") => {}
            _ if character.is_alphanumeric() => {}
            _ => start = kept.len(),
        }
    }
    kept
}

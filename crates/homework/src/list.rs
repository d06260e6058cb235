//! Finding the links in a list, as it comes out of mail and chat: with names, and wrapped.

use std::mem::take;

use trylevel_link::{Error, decode, is_link};

/// Mail wraps a link into lines that are at least this long, bar the last.
const SHORTEST_WRAPPED_LINE: usize = 40;

pub(crate) struct Entry {
    pub line: usize,
    /// What stands before the link, such as a student's name or a file's.
    pub label: String,
    pub link: String,
}

pub fn count_links(text: &str) -> usize {
    text.split_whitespace().filter(|word| is_link(word)).count()
}

/// One for each link, and one for each other line, which may be what is left of a link.
pub(crate) fn entries(text: &str) -> impl Iterator<Item = Entry> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|it| !it.1.is_empty()).peekable();
    let next_line = move || {
        let (line, text) = lines.next()?;
        let (mut found, mut label) = (Vec::new(), Vec::new());
        for word in text.split_whitespace() {
            if is_link(word) {
                found.push(Entry { line, label: take(&mut label).join(" "), link: word.into() });
            } else {
                label.push(word);
            }
        }
        let Some(last) = found.last_mut() else {
            return Some(vec![Entry { line, label: String::new(), link: text.into() }]);
        };
        // Some chats break a link with spaces.
        last.link.extend(label);
        let is_digits =
            |line: &str| line.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it));
        let is_long = |line: &str| line.len() >= SHORTEST_WRAPPED_LINE && is_digits(line);
        while let Some((_, more)) = lines.next_if(|(_, line)| is_long(line)) {
            last.link.push_str(more);
        }
        // A short line may be the next student's name, so it counts only if it completes the link.
        let completes = |end: &str| {
            decode(&last.link) == Err(Error::Cut) && decode(&format!("{}{end}", last.link)).is_ok()
        };
        if let Some((_, end)) = lines.next_if(|(_, line)| count_links(line) == 0 && completes(line))
        {
            last.link.push_str(end);
        }
        Some(found)
    };
    std::iter::from_fn(next_line).flatten()
}

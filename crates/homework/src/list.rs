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
    text.lines().map(|line| links_on(0, line).0.len()).sum()
}

/// The link in a message that has just one.
pub fn only_link(text: &str) -> Option<String> {
    if count_links(text) != 1 {
        return None;
    }
    entries(text).map(|entry| entry.link).find(|link| is_link(link))
}

/// The links on one line, and the words after the last.
fn links_on(line: usize, text: &str) -> (Vec<Entry>, Vec<&str>) {
    let (mut found, mut label) = (Vec::<Entry>::new(), Vec::new());
    for word in text.split(|it: char| it.is_whitespace() || "<>()[]".contains(it)) {
        // Mail filters hide a link, escaped, inside one of their own.
        let link = word.replace("%23v", "#v").replace("%3A%2F%2F", "://");
        if !is_link(&link) {
            label.extend(Some(word).filter(|word| !word.is_empty()));
        // Outlook and Markdown write a link twice: as its text, and as its address.
        } else if !label.is_empty() || found.last().is_none_or(|last| last.link != link) {
            found.push(Entry { line, label: take(&mut label).join(" "), link });
        }
    }
    (found, label)
}

/// Without the `>` of a reply, and the `=` with which mail marks a line that goes on.
fn unquoted(line: &str) -> &str {
    line.trim().trim_start_matches(['>', ' ']).trim_end_matches('=')
}

/// One for each link, and one for each other line, which may be what is left of a link.
pub(crate) fn entries(text: &str) -> impl Iterator<Item = Entry> {
    let mut lines = (1..).zip(text.lines().map(unquoted)).filter(|it| !it.1.is_empty()).peekable();
    let next_line = move || {
        let (line, text) = lines.next()?;
        let (mut found, rest) = links_on(line, text);
        let Some(last) = found.last_mut() else {
            return Some(vec![Entry { line, label: String::new(), link: text.into() }]);
        };
        // Some chats break a link with spaces.
        last.link.extend(rest);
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

//! Rows of a diff as a fenced `diff` block.

use trylevel_protocol::{BadgeRole, Line};

use super::excerpt::{Entry, Excerpt};
use crate::widgets::{badge_label, severity_label};

pub fn markdown(Excerpt { labels: [left, right], entries }: &Excerpt) -> String {
    let mut body = format!("--- {left}\n+++ {right}\n");
    for entry in entries {
        body += &match entry {
            Entry::Line(line, ("added", _)) => signed('+', line),
            Entry::Line(line, ("removed", _)) => signed('-', line),
            Entry::Line(line, _) => signed(' ', line),
            Entry::Fold(label) => format!("@@ {label} @@\n"),
        };
    }
    // No run of backticks in the user's text may close the block.
    let longest_run = body.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}diff\n{body}{fence}\n")
}

fn signed(sign: char, line: &Line) -> String {
    let badge = line.badge.map(|badge| {
        let shape = match badge.role {
            BadgeRole::Store => '●',
            BadgeRole::Call => '○',
            BadgeRole::Pad => '□',
        };
        format!("   {shape} {}", badge_label(badge))
    });
    let notes = line
        .notes
        .iter()
        .map(|note| format!("#   {}: {}\n", severity_label(note.severity), note.text));
    format!("{sign}{}{}\n{}", line.text(), badge.unwrap_or_default(), notes.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_in_a_name_do_not_close_the_block() {
        let text =
            markdown(&Excerpt { labels: ["```".into(), String::new()], entries: Vec::new() });
        assert!(text.starts_with("````diff\n") && text.ends_with("\n````\n"), "{text}");
    }
}

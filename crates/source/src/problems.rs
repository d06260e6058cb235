//! Turns what clang printed into problems that have a place in the user's text.
//!
//! Each of clang's messages is one line, and the notes that follow it belong to it:
//!
//! ```text
//! In file included from main.cpp:1:
//! include/vector:80:9: error: call to deleted constructor of 'Part'
//! main.cpp:7:7:{7:5-7:20}: note: in instantiation of member function ... requested here
//! ```

use std::ops::Range;

use trylevel_protocol::{Place, Problem, Severity, TextRange};

use crate::{Job, Language, headers};

/// More than anyone reads. Clang limits its errors, but not its warnings.
const MOST_WARNINGS: usize = 50;
const MOST_NOTES: usize = 4;

/// A line and a column in bytes, both from 1.
type Position = (usize, usize);

struct Message<'a> {
    file: &'a str,
    position: Option<Position>,
    /// The stretches that clang would underline.
    ranges: Vec<Range<Position>>,
    severity: Severity,
    text: &'a str,
}

impl<'a> Job<'a> {
    /// The line of a problem's place, and the bytes of that line that the place covers.
    pub fn quote(&self, place: Place) -> (&'a str, Range<usize>) {
        let rest = &self.source[Lines::new(self.source).offset((place.line as usize, 1))..];
        let line = rest.split(['\n', '\r']).next().unwrap_or_default();
        let start: usize = line.chars().take(place.column as usize - 1).map(char::len_utf8).sum();
        let mut units = 0;
        let marked = line[start..].chars().take_while(|c| {
            units += c.len_utf16() as u32;
            units <= place.range.to - place.range.from
        });
        (line, start..start + marked.map(char::len_utf8).sum::<usize>())
    }

    /// The errors and warnings in `printed`, which is clang's standard error.
    pub fn problems(&self, printed: &str) -> Vec<Problem> {
        let lines = Lines::new(self.source);
        let mut groups: Vec<(Message, Vec<Message>, Option<usize>)> = Vec::new();
        let mut include_line = None;
        for line in printed.lines() {
            match (Message::parse(line), groups.last_mut()) {
                (None, _) => include_line = self.include_line(line).or(include_line),
                (Some(note), Some((_, notes, _))) if note.severity == Severity::Note => {
                    notes.push(note)
                }
                (Some(message), _) => groups.push((message, Vec::new(), include_line)),
            }
        }
        // No error may be lost among the warnings.
        let mut warnings = 0;
        groups.retain(|(message, ..)| {
            warnings += usize::from(message.severity != Severity::Error);
            message.severity == Severity::Error || warnings <= MOST_WARNINGS
        });
        let problems = groups.iter();
        problems.map(|(message, notes, line)| self.problem(&lines, message, notes, *line)).collect()
    }

    fn include_line(&self, printed: &str) -> Option<usize> {
        let rest = printed.strip_prefix("In file included from ")?.strip_prefix(self.file)?;
        rest.trim_matches(':').parse().ok()
    }

    /// A problem inside a header is shown at the user's line that led there.
    fn problem(
        &self,
        lines: &Lines,
        message: &Message,
        notes: &[Message],
        include_line: Option<usize>,
    ) -> Problem {
        let place_of = |message: &Message| {
            let position = message.position.filter(|_| message.file == self.file)?;
            Some(lines.place(position, &message.ranges))
        };
        let in_source = notes.iter().filter_map(|note| Some((place_of(note)?, note.text.into())));
        let mut related: Vec<(Place, String)> = in_source.take(MOST_NOTES).collect();
        let (place, text) = match (place_of(message), message.position) {
            (Some(place), _) => (place, message.text.into()),
            (None, None) => (lines.place((1, 1), &[]), message.text.into()),
            (None, Some((line, _))) => {
                let cause =
                    notes.iter().filter(|note| note.text.starts_with("in ")).find_map(place_of);
                let place = cause.unwrap_or_else(|| lines.whole(include_line.unwrap_or(1)));
                related.retain(|(other, _)| *other != place);
                let file = match message.file.strip_prefix(self.include) {
                    Some(name) => format!("<{}>", name.trim_start_matches(['/', '\\'])),
                    None => message.file.into(),
                };
                (place, format!("{} (in {file}, line {line})", message.text))
            }
        };
        let help = self.help(message.text);
        Problem { severity: message.severity, place, message: text, help, related }
    }

    fn help(&self, message: &str) -> Option<String> {
        if message.ends_with("' file not found") {
            let names = headers::names().collect::<Vec<_>>().join(", ");
            Some(format!(
                "trylevel has small headers of its own, not Microsoft's. They are: {names}."
            ))
        } else if message.contains("SEH '__try' is not supported") {
            Some(
                "`__try` is a feature of Windows. Linux and Emscripten have only the `try` of C++."
                    .into(),
            )
        } else if message.ends_with("in namespace 'std'")
            || message.contains("member named") && message.contains("in 'std::")
        {
            Some(
                "Is its header included? If so, trylevel's small library does not have this."
                    .into(),
            )
        } else if ["U+2018", "U+2019", "U+201C", "U+201D"].iter().any(|it| message.contains(it)) {
            Some("This is a curly quote, as web pages and slides have. Type a straight one.".into())
        } else if self.settings.language == Language::C && message.contains("'namespace'") {
            Some("This looks like C++, and it was compiled as C.".into())
        } else {
            None
        }
    }
}

impl<'a> Message<'a> {
    fn parse(line: &'a str) -> Option<Message<'a>> {
        let labels = [
            ("fatal error: ", Severity::Error),
            ("error: ", Severity::Error),
            ("warning: ", Severity::Warning),
            ("note: ", Severity::Note),
        ];
        let found = labels
            .iter()
            .filter_map(|&(label, severity)| Some((line.split_once(label)?, severity)));
        let ((head, text), severity) = found.min_by_key(|((head, _), _)| head.len())?;
        let head = head.trim_end_matches([':', ' ']);
        let (head, ranges) = head.rsplit_once(":{").unwrap_or((head, ""));
        let range = |text: &str| {
            let (start, end) = text.trim_matches(['{', '}']).split_once('-')?;
            Some(position(start)?..position(end)?)
        };
        let file = head.rsplitn(3, ':').nth(2).unwrap_or_default();
        Some(Message {
            file,
            position: position(head[file.len()..].trim_start_matches(':')),
            ranges: ranges.split('}').filter_map(range).collect(),
            severity,
            text,
        })
    }
}

fn position(text: &str) -> Option<Position> {
    let (line, column) = text.split_once(':')?;
    Some((line.parse().ok()?, column.parse().ok()?))
}

/// The user's text, with its lines counted as clang counts them.
struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        let breaks =
            text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        Lines { text, starts: [0].into_iter().chain(breaks.map(|(at, _)| at + 1)).collect() }
    }

    fn offset(&self, (line, column): Position) -> usize {
        let start = self.starts.get(line.saturating_sub(1)).copied().unwrap_or(self.text.len());
        self.text.floor_char_boundary(start.saturating_add(column.saturating_sub(1)))
    }

    /// The range that clang marks around `position`, or else the word there.
    fn place(&self, position: Position, ranges: &[Range<Position>]) -> Place {
        let at = self.offset(position);
        let rest = &self.text[at..];
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let sign = rest.chars().next().filter(|c| !c.is_control()).map_or(0, char::len_utf8);
        self.span(match ranges.iter().find(|range| range.contains(&position)) {
            Some(range) if range.start.0 == range.end.0 => {
                self.offset(range.start)..self.offset(range.end)
            }
            _ => at..at + word.max(sign),
        })
    }

    fn whole(&self, line: usize) -> Place {
        let start = self.offset((line, 1));
        let length = self.text[start..].split(['\n', '\r']).next().map_or(0, str::len);
        self.span(start..start + length)
    }

    fn span(&self, bytes: Range<usize>) -> Place {
        let line = self.starts.partition_point(|&start| start <= bytes.start);
        let units = |end: usize| self.text[..end].encode_utf16().count() as u32;
        Place {
            range: TextRange { from: units(bytes.start), to: units(bytes.end) },
            line: line as u32,
            column: self.text[self.starts[line - 1]..bytes.start].chars().count() as u32 + 1,
        }
    }
}

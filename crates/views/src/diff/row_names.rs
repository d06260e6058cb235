//! Names for rows that outlive edits, and changes in the code that we emit. Links hold them, so the
//! format is for ever.
//!
//! A row is named by the line of the user's IR that it comes from, and by the part that it plays among
//! the rows from that line: `LINE|BEFORE|AFTER|N|PART|M`. The line is told from its twins by the
//! instructions before and after it, and failing that by its place among them, `N`. `M` does the same for parts.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use trylevel_ir::lex::{self, Lexer};
use trylevel_protocol::{BadgeRole, Line, TokenKind};

/// In bytes, for each field of a name.
const LONGEST_FIELD: usize = 120;

pub struct RowNames<'a> {
    /// By the number of their line in the text. Line 0 has the rows that come from no line.
    groups: BTreeMap<u32, Group>,
    origins: Vec<u32>,
    draw: &'a dyn Fn(usize) -> Line,
}

/// The rows that come from one line.
#[derive(Default)]
struct Group {
    /// The line, the instruction before it and the one after.
    context: [String; 3],
    is_instruction: bool,
    rows: Vec<usize>,
    parts: OnceCell<Vec<String>>,
}

impl<'a> RowNames<'a> {
    /// `origins` has the line of `text` for each row, or 0.
    pub fn new(text: &str, origins: Vec<u32>, draw: &'a dyn Fn(usize) -> Line) -> Self {
        let mut groups: BTreeMap<u32, Group> = BTreeMap::new();
        for (row, &line) in origins.iter().enumerate() {
            groups.entry(line).or_default().rows.push(row);
        }
        let lines: Vec<_> = text.lines().collect();
        let instructions: Vec<_> =
            (0..lines.len()).filter(|&at| starts_instruction(lines[at])).collect();
        let gist_at = |at: Option<&usize>| {
            at.and_then(|&at| lines.get(at)).map_or(String::new(), |line| gist(line))
        };
        for (&line, group) in groups.range_mut(1..) {
            let own = line as usize - 1;
            let before = instructions[..instructions.partition_point(|&at| at < own)].last();
            let after = instructions.get(instructions.partition_point(|&at| at <= own));
            group.context = [Some(&own), before, after].map(gist_at);
            group.is_instruction = instructions.binary_search(&own).is_ok();
        }
        Self { groups, origins, draw }
    }

    pub fn name(&self, row: usize) -> String {
        let line = self.origins[row];
        let group = &self.groups[&line];
        let twins = self.groups.range(..line).filter(|(_, it)| it.context == group.context).count();
        let (parts, place) = (self.parts(group), group.rows.partition_point(|&it| it < row));
        let same_parts = parts[..place].iter().filter(|&part| *part == parts[place]).count();
        format!("{}|{twins}|{}|{same_parts}", group.context.join("|"), parts[place])
    }

    /// The row that has this name, or else the one that it has most likely become.
    pub fn find(&self, name: &str) -> Option<usize> {
        let &[own, before, after, twins, part, same_parts] =
            &name.split('|').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        // An instruction that was edited is still known by both its neighbours. A label between
        // them is not what it has become.
        let likeness = |group: &Group| {
            let neighbours =
                u8::from(group.context[1] == before) + u8::from(group.context[2] == after);
            if group.context[0] == own {
                Some(1 + neighbours)
            } else {
                (neighbours == 2 && group.is_instruction && !own.is_empty()).then_some(0)
            }
        };
        let best = self.groups.values().filter_map(likeness).max()?;
        let likest = self.groups.values().filter(|group| likeness(group) == Some(best));
        let group = likest.take(twins.parse::<usize>().ok()?.saturating_add(1)).last()?;

        let wanted = same_parts.parse::<usize>().ok()?.saturating_add(1);
        let row_of = |fits: &dyn Fn(&str) -> bool| {
            let rows = group.rows.iter().zip(self.parts(group));
            rows.filter(|(_, part)| fits(part)).take(wanted).last().map(|(&row, _)| row)
        };
        let exact = row_of(&|other| other == part);
        if own.is_empty() {
            return exact;
        }
        let same_opcode = |other: &str| other.split(' ').next() == part.split(' ').next();
        exact.or_else(|| row_of(&same_opcode)).or(group.rows.last().copied())
    }

    fn parts<'g>(&self, group: &'g Group) -> &'g [String] {
        group.parts.get_or_init(|| group.rows.iter().map(|&row| part(&(self.draw)(row))).collect())
    }
}

/// Labels and the second halves of invokes are too alike to tell lines apart.
fn starts_instruction(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or(";");
    !word.starts_with([';', '#']) && !word.ends_with(':') && word != "to"
}

/// A line of IR without what clang numbers afresh at each compilation.
fn gist(line: &str) -> String {
    let word = |token: lex::Token| {
        let text = token.span.of(line);
        match token.kind {
            lex::TokenKind::Local | lex::TokenKind::Label => {
                Some(text.trim_end_matches(|it: char| it == ':' || it.is_ascii_digit()))
            }
            lex::TokenKind::Comment
            | lex::TokenKind::Metadata
            | lex::TokenKind::Hash
            | lex::TokenKind::Punct(b',') => None,
            _ => Some(text),
        }
    };
    field(Lexer::new(line).filter_map(word))
}

/// What a row does, without the registers, offsets and label numbers that it happens to do it with.
fn part(line: &Line) -> String {
    if line.is_call {
        return "call".into();
    }
    let has_origin = line.anchor.input_line.is_some();
    let state = match line.badge {
        Some(badge) if badge.role == BadgeRole::Store => return "state-store".into(),
        badge => badge.filter(|_| !has_origin).map(|badge| badge.state.0.to_string()),
    };
    let telling = line.tokens.iter().filter(|token| match token.kind {
        TokenKind::Plain | TokenKind::Number | TokenKind::Type => false,
        TokenKind::Local => token.text.starts_with("record"),
        // The fields of a table differ only in their comments.
        TokenKind::Comment => !has_origin,
        _ => true,
    });
    let words: Vec<_> =
        telling.map(|token| token.text.replace(|it: char| it.is_ascii_digit(), "")).collect();
    field(words.iter().flat_map(|word| word.split_whitespace()).chain(state.as_deref()))
}

fn field<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut text = words.collect::<Vec<_>>().join(" ").replace('|', "/");
    text.truncate(text.floor_char_boundary(LONGEST_FIELD));
    text
}

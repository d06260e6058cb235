//! Undoes what happens to IR on its way through a chat, a web page or a terminal.
//!
//! The editor still shows the text as it was pasted, so nothing here may move: a character is
//! replaced only by another of the same UTF-16 length, and what surrounds the IR is stepped over.

use std::borrow::Cow;
use trylevel_ir::Span;
use trylevel_protocol::{Notice, Severity};
use trylevel_source::has_ir;

pub(crate) struct Tidy<'a> {
    pub text: Cow<'a, str>,
    /// Where the IR is.
    pub part: Span,
    /// It ends with the mark that Compiler Explorer leaves in place of further lines.
    pub was_cut: bool,
    pub notice: Option<Notice>,
}

pub(crate) fn tidy(text: &str) -> Tidy<'_> {
    let mut text = Cow::Borrowed(text);
    // Old Macs end a line with a carriage return alone.
    if !text.contains('\n') && text.contains('\r') {
        text = Cow::Owned(text.replace('\r', "\n"));
    }
    if has_ir(&text) || has_margin(&text) {
        for repair in [plain_characters, blank_margin, comment_out_commands] {
            if let Some(repaired) = repair(&text) {
                text = Cow::Owned(repaired);
            }
        }
    }
    let start = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
    let blocks = fenced_blocks(&text, start);
    let mut with_ir = blocks.iter().filter(|block| has_ir(block.of(&text)));
    let (first, others) = (with_ir.next(), with_ir.count());
    let whole = Span::new(start as u32, text.len() as u32);
    let mut part = *first.or(blocks.first().filter(|_| !has_ir(&text))).unwrap_or(&whole);
    let notice = (others > 0).then(|| {
        let message = format!(
            "The text has {} fenced blocks of IR, and only the first was read.",
            others + 1
        );
        crate::notice(Severity::Warning, message)
    });

    let kept = part.of(&text).trim_end();
    let last_line = kept.rfind('\n').map_or(0, |at| at + 1);
    let was_cut = kept[last_line..].trim_start().to_ascii_lowercase().starts_with("[truncated");
    if was_cut {
        part.end = part.start + last_line as u32;
    }
    Tidy { text, part, was_cut, notice }
}

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// Turns typographers' spaces, quotes and dashes back into ASCII, except inside strings. In a
/// comment only the spaces are touched.
fn plain_characters(text: &str) -> Option<String> {
    #[derive(Clone, Copy, PartialEq)]
    enum Inside {
        Code,
        Comment,
        String,
        CurlyString,
    }
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    if body.is_ascii() {
        return None;
    }
    let mut inside = Inside::Code;
    let plain = body.chars().map(|c| {
        let is_curly = matches!(c, '“' | '”' | '„' | '″');
        let is_space =
            !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200B}' | BYTE_ORDER_MARK));
        let (next, replacement) = match (inside, c) {
            (_, '\n') | (Inside::String | Inside::CurlyString, '"') => (Inside::Code, c),
            (Inside::CurlyString, _) if is_curly => (Inside::Code, '"'),
            (Inside::Code | Inside::Comment, _) if is_space => (inside, ' '),
            (Inside::Code, _) if is_curly => (Inside::CurlyString, '"'),
            (Inside::Code, '"') => (Inside::String, c),
            (Inside::Code, ';') => (Inside::Comment, c),
            (Inside::Code, '−' | '–' | '‑') => (inside, '-'),
            (Inside::Code, '×') => (inside, 'x'),
            _ => (inside, c),
        };
        inside = next;
        replacement
    });
    Some(text[..text.len() - body.len()].chars().chain(plain).collect())
}

/// The `> ` of a quotation or the line number that starts `line`, and that number.
fn margin(line: &str) -> Option<(usize, Option<u32>)> {
    let rest = line.trim_start();
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    match rest[..rest.len() - after.len()].parse() {
        Ok(number) => {
            let bar = after.trim_start_matches(' ').strip_prefix('|');
            let after = after.strip_prefix([':', '.']).or(bar).unwrap_or(after);
            Some((line.len() - after.len(), Some(number)))
        }
        Err(_) => Some((line.len() - rest.strip_prefix('>')?.len(), None)),
    }
}

/// Whether the first lines are all quoted, or are numbered one after another.
fn has_margin(text: &str) -> bool {
    let mut lines = text.lines().skip_while(|line| line.trim().is_empty()).map(margin);
    match [lines.next(), lines.next(), lines.next()].map(|line| Some(line??.1)) {
        [Some(Some(a)), Some(Some(b)), Some(Some(c))] => {
            [b, c] == [a, b].map(|n| n.wrapping_add(1))
        }
        quoted => quoted == [Some(None); 3],
    }
}

fn blank_margin(text: &str) -> Option<String> {
    has_margin(text).then(|| {
        let mut blanked = String::with_capacity(text.len());
        for line in text.split_inclusive('\n') {
            let (margin, rest) = line.split_at(margin(line).map_or(0, |(width, _)| width));
            blanked.extend(margin.chars().map(|c| if c.is_whitespace() { c } else { ' ' }));
            blanked.push_str(rest);
        }
        blanked
    })
}

/// A terminal session starts with the command that printed the IR, and `-print-after` with a banner.
fn comment_out_commands(text: &str) -> Option<String> {
    let is_command = |line: &str| {
        ["$ ", "% ", "PS ", "C:\\", "*** IR Dump"].iter().any(|it| line.starts_with(it))
    };
    let commands = text.split_inclusive('\n').take_while(|line| is_command(line));
    let commented: String = commands.flat_map(|line| [";", &line[1..]]).collect();
    (!commented.is_empty()).then(|| commented.clone() + &text[commented.len()..])
}

/// The insides of Markdown's code blocks. The last may lack its closing fence.
fn fenced_blocks(text: &str, start: usize) -> Vec<Span> {
    let (mut blocks, mut open, mut at) = (Vec::new(), None, start);
    if memchr::memchr2(b'`', b'~', text.as_bytes()).is_none() {
        return blocks;
    }
    for line in text[start..].split_inclusive('\n') {
        let end = at + line.len();
        if ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence)) {
            match open.take() {
                Some(inside) => blocks.push(Span::new(inside as u32, at as u32)),
                None => open = Some(end),
            }
        }
        at = end;
    }
    match open {
        // The selection began inside the block, so its one fence is the closing one.
        Some(inside)
            if blocks.is_empty() && !has_ir(&text[inside..]) && has_ir(&text[..inside]) =>
        {
            let fence = text[..inside].trim_end().rfind('\n').map_or(start, |at| at + 1);
            blocks.push(Span::new(start as u32, fence as u32));
        }
        Some(inside) => blocks.push(Span::new(inside as u32, text.len() as u32)),
        None => {}
    }
    blocks
}

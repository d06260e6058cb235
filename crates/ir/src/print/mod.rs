//! [`Module`] to text: whole, or as lines that know what they show.

mod globals;
mod inst;
mod layout;
mod values;

use crate::{BlockId, Change, GlobalId, InstId, Item, Module, Origin, TypeId, parallel};
use layout::Grain;
use std::borrow::Cow;

/// The construct that a line shows. It is the same in every stage made from one text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Type(TypeId),
    /// A variable, a declaration, or the header of a definition.
    Global(GlobalId),
    Label(GlobalId, BlockId),
    Inst(GlobalId, InstId),
    /// The closing brace, or all of a body that could not be read.
    End(GlobalId),
    /// Any other top-level construct, by where it starts in the source or else by its text's hash.
    Other(u32),
}

/// Identifies a line across stages, so that two printings can be aligned without comparing text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineKey {
    pub subject: Subject,
    /// Counts from 0 through the subject's own lines. The blank lines, comments and debug records
    /// above it count down from -1.
    pub row: i32,
}

#[derive(Clone, Debug)]
pub struct Line<'a> {
    /// Without its line break.
    pub text: Cow<'a, str>,
    pub key: LineKey,
    /// The subject's; `None` for the lines above it and for a closing brace.
    pub origin: Option<&'a Origin>,
    pub change: Change,
    /// Where the line starts in the source, if it is there.
    pub source_offset: Option<u32>,
}

/// A generous guess, which saves copying a text as it grows.
const BYTES_PER_LINE: usize = 64;

/// The whole module. With no edits, this is its source.
pub fn module(module: &Module) -> String {
    pieces(module).concat()
}

/// The same in the pieces that the cores made, for a caller that need not join them.
pub fn pieces(module: &Module) -> Vec<String> {
    let size = |&at: &usize| match module.items[at] {
        Item::Global(id) => module.body(id).map_or(1, |body| body.insts.len()),
        _ => 1,
    };
    let places: Vec<usize> = (0..module.items.len()).collect();
    let print = |share: &[usize]| {
        let (before, items) = module.items.split_at(share.first().copied().unwrap_or(0));
        let mut text =
            String::with_capacity(BYTES_PER_LINE * share.iter().map(size).sum::<usize>());
        let sink = &mut |fragment: layout::Fragment| text.push_str(&fragment.text);
        layout::lay_out(module, before, &items[..share.len()], Grain::Coarse, sink);
        text
    };
    parallel::in_shares(&places, size, print).collect()
}

pub fn items(module: &Module, items: &[Item]) -> String {
    let mut text = String::new();
    layout::lay_out(module, &[], items, Grain::Coarse, &mut |fragment| {
        text.push_str(&fragment.text)
    });
    text
}

/// The lines of some items: `&module.items` for all, `&[Item::Global(id)]` for one function.
pub fn lines<'a>(module: &'a Module, items: &'a [Item]) -> Vec<Line<'a>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut open = false;
    layout::lay_out(module, &[], items, Grain::Fine, &mut |fragment| {
        let breaks = || fragment.text.matches('\n').count() as i32;
        let first_row = match fragment.part {
            layout::Part::Lead => -breaks(),
            layout::Part::Own | layout::Part::Trail => 0,
        };
        let mut at = 0;
        for (row, piece) in (first_row..).zip(fragment.text.split_inclusive('\n')) {
            let content = piece.strip_suffix('\n').unwrap_or(piece);
            let content = content.strip_suffix('\r').unwrap_or(content);
            let own = fragment.part == layout::Part::Own;
            let line = Line {
                text: match fragment.text {
                    Cow::Borrowed(text) => Cow::Borrowed(&text[at..at + content.len()]),
                    Cow::Owned(_) => Cow::Owned(content.to_owned()),
                },
                key: LineKey { subject: fragment.subject, row },
                origin: fragment.origin.filter(|_| own),
                change: fragment.change,
                source_offset: fragment.source_offset.map(|offset| offset + at as u32),
            };
            match lines.last_mut().filter(|_| open) {
                Some(last) => last.extend(line, own),
                None => lines.push(line),
            }
            open = !piece.ends_with('\n');
            at += piece.len();
        }
    });
    lines
}

impl<'a> Line<'a> {
    /// Typed IR may put several constructs on one line; the first instruction then speaks for it.
    fn extend(&mut self, more: Line<'a>, is_construct: bool) {
        if !more.text.is_empty() {
            self.text.to_mut().push_str(&more.text);
        }
        let settled = self.origin.is_some() && matches!(self.key.subject, Subject::Inst(..));
        let takes_over = self.origin.is_none() || matches!(more.key.subject, Subject::Inst(..));
        if is_construct && !settled && takes_over && self.change == Change::Untouched {
            (self.key, self.origin, self.change) = (more.key, more.origin, more.change);
        } else if is_construct && self.origin.is_none() {
            self.origin = more.origin;
        }
    }
}

//! The editor counts UTF-16 code units and the compiler counts bytes. They meet here.

use std::ops::Range;

use trylevel_ir::{LineIndex, Span};
use trylevel_protocol::{Place, Splice, TextRange};

/// Applies the editor's changes. An offset past the end means the end.
pub fn apply_edits(text: &mut String, splices: &[Splice]) {
    for Splice { range, text: inserted } in splices {
        let from = byte_offset(text, range.from);
        let to = from + byte_offset(&text[from..], range.to.saturating_sub(range.from));
        text.replace_range(from..to, inserted);
    }
}

fn byte_offset(text: &str, units: u32) -> usize {
    if text.as_bytes().get(..units as usize).is_some_and(<[u8]>::is_ascii) {
        return units as usize;
    }
    let mut passed = 0;
    for (offset, character) in text.char_indices() {
        if passed >= units {
            return offset;
        }
        passed += character.len_utf16() as u32;
    }
    text.len()
}

/// Where each line of a text starts, and how its bytes, characters and UTF-16 units line up.
pub struct Positions {
    lines: LineIndex,
    /// The counts before each stretch, so that a place far along a huge line is found as quickly.
    stretches: Vec<Counts>,
}

const STRETCH_BYTES: usize = 512;

#[derive(Clone, Copy, Default)]
struct Counts {
    characters: u32,
    units: u32,
}

impl Counts {
    /// A character has one byte that is not `10xxxxxx`, and two units if that is `11110xxx`.
    fn after(self, bytes: &[u8]) -> Counts {
        let characters = bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u32;
        let pairs = bytes.iter().filter(|&&byte| byte >= 0xF0).count() as u32;
        Counts { characters: self.characters + characters, units: self.units + characters + pairs }
    }
}

impl Positions {
    pub fn new(text: &str) -> Self {
        let mut stretches = vec![Counts::default()];
        for stretch in text.as_bytes().chunks_exact(STRETCH_BYTES) {
            stretches.push(stretches[stretches.len() - 1].after(stretch));
        }
        Self { lines: LineIndex::new(text), stretches }
    }

    fn counts(&self, text: &str, offset: usize) -> Counts {
        let stretch = offset / STRETCH_BYTES;
        self.stretches[stretch].after(&text.as_bytes()[stretch * STRETCH_BYTES..offset])
    }

    pub fn line(&self, offset: u32) -> u32 {
        self.lines.line(offset)
    }

    pub fn place(&self, text: &str, span: Span) -> Place {
        let start = text.floor_char_boundary(span.start as usize);
        let end = text.floor_char_boundary(span.end as usize).max(start);
        let line = self.line(start as u32);
        let [margin, from, to] =
            [self.line_start(line), start, end].map(|at| self.counts(text, at));
        let column = from.characters - margin.characters + 1;
        Place { range: TextRange { from: from.units, to: to.units }, line, column }
    }

    pub fn quote<'a>(&self, text: &'a str, place: Place) -> (&'a str, Range<usize>) {
        let line = text[self.line_start(place.line)..].lines().next().unwrap_or_default();
        let start = line
            .char_indices()
            .nth(place.column as usize - 1)
            .map_or(line.len(), |(start, _)| start);
        (line, start..start + byte_offset(&line[start..], place.range.to - place.range.from))
    }

    fn line_start(&self, line: u32) -> usize {
        self.lines.line_start(line).unwrap_or_default() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splices_count_as_the_editor_does() {
        let splice =
            |from, to, text: &str| Splice { range: TextRange { from, to }, text: text.into() };
        let mut text = String::from("é𝄞ab");
        apply_edits(&mut text, &[splice(3, 4, "ü"), splice(1, 3, ""), splice(99, 99, "!")]);
        assert_eq!(text, "éüb!");
    }

    #[test]
    fn places_count_as_the_editor_does() {
        let text = "; 𝄞\r\né %x";
        let start = text.find('%').unwrap() as u32;
        let positions = Positions::new(text);
        let place = positions.place(text, Span::new(start, start + 2));
        assert_eq!(positions.quote(text, place), ("é %x", 3..5));
        assert_eq!(place, Place { range: TextRange { from: 8, to: 10 }, line: 2, column: 3 });
    }
}

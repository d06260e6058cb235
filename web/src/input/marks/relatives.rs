//! Which marks a focus stands for. Each is given by its index.

use trylevel_protocol::{Anchor, Focus, InstKey, MarkShape, SourceMark, SourceMarks};

#[derive(Clone, Copy)]
pub struct Relatives<'a> {
    pub marks: &'a SourceMarks,
    /// A state's number means something only in one function.
    pub function_on_view: Option<&'a str>,
}

impl Relatives<'_> {
    /// The mark that is itself in focus.
    pub fn exactly(self, focus: &Focus) -> Option<u32> {
        match focus {
            Focus::Item(item) => self.matching(|mark| mark.anchor == *item).next(),
            Focus::State(_) => {
                self.matching(|mark| is_band(mark) && self.lights(focus, mark)).next()
            }
            _ => None,
        }
    }

    /// The mark that best stands for the focus.
    pub fn main(self, focus: &Focus) -> Option<u32> {
        self.exactly(focus).or_else(|| match focus {
            Focus::Item(item) => {
                self.standing_for(*item.insts.first()?).or_else(|| self.band_of(item))
            }
            _ => self.matching(|mark| self.lights(focus, mark)).next(),
        })
    }

    /// A store or a call lights the band of its state too.
    pub fn all(self, focus: &Focus) -> Vec<u32> {
        let band = match focus {
            Focus::Item(item) => self.band_of(item),
            _ => self.exactly(focus),
        };
        self.matching(|mark| !is_band(mark) && self.lights(focus, mark)).chain(band).collect()
    }

    /// The ghost line or the badge of an instruction.
    pub fn standing_for(self, inst: InstKey) -> Option<u32> {
        self.matching(|mark| !is_band(mark) && mark.anchor.insts.contains(&inst)).next()
    }

    /// The ghost lines that these stores and unlinks make up. One line may stand for several stores.
    pub fn made_of(self, insts: &[InstKey]) -> Vec<u32> {
        let is_made_of = |mark: &SourceMark| {
            let mut own = mark.anchor.insts.iter().map(|inst| insts.contains(inst));
            if mark.anchor.state.is_some() { own.all(|it| it) } else { own.any(|it| it) }
        };
        self.matching(|mark| matches!(mark.shape, MarkShape::Ghost { .. }) && is_made_of(mark))
            .collect()
    }

    /// A `try` and its catch blocks have one pad, so the state decides between them.
    fn band_of(self, item: &Anchor) -> Option<u32> {
        let has_it = |mark: &SourceMark| {
            is_band(mark) && item.insts.first().is_some_and(|it| mark.anchor.insts.contains(it))
        };
        let in_its_state =
            self.matching(|mark| mark.anchor.state == item.state && has_it(mark)).next();
        in_its_state.or_else(|| self.matching(has_it).next())
    }

    fn lights(self, focus: &Focus, mark: &SourceMark) -> bool {
        let is_on_view =
            || Some(self.marks.functions[mark.function as usize].as_str()) == self.function_on_view;
        match focus {
            Focus::Item(_) => focus.lights(&mark.anchor),
            Focus::State(_) => is_on_view() && focus.lights(&mark.anchor),
            // The line is lit already.
            Focus::SourceLine(_) | Focus::InputLine(_) => false,
        }
    }

    fn matching(self, wanted: impl Fn(&SourceMark) -> bool) -> impl Iterator<Item = u32> {
        (0..).zip(&self.marks.marks).filter(move |(_, mark)| wanted(mark)).map(|(index, _)| index)
    }
}

fn is_band(mark: &SourceMark) -> bool {
    matches!(mark.shape, MarkShape::Band { .. })
}

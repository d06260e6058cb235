//! Two aligned listings: which rows fold away, and which are sent.
//!
//! Aligning and folding are cheap and cover every row. Colouring and explaining are not, and are
//! done only for the window that was asked for.

use std::cell::LazyCell;
use std::ops::Range;

use trylevel_protocol::{
    Anchor, Diff, DiffQuestion, FoldId, Line, Row, Selection, Unfolded, Window,
};

use super::align::Pair;
use super::headings::Headings;
use super::row_names::RowNames;

/// Unchanged rows kept on each side of a change.
const CONTEXT: usize = 2;
/// A shorter run of unchanged rows is not worth a fold.
const SHORTEST_FOLD: usize = 4;
/// A diff that fits a small screen shows all of its unchanged rows.
const SCREENFUL: usize = 24;
/// Each open fold is searched for by its name, so a link cannot ask for more than this.
const MOST_OPEN_FOLDS: usize = 500;

/// One side of a diff.
pub trait Pane {
    fn anchor(&self, index: usize) -> Anchor;
    fn line(&self, index: usize) -> Line;
}

pub struct Sheet<'a> {
    pub left: Box<dyn Pane + 'a>,
    pub right: Box<dyn Pane + 'a>,
    pub headings: Headings,
    pub slots: Vec<Slot>,
    /// The IR that the user gave.
    pub text: &'a str,
}

/// A row that has not been drawn yet.
pub struct Slot {
    pub pair: Pair,
    /// It has both sides, and they differ.
    pub differs: bool,
    pub weight: Weight,
}

/// How much a row deserves the room it takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    /// Folds when it is far from any change.
    Ordinary,
    /// Never folds.
    Landmark,
    /// Folds even if it changed, with its neighbours of the same description.
    Aside(&'static str),
}

impl Slot {
    pub fn is_change(&self) -> bool {
        self.differs || !matches!(self.pair, Pair::Both(..))
    }

    fn draws_the_eye(&self) -> bool {
        self.is_change() && !matches!(self.weight, Weight::Aside(_))
    }
}

impl Sheet<'_> {
    pub fn answer(self, question: &DiffQuestion) -> Diff {
        let first_change = || self.slots.iter().position(Slot::draws_the_eye);
        let target = match &question.window {
            Window::From(_) => None,
            Window::AroundFirstChange => first_change(),
            Window::Around(focus) => self.find(|anchor| focus.lights(anchor)).or_else(first_change),
            Window::AroundNumber(number) => {
                Some(*number as usize).filter(|&number| number < self.slots.len())
            }
        };

        let mut closed = self.folds();
        let selection = self.select(question, &mut closed);
        let hiding_target =
            target.and_then(|target| closed.iter().position(|fold| fold.contains(&target)));
        let opened = hiding_target.map(|index| fold_id(&closed.remove(index)));

        let shown = self.shown(closed);
        let target_row = target.map(|target| shown.partition_point(|row| row.end <= target));
        let limit = question.row_limit as usize;
        let wanted = match (question.held_at, &question.window) {
            (Some(first), _) | (None, &Window::From(first)) => first as usize,
            _ => target_row.unwrap_or(0).saturating_sub(limit / 2),
        };
        let first_row = wanted.min(shown.len().saturating_sub(limit));
        let window = shown[first_row..].iter().take(limit);

        Diff {
            kind: question.kind,
            row_count: shown.len() as u32,
            first_row: first_row as u32,
            rows: window.clone().map(|slots| self.row(slots)).collect(),
            numbers: window.map(|slots| slots.start as u32).collect(),
            target_row: target_row.map(|row| row as u32),
            opened,
            selection,
            left_label: self.headings.left,
            right_label: self.headings.right,
            summary: self.headings.summary,
        }
    }

    /// Finds the question's selection, and takes the folds that it opens out of `closed`.
    fn select(&self, question: &DiffQuestion, closed: &mut Vec<Range<usize>>) -> Selection {
        let draw = |index: usize| {
            let (pane, index) = self.main_line(&self.slots[index]);
            pane.line(index)
        };
        let names = LazyCell::new(|| {
            let origins = self.slots.iter().map(|slot| self.anchor(slot).input_line.unwrap_or(0));
            RowNames::new(self.text, origins.collect(), &draw)
        });
        let asked = &question.selection;
        let ends = match &asked.names {
            Some(ends) => ends.each_ref().map(|name| names.find(name)),
            None => [0, 1]
                .map(|end| Some(asked.rows?[end] as usize).filter(|&row| row < self.slots.len())),
        };
        let rows = ends[0].or(ends[1]).map(|found| ends.map(|end| end.unwrap_or(found)));
        let is_partly_lost = asked.names.is_some() && ends.contains(&None);

        let mut open_folds = Vec::new();
        match &question.unfolded {
            Unfolded::All => closed.clear(),
            Unfolded::Only(clicked) => {
                let named = asked
                    .open_folds
                    .iter()
                    .take(MOST_OPEN_FOLDS)
                    .filter_map(|name| names.find(name));
                let open: Vec<_> =
                    named.chain(clicked.iter().map(|fold| fold.0 as usize)).collect();
                // A choice may end on a closed fold, which has the number of its first row.
                let hides_choice = |fold: &Range<usize>| {
                    ends.iter().flatten().any(|end| (fold.start + 1..fold.end).contains(end))
                };
                let is_open = |fold: &mut Range<usize>| {
                    open.iter().any(|row| fold.contains(row)) || hides_choice(fold)
                };
                open_folds
                    .extend(closed.extract_if(.., is_open).map(|fold| names.name(fold.start)));
            }
        }
        Selection {
            rows: rows.map(|rows| rows.map(|row| row as u32)),
            names: if is_partly_lost {
                asked.names.clone()
            } else {
                rows.map(|rows| rows.map(|row| names.name(row)))
            },
            open_folds,
        }
    }

    /// The line that a row is known by: its right one, if it has one.
    fn main_line(&self, slot: &Slot) -> (&dyn Pane, usize) {
        match slot.pair {
            Pair::Both(_, right) | Pair::Right(right) => (&*self.right, right),
            Pair::Left(left) => (&*self.left, left),
        }
    }

    fn anchor(&self, slot: &Slot) -> Anchor {
        let (pane, index) = self.main_line(slot);
        pane.anchor(index)
    }

    /// The first slot with such a line, preferring one that is not an aside.
    fn find(&self, wanted: impl Fn(&Anchor) -> bool) -> Option<usize> {
        [false, true].into_iter().find_map(|aside| {
            let is_aside = |slot: &Slot| matches!(slot.weight, Weight::Aside(_));
            self.slots.iter().position(|slot| is_aside(slot) == aside && wanted(&self.anchor(slot)))
        })
    }

    /// The runs of slots that fold, in order. Each has at least two.
    fn folds(&self) -> Vec<Range<usize>> {
        let slots = &self.slots;
        let in_plain_view =
            slots.iter().filter(|slot| !matches!(slot.weight, Weight::Aside(_))).count();
        let keeps_context = in_plain_view <= SCREENFUL || !slots.iter().any(Slot::draws_the_eye);
        let folds_as = |index: usize| {
            let near = &slots[index.saturating_sub(CONTEXT)..slots.len().min(index + CONTEXT + 1)];
            match slots[index].weight {
                Weight::Ordinary if keeps_context || near.iter().any(Slot::draws_the_eye) => {
                    Weight::Landmark
                }
                weight => weight,
            }
        };

        let mut folds = Vec::new();
        let mut start = 0;
        for run in (0..slots.len()).map(folds_as).collect::<Vec<_>>().chunk_by(|a, b| a == b) {
            let shortest = match run[0] {
                Weight::Ordinary => SHORTEST_FOLD,
                Weight::Aside(_) => 2,
                Weight::Landmark => usize::MAX,
            };
            if run.len() >= shortest {
                folds.push(start..start + run.len());
            }
            start += run.len();
        }
        folds
    }

    /// The slots of each row: one, or several for a closed fold.
    fn shown(&self, closed: Vec<Range<usize>>) -> Vec<Range<usize>> {
        let alone = |index| index..index + 1;
        let mut rows = Vec::new();
        let mut next = 0;
        for fold in closed {
            rows.extend((next..fold.start).map(alone));
            next = fold.end;
            rows.push(fold);
        }
        rows.extend((next..self.slots.len()).map(alone));
        rows
    }

    fn row(&self, slots: &Range<usize>) -> Row {
        let slot = &self.slots[slots.start];
        if slots.len() > 1 {
            let label = match slot.weight {
                Weight::Aside(what) => format!("{} lines of {what}", slots.len()),
                _ => format!("{} unchanged lines", slots.len()),
            };
            return Row::Fold { id: fold_id(slots), label };
        }
        match slot.pair {
            Pair::Left(left) => Row::Removed(self.left.line(left)),
            Pair::Right(right) => Row::Added(self.right.line(right)),
            Pair::Both(left, right) => {
                let (left, right) = (self.left.line(left), self.right.line(right));
                if slot.differs { Row::Changed { left, right } } else { Row::Same { left, right } }
            }
        }
    }
}

fn fold_id(slots: &Range<usize>) -> FoldId {
    FoldId(slots.start as u32)
}

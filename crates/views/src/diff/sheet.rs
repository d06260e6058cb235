//! Two aligned listings: which rows fold away, and which are sent.
//!
//! Aligning and folding are cheap and cover every row. Colouring and explaining are not, and are
//! done only for the window that was asked for.

use std::ops::Range;

use trylevel_protocol::{Anchor, Diff, DiffQuestion, FoldId, Line, Row, Unfolded, Window};

use super::align::Pair;
use super::headings::Headings;

/// Unchanged rows kept on each side of a change.
const CONTEXT: usize = 2;
/// A shorter run of unchanged rows is not worth a fold.
const SHORTEST_FOLD: usize = 4;
/// A diff that fits a small screen shows all of its unchanged rows.
const SCREENFUL: usize = 24;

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
        match &question.unfolded {
            Unfolded::All => closed.clear(),
            Unfolded::Only(open) => closed.retain(|fold| !open.contains(&fold_id(fold))),
        }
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
            left_label: self.headings.left,
            right_label: self.headings.right,
            summary: self.headings.summary,
        }
    }

    /// The first slot with such a line, preferring one that is not an aside.
    fn find(&self, wanted: impl Fn(&Anchor) -> bool) -> Option<usize> {
        let is_wanted = |slot: &Slot| match slot.pair {
            Pair::Both(_, right) | Pair::Right(right) => wanted(&self.right.anchor(right)),
            Pair::Left(left) => wanted(&self.left.anchor(left)),
        };
        [false, true].into_iter().find_map(|aside| {
            let is_aside = |slot: &Slot| matches!(slot.weight, Weight::Aside(_));
            self.slots.iter().position(|slot| is_aside(slot) == aside && is_wanted(slot))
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

//! What leaves the page as Markdown or as a slide: the rows that the view has, in one column.

use trylevel_protocol::{Answer, Diff, DiffKind, Line, Question, Row, Side, Unfolded};
use yew::Callback;

use super::row::change_mark;
use crate::engine::Engine;
use crate::state::{Action, Store};

#[derive(PartialEq)]
pub struct Excerpt {
    pub labels: [String; 2],
    pub entries: Vec<Entry>,
}

#[derive(PartialEq)]
pub enum Entry {
    /// With the class and the sign that mark it as changed.
    Line(Line, (&'static str, &'static str)),
    Fold(String),
}

impl Excerpt {
    /// Hands over the chosen rows, or all of them if none is chosen, folded as they are on view.
    pub fn fetch(store: &Store, engine: &Engine, kind: DiffKind, take: Callback<Self>) {
        let (store, mut question) = (store.clone(), store.diff_question(kind));
        if let Unfolded::Only(folds) = &mut question.unfolded {
            folds.extend(store.peeked);
        }
        engine.ask(Question::Diff(question), move |reply| match reply.answer {
            Answer::Diff(diff) => take.emit(Self::of(diff)),
            Answer::Unavailable(why) => store.dispatch(Action::fail(why.message)),
            _ => {}
        });
    }

    fn of(diff: Diff) -> Self {
        let chosen =
            diff.selection.rows.map_or(0..=u32::MAX, |[from, to]| from.min(to)..=from.max(to));
        let rows =
            diff.rows.iter().zip(&diff.numbers).filter(|(_, number)| chosen.contains(number));
        let entries = rows.flat_map(|(row, _)| entries(row)).collect();
        Self { labels: [diff.left_label, diff.right_label], entries }
    }
}

fn entries(row: &Row) -> Vec<Entry> {
    if let Row::Fold { label, .. } = row {
        return vec![Entry::Fold(label.clone())];
    }
    let sides = if row.is_change() { &[Side::Left, Side::Right][..] } else { &[Side::Right] };
    let entry = |&side| Some(Entry::Line(row.line(side)?.clone(), change_mark(row, side)));
    sides.iter().filter_map(entry).collect()
}

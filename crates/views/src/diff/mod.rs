//! Diffs between stages.
//!
//! Every line knows where it came from, so the two sides are aligned by origin and never by what
//! their text looks like.

mod align;
mod asm_diff;
mod asm_pane;
mod headings;
mod ir_diff;
mod ir_pane;
mod ir_text;
mod record_fields;
mod row_names;
mod sheet;
mod tokens;

use trylevel_eh::emits_no_code;
use trylevel_ir::{Item, Op};
use trylevel_protocol::{
    Detail, Diff, DiffKind, DiffQuestion, Form, Line, Placement, State, Unavailable,
};
use trylevel_session::Subject;

use crate::explain::Explainer;
pub(crate) use asm_diff::subject_of;
pub use asm_diff::units;
pub use asm_pane::AsmPane;
pub(crate) use ir_diff::Comparison;
pub use ir_pane::IrPane;
pub use sheet::Pane;

/// The first `limit` lines of `items` that are pads, state stores or real calls with a known state:
/// that one, if `state` names one.
pub fn lines_with_states<'a>(
    explainer: Explainer<'a>,
    items: &'a [Item],
    state: Option<State>,
    limit: usize,
) -> Vec<Line> {
    let pane = IrPane::new(explainer, items, Detail::Compact);
    let is_marker = |index: usize| matches!(pane.op(pane.entries[index].key), Some(Op::Call(call)) if emits_no_code(pane.module(), call));
    let is_wanted = |own| state.is_none_or(|state| state == own);
    let with_state = (0..pane.entries.len())
        .filter(|&index| !is_marker(index) && pane.anchor(index).state.is_some_and(is_wanted));
    with_state
        .map(|index| pane.line(index))
        .filter(|line| line.badge.is_some())
        .take(limit)
        .collect()
}

pub fn diff(subject: &Subject, question: &DiffQuestion) -> Result<Diff, Unavailable> {
    match question.kind {
        DiffKind::Assembly => asm_diff::diff(subject, question),
        kind => Ok(Comparison::new(subject, kind)?.diff(question)),
    }
}

/// Empty for the rules of 2015, which know only one placement.
pub fn store_counts(subject: &Subject) -> Vec<(Placement, u32)> {
    match subject.reading.form {
        Form::Of2015 => Vec::new(),
        _ => subject.pipeline.store_counts(subject.function),
    }
}

//! Diffs between stages.
//!
//! Every line knows where it came from, so the two sides are aligned by origin and never by what
//! their text looks like.

mod align;
mod asm_diff;
mod asm_pane;
mod asm_text;
mod headings;
mod ir_diff;
mod ir_pane;
mod ir_text;
mod record_fields;
mod sheet;
mod tokens;

use trylevel_eh::emits_no_code;
use trylevel_ir::{Item, Op};
use trylevel_protocol::{
    Detail, Diff, DiffKind, DiffQuestion, Form, Line, Options, Placement, Unavailable,
};

use crate::Session;
use crate::explain::Explainer;
pub(crate) use asm_diff::pane as assembly_pane;
pub(crate) use asm_pane::AsmPane;
pub(crate) use ir_diff::Comparison;
pub(crate) use ir_pane::IrPane;
pub(crate) use sheet::Pane;

/// The first `limit` lines of `items` that are pads, state stores or real calls with a known state.
pub(crate) fn lines_with_states<'a>(
    explainer: Explainer<'a>,
    items: &'a [Item],
    limit: usize,
) -> Vec<Line> {
    let pane = IrPane::new(explainer, items, Detail::Compact);
    let is_marker = |index: usize| matches!(pane.op(pane.entries[index].key), Some(Op::Call(call)) if emits_no_code(pane.module(), call));
    let with_state = (0..pane.entries.len())
        .filter(|&index| !is_marker(index) && pane.anchor(index).state.is_some());
    with_state
        .map(|index| pane.line(index))
        .filter(|line| line.badge.is_some())
        .take(limit)
        .collect()
}

impl Session {
    /// Empty for the rules of 2015, which know only one placement.
    pub(crate) fn store_counts(
        &self,
        options: &Options,
    ) -> Result<Vec<(Placement, u32)>, Unavailable> {
        let function = self.selected(options)?;
        Ok(match self.form() {
            Form::Of2015 => Vec::new(),
            _ => self.pipeline(options).store_counts(function),
        })
    }

    pub fn diff(&self, options: &Options, question: &DiffQuestion) -> Result<Diff, Unavailable> {
        let function = self.selected(options)?;
        match question.kind {
            DiffKind::Assembly => asm_diff::diff(self, options, function, question),
            kind => Ok(Comparison::new(self, options, kind)?.diff(function, question)),
        }
    }
}

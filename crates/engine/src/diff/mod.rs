//! Diffs between stages.
//!
//! Every line knows where it came from, so the two sides are aligned by origin and never by what
//! their text looks like. The one exception is assembly for two personalities, which shares no lines.

mod align;
mod headings;
mod ir_diff;
mod ir_pane;
mod ir_text;
mod record_fields;
mod sheet;
mod tokens;

use trylevel_protocol::{Diff, DiffKind, DiffQuestion, Options, Unavailable};

use crate::Session;
use crate::overview::unavailable;
pub(crate) use ir_diff::Comparison;

impl Session {
    pub fn diff(&self, options: &Options, question: &DiffQuestion) -> Result<Diff, Unavailable> {
        let function = self.selected(options)?;
        match question.kind {
            DiffKind::Assembly => Err(unavailable("No assembly yet.")),
            kind => Ok(Comparison::new(self, options, kind)?.diff(function, question)),
        }
    }
}

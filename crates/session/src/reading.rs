//! The text as it was read, and the places in it that messages point at.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use trylevel_intake::Intake;
use trylevel_ir::{self as ir, Diagnostic, Span};
use trylevel_protocol::{Form, Notice, Place, Problem, Severity, Target, Unavailable};

use crate::Snapshot;
use crate::editor::Positions;

pub struct Reading {
    pub form: Form,
    pub input: Snapshot,
    pub diagnostics: Vec<Diagnostic>,
    pub notices: Vec<Notice>,
    positions: OnceCell<Positions>,
}

impl Reading {
    pub fn of(text: &Arc<str>) -> Reading {
        let Intake { form, module, diagnostics, notices } = trylevel_intake::take_shared(text);
        Reading {
            form,
            input: Snapshot::new(module),
            diagnostics,
            notices,
            positions: OnceCell::new(),
        }
    }

    /// Fails if the text is not IR for a target whose scheme is known, with a message unless a notice
    /// gives one as an error.
    pub fn expect_target(&self) -> Result<Target, Option<String>> {
        let has_error = self.notices.iter().any(|notice| notice.severity == Severity::Error);
        let why = match self.form {
            Form::LandingPads => {
                "the scheme of this IR's target is not known; `trylevel emscripten` can lower it"
            }
            _ => "there is no IR to transform",
        };
        self.form.target().ok_or_else(|| (!has_error).then(|| why.to_owned()))
    }

    /// Errors first, so that a long list loses only lesser things, and otherwise in the order of the text.
    pub fn problems<'a>(&self, found: impl Iterator<Item = &'a Diagnostic>) -> Vec<Problem> {
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|found| (found.severity, found.span));
        let problem = |found: &Diagnostic| Problem {
            severity: severity(found.severity),
            place: self.place(found.span),
            message: found.message.clone(),
            help: found.help.clone(),
            related: found
                .related
                .iter()
                .map(|(span, label)| (self.place(*span), label.clone()))
                .collect(),
        };
        found.into_iter().map(problem).collect()
    }

    pub fn blame(&self, error: &Diagnostic) -> Unavailable {
        Unavailable { message: error.message.clone(), place: Some(self.place(error.span)) }
    }

    /// The editor's line for something that was read from the text.
    pub fn line_of(&self, span: Span) -> Option<u32> {
        (span != Span::default()).then(|| self.positions().line(span.start))
    }

    /// The line on which `place` starts, and the bytes of that line which it covers.
    pub fn quote(&self, place: Place) -> (&str, Range<usize>) {
        self.positions().quote(self.source(), place)
    }

    fn place(&self, span: Span) -> Place {
        self.positions().place(self.source(), span)
    }

    fn positions(&self) -> &Positions {
        self.positions.get_or_init(|| Positions::new(self.source()))
    }

    /// What spans refer to: the text after tidying, which keeps its lines and its UTF-16 offsets.
    fn source(&self) -> &str {
        &self.input.module.source
    }
}

pub fn severity(severity: ir::Severity) -> Severity {
    match severity {
        ir::Severity::Error => Severity::Error,
        ir::Severity::Warning => Severity::Warning,
        ir::Severity::Note => Severity::Note,
    }
}

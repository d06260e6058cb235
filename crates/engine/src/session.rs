//! One text, and everything that has been computed from it.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use trylevel_intake::Intake;
use trylevel_ir::{Diagnostic, Span};
use trylevel_protocol::{Form, Notice, Options, Personality, Place};

use crate::editor::Positions;
use crate::emscripten::Lowerings;
use crate::pipeline::Pipeline;
use crate::run::RunCache;
use crate::snapshot::Snapshot;

pub struct Session {
    text: Arc<str>,
    positions: OnceCell<Positions>,
    reading: OnceCell<Reading>,
    /// Boxed, as each is large and a session passes through the stack on every keystroke.
    pipelines: [OnceCell<Box<Pipeline>>; Personality::ALL.len()],
    pub(crate) lowerings: Lowerings,
    pub(crate) run_cache: RunCache,
}

/// The text as it was read, before any pass.
pub(crate) struct Reading {
    pub form: Form,
    pub input: Snapshot,
    pub diagnostics: Vec<Diagnostic>,
    pub notices: Vec<Notice>,
}

impl Session {
    /// Nothing is read until something is asked.
    pub fn new(text: &str) -> Session {
        Session::sharing(text.into())
    }

    /// The same, without copying the text.
    pub fn sharing(text: Arc<str>) -> Session {
        Session {
            text,
            positions: OnceCell::new(),
            reading: OnceCell::new(),
            pipelines: Default::default(),
            lowerings: Lowerings::default(),
            run_cache: RunCache::default(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn form(&self) -> Form {
        self.reading().form
    }

    /// The line on which `place` starts, and the bytes of that line which it covers.
    pub fn quote(&self, place: Place) -> (&str, Range<usize>) {
        self.positions().quote(self.source(), place)
    }

    pub(crate) fn reading(&self) -> &Reading {
        self.reading.get_or_init(|| {
            let Intake { form, module, diagnostics, notices } =
                trylevel_intake::take_shared(&self.text);
            Reading { form, input: Snapshot::new(module), diagnostics, notices }
        })
    }

    /// Whatever was computed from the reading is dropped.
    pub(crate) fn reading_mut(&mut self) -> &mut Reading {
        self.reading();
        self.pipelines = Default::default();
        self.reading.get_mut().expect("it has just been read")
    }

    pub(crate) fn pipeline(&self, options: &Options) -> &Pipeline {
        let personality = options.personality;
        self.pipelines[personality as usize]
            .get_or_init(|| Box::new(Pipeline::new(self.reading(), personality)))
    }

    pub(crate) fn place(&self, span: Span) -> Place {
        self.positions().place(self.source(), span)
    }

    /// The editor's line for something that was read from the text.
    pub(crate) fn line_of(&self, span: Span) -> Option<u32> {
        (span != Span::default()).then(|| self.positions().line(span.start))
    }

    fn positions(&self) -> &Positions {
        self.positions.get_or_init(|| Positions::new(self.source()))
    }

    /// What spans refer to: the text after tidying, which keeps its lines and its UTF-16 offsets.
    fn source(&self) -> &str {
        &self.reading().input.module.source
    }
}

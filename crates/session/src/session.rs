//! One text, and everything that has been computed from it.

use std::cell::OnceCell;
use std::sync::Arc;

use trylevel_ir::{SourceText, debug_info};
use trylevel_protocol::{EmscriptenMode, Options, Personality};

use crate::{Lowered, Pipeline, Reading, emscripten};

pub struct Session {
    pub text: Arc<str>,
    pub reading: Reading,
    /// Boxed, as each is large and a session passes through the stack on every keystroke.
    pipelines: [OnceCell<Box<Pipeline>>; Personality::ALL.len()],
    suiting_mode: OnceCell<EmscriptenMode>,
    lowerings: [OnceCell<Lowered>; EmscriptenMode::ALL.len()],
}

impl Session {
    /// Reads the text, and runs no stage yet.
    pub fn new(text: &str) -> Session {
        Session::sharing(text.into())
    }

    /// The same, without copying the text.
    pub fn sharing(text: Arc<str>) -> Session {
        Session::compiled_from(text, None)
    }

    /// The same for IR that was made from this C or C++, whose `try` statements can then be named.
    pub fn compiled_from(text: Arc<str>, source: Option<&str>) -> Session {
        let mut reading = Reading::of(&text);
        let module = &mut reading.input.module;
        let embedded = || Some(SourceText::scan(&debug_info::embedded_source(module)?.1));
        module.compiled_from = source.map(SourceText::scan).or_else(embedded).map(Arc::new);
        let (pipelines, suiting_mode, lowerings) = Default::default();
        Session { reading, text, pipelines, suiting_mode, lowerings }
    }

    /// The stages for Win32, under the personality that the options name.
    pub fn pipeline(&self, options: &Options) -> &Pipeline {
        self.pipelines[options.personality as usize]
            .get_or_init(|| Box::new(Pipeline::new(&self.reading, options.personality)))
    }

    /// Emscripten's lowering, in the mode that the options name or else the one that suits the module.
    pub fn lowered(&self, options: &Options) -> &Lowered {
        let mode = self.emscripten_mode(options);
        self.lowerings[mode as usize].get_or_init(|| Lowered::new(&self.reading.input.module, mode))
    }

    pub fn emscripten_mode(&self, options: &Options) -> EmscriptenMode {
        let suiting = || emscripten::suiting_mode(&self.reading.input.module);
        options.emscripten.unwrap_or_else(|| *self.suiting_mode.get_or_init(suiting))
    }
}

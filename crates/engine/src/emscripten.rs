//! Emscripten's lowering as one more stage, and its cost beside Win32's.

use std::cell::OnceCell;

use trylevel_emscripten::{self as emscripten, Modes, Sjlj};
use trylevel_ir::{Body, Diagnostic, GlobalId};
use trylevel_protocol::{
    Control, Disabled, EmscriptenMode, Form, Notice, Options, Overhead, Problem, Unavailable,
};

use crate::Session;

use crate::snapshot::Snapshot;
use crate::text::count;

/// The module under each mode, lowered when it is first needed.
#[derive(Default)]
pub(crate) struct Lowerings {
    suiting: OnceCell<EmscriptenMode>,
    by_mode: [OnceCell<Lowered>; EmscriptenMode::ALL.len()],
}

pub(crate) struct Lowered {
    pub snapshot: Snapshot,
    pub diagnostics: Vec<Diagnostic>,
}

impl Session {
    /// The lowered IR: all of it, or else the function that the options name.
    pub fn emscripten_ir(&self, options: &Options) -> String {
        self.text_of(options, &self.lowered(options).snapshot)
    }

    /// What must be said about the text, less that its landing pads are no use on Win32.
    pub fn emscripten_notices(&self) -> Vec<Notice> {
        let is_about_win32 =
            |notice: &Notice| self.form() == Form::Itanium && notice.command.is_some();
        self.reading().notices.iter().filter(|notice| !is_about_win32(notice)).cloned().collect()
    }

    /// What is wrong with the text, and what in it cannot be lowered.
    pub fn emscripten_problems(&self, options: &Options) -> Vec<Problem> {
        self.problems(self.reading().diagnostics.iter().chain(&self.lowered(options).diagnostics))
    }

    /// The mode that the options name, or else the one that suits the module.
    pub(crate) fn emscripten_mode(&self, options: &Options) -> EmscriptenMode {
        let suiting = || {
            let modes = Modes::suiting(&self.reading().input.module);
            match (modes.exceptions(), modes.sjlj()) {
                (_, None) => EmscriptenMode::Exceptions,
                (false, Some(Sjlj::Emscripten)) => EmscriptenMode::Sjlj,
                (true, Some(Sjlj::Emscripten)) => EmscriptenMode::Both,
                (_, Some(Sjlj::Wasm)) => EmscriptenMode::WasmSjlj,
            }
        };
        options.emscripten.unwrap_or_else(|| *self.lowerings.suiting.get_or_init(suiting))
    }

    pub(crate) fn lowered(&self, options: &Options) -> &Lowered {
        let mode = self.emscripten_mode(options);
        self.lowerings.by_mode[mode as usize].get_or_init(|| {
            let modes = Modes::new(
                matches!(mode, EmscriptenMode::Exceptions | EmscriptenMode::Both),
                matches!(mode, EmscriptenMode::Sjlj | EmscriptenMode::Both),
                mode == EmscriptenMode::WasmSjlj,
            );
            let mut module = self.reading().input.module.clone();
            let diagnostics = emscripten::lower(&mut module, modes.expect("each mode is allowed"));
            Lowered { snapshot: Snapshot::new(module), diagnostics }
        })
    }

    /// The lowered module, unless the function on view was refused.
    pub(crate) fn lowered_for_view(&self, options: &Options) -> Result<&Snapshot, Unavailable> {
        let (function, lowered) = (self.selected(options)?, self.lowered(options));
        if !self.reading().input.lists(function) {
            return Err(crate::overview::unavailable(
                "The personality switch made this function, so it is not lowered.",
            ));
        }
        let is_refusal = |found: &&Diagnostic| found.is_error() && found.function == Some(function);
        let Some(refusal) = lowered.diagnostics.iter().find(is_refusal) else {
            return Ok(&lowered.snapshot);
        };
        let help = refusal.help.as_deref().unwrap_or("choose another mode");
        let message = format!("This cannot be lowered: {}. To mend it, {help}.", refusal.message);
        Err(Unavailable { message, ..self.blame(refusal) })
    }

    /// Whether this is IR for a wasm target, and the lowering has something to say about `function`.
    pub(crate) fn is_lowered_for_wasm(&self, options: &Options, function: GlobalId) -> bool {
        self.form() == Form::Wasm && {
            let Lowered { snapshot, diagnostics } = self.lowered(options);
            let is_changed =
                |body: &Body| body.insts.values().any(|inst| inst.origin.reason.is_some());
            snapshot.module.body(function).is_some_and(is_changed)
                || diagnostics.iter().any(|found| found.function == Some(function))
        }
    }

    /// What Win32's scheme, or else Emscripten's, adds to the function on view.
    fn overhead(&self, options: &Options, on_win32: bool) -> Result<Overhead, Unavailable> {
        let snapshot = match on_win32 {
            true => self.pipeline(options).stored(options.placement),
            false => self.lowered_for_view(options)?,
        };
        let body = snapshot.module.body(self.selected(options)?);
        let emscripten::Overhead { loads, stores, tests, calls, wrapped_calls } =
            body.map(|body| emscripten::Overhead::of(&snapshot.module, body)).unwrap_or_default();
        Ok(Overhead { loads, stores, tests, calls, wrapped_calls })
    }
}

/// The overhead of each text's main function, under the scheme of its target.
pub(crate) fn overheads(texts: &[String], options: &Options) -> Result<Vec<Overhead>, Unavailable> {
    let overhead = |text: &String| {
        let session = Session::new(text);
        session.overhead(options, session.form() != Form::Wasm)
    };
    texts.iter().map(overhead).collect()
}

pub(crate) fn summary(session: &Session, options: &Options, changed: bool) -> String {
    let overhead = session.overhead(options, false).unwrap_or_default();
    let Overhead { tests, wrapped_calls, .. } = overhead;
    match (changed, wrapped_calls) {
        (false, _) => "This function holds nothing that this mode lowers.".to_owned(),
        (true, 0) => format!(
            "When nothing is thrown, the function gains {}, and no call goes through JavaScript.",
            count(tests as usize, "test")
        ),
        (true, _) => format!(
            "When nothing is thrown, the function gains {} and makes {} through JavaScript.",
            count(tests as usize, "test"),
            count(wrapped_calls as usize, "call")
        ),
    }
}

pub(crate) fn disabled() -> Vec<Disabled> {
    let reason = "These are Win32's personalities, and this IR is for WebAssembly.".to_owned();
    vec![Disabled { control: Control::Personality, reason }]
}

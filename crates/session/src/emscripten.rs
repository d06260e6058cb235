//! Emscripten's lowering, as one more stage.

use trylevel_emscripten::{Modes, Sjlj, lower};
use trylevel_ir::{Body, Diagnostic, GlobalId, Module};
use trylevel_protocol::EmscriptenMode;

use crate::Snapshot;

pub struct Lowered {
    pub snapshot: Snapshot,
    pub diagnostics: Vec<Diagnostic>,
}

impl Lowered {
    pub(crate) fn new(input: &Module, mode: EmscriptenMode) -> Lowered {
        let modes = Modes::new(
            matches!(mode, EmscriptenMode::Exceptions | EmscriptenMode::Both),
            matches!(mode, EmscriptenMode::Sjlj | EmscriptenMode::Both),
            mode == EmscriptenMode::WasmSjlj,
        );
        let mut module = input.clone();
        let diagnostics = lower(&mut module, modes.expect("each mode is allowed"));
        Lowered { snapshot: Snapshot::new(module), diagnostics }
    }

    /// Whether the lowering changed the function, or has something to say about it.
    pub(crate) fn concerns(&self, function: GlobalId) -> bool {
        let is_changed = |body: &Body| body.insts.values().any(|inst| inst.origin.reason.is_some());
        self.snapshot.module.body(function).is_some_and(is_changed)
            || self.diagnostics.iter().any(|found| found.function == Some(function))
    }
}

/// The mode that lowers everything in the module.
pub(crate) fn suiting_mode(module: &Module) -> EmscriptenMode {
    let modes = Modes::suiting(module);
    match (modes.exceptions(), modes.sjlj()) {
        (_, None) => EmscriptenMode::Exceptions,
        (false, Some(Sjlj::Emscripten)) => EmscriptenMode::Sjlj,
        (true, Some(Sjlj::Emscripten)) => EmscriptenMode::Both,
        (_, Some(Sjlj::Wasm)) => EmscriptenMode::WasmSjlj,
    }
}

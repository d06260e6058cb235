//! From whatever was pasted to a module, with all that must be said about the text.

use std::sync::Arc;

use trylevel_ir::{Diagnostic, Module};
use trylevel_protocol::{Form, Notice};

/// The longest text that is read, in bytes.
pub const MAX_INPUT: usize = 32 << 20;

pub(crate) struct Intake {
    pub form: Form,
    /// Empty if the form is unusable. Its spans are those of the text as it was given.
    pub module: Module,
    /// A function that an error names is kept from every later stage.
    pub diagnostics: Vec<Diagnostic>,
    pub notices: Vec<Notice>,
}

pub(crate) fn take_in(text: &Arc<str>) -> Intake {
    let trylevel_ir::Reading { module, diagnostics } = trylevel_ir::read(text.clone());
    Intake { form: Form::Funclets, module, diagnostics, notices: Vec::new() }
}

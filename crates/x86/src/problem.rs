//! What the back end says when it cannot compile something.

use trylevel_ir::{Diagnostic, GlobalId, InstId, Module};

/// A sentence that names what stands in the way. The caller knows where it is.
#[derive(Debug)]
pub struct Problem(pub String);

impl Problem {
    /// The error on an instruction of the function or, if the user wrote none, on its header.
    pub fn at(self, module: &Module, function: GlobalId, inst: Option<InstId>) -> Diagnostic {
        let span =
            module.body(function).zip(inst).map(|(body, inst)| body.insts[inst].origin.span());
        let span =
            span.filter(|span| span.end > 0).unwrap_or(module.globals[function].origin.span());
        Diagnostic::error(span, self.0).in_function(function)
    }
}

pub type Result<T> = std::result::Result<T, Problem>;

pub fn unsupported<T>(what: impl std::fmt::Display) -> Result<T> {
    Err(Problem(format!("the back end does not support {what}")))
}

pub fn invalid<T>(why: &str) -> Result<T> {
    Err(Problem(why.into()))
}

//! Where a `__try` would lose a fault, because the source was compiled with /EHs.
//!
//! Without /EHa, clang ties a `__try` to the calls inside it and to nothing else.

use trylevel_check::check;
use trylevel_eh::{LeftAlone, Lines, Outcome, is_asynchronous};
use trylevel_ir::{GlobalId, InstId};
use trylevel_protocol::{Advice, Form, Remedy};
use trylevel_session::Subject;

use crate::explain::Explainer;
use crate::text::readable;

/// The advice for the first function of the module that needs it.
pub fn advice(subject: &Subject) -> Option<Advice> {
    let mut functions = subject.stored().definitions();
    functions.find_map(|function| for_function(subject, function))
}

pub fn for_function(subject: &Subject, function: GlobalId) -> Option<Advice> {
    let module = &subject.stored().module;
    if subject.reading.form != Form::Funclets || is_asynchronous(module) {
        return None;
    }
    let name = || readable(&module.globals[function].name.plain());
    let (text, access) = match subject.pipeline.lowering().outcome(function)? {
        Outcome::LeftAlone(why)
            if matches!(why, LeftAlone::VanishedTry(_)) || has_finally(subject, function) =>
        {
            let why = "The block holds no call, so under /EHs clang drops it.";
            (format!("The `__try` in `{}` would miss a fault. {why}", name()), None)
        }
        Outcome::Transformed(analysis) if analysis.personality().is_seh() => {
            let access = check(module, function)?.before_first_call?;
            let why = "Under /EHs, clang protects only the calls in a `__try`.";
            let line = Lines::of(module, function).of_inst(module, module.body(function)?, access);
            let on_line = line.map_or(String::new(), |line| format!(" on line {line}"));
            (
                format!(
                    "The `__try` in `{}` would miss a fault{on_line} that comes before its first call. {why}",
                    name()
                ),
                Some(access),
            )
        }
        _ => return None,
    };
    Some(at(subject, function, access, text, Remedy::AsynchronousExceptions))
}

/// Advice that points at an instruction, if there is one to blame.
pub fn at(
    subject: &Subject,
    function: GlobalId,
    inst: Option<InstId>,
    text: String,
    remedy: Remedy,
) -> Advice {
    let anchor = inst.map(|inst| Explainer::of(subject).anchor(function, inst)).unwrap_or_default();
    Advice { text, remedy, source_line: anchor.source_line, input_line: anchor.input_line }
}

/// Whether a function with no pads calls the outlined body of a `__finally`.
fn has_finally(subject: &Subject, function: GlobalId) -> bool {
    let module = &subject.stored().module;
    let Some(body) = module.body(function) else { return false };
    let mut callees =
        body.walk().filter_map(|(_, inst)| module.callee_name(body.op(inst).as_call()?));
    !body.order.iter().any(|&block| body.is_pad(block)) && callees.any(trylevel_names::is_finally)
}

//! From whatever was pasted to a module that every later stage can trust.
//!
//! [`take`] is the one way in for a user's text. It undoes what chats and web pages do to IR, names
//! input that is not IR for a known target, reads and verifies the rest, and says what had to be
//! assumed. A function with an error comes out without a body, so no pass can meet it.

mod assumed;
mod foreign;
mod recipe;
mod target;
mod tidy;
mod win32;

use std::borrow::Cow;
use std::sync::Arc;
use trylevel_ir::{Diagnostic, Extent, GlobalKind, Module, Reading, Span};
use trylevel_protocol::{Form, Notice, Severity};

pub use recipe::{CLANG_COMMAND, how_to_get_ir};

/// The longest text that is read, in bytes.
pub const MAX_INPUT: usize = 32 << 20;

#[derive(Clone, Debug)]
pub struct Intake {
    pub form: Form,
    /// Its source has the lines and the UTF-16 offsets of the text, though not always its bytes.
    pub module: Module,
    /// In text order.
    pub diagnostics: Vec<Diagnostic>,
    /// About the text as a whole. If the form is unusable, one says why.
    pub notices: Vec<Notice>,
}

pub fn take(text: &str) -> Intake {
    take_shared(&text.into())
}

/// The module shares the text, unless it had to be repaired.
pub fn take_shared(text: &Arc<str>) -> Intake {
    if text.len() > MAX_INPUT {
        let limit = MAX_INPUT >> 20;
        return Intake::unusable(notice(
            Severity::Error,
            format!(
                "This text is larger than the limit of {limit} MiB. Paste only the functions that you want to see."
            ),
        ));
    }
    let tidy = tidy::tidy(text);
    if let Some(what) = foreign::recognise(tidy.part.of(&tidy.text)) {
        return Intake::unusable(what);
    }
    let source = match tidy.text {
        Cow::Borrowed(_) => text.clone(),
        Cow::Owned(repaired) => repaired.into(),
    };
    let Reading { mut module, mut diagnostics } = trylevel_ir::read_part(source, tidy.part);
    let (form, about_target) = target::classify(&module);
    let mut notices = Vec::from_iter(about_target);
    if form == Form::Unusable {
        // Mending its lines would get the user nowhere.
        return Intake { form, module: empty_module(), diagnostics: Vec::new(), notices };
    }

    let mut admit = |module: &mut Module, found: Vec<Diagnostic>| {
        set_aside(module, &found);
        diagnostics.extend(found);
    };
    let found = trylevel_ir::verify(&module);
    admit(&mut module, found);
    let found = assumed::misspelt_personalities(&module);
    admit(&mut module, found);
    let found = assumed::misspelt_names(&module);
    admit(&mut module, found);
    if form.is_win32() || form == Form::Win64 {
        let found = win32::check(&module, form);
        admit(&mut module, found);
    }
    // The reader finds a bad `blockaddress` only after it has accepted the body that holds it.
    set_aside(&mut module, &diagnostics);
    Diagnostic::sort(&mut diagnostics);
    notices.extend(assumed::summarise(&module, &diagnostics, tidy.was_cut));
    notices.extend(tidy.notice);
    Intake { form, module, diagnostics, notices }
}

impl Intake {
    fn unusable(why: Notice) -> Intake {
        Intake {
            form: Form::Unusable,
            module: empty_module(),
            diagnostics: Vec::new(),
            notices: vec![why],
        }
    }
}

fn empty_module() -> Module {
    trylevel_ir::read("").module
}

fn notice(severity: Severity, message: impl Into<String>) -> Notice {
    Notice { severity, message: message.into(), command: None, link: None }
}

/// Empties each global that an error is about. It still prints as it was written.
fn set_aside(module: &mut Module, diagnostics: &[Diagnostic]) {
    for id in diagnostics.iter().filter(|found| found.is_error()).filter_map(|found| found.function)
    {
        let global = &mut module.globals[id];
        let start = global.origin.extent.end;
        match &mut global.kind {
            GlobalKind::Function(function) => {
                if let Some(close) = function.body.take().and_then(|body| body.close) {
                    let span = Span::new(start, close.span.end);
                    function.unreadable = Some(Extent { lead: start, span, end: close.end });
                }
            }
            GlobalKind::Variable(variable) => variable.initializer = None,
            &mut GlobalKind::Alias { ty, .. } => {
                global.kind = GlobalKind::Variable(trylevel_ir::Variable {
                    ty,
                    constant: false,
                    initializer: None,
                });
            }
        }
    }
}

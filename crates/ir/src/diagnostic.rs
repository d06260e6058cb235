//! Messages about the user's text.

use crate::{GlobalId, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// One problem: where it is, what is wrong and, if we know, how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    /// Other places that matter, such as an earlier definition, each with a few words.
    pub related: Vec<(Span, String)>,
    /// The function that the trouble is confined to. The rest of the module is still usable.
    pub function: Option<GlobalId>,
}

impl Diagnostic {
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Diagnostic {
        let (message, related) = (message.into(), Vec::new());
        Diagnostic { severity, span, message, help: None, related, function: None }
    }

    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, span, message)
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, span, message)
    }

    pub fn note(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Note, span, message)
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Diagnostic {
        self.help = Some(help.into());
        self
    }

    pub fn with_related(mut self, span: Span, label: impl Into<String>) -> Diagnostic {
        self.related.push((span, label.into()));
        self
    }

    pub fn in_function(mut self, function: GlobalId) -> Diagnostic {
        self.function = Some(function);
        self
    }

    /// Puts messages in text order.
    pub fn sort(diagnostics: &mut [Diagnostic]) {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

//! What a switch of personality cannot preserve.

use trylevel_ir::{Diagnostic, GlobalId, InstId, Severity, Span};

/// One loss, on the line that suffers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwitchNote {
    pub function: GlobalId,
    /// As in the module before the switch. `None` for the function's header.
    pub inst: Option<InstId>,
    pub span: Span,
    pub loss: Loss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loss {
    Rethrow,
    DanglingReference,
    ThrownObjectLifetime,
    CatchAllTakesFaults,
    CleanupsRunForFaults,
    CleanupMayThrow,
    FaultInPlainCall,
    /// The function keeps its personality.
    CatchObjectOutOfReach,

    Filter,
    FilterResult,
    FaultOutsideCall,
    BecomesAsynchronous,

    /// The function keeps its personality.
    AlreadyLowered,
}

impl Loss {
    pub fn message(self) -> &'static str {
        match self {
            Loss::Rethrow => {
                "`throw;` cannot work under SEH: no exception is current inside an `__except` block, so this raises one with no object, which only `catch (...)` takes"
            }
            Loss::DanglingReference => {
                "under SEH this reference dangles: the exception object is in a frame that is released before the handler runs, so the next call overwrites it"
            }
            Loss::ThrownObjectLifetime => {
                "SEH does not keep the exception object for the handler: its destructor runs as soon as a filter accepts, before any cleanup and before the handler"
            }
            Loss::CatchAllTakesFaults => {
                "as a filter that returns 1, this `catch (...)` now takes hardware faults too"
            }
            Loss::CleanupsRunForFaults => {
                "under SEH this function's cleanups also run for hardware faults, which the C++ personality lets pass"
            }
            Loss::CleanupMayThrow => {
                "a cleanup cannot hold pads, so those of its inlined destructors are dropped; under SEH an exception from such a destructor replaces the old one, where C++ would terminate"
            }
            Loss::FaultInPlainCall => {
                "SEH stores the base state before every plain call, so a fault inside this one now escapes the scope that /EHa kept around it"
            }
            Loss::CatchObjectOutOfReach => {
                "this function keeps its personality: a filter can reach only a fixed-size alloca in the entry block, and this catch object is not one"
            }
            Loss::Filter => {
                "C++ has no filters, so this became `catch (...)`: it now takes every exception, and whatever the filter tested, did or resumed is gone"
            }
            Loss::FilterResult => {
                "the filter used to write this variable, which is how `GetExceptionCode()` works; with the filter gone, nothing does"
            }
            Loss::FaultOutsideCall => {
                "under the C++ personality this marker gets no state store, so a fault ahead of the block's first call is no longer caught"
            }
            Loss::BecomesAsynchronous => {
                "the module is now built as with /EHa, so this function's destructors and `catch (...)` see hardware faults too"
            }
            Loss::AlreadyLowered => {
                "this function keeps its personality: it has a record already, laid out for the one it names"
            }
        }
    }

    /// A warning if the program may well go wrong; a note if it differs only in a corner.
    pub fn severity(self) -> Severity {
        match self {
            Loss::ThrownObjectLifetime
            | Loss::CatchAllTakesFaults
            | Loss::CleanupsRunForFaults
            | Loss::CleanupMayThrow
            | Loss::BecomesAsynchronous => Severity::Note,
            _ => Severity::Warning,
        }
    }
}

impl SwitchNote {
    pub fn diagnostic(&self) -> Diagnostic {
        Diagnostic::new(self.loss.severity(), self.span, self.loss.message())
            .in_function(self.function)
    }
}

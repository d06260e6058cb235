//! Where a line came from, and why a pass inserted or changed it.

use crate::{Body, InstId, Module, Span};
use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

/// Why a pass did something. Each pass has its own enum of reasons; a viewer needs only this trait.
pub trait Reason: Any + Debug + Send + Sync {
    /// A sentence or two for a learner, with code in backquotes. `body` is the function that holds
    /// the line, and `readable` turns a symbol into what a person would call it.
    fn explain(
        &self,
        module: &Module,
        body: Option<&Body>,
        readable: &dyn Fn(&str) -> String,
    ) -> String;

    /// The instruction for whose sake the line exists.
    fn serves(&self) -> Option<InstId> {
        None
    }
}

/// The stretch of source that belongs to one construct. Extents tile the whole text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// Where the blank lines, comments, debug records and indentation before it start.
    pub lead: u32,
    /// The construct itself.
    pub span: Span,
    /// Just past the rest of its last line, if only a comment follows there.
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Prints from its extent.
    Untouched,
    /// Prints from its fields, between the comments that surrounded it.
    Edited,
    /// Prints from its fields, on a line of its own.
    Inserted,
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub change: Change,
    /// For an inserted line, that of the line it was copied from, or else empty.
    pub extent: Extent,
    pub reason: Option<Arc<dyn Reason>>,
}

impl Origin {
    pub fn written(extent: Extent) -> Origin {
        Origin { change: Change::Untouched, extent, reason: None }
    }

    pub fn inserted(reason: Arc<dyn Reason>) -> Origin {
        Origin { change: Change::Inserted, extent: Extent::default(), reason: Some(reason) }
    }

    /// The origin of a copy of this line: inserted, but messages still point at the original.
    pub fn copied(&self, reason: Arc<dyn Reason>) -> Origin {
        Origin { extent: self.extent, ..Origin::inserted(reason) }
    }

    /// Must accompany every change to the fields of the line, or the old text would print.
    pub fn edit(&mut self, reason: Arc<dyn Reason>) {
        if self.change == Change::Untouched {
            self.change = Change::Edited;
        }
        self.reason = Some(reason);
    }

    pub fn span(&self) -> Span {
        self.extent.span
    }

    pub fn reason_as<R: Reason>(&self) -> Option<&R> {
        (self.reason.as_deref()? as &dyn Any).downcast_ref()
    }
}

//! What a run leaves untold: the standard library's own calls, records and frames.
//!
//! The user's destructors and lambdas are told whoever calls them, and so is all that the exception
//! runtime does about the user's functions.

use trylevel_session::is_library;
use trylevel_sim::{Event, Frame, Record};

use crate::Loaded;

impl Loaded<'_> {
    /// Hides the library, unless the options ask for it or the run starts inside it.
    pub(crate) fn hide_library(&mut self, entry: u32) {
        self.hides_library = !self.subject.options.library && !self.is_of_library(entry);
    }

    pub(crate) fn is_of_library(&self, unit: u32) -> bool {
        let find = || self.function_of(unit).is_some_and(|it| is_library(self.module, it));
        *self.of_library[unit as usize].get_or_init(find)
    }

    pub(crate) fn is_hidden(&self, unit: u32) -> bool {
        self.hides_library && self.is_of_library(unit)
    }

    pub(crate) fn is_hidden_at(&self, address: u32) -> bool {
        self.image.instruction(address).is_some_and(|at| self.is_hidden(at.unit))
    }

    pub(crate) fn hides_record(&self, record: Record) -> bool {
        record.function.is_some_and(|unit| self.is_hidden(unit))
    }

    pub(crate) fn hides_frame(&self, frame: &Frame) -> bool {
        match frame.routine() {
            Some(routine) => self.hides_library && self.image.is_in_c_library(routine),
            None => self.is_hidden_at(frame.pc),
        }
    }

    pub(crate) fn tells(&self, event: Event) -> bool {
        match event {
            Event::Call { callee, .. } => !self.is_hidden_at(callee),
            // When the library takes the exception, the story would make no sense without that.
            Event::Clause { accepts: true, .. }
            | Event::Unwind { .. }
            | Event::EnterCatch { .. }
            | Event::Continue { .. } => true,
            // Nor without what the user has meddled with.
            Event::Store { switched: true, .. }
            | Event::UnlinkSwitchedOff { .. }
            | Event::DeadRecord { .. } => true,
            _ => !event.record().is_some_and(|record| self.hides_record(record)),
        }
    }
}

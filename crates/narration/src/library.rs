//! What a run leaves untold: the standard library's own calls, records and frames.
//!
//! The user's destructors and lambdas are told whoever calls them, and so is all that the exception
//! runtime does about the user's functions.

use std::cell::OnceCell;

use trylevel_session::is_library;
use trylevel_sim::{Event, Frame, Record};

use crate::Loaded;

impl Loaded<'_> {
    /// Hides the library, unless the options ask for it or the run starts inside it.
    pub(crate) fn hide_library(&mut self, entry: u32) {
        if !self.subject.options.library && !self.is_of_library(entry) {
            self.hidden = Some(vec![OnceCell::new(); self.image.units().len()]);
        }
    }

    pub(crate) fn is_of_library(&self, unit: u32) -> bool {
        self.function_of(unit).is_some_and(|function| is_library(self.module, function))
    }

    pub(crate) fn is_hidden(&self, unit: u32) -> bool {
        let Some(hidden) = &self.hidden else { return false };
        *hidden[unit as usize].get_or_init(|| self.is_of_library(unit))
    }

    pub(crate) fn is_hidden_at(&self, address: u32) -> bool {
        self.image.instruction(address).is_some_and(|at| self.is_hidden(at.unit))
    }

    pub(crate) fn hides_record(&self, record: Record) -> bool {
        record.function.is_some_and(|unit| self.is_hidden(unit))
    }

    pub(crate) fn hides_frame(&self, frame: &Frame) -> bool {
        match frame.routine() {
            Some(routine) => self.hidden.is_some() && self.image.is_in_c_library(routine),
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

//! What the C++ runtime remembers for the thread. It lies in memory, since the standard library
//! reads it for `std::current_exception` and `std::uncaught_exceptions`.

use super::context::Raised;
use crate::event::Exception;
use crate::layout::LIBRARY_DATA;
use crate::process::{Process, Trap};

/// The EXCEPTION_RECORD of the innermost running catch, or null.
pub(super) const CURRENT_EXCEPTION: u32 = LIBRARY_DATA + 0x80;
pub(super) const CURRENT_CONTEXT: u32 = CURRENT_EXCEPTION + 4;
/// How many unwinds are running a destructor.
pub(super) const UNCAUGHT_COUNT: u32 = CURRENT_CONTEXT + 4;
/// Set from when a catch's guard takes a `throw;` until the catch has been given up. An exception
/// that breaks into that unwind leaves it set.
pub(super) const IS_RETHROWING: u32 = UNCAUGHT_COUNT + 4;

impl Process {
    pub(super) fn current_exception(&self) -> Result<Option<Raised>, Trap> {
        let [exception, context] = self.memory.words(CURRENT_EXCEPTION)?;
        Ok((exception != 0).then_some(Raised { exception, context }))
    }

    pub(super) fn set_current_exception(&mut self, raised: Raised) -> Result<(), Trap> {
        Ok(self.memory.set_words(CURRENT_EXCEPTION, &[raised.exception, raised.context])?)
    }

    /// The record itself or, if `throw;` raised it, the one that it stands for.
    pub(super) fn meant_by(&self, record: u32) -> Result<Option<u32>, Trap> {
        Ok(match self.read_exception(record)? {
            Exception::Rethrow => self.current_exception()?.map(|current| current.exception),
            _ => Some(record),
        })
    }

    pub(super) fn count_uncaught(&mut self, change: i32) -> Result<(), Trap> {
        let count = self.memory.word(UNCAUGHT_COUNT)?.saturating_add_signed(change);
        Ok(self.memory.set_word(UNCAUGHT_COUNT, count)?)
    }
}

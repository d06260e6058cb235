//! The handlers that are not on the chain: the vectored ones, which hear of an exception before
//! it, and the unhandled-exception filter, which hears after it.

use std::collections::BTreeMap;

use trylevel_x86::machine::Reg;

use super::Task;
use super::context::Raised;
use super::dispatch::Search;
use super::{START_UP_FILTER, address_of};
use crate::calls::Hook;
use crate::event::{End, Event, Exception, Phase, Termination};
use crate::layout::{END_OF_CHAIN, VECTORED_HANDLES};
use crate::library::Reply;
use crate::process::{Process, Trap};

/// The functions that the program has installed. Zero stands for none.
#[derive(Clone)]
pub(crate) struct Hooks {
    pub terminate_handler: u32,
    pub translator: u32,
    pub unhandled_filter: u32,
    /// By rank, the lowest first. One that was added to the front has a negative rank.
    vectored: BTreeMap<i32, u32>,
    ever_added: i32,
}

impl Default for Hooks {
    fn default() -> Self {
        Self {
            terminate_handler: 0,
            translator: 0,
            unhandled_filter: address_of(START_UP_FILTER),
            vectored: BTreeMap::new(),
            ever_added: 0,
        }
    }
}

impl Process {
    /// `AddVectoredExceptionHandler(first, handler)`.
    pub(super) fn add_vectored_handler(&mut self) -> Result<Reply, Trap> {
        let [first, handler] = self.arguments()?;
        // Every snapshot copies the list, so a long one must use up the steps.
        self.charge(16 * self.hooks.vectored.len())?;
        self.hooks.ever_added += 1;
        let rank = if first != 0 { -self.hooks.ever_added } else { self.hooks.ever_added };
        self.hooks.vectored.insert(rank, handler);
        Ok(Reply::Word(VECTORED_HANDLES.wrapping_add_signed(rank)))
    }

    pub(super) fn remove_vectored_handler(&mut self) -> Result<Reply, Trap> {
        let [handle] = self.arguments()?;
        let rank = handle.wrapping_sub(VECTORED_HANDLES) as i32;
        Ok(Reply::Word(self.hooks.vectored.remove(&rank).is_some().into()))
    }

    /// Calls the first vectored handler whose rank is `from` or more. After the last comes the chain.
    pub(super) fn ask_vectored(&mut self, raised: Raised, from: i32) -> Result<(), Trap> {
        let Some((&rank, &handler)) = self.hooks.vectored.range(from..).next() else {
            return self.search(Search::new(raised));
        };
        self.tell(Event::AskVectored { handler });
        self.schedule(&[Task::TakeVectoredAnswer { raised, rank }]);
        self.call_with_pointers(Hook::VectoredHandler, handler, raised)
    }

    /// A vectored handler cannot accept an exception. It resumes the program with -1, or passes.
    pub(super) fn take_vectored_answer(&mut self, raised: Raised, rank: i32) -> Result<(), Trap> {
        if self.cpu.get(Reg::Eax) as i32 == -1 {
            return self.resume(raised);
        }
        self.ask_vectored(raised, rank + 1)
    }

    /// No node wants the exception. The filter of `SetUnhandledExceptionFilter` has the last word.
    pub(super) fn ask_last_filter(&mut self, raised: Raised) -> Result<(), Trap> {
        let filter = self.hooks.unhandled_filter;
        if filter == 0 {
            return Err(End::Unhandled(self.read_exception(raised.exception)?).into());
        }
        if filter != address_of(START_UP_FILTER) {
            self.tell(Event::AskLastFilter { filter });
        }
        self.schedule(&[Task::TakeLastAnswer(raised)]);
        self.call_with_pointers(Hook::UnhandledFilter, filter, raised)
    }

    pub(super) fn take_last_answer(&mut self, raised: Raised) -> Result<(), Trap> {
        let exception = self.read_exception(raised.exception)?;
        match self.cpu.get(Reg::Eax) as i32 {
            -1 => self.resume_if_continuable(raised),
            // The filter belongs to an `__except` around the whole thread, which ends the process.
            1 => {
                self.set_phase(Phase::Unwinding, 0);
                self.schedule(&[
                    Task::Unwind { target: END_OF_CHAIN, exception: raised.exception },
                    Task::End(End::EndedByFilter(exception)),
                ]);
                Ok(())
            }
            _ => Err(End::Unhandled(exception).into()),
        }
    }

    /// The last filter until the program sets its own. It is why an uncaught throw terminates.
    pub(super) fn start_up_filter(&mut self) -> Result<Reply, Trap> {
        let [pointers] = self.arguments()?;
        let [exception, context] = self.memory.words(pointers)?;
        let cause = match self.read_exception(exception)? {
            Exception::Cxx { info, .. } => Termination::Uncaught { info },
            Exception::Rethrow => Termination::NothingToRethrow,
            _ => return Ok(Reply::Word(0)),
        };
        self.set_current_exception(Raised { exception, context })?;
        self.call_terminate(cause)
    }

    fn call_with_pointers(
        &mut self,
        hook: Hook,
        function: u32,
        raised: Raised,
    ) -> Result<(), Trap> {
        let pointers = self.add_locals(&[raised.exception, raised.context])?;
        self.call_hook(hook, function, &[pointers])
    }
}

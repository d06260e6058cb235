//! Raising an exception, and the first phase: the search for a handler that wants it.
//!
//! The dispatcher only walks the chain and calls each node's handler. It removes nothing. A handler
//! that accepts never returns to it, and starts the second phase itself.

use trylevel_x86::machine::Reg;

use super::context::{self, CXX_MAGIC, Raised, record};
use super::{CONTINUE_EXECUTION, CONTINUE_SEARCH, Task};
use crate::calls::Phase;
use crate::chain::{Guard, Node, Owner, Scheme};
use crate::event::{End, Event, Exception, Termination, code};
use crate::layout::{END_OF_CHAIN, RUNTIME};
use crate::library::Reply;
use crate::process::{Process, Trap};

/// The name of the dispatcher's [`Frame`](crate::Frame).
pub const DISPATCHER: &str = "dispatcher";

impl Process {
    /// `_CxxThrowException(object, info)`, which `throw;` calls with two nulls.
    pub(crate) fn cxx_throw_exception(&mut self) -> Result<Reply, Trap> {
        let [object, info] = self.arguments()?;
        self.begin_routine("_CxxThrowException")?;
        if info != 0 {
            self.throw(object, info, None)?;
        } else if let Some(current) = self.current_exception() {
            let words = self.memory.words(current)?;
            self.tell(Event::Rethrow { exception: self.read_exception(current)? });
            self.dispatch(words)?;
        } else {
            self.terminate(Termination::NothingToRethrow);
        }
        Ok(Reply::Later)
    }

    pub(crate) fn throw(&mut self, object: u32, info: u32, by: Option<u32>) -> Result<(), Trap> {
        self.raise(code::CXX, record::NOT_CONTINUABLE, &[CXX_MAGIC, object, info], by)
    }

    /// `RaiseException(code, flags, count, parameters)`.
    pub(crate) fn raise_exception(&mut self) -> Result<Reply, Trap> {
        let [code, flags, count, parameters] = self.arguments()?;
        let count = if parameters == 0 { 0 } else { record::MOST_PARAMETERS.min(count as usize) };
        let parameters = (0..count as i32).map(|index| self.memory.field(parameters, 4 * index));
        let parameters = parameters.collect::<Result<Vec<_>, _>>()?;
        self.begin_routine("RaiseException")?;
        self.schedule(&[Task::Return { result: 0, pops: 16 }]);
        self.raise(code, flags & record::NOT_CONTINUABLE, &parameters, None)?;
        Ok(Reply::Later)
    }

    /// The processor could not finish the instruction at EIP.
    pub(crate) fn fault(&mut self, exception: Exception, by: Option<u32>) -> Result<(), Trap> {
        match exception {
            Exception::AccessViolation { address, write } => {
                self.raise(exception.code(), 0, &[write.into(), address], by)
            }
            _ => self.raise(exception.code(), 0, &[], by),
        }
    }

    /// The runtime itself complains.
    pub(super) fn raise_status(&mut self, code: u32) -> Result<(), Trap> {
        self.raise(code, record::NOT_CONTINUABLE, &[], None)
    }

    fn raise(
        &mut self,
        code: u32,
        flags: u32,
        parameters: &[u32],
        by: Option<u32>,
    ) -> Result<(), Trap> {
        let exception = self.dispatch(record::words(code, flags, self.cpu.eip, parameters))?;
        self.tell(Event::Raise { exception: self.read_exception(exception)?, by });
        Ok(())
    }

    /// Starts the dispatcher, on top of the stack as it is. Returns the address of the record.
    fn dispatch(&mut self, mut words: [u32; 20]) -> Result<u32, Trap> {
        // A rethrown exception has been through an unwind before.
        words[1] &= !record::UNWINDING;
        let context = context::capture(&self.cpu);
        self.suspend(self.cpu.eip);
        self.call_routine(DISPATCHER)?;
        let raised =
            Raised { context: self.add_locals(&context)?, exception: self.add_locals(&words)? };
        self.set_phase(Phase::Searching, raised.exception);
        self.schedule(&[Task::Search { raised, previous: None }]);
        Ok(raised.exception)
    }

    pub(super) fn search(&mut self, raised: Raised, previous: Option<u32>) -> Result<(), Trap> {
        let address = previous.map_or(Ok(self.chain_head()), |node| self.memory.word(node))?;
        if address == END_OF_CHAIN {
            return self.ask_last_filter(raised);
        }
        let node = self.follow_chain(previous.unwrap_or(0), address)?;
        match node.owner {
            Owner::Function(_) => self.tell(Event::Ask { record: node.record() }),
            Owner::Guard(Guard::Catch) => {
                self.tell(Event::AskCatchGuard { record: self.record_of_catch(address)? });
            }
            Owner::Guard(Guard::Destructor) if self.memory.word(raised.exception)? == code::CXX => {
                self.terminate(Termination::ThrowWhileUnwinding);
                return Ok(());
            }
            Owner::Guard(_) => {
                self.schedule(&[Task::Search { raised, previous: Some(address) }]);
                return Ok(());
            }
            Owner::Outer => return self.catch_in_outer_frame(address, raised.exception),
        }
        self.schedule(&[Task::TakeAnswer { raised, node: address }]);
        self.call_handler(node, raised, Guard::Search)
    }

    /// Calls `Handler(exception, node, context, dispatcher)` under a guard.
    pub(super) fn call_handler(
        &mut self,
        node: Node,
        raised: Raised,
        guard: Guard,
    ) -> Result<(), Trap> {
        let handler = self.memory.field(node.address, Scheme::HANDLER)?;
        if !self.image.is_safe_handler(handler) {
            return Err(End::UnsafeHandler { record: node.record() }.into());
        }
        let guard = self.guard_next_call(guard)?;
        self.call(handler, &[raised.exception, node.address, raised.context, guard])
    }

    /// Puts a guard on the chain until the call that is about to be made returns.
    pub(super) fn guard_next_call(&mut self, guard: Guard) -> Result<u32, Trap> {
        let node = self.reserve(8)?;
        self.link(node, Owner::Guard(guard), RUNTIME)?;
        self.schedule(&[Task::Unlink(node)]);
        Ok(node)
    }

    pub(super) fn take_answer(&mut self, raised: Raised, node: u32) -> Result<(), Trap> {
        match self.cpu.get(Reg::Eax) {
            CONTINUE_EXECUTION => return self.resume(raised),
            CONTINUE_SEARCH => self.schedule(&[Task::Search { raised, previous: Some(node) }]),
            _ => self.raise_status(code::INVALID_DISPOSITION)?,
        }
        Ok(())
    }

    fn resume(&mut self, raised: Raised) -> Result<(), Trap> {
        if self.memory.field(raised.exception, record::FLAGS)? & record::NOT_CONTINUABLE != 0 {
            return self.raise_status(code::NOT_CONTINUABLE);
        }
        self.restore(raised.context)?;
        self.tell(Event::Resume { at: self.cpu.eip });
        Ok(())
    }

    /// No node wants the exception. The filter of `SetUnhandledExceptionFilter` has the last word.
    fn ask_last_filter(&mut self, raised: Raised) -> Result<(), Trap> {
        let filter = self.hooks.unhandled_filter;
        if filter == 0 {
            return Err(End::Unhandled(self.read_exception(raised.exception)?).into());
        }
        let pointers = self.add_locals(&[raised.exception, raised.context])?;
        self.schedule(&[Task::TakeLastAnswer(raised)]);
        self.call_and_tell(filter, &[pointers])
    }

    pub(super) fn take_last_answer(&mut self, raised: Raised) -> Result<(), Trap> {
        match self.cpu.get(Reg::Eax) as i32 {
            ..0 => self.resume(raised),
            _ => Err(End::Unhandled(self.read_exception(raised.exception)?).into()),
        }
    }
}

//! The first phase: the search for a handler that wants the exception.
//!
//! The dispatcher only walks the chain and calls each node's handler. It removes nothing. A handler
//! that accepts starts the second phase itself.

use trylevel_x86::machine::Reg;

use super::context::{self, Raised, record};
use super::{CONTINUE_EXECUTION, CONTINUE_SEARCH, Task};
use crate::event::{End, Event, Phase, code};
use crate::layout::END_OF_CHAIN;
use crate::node::{Guard, Node, Owner};
use crate::process::{Process, Trap};

/// The name of the dispatcher's [`Frame`](crate::Frame).
pub const DISPATCHER: &str = "dispatcher";

/// How far the dispatcher has come.
#[derive(Clone, Copy)]
pub(crate) struct Search {
    raised: Raised,
    /// The node that was asked last.
    previous: Option<u32>,
    /// The oldest node whose handler was already running when this exception was raised.
    nested_until: Option<u32>,
}

impl Search {
    pub(super) fn new(raised: Raised) -> Self {
        Self { raised, previous: None, nested_until: None }
    }
}

impl Process {
    /// Starts the dispatcher, on top of the stack as it is. Returns the address of the record.
    pub(super) fn dispatch(&mut self, words: &[u32]) -> Result<u32, Trap> {
        let context = context::capture(&self.cpu);
        self.suspend(self.cpu.eip);
        self.call_routine(DISPATCHER)?;
        let raised =
            Raised { context: self.add_locals(&context)?, exception: self.add_locals(words)? };
        let meant = self.meant_by(raised.exception)?;
        self.set_phase(Phase::Searching, meant.unwrap_or(raised.exception));
        self.schedule(&[Task::AskVectored { raised, from: i32::MIN }]);
        Ok(raised.exception)
    }

    /// Offers the exception to the next node.
    pub(super) fn search(&mut self, search: Search) -> Result<(), Trap> {
        let Search { raised, previous, mut nested_until } = search;
        if nested_until.take_if(|&mut node| Some(node) == previous).is_some() {
            self.set_flag(raised.exception, record::NESTED_CALL, false)?;
        }
        let address = previous.map_or(Ok(self.chain_head()), |node| self.memory.word(node))?;
        if address == END_OF_CHAIN {
            return self.ask_last_filter(raised);
        }
        let node = self.follow_chain(previous.unwrap_or(0), address)?;
        if let Owner::Guard(Guard::Search(running)) = node.owner {
            nested_until = nested_until.max(Some(running));
            self.set_flag(raised.exception, record::NESTED_CALL, true)?;
        }
        let search = Search { raised, previous: Some(address), nested_until };
        match node.owner {
            Owner::Function(_) => self.tell(Event::Ask { record: node.record() }),
            Owner::Guard(Guard::Catch) if let Some(record) = self.asks_catch(address) => {
                self.tell(Event::AskCatchGuard { record });
            }
            Owner::Guard(Guard::Translator | Guard::CatchVariable | Guard::TerminateHandler) => {}
            Owner::Guard(guard) => {
                self.schedule(&[Task::Search(search)]);
                return self.pass_guard(guard, raised);
            }
            Owner::Outer => return self.catch_in_outer_frame(address, raised.exception),
        }
        self.schedule(&[Task::TakeAnswer(search)]);
        self.call_handler(node, raised, Guard::Search(address))
    }

    /// Calls `Handler(exception, node, context, dispatcher)` under a guard.
    pub(super) fn call_handler(
        &mut self,
        node: Node,
        raised: Raised,
        guard: Guard,
    ) -> Result<(), Trap> {
        let [_next, handler] = self.memory.words(node.address)?;
        if self.scenario.safe_seh && !self.image.is_safe_handler(handler) {
            return Err(End::UnsafeHandler { record: node.record() }.into());
        }
        let guard = self.guard_next_call(guard)?;
        self.call(handler, &[raised.exception, node.address, raised.context, guard])
    }

    pub(super) fn take_answer(&mut self, search: Search) -> Result<(), Trap> {
        let Raised { exception, .. } = search.raised;
        match self.cpu.get(Reg::Eax) {
            CONTINUE_EXECUTION => self.resume_if_continuable(search.raised),
            CONTINUE_SEARCH => {
                self.set_phase(Phase::Searching, self.meant_by(exception)?.unwrap_or(exception));
                self.schedule(&[Task::Search(search)]);
                Ok(())
            }
            _ => self.raise_status(code::INVALID_DISPOSITION),
        }
    }

    pub(super) fn resume_if_continuable(&mut self, raised: Raised) -> Result<(), Trap> {
        if self.has_flag(raised.exception, record::NOT_CONTINUABLE)? {
            return self.raise_status(code::NOT_CONTINUABLE);
        }
        self.resume(raised)
    }

    pub(super) fn resume(&mut self, raised: Raised) -> Result<(), Trap> {
        self.restore(raised.context)?;
        let stopped_at = self.memory.field(raised.exception, record::ADDRESS)?;
        self.cpu.eip = self.image.resumption(stopped_at, self.cpu.eip).ok_or(End::CodeAsBytes)?;
        self.tell(Event::Resume { at: self.cpu.eip, is_moved: self.cpu.eip != stopped_at });
        Ok(())
    }
}

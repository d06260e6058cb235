//! The second phase: `RtlUnwind` removes every node that is younger than a target.
//!
//! It calls each one's handler a second time, with a flag that says "clean up", and then pops it.
//! The frames themselves stay where they are until somebody loads an older stack pointer.

use super::Task;
use super::context::{Raised, record};
use crate::event::{Event, Phase, code};
use crate::layout::END_OF_CHAIN;
use crate::library::Reply;
use crate::node::{Guard, Owner};
use crate::process::{Process, Trap};

impl Process {
    /// `RtlUnwind(target, _, exception, result)`, called by a handler of the program's own.
    pub(crate) fn rtl_unwind(&mut self) -> Result<Reply, Trap> {
        let [target, _, exception, result] = self.arguments()?;
        self.begin_routine("RtlUnwind")?;
        self.schedule(&[Task::Return { result, pops: 16 }]);
        self.start_unwinding(if target == 0 { END_OF_CHAIN } else { target }, exception)?;
        Ok(Reply::Later)
    }

    /// The same, called by the runtime. `exception` may be null.
    pub(super) fn unwind(&mut self, target: u32, exception: u32) -> Result<(), Trap> {
        self.call_routine("RtlUnwind")?;
        self.schedule(&[Task::Return { result: 0, pops: 0 }]);
        self.start_unwinding(target, exception)
    }

    fn start_unwinding(&mut self, target: u32, mut exception: u32) -> Result<(), Trap> {
        self.set_phase(Phase::Unwinding, 0);
        if exception == 0 {
            exception = self.add_locals(&record::words(code::UNWIND, 0, 0, &[]))?;
        }
        self.set_flag(exception, record::UNWINDING, true)?;

        let younger = self.chain().take_while(|node| node.address < target);
        let records =
            younger.filter(|node| matches!(node.owner, Owner::Function(_))).count() as u32;
        let owner = self.node(target).map(|node| node.owner);
        self.tell(match owner {
            Some(Owner::Function(_) | Owner::Outer | Owner::Guard(Guard::Catch)) => {
                let target = self.record_of_catch(target).unwrap_or(self.record(target));
                Event::Unwind { target, records }
            }
            _ => Event::UnwindForRuntime { records, is_whole_chain: target == END_OF_CHAIN },
        });
        self.schedule(&[Task::UnwindNext { target, exception, previous: 0 }]);
        Ok(())
    }

    pub(super) fn unwind_next(
        &mut self,
        target: u32,
        exception: u32,
        previous: u32,
    ) -> Result<(), Trap> {
        let head = self.chain_head();
        if head == target {
            return Ok(());
        }
        if head > target {
            return self.raise_status(code::INVALID_UNWIND_TARGET);
        }
        let node = self.follow_chain(previous, head)?;
        self.schedule(&[Task::UnwindNext { target, exception, previous: head }]);
        match node.owner {
            Owner::Function(_) => {
                let record = node.record();
                self.tell(Event::AskToUnwind { record });
                self.schedule(&[
                    Task::Unlink(head),
                    Task::Tell(Event::Pop { record, abandoned: false }),
                ]);
            }
            Owner::Guard(Guard::Catch) if self.record_of_catch(head).is_ok() => {
                self.schedule(&[Task::Unlink(head)]);
            }
            Owner::Guard(Guard::Finally) => self.schedule(&[Task::Unlink(head)]),
            Owner::Guard(Guard::Cleanup) => {
                self.count_uncaught(-1)?;
                return self.unlink(head);
            }
            // An older unwind was calling this handler when the new exception was raised. The two
            // have collided, and the handler is not called again.
            Owner::Guard(Guard::Unwind(interrupted)) => {
                let record = self.record(interrupted);
                if record.function.is_some() {
                    self.tell(Event::Pop { record, abandoned: true });
                }
                self.unlink(head)?;
                return self.unlink(interrupted);
            }
            Owner::Guard(_) | Owner::Outer => return self.unlink(head),
        }
        self.call_handler(node, Raised { exception, context: 0 }, Guard::Unwind(head))
    }
}

//! `__CxxFrameHandler3` in the second phase: running destructors and the catch.
//!
//! A catch is *called*, on top of the dispatcher, so the thrown object is still alive in the
//! thrower's frame, and the search that found the catch has only paused. The catch ends in one of
//! three ways:
//!
//! - It returns. The object is destroyed, and the stack pointer at last goes back up.
//! - It says `throw;`. The catch's locals are destroyed, and the paused search goes on.
//! - Another exception leaves it. The object is destroyed, and after it the catch's locals.

use trylevel_win32::Field;
use trylevel_win32::Personality::Cxx;
use trylevel_x86::machine::Reg;

use super::Task;
use super::context::{Raised, record};
use super::cxx_search::{CxxFrame, Question, Scan};
use super::thread::IS_RETHROWING;
use crate::event::{End, Event, Exception, Phase};
use crate::node::{Guard, Node, Record};
use crate::process::{Process, Trap};

/// A catch that is running, and so keeps the thrown object alive.
#[derive(Clone, Copy)]
pub(crate) struct Catch {
    /// The node that it has on the chain.
    pub guard: u32,
    /// The search that found it.
    scan: Scan,
    /// The record's SavedESP, which the funclet overwrites for the sake of any try inside it.
    saved_esp: u32,
    /// The exception that `throw;` stood for before this catch began.
    outer: Option<Raised>,
    has_rethrown: bool,
}

impl Process {
    /// The unwind has taken the dispatcher's guard off the chain, but the dispatcher is not done.
    pub(super) fn keep_dispatcher(
        &mut self,
        guard: Option<Node>,
        exception: u32,
    ) -> Result<(), Trap> {
        self.set_flag(exception, record::UNWINDING, false)?;
        self.relink(guard)
    }

    pub(super) fn run_cleanups(&mut self, frame: CxxFrame, until: i32) -> Result<(), Trap> {
        self.leave_state(frame, self.state(frame.record, Cxx)?, until)
    }

    /// Leaves one state for its parent.
    pub(super) fn leave_state(
        &mut self,
        frame: CxxFrame,
        state: i32,
        until: i32,
    ) -> Result<(), Trap> {
        let (record, info) = (frame.record, self.func_info(frame)?);
        if state == until {
            return self.set_state(record, Cxx, state);
        }
        if state as u32 >= info.states {
            return Err(End::BadState { record, state }.into());
        }
        let row = info.unwind_row(&self.memory, state as u32)?;
        // The state moves first, so that no destructor can run twice.
        self.set_state(record, Cxx, row.parent)?;
        self.tell(Event::Leave { record, state, parent: row.parent, funclet: row.cleanup });
        self.schedule(&[Task::LeaveState { frame, state: row.parent, until }]);
        if let Some(cleanup) = row.cleanup {
            self.count_uncaught(1)?;
            self.schedule(&[Task::CleanupReturned]);
            self.guard_next_call(Guard::Cleanup)?;
            self.call_funclet(cleanup, record.ebp(Cxx))?;
        }
        Ok(())
    }

    pub(super) fn enter_catch(&mut self, scan: Scan) -> Result<(), Trap> {
        let Question { frame: CxxFrame { record, .. }, raised, .. } = scan.question;
        let (row, clause) = self.clause_of(scan)?;
        let (state, funclet) = (row.catch_state(), clause.funclet);
        self.set_state(record, Cxx, state)?;
        let guard = self.add_locals(&[0, 0])?;
        self.catches.push(Catch {
            guard,
            scan,
            saved_esp: self.memory.word(record.address_of(Cxx, Field::SavedEsp))?,
            outer: self.current_exception()?,
            has_rethrown: false,
        });
        self.set_current_exception(raised)?;
        self.link_guard(guard, Guard::Catch)?;
        self.set_phase(Phase::Running, raised.exception);
        self.tell(Event::EnterCatch { record, state, row: scan.row, clause: scan.clause, funclet });
        self.schedule(&[Task::CatchEnded(guard)]);
        self.call_funclet(funclet, record.ebp(Cxx))
    }

    /// An exception that was raised inside the catch is offered to the try blocks in there.
    pub(super) fn ask_running_catch(&mut self, guard: u32, raised: Raised) -> Result<(), Trap> {
        let Question { frame, depth, .. } = self.catch_at(guard)?.scan.question;
        if self.read_exception(raised.exception)? == Exception::Rethrow {
            self.schedule(&[Task::TakeRethrow { guard, exception: raised.exception }]);
        }
        let depth = depth + 1;
        self.ask_frame(Question { frame, raised, node: guard, depth, is_translated: false })
    }

    /// None of them wants what `throw;` stands for, so the guard accepts it, as an `__except` would.
    pub(super) fn take_rethrow(&mut self, guard: u32, exception: u32) -> Result<(), Trap> {
        self.tell(Event::TakeRethrow { record: self.record_of_catch(guard)? });
        self.schedule(&[Task::Unwind { target: guard, exception }, Task::StopCatch(guard)]);
        Ok(self.memory.set_word(IS_RETHROWING, 1)?)
    }

    /// Gives up the catch funclet, and all that it has called, for a `throw;`.
    pub(super) fn stop_catch(&mut self, guard: u32) -> Result<(), Trap> {
        self.return_to_routine(guard);
        self.catches.last_mut().ok_or(End::BadReturn)?.has_rethrown = true;
        Ok(self.memory.set_word(IS_RETHROWING, 0)?)
    }

    pub(super) fn catch_ended(&mut self, guard: u32) -> Result<(), Trap> {
        let Catch { scan, has_rethrown, .. } = self.catch_at(guard)?;
        let frame = scan.question.frame;
        if has_rethrown {
            self.set_phase(Phase::Unwinding, 0);
            let until = self.state_around_catch(frame)?;
            self.schedule(&[Task::RunCleanups { frame, until }, Task::SearchOn(guard)]);
            return Ok(());
        }
        // The funclet has returned the address at which its function goes on.
        self.schedule(&[Task::Continue { frame, at: self.cpu.get(Reg::Eax) }]);
        self.unlink(guard)?;
        let finished = self.forget_catch(guard)?;
        self.release_exception(finished, true)
    }

    /// The parent of the innermost catch that the state lies in.
    fn state_around_catch(&mut self, frame: CxxFrame) -> Result<i32, Trap> {
        let (info, state) = (self.func_info(frame)?, self.state(frame.record, Cxx)?);
        for index in 0..info.try_rows {
            self.charge(16)?;
            let row = info.try_row(&self.memory, index)?;
            if row.has_in_catch(state) {
                return Ok(info.unwind_row(&self.memory, row.catch_state() as u32)?.parent);
            }
        }
        Ok(state)
    }

    pub(super) fn search_on(&mut self, guard: u32) -> Result<(), Trap> {
        self.unlink(guard)?;
        let Catch { scan, .. } = self.forget_catch(guard)?;
        self.set_phase(Phase::Searching, 0);
        self.tell(Event::SearchOn { record: scan.question.frame.record });
        self.schedule(&[Task::FindCatch(scan.next_row())]);
        Ok(())
    }

    /// An unwind has reached the guard. The catch's locals wait for the function's own node.
    pub(super) fn abandon_catch(&mut self, guard: u32) -> Result<(), Trap> {
        self.tell(Event::AbandonCatch { record: self.record_of_catch(guard)? });
        let finished = self.forget_catch(guard)?;
        self.schedule(&[Task::ReleaseException(finished)]);
        Ok(())
    }

    fn forget_catch(&mut self, guard: u32) -> Result<Catch, Trap> {
        let catch = self.catches.remove(self.position_of_catch(guard)?);
        let record = catch.scan.question.frame.record;
        self.memory.set_word(record.address_of(Cxx, Field::SavedEsp), catch.saved_esp)?;
        self.set_current_exception(catch.outer.unwrap_or_default())?;
        Ok(catch)
    }

    /// Destroys what the catch had caught, unless a catch around it has caught the same object.
    pub(super) fn release_exception(&mut self, catch: Catch, may_throw: bool) -> Result<(), Trap> {
        self.charge(16 * self.catches.len())?;
        let record = |catch: &Catch| catch.scan.question.raised.exception;
        let thrown = |catch: &Catch| self.read_exception(record(catch)).ok();
        if self.catches.iter().rev().any(|other| thrown(other) == thrown(&catch)) {
            return Ok(());
        }
        self.destroy_exception(record(&catch), may_throw)
    }

    /// The dispatcher is given up, and so is its guard.
    pub(super) fn continue_after_catch(&mut self, frame: CxxFrame, at: u32) -> Result<(), Trap> {
        let record = frame.record;
        self.unlink(self.chain_head())?;
        let esp = self.memory.word(record.address_of(Cxx, Field::SavedEsp))?;
        self.cpu.set(Reg::Esp, esp);
        self.jump(at, record.ebp(Cxx), esp);
        self.tell(Event::Continue { record, at });
        Ok(())
    }

    /// The record of the function whose catch has this guard.
    pub(super) fn record_of_catch(&self, guard: u32) -> Result<Record, End> {
        Ok(self.catch_at(guard)?.scan.question.frame.record)
    }

    /// The same, unless the catch is already being left, and takes no more questions.
    pub(super) fn asks_catch(&self, guard: u32) -> Option<Record> {
        let catch = self.catch_at(guard).ok().filter(|catch| !catch.has_rethrown)?;
        Some(catch.scan.question.frame.record)
    }

    fn catch_at(&self, guard: u32) -> Result<Catch, End> {
        Ok(self.catches[self.position_of_catch(guard)?])
    }

    fn position_of_catch(&self, guard: u32) -> Result<usize, End> {
        self.catches.binary_search_by(|catch| guard.cmp(&catch.guard)).or(Err(End::BadReturn))
    }
}

//! `__CxxFrameHandler3` in the second phase: running destructors and the catch.
//!
//! A catch is *called*, on top of the dispatcher, so the thrown object is still alive in the
//! thrower's frame. Only when the catch returns does the stack pointer go back up.

use trylevel_x86::machine::Reg;

use super::Task;
use super::cxx_search::{CxxFrame, Scan};
use crate::calls::Phase;
use crate::chain::{Guard, Owner, Record, Scheme};
use crate::event::{End, Event, Exception};
use crate::layout::LIBRARY;
use crate::library::Reply;
use crate::process::{Process, Trap};
use crate::tables::{ThrowInfo, TryRow};

/// A catch that has accepted an exception, and so keeps the thrown object alive.
#[derive(Clone, Copy)]
pub(crate) struct Catch {
    /// The node that it has on the chain while it runs.
    pub guard: u32,
    exception: u32,
    running: Option<Running>,
}

#[derive(Clone, Copy)]
struct Running {
    frame: CxxFrame,
    row: TryRow,
    /// The record's SavedESP, which the funclet overwrites for the sake of any try inside it.
    saved_esp: u32,
}

impl Process {
    /// The running routine has found a catch for the exception.
    pub(super) fn accept(&mut self, exception: u32) -> Result<(), Trap> {
        let guard = self.add_locals(&[0, 0])?;
        self.catches.push(Catch { guard, exception, running: None });
        Ok(())
    }

    /// Leaves one state for its parent.
    pub(super) fn run_cleanups(&mut self, frame: CxxFrame, until: i32) -> Result<(), Trap> {
        let (record, info) = (frame.record, self.func_info(frame)?);
        let state = self.state(record, Scheme::Cxx)?;
        if state == until {
            return Ok(());
        }
        if state as u32 >= info.states {
            return Err(End::BadState { record, state }.into());
        }
        let row = info.unwind_row(&self.memory, state as u32)?;
        // The state moves first, so that no destructor can run twice.
        self.set_state(record, Scheme::Cxx, row.parent)?;
        self.tell(Event::Leave { record, state, parent: row.parent, funclet: row.cleanup });
        self.schedule(&[Task::RunCleanups { frame, until }]);
        if let Some(cleanup) = row.cleanup {
            self.guard_next_call(Guard::Destructor)?;
            self.call_funclet(cleanup, Scheme::Cxx.ebp(record.node))?;
        }
        Ok(())
    }

    pub(super) fn enter_catch(&mut self, scan: Scan) -> Result<(), Trap> {
        let (frame, record) = (scan.frame, scan.frame.record);
        let (row, clause) = self.clause_of(scan)?;
        let (state, funclet) = (row.catch_state(), clause.funclet);
        self.set_state(record, Scheme::Cxx, state)?;
        let saved_esp = self.memory.field(record.node, Scheme::Cxx.saved_esp())?;
        let catch = self.catches.last_mut().ok_or(End::BadReturn)?;
        catch.running = Some(Running { frame, row, saved_esp });
        let guard = catch.guard;
        self.link(guard, Owner::Guard(Guard::Catch), LIBRARY)?;
        self.set_phase(Phase::Running, scan.exception);
        self.tell(Event::EnterCatch { record, state, row: scan.row, clause: scan.clause, funclet });
        self.schedule(&[Task::CatchReturned(guard)]);
        self.call_funclet(funclet, Scheme::Cxx.ebp(record.node))
    }

    /// The funclet has returned the address at which its function goes on.
    pub(super) fn catch_returned(&mut self, guard: u32) -> Result<(), Trap> {
        let (frame, at) = (self.running(guard)?.frame, self.cpu.get(Reg::Eax));
        self.schedule(&[
            Task::Unlink(guard),
            Task::LeaveCatch(guard),
            Task::Continue { frame, at },
        ]);
        Ok(())
    }

    pub(super) fn leave_catch(&mut self, guard: u32) -> Result<(), Trap> {
        let Running { frame, saved_esp, .. } = self.running(guard)?;
        self.memory.set_field(frame.record.node, Scheme::Cxx.saved_esp(), saved_esp)?;
        let finished = self.catches.remove(self.position_of_catch(guard)?);
        let thrown = |catch: &Catch| self.read_exception(catch.exception).ok();
        if !self.catches.iter().rev().any(|other| thrown(other) == thrown(&finished)) {
            self.destroy_exception(finished.exception)?;
        }
        Ok(self.charge(size_of_val(&self.catches[..]))?)
    }

    pub(super) fn destroy_exception(&mut self, exception: u32) -> Result<(), Trap> {
        if let Exception::Cxx { object, info } = self.read_exception(exception)?
            && let Some(destructor) = ThrowInfo::read(&self.memory, info)?.destructor
        {
            self.tell(Event::DestroyException { object, info });
            self.cpu.set(Reg::Ecx, object);
            self.call(destructor, &[])?;
        }
        Ok(())
    }

    pub(super) fn continue_after_catch(&mut self, frame: CxxFrame, at: u32) -> Result<(), Trap> {
        let record = frame.record;
        let esp = self.memory.field(record.node, Scheme::Cxx.saved_esp())?;
        self.cpu.set(Reg::Esp, esp);
        self.jump(at, Scheme::Cxx.ebp(record.node), esp);
        self.tell(Event::Continue { record, at });
        Ok(())
    }

    /// The handler of a catch's guard, which hears of exceptions raised inside the catch.
    pub(crate) fn catch_guard_handler(&mut self) -> Result<Reply, Trap> {
        let [exception, guard] = self.arguments()?;
        let Running { frame, row, .. } = self.running(guard)?;
        let (unwinding, ignored) = (self.is_unwinding(exception)?, self.ignores(frame, exception)?);
        self.begin_routine("catch guard's handler")?;
        self.schedule(&[Task::DECLINE]);
        if unwinding {
            self.tell(Event::AbandonCatch { record: frame.record });
            self.schedule(&[Task::LeaveCatch(guard)]);
            if !ignored {
                // The catch's locals die before the object that it caught.
                let until = self.state_outside_catch_locals(frame, row)?;
                self.schedule(&[Task::RunCleanups { frame, until }]);
            }
        } else if ignored {
            self.tell(Event::Ignore { record: frame.record, unwinding });
        } else {
            self.start_scan(frame, exception, Some((guard, row.catch_state())));
        }
        Ok(Reply::Later)
    }

    fn state_outside_catch_locals(&mut self, frame: CxxFrame, row: TryRow) -> Result<i32, Trap> {
        let (info, mut state) = (self.func_info(frame)?, self.state(frame.record, Scheme::Cxx)?);
        while state > row.catch_state() && state <= row.catch_high {
            self.charge(16)?;
            state = info.unwind_row(&self.memory, state as u32)?.parent;
        }
        Ok(state)
    }

    /// The EXCEPTION_RECORD that `throw;` raises again.
    pub(super) fn current_exception(&self) -> Option<u32> {
        self.catches.iter().rfind(|catch| catch.running.is_some()).map(|catch| catch.exception)
    }

    /// What `std::uncaught_exceptions` counts.
    pub(crate) fn uncaught_exceptions(&self) -> u32 {
        self.catches.iter().filter(|catch| catch.running.is_none()).count() as u32
    }

    /// The record of the function whose catch has this guard.
    pub(super) fn record_of_catch(&self, guard: u32) -> Result<Record, End> {
        Ok(self.running(guard)?.frame.record)
    }

    fn running(&self, guard: u32) -> Result<Running, End> {
        self.catches[self.position_of_catch(guard)?].running.ok_or(End::BadReturn)
    }

    fn position_of_catch(&self, guard: u32) -> Result<usize, End> {
        self.catches.binary_search_by(|catch| guard.cmp(&catch.guard)).or(Err(End::BadReturn))
    }
}

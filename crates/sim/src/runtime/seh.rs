//! `_except_handler3` and `_except_handler4`: filters, `__finally` and `__except`.
//!
//! The state, or *try level*, is a row of the scope table, and each row names its parent. The search
//! calls the filters on the way out from that row, so they all run before any `__finally` does.

use trylevel_win32::{Field, Personality};
use trylevel_x86::machine::Reg;

use super::context::record::STACK_INVALID;
use super::{CONTINUE_EXECUTION, Task};
use crate::event::{End, Event, Phase};
use crate::library::{Reply, SECURITY_COOKIE};
use crate::memory::Access;
use crate::node::{Guard, Record};
use crate::process::{Process, Trap};
use crate::tables::{ScopeRow, ScopeTable};

#[derive(Clone, Copy)]
pub(crate) struct SehFrame {
    record: Record,
    personality: Personality,
    table: ScopeTable,
}

impl SehFrame {
    fn ebp(self) -> u32 {
        self.record.ebp(self.personality)
    }
}

impl Process {
    pub(crate) fn except_handler3(&mut self) -> Result<Reply, Trap> {
        let [exception, node, context] = self.arguments()?;
        self.except_handler(self.seh3_frame(node)?, exception, context)
    }

    pub(crate) fn except_handler4(&mut self) -> Result<Reply, Trap> {
        let [exception, node, context] = self.arguments()?;
        self.except_handler(self.seh4_frame(node, SECURITY_COOKIE)?, exception, context)
    }

    /// What a program's own `_except_handler4` calls, with its cookie and a checker first.
    pub(crate) fn except_handler4_common(&mut self) -> Result<Reply, Trap> {
        let [cookie, _, exception, node, context] = self.arguments()?;
        self.except_handler(self.seh4_frame(node, cookie)?, exception, context)
    }

    fn except_handler(
        &mut self,
        frame: SehFrame,
        exception: u32,
        context: u32,
    ) -> Result<Reply, Trap> {
        let SehFrame { record, personality, table } = frame;
        let with_cookie = personality == Personality::Seh4;
        self.begin_routine(if with_cookie { "_except_handler4" } else { "_except_handler3" })?;
        self.schedule(&[Task::DECLINE]);
        if self.is_unwinding(exception)? {
            self.schedule(&[Task::RunFinally { frame, until: table.base }]);
            return Ok(Reply::Later);
        }
        if with_cookie {
            self.tell(Event::CookieChecked { record });
        } else if !self.looks_compiled(frame)? {
            self.tell(Event::RefuseTable { record });
            self.set_flag(exception, STACK_INVALID, true)?;
            return Ok(Reply::Later);
        }
        // This is what `GetExceptionInformation` reads in a filter.
        let pointers = self.add_locals(&[exception, context])?;
        self.memory.set_word(record.address_of(personality, Field::ExceptionPointers), pointers)?;
        let state = self.state(record, personality)?;
        self.schedule(&[Task::AskScope { frame, exception, state, tried: false }]);
        Ok(Reply::Later)
    }

    pub(super) fn seh3_frame(&self, node: u32) -> Result<SehFrame, Trap> {
        let record = self.record(node);
        let first_row =
            self.memory.word(record.address_of(Personality::Seh3, Field::ScopeTable))?;
        let table = self.scope_table(record, first_row);
        // A table that the compiler did not emit, or not for this function, has no known end.
        let table = table.unwrap_or(ScopeTable { first_row, states: i32::MAX as u32, base: -1 });
        Ok(SehFrame { record, personality: Personality::Seh3, table })
    }

    /// Without a cookie, all that the handler can ask is whether a compiler might have made the
    /// table: it is constant, and the rows that count lead outwards and point at code.
    fn looks_compiled(&mut self, frame: SehFrame) -> Result<bool, Trap> {
        if self.memory.access(frame.table.first_row) == Access::Write {
            return Ok(false);
        }
        let mut state = self.state(frame.record, frame.personality)?;
        while state != frame.table.base {
            self.charge(16)?;
            let ScopeRow { parent, filter, handler } = self.scope_row(frame, state)?;
            let mut code = filter.into_iter().chain([handler]);
            if parent >= state || !code.all(|address| self.image.is_callable(address)) {
                return Ok(false);
            }
            state = parent;
        }
        Ok(true)
    }

    /// The table's address and a copy of EBP are both mixed with the cookie, so that whoever
    /// overwrites the frame without knowing the cookie is found out.
    pub(super) fn seh4_frame(&self, node: u32, cookie: u32) -> Result<SehFrame, Trap> {
        let (record, cookie) = (self.record(node), self.memory.word(cookie)?);
        let address =
            self.memory.word(record.address_of(Personality::Seh4, Field::ScopeTable))? ^ cookie;
        let table = self.scope_table(record, address).ok_or(End::BadCookie { record })?;
        let frame = SehFrame { record, personality: Personality::Seh4, table };
        let [_, _, guard_offset, mixed_offset] = self.memory.words(address)?;
        let guard = self.memory.field(frame.ebp(), guard_offset as i32)?;
        if guard ^ frame.ebp().wrapping_add(mixed_offset) != cookie {
            return Err(End::BadCookie { record }.into());
        }
        Ok(frame)
    }

    fn scope_table(&self, record: Record, address: u32) -> Option<ScopeTable> {
        self.image.scope_table(record.function?, address)
    }

    fn scope_row(&self, frame: SehFrame, state: i32) -> Result<ScopeRow, Trap> {
        if state as u32 >= frame.table.states {
            return Err(End::BadState { record: frame.record, state }.into());
        }
        Ok(frame.table.row(&self.memory, state as u32)?)
    }

    pub(super) fn ask_scope(
        &mut self,
        frame: SehFrame,
        exception: u32,
        state: i32,
        tried: bool,
    ) -> Result<(), Trap> {
        let record = frame.record;
        if state == frame.table.base {
            let state = self.state(record, frame.personality)?;
            self.tell(Event::Decline { record, state, tried, within_catch: false });
            return Ok(());
        }
        let row = self.scope_row(frame, state)?;
        let Some(filter) = row.filter else {
            self.tell(Event::PassFinally { record, state });
            self.schedule(&[Task::AskScope { frame, exception, state: row.parent, tried }]);
            return Ok(());
        };
        self.tell(Event::Filter { record, state });
        self.schedule(&[Task::TakeFilterResult { frame, exception, state }]);
        self.call_funclet(filter, frame.ebp())
    }

    /// Only the sign of the result counts.
    pub(super) fn take_filter_result(
        &mut self,
        frame: SehFrame,
        exception: u32,
        state: i32,
    ) -> Result<(), Trap> {
        let (record, result) = (frame.record, self.cpu.get(Reg::Eax) as i32);
        self.tell(Event::FilterResult { record, state, result });
        match result {
            ..0 => self.schedule(&[Task::Return { result: CONTINUE_EXECUTION, pops: 0 }]),
            0 => {
                let parent = self.scope_row(frame, state)?.parent;
                self.schedule(&[Task::AskScope { frame, exception, state: parent, tried: true }]);
            }
            _ => {
                // The older handler unwinds without the exception. Functions compiled with /EHs
                // then cannot tell that it is a C++ one, and skip their destructors.
                let shown = if frame.personality == Personality::Seh4 { exception } else { 0 };
                self.schedule(&[
                    Task::DestroyException(exception),
                    Task::Unwind { target: record.node, exception: shown },
                    Task::RunFinally { frame, until: state },
                    Task::EnterExcept { frame, state },
                ]);
            }
        }
        Ok(())
    }

    /// Leaves one state for its parent.
    pub(super) fn run_finally(&mut self, frame: SehFrame, until: i32) -> Result<(), Trap> {
        self.set_phase(Phase::Unwinding, 0);
        let (record, state) = (frame.record, self.state(frame.record, frame.personality)?);
        if (0..=until).contains(&state) || state == frame.table.base {
            return Ok(());
        }
        let ScopeRow { parent, filter, handler } = self.scope_row(frame, state)?;
        // The state moves first, so that a `__finally` that raises is not run again.
        self.set_state(record, frame.personality, parent)?;
        let funclet = filter.is_none().then_some(handler);
        self.tell(Event::Leave { record, state, parent, funclet });
        self.schedule(&[Task::RunFinally { frame, until }]);
        if let Some(funclet) = funclet {
            let guard = self.reserve(8)?;
            self.link_guard(guard, Guard::Finally)?;
            self.schedule(&[Task::FinallyReturned { guard, frame, until }]);
            self.call_funclet(funclet, frame.ebp())?;
        }
        Ok(())
    }

    /// A new unwind has reached a running `__finally`. The blocks that were due after it still run.
    pub(super) fn finish_interrupted_finally(&mut self, reached: u32) -> Result<(), Trap> {
        let pending = self.tasks.iter().rev().find_map(|task| match *task {
            Task::FinallyReturned { guard, frame, until } if guard == reached => {
                Some((frame, until))
            }
            _ => None,
        });
        let (frame, until) = pending.ok_or(End::BadReturn)?;
        self.tell(Event::Collide { record: frame.record });
        self.schedule(&[Task::RunFinally { frame, until }]);
        Ok(())
    }

    /// An `__except` block is no funclet. It is jumped to, and loads its own ESP from the record.
    pub(super) fn enter_except(&mut self, frame: SehFrame, state: i32) -> Result<(), Trap> {
        let (record, ScopeRow { parent, handler, .. }) =
            (frame.record, self.scope_row(frame, state)?);
        self.set_state(record, frame.personality, parent)?;
        let esp = self.memory.word(record.address_of(frame.personality, Field::SavedEsp))?;
        self.jump(handler, frame.ebp(), esp);
        self.tell(Event::EnterExcept { record, state, parent, handler });
        Ok(())
    }
}

//! `__CxxFrameHandler3` in the first phase: finding a catch for the exception.

use std::ops::Range;

use trylevel_win32::Personality::Cxx;
use trylevel_x86::machine::Reg;

use super::Task;
use super::context::Raised;
use super::thread::IS_RETHROWING;
use crate::event::{End, Event, Exception, Termination, code};
use crate::library::Reply;
use crate::node::Record;
use crate::process::{Process, Trap};
use crate::tables::{Clause, FuncInfo, TryRow};

/// A C++ function's record, and the address of its FuncInfo.
#[derive(Clone, Copy)]
pub(crate) struct CxxFrame {
    pub record: Record,
    pub info: u32,
}

/// "Has this function a catch for this exception?" It is asked at the guard of each of the
/// function's running catches, the innermost first, and last at the function's own node.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub frame: CxxFrame,
    pub raised: Raised,
    /// The node that is asked. A catch that accepts unwinds the chain as far as this.
    pub node: u32,
    /// How many of the function's running catches lie around the try blocks that count.
    pub depth: u32,
    pub is_translated: bool,
}

/// How far the search of the try map has come.
#[derive(Clone, Copy)]
pub(crate) struct Scan {
    pub question: Question,
    /// State is read once. A scan that goes on after a `throw;` still uses the old value.
    state: i32,
    pub row: u32,
    end: u32,
    pub clause: u32,
    tried: bool,
}

impl Scan {
    pub(super) fn next_row(self) -> Self {
        Self { row: self.row + 1, clause: 0, ..self }
    }
}

impl Process {
    /// The function's thunk has put its FuncInfo in EAX, and jumped here.
    pub(super) fn cxx_frame_handler(&mut self) -> Result<Reply, Trap> {
        let [exception, node, context] = self.arguments()?;
        let frame = CxxFrame { record: self.record(node), info: self.cpu.get(Reg::Eax) };
        self.begin_routine("__CxxFrameHandler3")?;
        self.schedule(&[Task::DECLINE]);
        if !self.is_unwinding(exception)? {
            let raised = Raised { exception, context };
            self.ask_frame(Question { frame, raised, node, depth: 0, is_translated: false })?;
        } else if self.ignores(frame, exception)? {
            self.tell(Event::Ignore { record: frame.record, unwinding: true });
        } else {
            self.schedule(&[Task::RunCleanups { frame, until: -1 }]);
        }
        Ok(Reply::Later)
    }

    /// A function compiled with /EHs takes notice only of C++ exceptions, of `longjmp`, and of
    /// whatever comes in the middle of a `throw;`.
    fn ignores(&self, frame: CxxFrame, exception: u32) -> Result<bool, Trap> {
        let is_noticed = matches!(self.memory.word(exception)?, code::CXX | code::LONG_JUMP)
            || self.memory.word(IS_RETHROWING)? != 0;
        Ok(self.func_info(frame)?.cxx_only && !is_noticed)
    }

    pub(super) fn ask_frame(&mut self, mut question: Question) -> Result<(), Trap> {
        let (frame, record) = (question.frame, question.frame.record);
        if self.ignores(frame, question.raised.exception)? {
            self.tell(Event::Ignore { record, unwinding: false });
            return Ok(());
        }
        let (info, state) = (self.func_info(frame)?, self.state(record, Cxx)?);
        if info.try_rows == 0 {
            self.tell(Event::Decline { record, state, tried: false, within_catch: false });
            return Ok(());
        }
        if state != -1 && state as u32 >= info.states {
            return Err(End::BadState { record, state }.into());
        }
        if self.read_exception(question.raised.exception)? == Exception::Rethrow {
            let Some(current) = self.current_exception()? else {
                self.tell(Event::NothingToCatch { record });
                return Ok(());
            };
            question.raised = current;
        }
        let Range { start: row, end } = self.rows_at_depth(question, state)?;
        let scan = Scan { question, state, row, end, clause: 0, tried: false };
        match self.read_exception(question.raised.exception)? {
            Exception::Cxx { .. } => self.schedule(&[Task::FindCatch(scan)]),
            _ if question.is_translated => {
                return Err(End::Terminated(Termination::FaultInTranslator).into());
            }
            Exception::Other { code: code::BREAKPOINT } => {
                self.tell(Event::PassBreakpoint { record });
            }
            _ if self.hooks.translator != 0 => return self.call_translator(scan),
            _ => self.schedule(&[Task::FindCatch(scan)]),
        }
        Ok(())
    }

    /// The try blocks inside a catch come before that catch's own row. So the rows of the catches
    /// around the state cut the map into one piece for each depth.
    fn rows_at_depth(&mut self, question: Question, state: i32) -> Result<Range<u32>, Trap> {
        let (record, info) = (question.frame.record, self.func_info(question.frame)?);
        let mut cuts = vec![info.try_rows];
        for row in (0..info.try_rows).rev() {
            self.charge(16)?;
            if info.try_row(&self.memory, row)?.has_in_catch(state) {
                cuts.push(row);
            }
        }
        let depth = question.depth as usize;
        let end = *cuts.get(depth).ok_or(End::StateOutsideCatch { record, state })?;
        Ok(cuts.get(depth + 1).map_or(0, |row| row + 1)..end)
    }

    /// Tries one catch. Inner try blocks come first in the map, so the first that accepts is right.
    pub(super) fn find_catch(&mut self, scan: Scan) -> Result<(), Trap> {
        let Scan { question, state, tried, .. } = scan;
        let (record, exception) = (question.frame.record, question.raised.exception);
        if scan.row >= scan.end && question.is_translated {
            self.tell(Event::DropTranslation { record });
            self.schedule(&[Task::DestroyException(exception)]);
            return Ok(());
        }
        if scan.row >= scan.end {
            self.tell(Event::Decline { record, state, tried, within_catch: question.depth > 0 });
            return Ok(());
        }
        let row = self.func_info(question.frame)?.try_row(&self.memory, scan.row)?;
        if !(row.low..=row.high).contains(&state) || scan.clause >= row.clauses {
            self.schedule(&[Task::FindCatch(scan.next_row())]);
            return Ok(());
        }
        let clause = row.clause(&self.memory, scan.clause)?;
        let accepts = self.accepts(clause, self.read_exception(exception)?)?;
        self.tell(Event::Clause { record, state, row: scan.row, clause: scan.clause, accepts });
        let scan = Scan { tried: true, ..scan };
        if !accepts {
            self.schedule(&[Task::FindCatch(Scan { clause: scan.clause + 1, ..scan })]);
            return Ok(());
        }
        self.schedule(&[
            // The catch's variable is made before any destructor runs.
            Task::BuildCatchObject(scan),
            Task::Unwind { target: question.node, exception },
            Task::KeepDispatcher { guard: self.node(self.chain_head()), exception },
            Task::RunCleanups { frame: question.frame, until: row.low },
            Task::EnterCatch(scan),
        ]);
        Ok(())
    }

    pub(super) fn clause_of(&self, scan: Scan) -> Result<(TryRow, Clause), Trap> {
        let row = self.func_info(scan.question.frame)?.try_row(&self.memory, scan.row)?;
        Ok((row, row.clause(&self.memory, scan.clause)?))
    }

    pub(super) fn func_info(&self, frame: CxxFrame) -> Result<FuncInfo, Trap> {
        Ok(FuncInfo::read(&self.memory, frame.info)?)
    }
}

//! `__CxxFrameHandler3` in the first phase: finding a catch for the exception.

use trylevel_x86::machine::Reg;

use super::Task;
use crate::calls::Phase;
use crate::chain::{Record, Scheme};
use crate::event::{Event, Exception, Passing, code};
use crate::library::Reply;
use crate::process::{Process, Trap};
use crate::tables::{Catchable, Clause, FuncInfo, ThrowInfo, TryRow, type_name};

/// A C++ function's record, and the address of its FuncInfo.
#[derive(Clone, Copy)]
pub(crate) struct CxxFrame {
    pub record: Record,
    pub info: u32,
}

/// How far the search of one frame has come.
#[derive(Clone, Copy)]
pub(crate) struct Scan {
    pub frame: CxxFrame,
    pub exception: u32,
    /// If a running catch is being asked: its guard, and its state. Only the try blocks inside that
    /// catch count then.
    pub within: Option<(u32, i32)>,
    pub row: u32,
    pub clause: u32,
    tried: bool,
}

impl Process {
    /// The function's thunk has put its FuncInfo in EAX, and jumped here.
    pub(crate) fn cxx_frame_handler(&mut self) -> Result<Reply, Trap> {
        let [exception, node] = self.arguments()?;
        let frame = CxxFrame { record: self.record(node), info: self.cpu.get(Reg::Eax) };
        let unwinding = self.is_unwinding(exception)?;
        self.begin_routine("__CxxFrameHandler3")?;
        self.schedule(&[Task::DECLINE]);
        if self.ignores(frame, exception)? {
            self.tell(Event::Ignore { record: frame.record, unwinding });
        } else if unwinding {
            self.schedule(&[Task::RunCleanups { frame, until: -1 }]);
        } else {
            self.start_scan(frame, exception, None);
        }
        Ok(Reply::Later)
    }

    pub(super) fn ignores(&self, frame: CxxFrame, exception: u32) -> Result<bool, Trap> {
        Ok(self.func_info(frame)?.cxx_only && self.memory.word(exception)? != code::CXX)
    }

    pub(super) fn start_scan(
        &mut self,
        frame: CxxFrame,
        exception: u32,
        within: Option<(u32, i32)>,
    ) {
        let scan = Scan { frame, exception, within, row: 0, clause: 0, tried: false };
        self.schedule(&[Task::FindCatch(scan)]);
    }

    /// Tries one catch. Inner try blocks come first in the map, so the first that accepts is right.
    pub(super) fn find_catch(&mut self, scan: Scan) -> Result<(), Trap> {
        let Scan { frame, within, tried, .. } = scan;
        let (record, state) = (frame.record, self.state(frame.record, Scheme::Cxx)?);
        let info = self.func_info(frame)?;
        if scan.row >= info.try_rows {
            self.tell(Event::Decline { record, state, tried, within_catch: within.is_some() });
            return Ok(());
        }
        let row = info.try_row(&self.memory, scan.row)?;
        let in_reach = within.is_none_or(|(_, catch_state)| row.low >= catch_state);
        if !in_reach || !(row.low..=row.high).contains(&state) || scan.clause >= row.clauses {
            self.schedule(&[Task::FindCatch(Scan { row: scan.row + 1, clause: 0, ..scan })]);
            return Ok(());
        }
        let clause = row.clause(&self.memory, scan.clause)?;
        let accepts = match self.read_exception(scan.exception)? {
            Exception::Cxx { .. } if clause.descriptor.is_none() => true,
            Exception::Cxx { info, .. } => self.caught_as(info, clause)?.is_some(),
            _ => clause.descriptor.is_none() && clause.adjectives & Clause::STANDARD_ELLIPSIS == 0,
        };
        self.tell(Event::Clause { record, state, row: scan.row, clause: scan.clause, accepts });
        if !accepts {
            self.schedule(&[Task::FindCatch(Scan {
                clause: scan.clause + 1,
                tried: true,
                ..scan
            })]);
            return Ok(());
        }
        self.accept(scan.exception)?;
        self.schedule(&[
            // The catch's variable is made before any destructor runs.
            Task::BuildCatchObject(scan),
            Task::Unwind {
                target: within.map_or(record.node, |(guard, _)| guard),
                exception: scan.exception,
            },
            Task::RunCleanups { frame, until: row.low },
            Task::EnterCatch(scan),
        ]);
        Ok(())
    }

    /// The type, among those that the thrown one can be caught as, that the clause names.
    fn caught_as(&mut self, info: u32, clause: Clause) -> Result<Option<Catchable>, Trap> {
        let thrown = ThrowInfo::read(&self.memory, info)?;
        let Some(descriptor) = clause.descriptor else { return Ok(None) };
        if thrown.qualifiers & !clause.adjectives != 0 {
            return Ok(None);
        }
        let wanted = type_name(&self.memory, descriptor)?;
        for index in 0..thrown.catchable_count(&self.memory)? {
            self.charge(16 + wanted.len())?;
            let catchable = thrown.catchable(&self.memory, index)?;
            if type_name(&self.memory, catchable.descriptor)? == wanted {
                return Ok(Some(catchable));
            }
        }
        Ok(None)
    }

    pub(super) fn build_catch_object(&mut self, scan: Scan) -> Result<(), Trap> {
        let (record, (_, clause)) = (scan.frame.record, self.clause_of(scan)?);
        if clause.offset != 0
            && let Exception::Cxx { object, info } = self.read_exception(scan.exception)?
            && let Some(catchable) = self.caught_as(info, clause)?
        {
            let address = Scheme::Cxx.ebp(record.node).wrapping_add_signed(clause.offset);
            let how = self.copy_exception(object, catchable, clause, address)?;
            self.tell(Event::CatchObject { record, address, how });
        }
        self.set_phase(Phase::Unwinding, scan.exception);
        Ok(())
    }

    fn copy_exception(
        &mut self,
        object: u32,
        to_type: Catchable,
        clause: Clause,
        to: u32,
    ) -> Result<Passing, Trap> {
        let base = |process: &Self, object| to_type.displacement.apply(&process.memory, object);
        if clause.adjectives & Clause::REFERENCE != 0 {
            self.memory.set_word(to, base(self, object)?)?;
            return Ok(Passing::Reference);
        }
        if to_type.flags & Catchable::SCALAR != 0 {
            self.copy_bytes(to, object, to_type.size)?;
            if to_type.size == 4 {
                // It may be a pointer to a derived class. For anything else the displacement is zero.
                self.memory.set_word(to, base(self, self.memory.word(to)?)?)?;
            }
        } else if let Some(constructor) = to_type.copy_constructor {
            let most_derived = to_type.flags & Catchable::HAS_VIRTUAL_BASE != 0;
            self.cpu.set(Reg::Ecx, to);
            self.call(constructor, &[base(self, object)?, 1][..1 + usize::from(most_derived)])?;
            return Ok(Passing::CopyConstructor);
        } else {
            self.copy_bytes(to, base(self, object)?, to_type.size)?;
        }
        Ok(Passing::Bytes)
    }

    /// `__CxxExceptionFilter(pointers, type, adjectives, variable)`: one catch, as an SEH filter.
    pub(crate) fn cxx_exception_filter(&mut self) -> Result<Reply, Trap> {
        let [pointers, descriptor, adjectives, variable] = self.arguments()?;
        if pointers == 0 || descriptor == 0 {
            return Ok(Reply::Word((pointers != 0).into()));
        }
        let clause = Clause { adjectives, descriptor: Some(descriptor), offset: 0, funclet: 0 };
        let Exception::Cxx { object, info } = self.read_exception(self.memory.word(pointers)?)?
        else {
            return Ok(Reply::Word(0));
        };
        let Some(catchable) = self.caught_as(info, clause)? else { return Ok(Reply::Word(0)) };
        self.begin_routine("__CxxExceptionFilter")?;
        self.schedule(&[Task::Return { result: 1, pops: 0 }]);
        if variable != 0 {
            self.copy_exception(object, catchable, clause, variable)?;
        }
        Ok(Reply::Later)
    }

    pub(super) fn clause_of(&self, scan: Scan) -> Result<(TryRow, Clause), Trap> {
        let row = self.func_info(scan.frame)?.try_row(&self.memory, scan.row)?;
        Ok((row, row.clause(&self.memory, scan.clause)?))
    }

    pub(super) fn func_info(&self, frame: CxxFrame) -> Result<FuncInfo, Trap> {
        Ok(FuncInfo::read(&self.memory, frame.info)?)
    }

    pub(super) fn state(&self, record: Record, scheme: Scheme) -> Result<i32, Trap> {
        Ok(self.memory.field(record.node, scheme.state())? as i32)
    }

    pub(super) fn set_state(
        &mut self,
        record: Record,
        scheme: Scheme,
        state: i32,
    ) -> Result<(), Trap> {
        Ok(self.memory.set_field(record.node, scheme.state(), state as u32)?)
    }
}

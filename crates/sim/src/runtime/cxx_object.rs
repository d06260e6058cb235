//! The thrown object: which catches accept it, how it gets into their variables, and its end.

use trylevel_win32::Personality::Cxx;
use trylevel_win32::adjectives;
use trylevel_x86::machine::Reg;

use super::Task;
use super::cxx_search::Scan;
use crate::event::{Event, Exception, Passing, Phase};
use crate::library::Reply;
use crate::node::Guard;
use crate::process::{Process, Trap};
use crate::scenario::Base;
use crate::tables::{Catchable, Clause, Displacement, ThrowInfo, type_name};

impl Process {
    pub(super) fn accepts(&mut self, clause: Clause, exception: Exception) -> Result<bool, Trap> {
        Ok(match exception {
            Exception::Cxx { .. } if clause.descriptor.is_none() => true,
            Exception::Cxx { info, .. } => self.caught_as(info, clause)?.is_some(),
            _ => clause.descriptor.is_none() && clause.adjectives & adjectives::ELLIPSIS == 0,
        })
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
        self.caught_as_base(info, &wanted)
    }

    /// A ThrowInfo that the simulator made up lists no bases. The scenario has them instead.
    fn caught_as_base(&self, info: u32, wanted: &[u8]) -> Result<Option<Catchable>, Trap> {
        let types = self.image.throwables();
        let is_it = |it: &&Base| {
            types[it.class].info == info && types[it.base].mangled.as_bytes() == wanted
        };
        let Some(base) = self.scenario.bases.iter().find(is_it) else { return Ok(None) };
        let own =
            ThrowInfo::read(&self.memory, types[base.base].info)?.catchable(&self.memory, 0)?;
        Ok(Some(Catchable { displacement: Displacement([base.offset, u32::MAX, 0]), ..own }))
    }

    pub(super) fn build_catch_object(&mut self, scan: Scan) -> Result<(), Trap> {
        let (record, (_, clause)) = (scan.question.frame.record, self.clause_of(scan)?);
        let exception = scan.question.raised.exception;
        // First, as a copy constructor would put its own frame on top of this routine's.
        self.set_phase(Phase::Unwinding, exception);
        if clause.offset != 0
            && let Exception::Cxx { object, info } = self.read_exception(exception)?
            && let Some(catchable) = self.caught_as(info, clause)?
        {
            let address = record.ebp(Cxx).wrapping_add_signed(clause.offset);
            let how = self.copy_exception(object, catchable, clause, address)?;
            self.tell(Event::CatchObject { record, address, how });
        }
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
        if clause.adjectives & adjectives::REFERENCE != 0 {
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
            self.guard_next_call(Guard::CatchVariable)?;
            self.cpu.set(Reg::Ecx, to);
            self.call(constructor, &[base(self, object)?, 1][..1 + usize::from(most_derived)])?;
            return Ok(Passing::CopyConstructor);
        } else {
            self.copy_bytes(to, base(self, object)?, to_type.size)?;
        }
        Ok(Passing::Bytes)
    }

    /// `__CxxExceptionFilter(pointers, type, adjectives, variable)`: one catch, as an SEH filter.
    pub(super) fn cxx_exception_filter(&mut self) -> Result<Reply, Trap> {
        let [pointers, descriptor, adjectives, variable] = self.arguments()?;
        let record = if pointers == 0 { None } else { self.meant_by(self.memory.word(pointers)?)? };
        let Some(record) = record else { return Ok(Reply::Word(0)) };
        let descriptor = (descriptor != 0).then_some(descriptor);
        let clause = Clause { adjectives, descriptor, offset: 0, funclet: 0 };
        let exception = self.read_exception(record)?;
        if !self.accepts(clause, exception)? {
            return Ok(Reply::Word(0));
        }
        self.count_uncaught(1)?;
        self.begin_routine("__CxxExceptionFilter")?;
        self.schedule(&[Task::Return { result: 1, pops: 0 }]);
        if variable != 0
            && let Exception::Cxx { object, info } = exception
            && let Some(catchable) = self.caught_as(info, clause)?
        {
            self.copy_exception(object, catchable, clause, variable)?;
        }
        Ok(Reply::Later)
    }

    /// Calls the thrown object's destructor. Only at the ordinary end of a catch may that throw.
    pub(super) fn destroy_exception(&mut self, record: u32, may_throw: bool) -> Result<(), Trap> {
        if let Exception::Cxx { object, info } = self.read_exception(record)?
            && let Some(destructor) = ThrowInfo::read(&self.memory, info)?.destructor
        {
            self.tell(Event::DestroyException { object, info });
            if !may_throw {
                self.guard_next_call(Guard::ThrownObject)?;
            }
            self.cpu.set(Reg::Ecx, object);
            self.call(destructor, &[])?;
        }
        Ok(())
    }
}

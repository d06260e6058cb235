//! The ways in which an exception begins: a `throw`, a call of `RaiseException`, or a fault.

use super::Task;
use super::context::{CXX_MAGIC, record};
use crate::event::{End, Event, Exception, code};
use crate::library::Reply;
use crate::process::{Process, Trap};

impl Process {
    /// `_CxxThrowException(object, info)`. `throw;` calls it with two nulls, and they are raised as
    /// they are: it is for the handlers to find out which exception is meant.
    pub(super) fn cxx_throw_exception(&mut self) -> Result<Reply, Trap> {
        let [object, info] = self.arguments()?;
        self.begin_routine("_CxxThrowException")?;
        self.schedule(&[Task::Return { result: 0, pops: 8 }]);
        self.throw(object, info, None)?;
        if let Some(exception) = self.exception().filter(|_| info == 0) {
            self.tell(Event::Rethrow { exception });
        }
        Ok(Reply::Later)
    }

    pub(crate) fn throw(&mut self, object: u32, info: u32, by: Option<u32>) -> Result<(), Trap> {
        self.raise(code::CXX, record::NOT_CONTINUABLE, &[CXX_MAGIC, object, info], by)
    }

    /// `RaiseException(code, flags, count, parameters)`.
    pub(super) fn raise_exception(&mut self) -> Result<Reply, Trap> {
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
            // A real processor could read there, so this fault would be the simulator's own.
            Exception::AccessViolation { address, write: false } if self.image.is_code(address) => {
                Err(End::CodeAsBytes.into())
            }
            Exception::AccessViolation { address, write } => {
                let is_guard = self.memory.take_guard(address);
                let code = if is_guard { code::GUARD_PAGE } else { code::ACCESS_VIOLATION };
                self.raise(code, 0, &[write.into(), address], by)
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
        let call = self.frames().next_back().map_or(0, |frame| frame.call);
        let exception = self.dispatch(&record::words(code, flags, self.cpu.eip, parameters))?;
        self.tell(Event::Raise { exception: self.read_exception(exception)?, by, call });
        Ok(())
    }
}

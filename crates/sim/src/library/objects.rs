//! What C++ needs for the lives of its objects: `dynamic_cast`, static guards, and exit functions.

use super::{Reply, THREAD_EPOCH};
use crate::layout::UNKNOWN_VFTABLE;
use crate::process::{Process, Trap};
use crate::runtime::Task;
use crate::tables::{Displacement, type_name};

impl Process {
    /// `__RTDynamicCast(object, offset of its vfptr, from, to, is a reference)`.
    pub(super) fn dynamic_cast(&mut self) -> Result<Reply, Trap> {
        let [object, vfptr, _, wanted, is_reference] = self.arguments()?;
        let (complete, hierarchy) = self.complete_object(object, vfptr)?;
        let [_, _, count, bases] = hierarchy.map_or(Ok([0; 4]), |at| self.memory.words(at))?;
        let wanted = type_name(&self.memory, wanted)?;
        for index in 0..count as i32 {
            self.charge(16 + wanted.len())?;
            let base = self.memory.field(bases, index.wrapping_mul(4))?;
            let [descriptor, _, member, vbptr, entry] = self.memory.words(base)?;
            if type_name(&self.memory, descriptor)? == wanted {
                let displacement = Displacement([member, vbptr, entry]);
                return Ok(Reply::Word(displacement.apply(&self.memory, complete)?));
            }
        }
        if is_reference == 0 {
            return Ok(Reply::Word(0));
        }
        self.begin_routine("__RTDynamicCast")?;
        let bad_cast = self.add_locals(&[UNKNOWN_VFTABLE, 0, 0])?;
        self.throw(bad_cast, self.image.bad_cast, None)?;
        Ok(Reply::Later)
    }

    /// The most derived object and the list of its bases, both found from the word before its vftable.
    pub(super) fn complete_object(
        &self,
        object: u32,
        vfptr: u32,
    ) -> Result<(u32, Option<u32>), Trap> {
        if object == 0 {
            return Ok((0, None));
        }
        let vftable = self.memory.field(object, vfptr as i32)?;
        if vftable == UNKNOWN_VFTABLE {
            return Ok((object, None));
        }
        let [_, offset, vtordisp, _, hierarchy] =
            self.memory.words(self.memory.field(vftable, -4)?)?;
        let displacement = match vtordisp {
            0 => 0,
            _ => self.memory.word(object.wrapping_sub(vtordisp))?,
        };
        Ok((object.wrapping_sub(offset).wrapping_sub(displacement), Some(hierarchy)))
    }

    /// Copies the message of a `std::exception`: its address, and whether to free it.
    pub(super) fn copy_exception_text(&mut self) -> Result<Reply, Trap> {
        let [from, to] = self.arguments()?;
        let mut message = self.memory.word(from)?;
        if message != 0 {
            let size = self.memory.string(message, u32::MAX)?.len() as u32 + 1;
            let copy = self.library.heap.allocate(&mut self.memory, size)?;
            self.copy_bytes(copy, message, size)?;
            message = copy;
        }
        self.memory.set_words(to, &[message, 0])?;
        Ok(Reply::Nothing)
    }

    /// The guard of a function's static variable is 0 before its construction and -1 during it.
    pub(super) fn begin_static(&mut self) -> Result<Reply, Trap> {
        let guard = self.memory.word(self.argument(0)?)?;
        self.set_static_guard(if guard == 0 { u32::MAX } else { guard })
    }

    /// Afterwards it is an epoch, which tells the compiled check that there is nothing to do.
    pub(super) fn finish_static(&mut self) -> Result<Reply, Trap> {
        let epoch = self.memory.word(THREAD_EPOCH)?.wrapping_add(1);
        self.memory.set_word(THREAD_EPOCH, epoch)?;
        self.set_static_guard(epoch)
    }

    pub(super) fn abandon_static(&mut self) -> Result<Reply, Trap> {
        self.set_static_guard(0)
    }

    fn set_static_guard(&mut self, value: u32) -> Result<Reply, Trap> {
        self.memory.set_word(self.argument(0)?, value)?;
        Ok(Reply::Nothing)
    }

    pub(super) fn at_exit(&mut self) -> Result<Reply, Trap> {
        let entry = self.library.heap.allocate(&mut self.memory, 8)?;
        self.memory.set_words(entry, &[self.argument(0)?, self.library.exit_functions])?;
        self.library.exit_functions = entry;
        Ok(Reply::Word(0))
    }

    pub(crate) fn take_exit_function(&mut self) -> Result<Option<u32>, Trap> {
        if self.library.exit_functions == 0 {
            return Ok(None);
        }
        let [function, earlier] = self.memory.words(self.library.exit_functions)?;
        self.library.exit_functions = earlier;
        Ok(Some(function))
    }

    pub(super) fn call_exit(&mut self) -> Result<Reply, Trap> {
        let [status] = self.arguments()?;
        self.begin_routine("exit")?;
        self.schedule(&[Task::Exit(status as i32)]);
        Ok(Reply::Later)
    }
}

//! What C++ needs for the lives of its objects: `dynamic_cast`, static guards, and exit functions.

use super::thrown::Thrown;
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
        self.throw_from("__RTDynamicCast", Thrown::Cast)
    }

    /// `__RTtypeid(object)`: the TypeDescriptor of its most derived class.
    pub(super) fn dynamic_type(&mut self) -> Result<Reply, Trap> {
        let [object] = self.arguments()?;
        if object == 0 {
            return self.throw_from("__RTtypeid", Thrown::Typeid);
        }
        let locator = self.memory.field(self.memory.word(object)?, -4)?;
        Ok(Reply::Word(self.memory.field(locator, 12)?))
    }

    /// `type_info::name`. It is given the word in which the TypeDescriptor keeps the answer.
    pub(super) fn readable_type_name(&mut self) -> Result<Reply, Trap> {
        let [kept] = self.arguments()?;
        if self.memory.word(kept)? == 0 {
            let mangled = type_name(&self.memory, kept.wrapping_sub(4))?;
            self.charge(256 * mangled.len())?;
            let name = trylevel_names::type_info_name(&String::from_utf8_lossy(&mangled));
            let name = self.allocate_string(name.as_bytes())?;
            self.memory.set_word(kept, name)?;
        }
        Ok(Reply::Word(self.memory.word(kept)?))
    }

    pub(super) fn compare_types(&mut self) -> Result<Reply, Trap> {
        let [left, right] =
            self.arguments()?.map(|kept| type_name(&self.memory, kept.wrapping_sub(4)));
        let (left, right) = (left?, right?);
        self.charge(left.len() + right.len())?;
        Ok(Reply::Word(left.cmp(&right) as u32))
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
            let text = self.memory.string(message, u32::MAX)?;
            message = self.allocate_string(&text)?;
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

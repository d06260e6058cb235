//! How a run begins and ends: constructors, the call of the entry, the frame around it, and `exit`.

use trylevel_x86::machine::{ParameterKind, Place, Reg};

use super::Task;
use crate::calls::Hook;
use crate::event::{End, Event, Termination, code};
use crate::layout::{RUNTIME, STACK};
use crate::library::Reply;
use crate::node::{Guard, Owner};
use crate::process::{Process, Trap};
use crate::scenario::Value;

impl Process {
    pub(crate) fn start(&mut self) {
        self.cpu.set(Reg::Esp, STACK.end - 0x40);
        let name = if self.scenario.outer_frame { "outer frame" } else { "start-up code" };
        let begun = self.call_routine(name);
        debug_assert!(begun.is_ok(), "the stack is empty");
        self.schedule(&[Task::CallEntry, Task::EntryReturned]);
        self.tasks.extend(self.image.constructors.iter().rev().copied().map(Task::Call));
        if self.scenario.outer_frame {
            self.schedule(&[Task::LinkOuterFrame]);
        }
    }

    pub(super) fn link_outer_frame(&mut self) -> Result<(), Trap> {
        let node = self.add_locals(&[0, 0])?;
        self.tell(Event::OuterFrame);
        self.link(node, Owner::Outer, RUNTIME)
    }

    pub(super) fn call_entry(&mut self) -> Result<(), Trap> {
        let (image, scenario) = (self.image.clone(), self.scenario.clone());
        let mut stack = Vec::new();
        for (index, parameter) in image.unit(scenario.entry).parameters.iter().enumerate() {
            let bits = match (scenario.arguments.get(index), parameter.kind) {
                (Some(value), kind) => {
                    self.bits_of(value, kind == ParameterKind::Float, parameter.size)?
                }
                (None, _) if self.entry_is_main() && index < 2 => {
                    self.command_line()?[index].into()
                }
                (None, ParameterKind::Pointer | ParameterKind::Result) => self.scratch(&[])?.into(),
                (None, _) => 0,
            };
            if let Place::Stack(offset) = parameter.place {
                let end = offset.saturating_add(parameter.size).min(STACK.len() as u32);
                stack.resize(stack.len().max(end as usize / 4), 0);
            }
            let words = [(parameter.place, bits), (parameter.second_word, bits >> 32)];
            for (place, bits) in words.into_iter().take(parameter.size as usize / 4) {
                match place {
                    Place::Reg(register) if register.is_xmm() => {
                        self.cpu.set_wide(register, bits);
                        break;
                    }
                    Place::Reg(register) => self.cpu.set(register, bits as u32),
                    Place::Stack(offset) => {
                        if let Some(word) = stack.get_mut(offset as usize / 4) {
                            *word = bits as u32;
                        }
                    }
                }
            }
        }
        self.call_and_tell(image.entry_of(scenario.entry), &stack)
    }

    /// `argc` and `argv`.
    fn command_line(&mut self) -> Result<[u32; 2], Trap> {
        let name = self.bits_of(&Value::Text(b"main".into()), false, 4)? as u32;
        Ok([1, self.scratch(&name.to_le_bytes())?])
    }

    fn entry_is_main(&self) -> bool {
        self.image.unit(self.scenario.entry).name == "main"
    }

    pub(super) fn entry_returned(&mut self) -> Result<(), Trap> {
        if !self.entry_is_main() {
            return Err(
                End::Returned { entry: self.scenario.entry, eax: self.cpu.get(Reg::Eax) }.into()
            );
        }
        self.exit(self.cpu.get(Reg::Eax) as i32)
    }

    /// Calls what was registered with `atexit`, the last first, and ends the process.
    pub(crate) fn exit(&mut self, status: i32) -> Result<(), Trap> {
        let function = self.take_exit_function()?.ok_or(End::Exited(status))?;
        self.schedule(&[Task::Call(function), Task::Exit(status)]);
        Ok(())
    }

    pub(super) fn call_terminate(&mut self, cause: Termination) -> Result<Reply, Trap> {
        self.begin_routine("terminate")?;
        self.terminate(cause)?;
        Ok(Reply::Later)
    }

    /// `std::terminate`, as part of the running routine.
    pub(super) fn terminate(&mut self, cause: Termination) -> Result<(), Trap> {
        if self.hooks.terminate_handler == 0 {
            return Err(End::Terminated(cause).into());
        }
        self.tell(Event::TerminateHandler { cause });
        self.schedule(&[Task::End(End::Terminated(cause))]);
        self.guard_next_call(Guard::TerminateHandler)?;
        self.call_hook(Hook::TerminateHandler, self.hooks.terminate_handler, &[])
    }

    /// The outer frame acts as `catch (...)` for a C++ exception, and as `__except (1)` for any other.
    pub(super) fn catch_in_outer_frame(&mut self, node: u32, exception: u32) -> Result<(), Trap> {
        self.tell(Event::OuterAccepts);
        let is_cxx = self.memory.word(exception)? == code::CXX;
        self.schedule(&[
            Task::Unwind { target: node, exception: if is_cxx { exception } else { 0 } },
            Task::DestroyException(exception),
            Task::LandInOuterFrame { node, exception },
        ]);
        Ok(())
    }

    pub(super) fn land_in_outer_frame(&mut self, node: u32, exception: u32) -> Result<(), Trap> {
        self.cpu.set(Reg::Esp, node);
        self.abandon_below(node);
        Err(End::Escaped(self.read_exception(exception)?).into())
    }
}

//! The calls under way, the program's and the runtime's alike.
//!
//! The real stack does not say where one frame ends and the next begins, so the simulator keeps a
//! list. A frame of the runtime also owns some of the pending [`Task`]s, which stand for the rest of
//! its code. They go when the frame goes, whether it returns or is abandoned by a jump.

use trylevel_x86::machine::Reg;

use crate::event::{End, Exception, Phase};
use crate::layout::{RUNTIME, STACK};
use crate::limits::Limit;
use crate::process::{Process, Trap};
use crate::runtime::Task;

#[derive(Clone, Copy)]
pub struct Frame {
    /// Where its return address lies. The frame is below that.
    pub top: u32,
    /// The instruction that called it, or that last jumped here from another function.
    pub call: u32,
    /// Where it was when it last called out or faulted.
    pub pc: u32,
    pub ebp: u32,
    /// What is being done about an exception, by this frame or the nearest older one.
    pub phase: Phase,
    /// What the program had installed the function as, if that is why it was called.
    pub hook: Option<Hook>,
    /// The address of that exception's EXCEPTION_RECORD, or zero.
    exception: u32,
    routine: Option<Routine>,
}

/// What there is to know of a frame of the runtime.
#[derive(Clone, Copy)]
struct Routine {
    name: &'static str,
    /// Its stack pointer between the calls that it makes.
    esp: u32,
    /// How many tasks belong to older frames.
    older_tasks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    VectoredHandler,
    UnhandledFilter,
    Translator,
    TerminateHandler,
}

impl Frame {
    /// The name of the runtime's routine, if the frame is not the program's.
    pub fn routine(&self) -> Option<&'static str> {
        self.routine.map(|routine| routine.name)
    }
}

/// The registers that a callee must give back. Funclets and filters do not, so the runtime saves them.
pub(crate) const PRESERVED: [Reg; 4] = [Reg::Ebp, Reg::Ebx, Reg::Esi, Reg::Edi];

impl Process {
    /// The oldest first.
    pub fn frames(&self) -> impl DoubleEndedIterator<Item = Frame> + ExactSizeIterator {
        let youngest = self.frames.len().wrapping_sub(1);
        self.frames.iter().enumerate().map(move |(index, &frame)| {
            if index == youngest && frame.routine.is_none() && self.cpu.eip != RUNTIME {
                Frame { pc: self.cpu.eip, ebp: self.cpu.get(Reg::Ebp), ..frame }
            } else {
                frame
            }
        })
    }

    pub fn phase(&self) -> Phase {
        self.frames.last().map_or(Phase::Running, |frame| frame.phase)
    }

    /// The exception that is being dispatched, or that the innermost running catch has caught.
    pub fn exception(&self) -> Option<Exception> {
        self.read_exception(self.frames.last()?.exception).ok()
    }

    /// The instruction at `call` has just pushed its return address.
    pub(crate) fn called(&mut self, call: u32) {
        self.suspend(call);
        self.push_frame(call, None);
    }

    fn push_frame(&mut self, call: u32, routine: Option<Routine>) {
        let caller = self.frames.last();
        let (phase, exception) = caller.map_or((Phase::Running, 0), |it| (it.phase, it.exception));
        let (top, pc) = (self.cpu.esp(), self.cpu.eip);
        self.frames.push(Frame { top, call, pc, ebp: 0, phase, hook: None, exception, routine });
    }

    /// Notes where the youngest frame is, before another goes on top of it.
    pub(crate) fn suspend(&mut self, pc: u32) {
        let ebp = self.cpu.get(Reg::Ebp);
        if let Some(frame) = self.frames.last_mut() {
            (frame.pc, frame.ebp) = (pc, ebp);
        }
    }

    /// The return address at `top` has just been popped.
    pub(crate) fn returned(&mut self, top: u32) {
        self.check_for_dead_record(top);
        self.abandon_below(top.saturating_add(1));
    }

    /// Forgets the frames that lie below a stack pointer.
    pub(crate) fn abandon_below(&mut self, esp: u32) {
        while let Some(frame) = self.frames.pop_if(|frame| frame.top < esp) {
            if let Some(routine) = frame.routine {
                self.tasks.truncate(routine.older_tasks as usize);
            }
        }
        while self.nodes.pop_if(|node| node.address < esp).is_some() {}
        while self.catches.pop_if(|catch| catch.guard < esp).is_some() {}
    }

    /// The `N` arguments of the function that has just been called.
    pub(crate) fn arguments<const N: usize>(&self) -> Result<[u32; N], Trap> {
        Ok(self.memory.words(self.cpu.esp().wrapping_add(4))?)
    }

    /// Returns from the function that has just been called.
    pub(crate) fn return_at_once(&mut self, pops: u32) -> Result<(), Trap> {
        let top = self.cpu.esp();
        self.cpu.eip = self.cpu.pop(&self.memory, pops)?;
        self.returned(top);
        Ok(())
    }

    /// Makes the function that has just been called a routine of the runtime, which takes several
    /// steps and can call the program.
    pub(crate) fn begin_routine(&mut self, name: &'static str) -> Result<(), Trap> {
        let top = self.cpu.esp();
        let call = self.frames.pop_if(|frame| frame.top == top).map_or(0, |frame| frame.call);
        let older_tasks = self.tasks.len() as u32;
        self.cpu.eip = RUNTIME;
        self.push_frame(call, Some(Routine { name, esp: top, older_tasks }));
        self.add_locals(&PRESERVED.map(|register| self.cpu.get(register)))?;
        Ok(())
    }

    /// Calls a routine that has no address, from another or from wherever a fault struck.
    pub(crate) fn call_routine(&mut self, name: &'static str) -> Result<(), Trap> {
        self.push(RUNTIME)?;
        self.begin_routine(name)
    }

    pub(crate) fn return_from_routine(&mut self, result: u32, pops: u32) -> Result<(), Trap> {
        let top = self.frames.last().ok_or(End::BadReturn)?.top;
        let saved: [u32; 4] = self.memory.words(top - 16)?;
        for (register, value) in PRESERVED.into_iter().zip(saved) {
            self.cpu.set(register, value);
        }
        self.cpu.set(Reg::Eax, result);
        self.cpu.set(Reg::Esp, top);
        self.return_at_once(pops)
    }

    /// Adds to what the running routine does, ahead of anything that it had planned.
    pub(crate) fn schedule(&mut self, tasks: &[Task]) {
        self.tasks.extend(tasks.iter().rev());
    }

    pub(crate) fn next_task(&mut self) -> Result<(), Trap> {
        let routine = *self.routine().ok_or(End::BadReturn)?;
        let has_tasks = self.tasks.len() > routine.older_tasks as usize;
        let task = self.tasks.pop_if(|_| has_tasks).ok_or(End::BadReturn)?;
        self.cpu.set(Reg::Esp, routine.esp);
        self.perform(task)
    }

    /// Says what the running routine is doing, and about which EXCEPTION_RECORD, if any.
    pub(crate) fn set_phase(&mut self, phase: Phase, exception: u32) {
        if let Some(frame) = self.frames.last_mut() {
            frame.phase = phase;
            frame.exception = if exception == 0 { frame.exception } else { exception };
        }
    }

    /// Gives the running routine room on the stack for as long as it lasts.
    pub(crate) fn add_locals(&mut self, words: &[u32]) -> Result<u32, Trap> {
        let address = self.reserve(4 * words.len() as u32)?;
        self.memory.set_words(address, words)?;
        if let Some(routine) = self.routine() {
            routine.esp = address;
        }
        Ok(address)
    }

    /// Calls a function from the running routine, whose next task will find the result in EAX.
    pub(crate) fn call(&mut self, function: u32, arguments: &[u32]) -> Result<(), Trap> {
        for &word in arguments.iter().rev().chain(&[RUNTIME]) {
            self.push(word)?;
        }
        self.cpu.eip = function;
        self.called(RUNTIME);
        Ok(())
    }

    pub(crate) fn call_hook(
        &mut self,
        hook: Hook,
        function: u32,
        arguments: &[u32],
    ) -> Result<(), Trap> {
        self.call(function, arguments)?;
        if let Some(frame) = self.frames.last_mut() {
            frame.hook = Some(hook);
        }
        Ok(())
    }

    /// Calls a funclet or a filter. All that it is given is the EBP of the function it belongs to.
    pub(crate) fn call_funclet(&mut self, funclet: u32, ebp: u32) -> Result<(), Trap> {
        self.call(funclet, &[])?;
        self.enter_frame(ebp);
        Ok(())
    }

    /// Goes on in an older frame of the program, whose stack pointer was `esp`.
    pub(crate) fn jump(&mut self, to: u32, ebp: u32, esp: u32) {
        self.abandon_below(esp);
        self.enter_frame(ebp);
        self.cpu.eip = to;
    }

    /// Gives up every call above the routine that has this local, which goes on with its next task.
    pub(crate) fn return_to_routine(&mut self, local: u32) {
        self.abandon_below(local);
        self.cpu.eip = RUNTIME;
    }

    /// No register but EBP survives the trip through the runtime.
    fn enter_frame(&mut self, ebp: u32) {
        for register in PRESERVED {
            self.cpu.set(register, 0);
        }
        self.cpu.set(Reg::Ebp, ebp);
    }

    fn push(&mut self, word: u32) -> Result<(), Trap> {
        let address = self.reserve(4)?;
        Ok(self.memory.set_word(address, word)?)
    }

    /// Lowers ESP.
    pub(crate) fn reserve(&mut self, bytes: u32) -> Result<u32, Limit> {
        let esp = self.cpu.esp().checked_sub(bytes).filter(|&esp| esp >= STACK.start);
        self.cpu.set(Reg::Esp, esp.ok_or(Limit::Stack)?);
        Ok(self.cpu.esp())
    }

    fn routine(&mut self) -> Option<&mut Routine> {
        self.frames.last_mut()?.routine.as_mut()
    }
}

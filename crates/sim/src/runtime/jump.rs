//! `setjmp` and `longjmp`, which on Windows run the cleanups of all that they leave.
//!
//! `_setjmp3` notes the head of the chain. In a function with a record, the pass also gives it the
//! state and a routine that can unwind that one frame back to the state.

use trylevel_x86::machine::Reg;

use super::Task;
use super::context::record;
use super::cxx_search::CxxFrame;
use crate::calls::PRESERVED;
use crate::event::{End, Event, Phase, code};
use crate::library::Reply;
use crate::process::{Process, Trap};

/// A `jmp_buf` starts with EBP, EBX, ESI and EDI. These are the offsets of the rest.
const ESP: i32 = 16;
const EIP: i32 = 20;
const NODE: i32 = 24;
const STATE: i32 = 28;
const UNWINDER: i32 = 36;
/// The FuncInfo, or the address of the cookie.
const UNWINDER_DATA: i32 = 40;

impl Process {
    /// `_setjmp3(buffer, count, unwinder, state, data)`, of whose last three `count` are there.
    pub(crate) fn set_jump(&mut self) -> Result<Reply, Trap> {
        let [buffer, count, unwinder, state, data] = self.arguments()?;
        let given = |index, value| if count > index { value } else { 0 };
        let esp = self.cpu.esp();
        self.memory.set_words(buffer, &PRESERVED.map(|register| self.cpu.get(register)))?;
        for (offset, value) in [
            (ESP, esp + 4),
            (EIP, self.memory.word(esp)?),
            (NODE, self.chain_head()),
            (STATE, given(1, state)),
            (UNWINDER, given(0, unwinder)),
            (UNWINDER_DATA, given(2, data)),
        ] {
            self.memory.set_field(buffer, offset, value)?;
        }
        self.tell(Event::SetJump { state: (count > 1).then_some(state as i32) });
        Ok(Reply::Word(0))
    }

    pub(crate) fn long_jump(&mut self) -> Result<Reply, Trap> {
        let [buffer, value] = self.arguments()?;
        let (target, value) = (self.memory.field(buffer, NODE)?, value.max(1));
        self.begin_routine("longjmp")?;
        self.set_phase(Phase::Unwinding, 0);
        self.tell(Event::LongJump { value });
        self.schedule(&[Task::UnwindJumpFrame(buffer), Task::Land { buffer, value }]);
        if target != self.chain_head() {
            let exception = self.add_locals(&record::words(code::LONG_JUMP, 0, 0, &[]))?;
            self.schedule(&[Task::Unwind { target, exception }]);
        }
        Ok(Reply::Later)
    }

    pub(super) fn unwind_jump_frame(&mut self, buffer: u32) -> Result<(), Trap> {
        match self.memory.field(buffer, UNWINDER)? {
            0 => Ok(()),
            unwinder => self.call(unwinder, &[buffer]),
        }
    }

    pub(super) fn land(&mut self, buffer: u32, value: u32) -> Result<(), Trap> {
        let [ebp, ebx, esi, edi, esp, eip] = self.memory.words(buffer)?;
        self.jump(eip, ebp, esp);
        for (register, value) in
            [(Reg::Ebx, ebx), (Reg::Esi, esi), (Reg::Edi, edi), (Reg::Esp, esp), (Reg::Eax, value)]
        {
            self.cpu.set(register, value);
        }
        self.tell(Event::Landed { value });
        Ok(())
    }

    pub(crate) fn cxx_longjmp_unwind(&mut self) -> Result<Reply, Trap> {
        let (node, until, info) = self.begin_unwinder("__CxxLongjmpUnwind")?;
        // The real routine takes the catch's guard for the function's node, and finds no state there.
        if let Ok(record) = self.record_of_catch(node) {
            return Err(End::JumpIntoCatch { record }.into());
        }
        let record = self.record(node);
        self.schedule(&[Task::RunCleanups { frame: CxxFrame { record, info }, until }]);
        Ok(Reply::Later)
    }

    pub(crate) fn seh_longjmp_unwind(&mut self) -> Result<Reply, Trap> {
        let (node, until, _) = self.begin_unwinder("_seh_longjmp_unwind")?;
        self.schedule(&[Task::RunFinally { frame: self.seh3_frame(node)?, until }]);
        Ok(Reply::Later)
    }

    pub(crate) fn seh_longjmp_unwind4(&mut self) -> Result<Reply, Trap> {
        let (node, until, cookie) = self.begin_unwinder("_seh_longjmp_unwind4")?;
        self.schedule(&[Task::RunFinally { frame: self.seh4_frame(node, cookie)?, until }]);
        Ok(Reply::Later)
    }

    /// The node, the state and the data in the buffer that the unwinder was given.
    fn begin_unwinder(&mut self, name: &'static str) -> Result<(u32, i32, u32), Trap> {
        let [buffer] = self.arguments()?;
        self.begin_routine(name)?;
        self.schedule(&[Task::Return { result: 0, pops: 4 }]);
        let field = |offset| self.memory.field(buffer, offset);
        Ok((field(NODE)?, field(STATE)? as i32, field(UNWINDER_DATA)?))
    }
}

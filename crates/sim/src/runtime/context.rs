//! EXCEPTION_RECORD and CONTEXT, laid out on the stack as filters expect to find them.

use trylevel_x86::machine::Reg;

use crate::calls::{Frame, PRESERVED};
use crate::cpu::{Cpu, Flags};
use crate::event::{Exception, code};
use crate::process::{Process, Trap};

/// The first parameter of every C++ exception.
pub(super) const CXX_MAGIC: u32 = 0x1993_0520;

/// The addresses of an EXCEPTION_RECORD and a CONTEXT: an EXCEPTION_POINTERS.
#[derive(Clone, Copy, Default)]
pub(crate) struct Raised {
    pub exception: u32,
    pub context: u32,
}

/// An EXCEPTION_RECORD: code, flags, a nested record, the address, and up to 15 parameters.
pub(super) mod record {
    pub const FLAGS: i32 = 4;
    pub const ADDRESS: i32 = 12;

    pub const NOT_CONTINUABLE: u32 = 1;
    pub const UNWINDING: u32 = 2;
    pub const STACK_INVALID: u32 = 8;
    /// It was raised inside a handler, and the search has not yet passed that handler's node.
    pub const NESTED_CALL: u32 = 0x10;

    pub const MOST_PARAMETERS: usize = 15;
    pub const WORDS: usize = 5 + MOST_PARAMETERS;

    pub fn words(code: u32, flags: u32, address: u32, parameters: &[u32]) -> [u32; WORDS] {
        let mut words = [0; WORDS];
        words[..5].copy_from_slice(&[code, flags, 0, address, parameters.len() as u32]);
        words[5..][..parameters.len()].copy_from_slice(parameters);
        words
    }
}

/// A CONTEXT, with each field's index in words.
const CONTEXT_WORDS: usize = 0x2CC / 4;
const EIP: usize = 0xB8 / 4;
const EBP: usize = 0xB4 / 4;
const ESP: usize = 0xC4 / 4;
const EFLAGS: usize = 0xC0 / 4;
const XMM0: usize = 0x16C / 4;
const GENERAL: [(Reg, usize); 8] = [
    (Reg::Edi, 0x9C / 4),
    (Reg::Esi, 0xA0 / 4),
    (Reg::Ebx, 0xA4 / 4),
    (Reg::Edx, 0xA8 / 4),
    (Reg::Ecx, 0xAC / 4),
    (Reg::Eax, 0xB0 / 4),
    (Reg::Ebp, EBP),
    (Reg::Esp, ESP),
];

fn xmm_registers() -> impl Iterator<Item = (Reg, usize)> {
    Reg::ALL.into_iter().filter(|register| register.is_xmm()).zip((XMM0..).step_by(4))
}

pub(super) fn capture(cpu: &Cpu) -> [u32; CONTEXT_WORDS] {
    let mut words = [0; CONTEXT_WORDS];
    (words[EIP], words[EFLAGS]) = (cpu.eip, cpu.flags.to_bits());
    for (register, index) in GENERAL {
        words[index] = cpu.get(register);
    }
    for (register, index) in xmm_registers() {
        (words[index], words[index + 1]) = (cpu.get(register), (cpu.wide(register) >> 32) as u32);
    }
    words
}

/// The dispatcher keeps the CONTEXT below the registers that it saves, and the record below that.
/// These give the fields that handlers use most, with their addresses, from the highest down.
impl Frame {
    pub fn context_fields(&self) -> [(&'static str, u32); 3] {
        let field = |index| self.word_below(CONTEXT_WORDS - index);
        [("Esp", field(ESP)), ("Eip", field(EIP)), ("Ebp", field(EBP))]
    }

    pub fn exception_fields(&self) -> [(&'static str, u32); 3] {
        let start = self.word_below(CONTEXT_WORDS + record::WORDS);
        [
            ("ExceptionAddress", start + record::ADDRESS as u32),
            ("ExceptionFlags", start + record::FLAGS as u32),
            ("ExceptionCode", start),
        ]
    }

    fn word_below(&self, words: usize) -> u32 {
        self.top - 4 * (PRESERVED.len() + words) as u32
    }
}

impl Process {
    /// Loads the registers from a CONTEXT, which a filter may have changed.
    pub(super) fn restore(&mut self, context: u32) -> Result<(), Trap> {
        let words: [u32; CONTEXT_WORDS] = self.memory.words(context)?;
        (self.cpu.eip, self.cpu.flags) = (words[EIP], Flags::from_bits(words[EFLAGS]));
        for (register, index) in GENERAL {
            self.cpu.set(register, words[index]);
        }
        for (register, index) in xmm_registers() {
            self.cpu
                .set_wide(register, u64::from(words[index + 1]) << 32 | u64::from(words[index]));
        }
        self.abandon_below(self.cpu.esp());
        Ok(())
    }

    pub(crate) fn read_exception(&self, record: u32) -> Result<Exception, Trap> {
        Ok(match self.memory.words(record)? {
            [code::CXX, _, _, _, 3, CXX_MAGIC, _, 0] => Exception::Rethrow,
            [code::CXX, _, _, _, 3, CXX_MAGIC, object, info] => Exception::Cxx { object, info },
            [code::ACCESS_VIOLATION, _, _, _, 2, write, address, _] => {
                Exception::AccessViolation { address, write: write == 1 }
            }
            [code, ..] => Exception::Other { code },
        })
    }

    pub(super) fn is_unwinding(&self, exception: u32) -> Result<bool, Trap> {
        self.has_flag(exception, record::UNWINDING)
    }

    pub(super) fn has_flag(&self, exception: u32, flag: u32) -> Result<bool, Trap> {
        Ok(self.memory.field(exception, record::FLAGS)? & flag != 0)
    }

    pub(super) fn set_flag(&mut self, exception: u32, flag: u32, on: bool) -> Result<(), Trap> {
        let others = self.memory.field(exception, record::FLAGS)? & !flag;
        Ok(self.memory.set_field(
            exception,
            record::FLAGS,
            if on { others | flag } else { others },
        )?)
    }
}

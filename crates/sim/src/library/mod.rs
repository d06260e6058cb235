//! What a program can call without defining it: the C and C++ libraries, and a little of Windows.

mod errno;
mod files;
mod functions;
mod heap;
mod math;
mod numbers;
mod objects;
mod output;
mod pages;
mod printf;
mod scanf;
mod sort;
mod strings;
mod thrown;
mod windows;

use functions::FUNCTIONS;
pub(crate) use functions::{cdecl, stdcall};
pub(crate) use sort::Sort;
use trylevel_x86::machine::Reg;

use crate::layout::*;
use crate::memory::{Access, Memory, PAGE_SIZE};
use crate::process::{Process, Trap};
use crate::runtime::ROUTINES;

pub(crate) struct Function {
    /// As in the IR, without the decoration that a calling convention adds.
    pub name: &'static str,
    /// The bytes of arguments that it removes from the stack.
    pops: u32,
    body: Body,
}

type Body = fn(&mut Process) -> Result<Reply, Trap>;

pub(crate) enum Reply {
    Nothing,
    Word(u32),
    Pair(u64),
    Float(f64),
    /// The function has become a routine, or has otherwise seen to its own return.
    Later,
}

/// The library's state, as far as it is not in simulated memory.
#[derive(Clone, Default)]
pub(crate) struct Library {
    pub heap: heap::Heap,
    /// What the current step has printed.
    pub printed: Vec<u8>,
    pub printed_in_all: u32,
    /// A list on the heap, of pairs: a function, and the pair that was registered before.
    exit_functions: u32,
    random_seed: Option<u32>,
    disk: files::Disk,
    new_handler: u32,
    /// Where `strtok` goes on.
    next_token: u32,
    /// In milliseconds.
    slept: u32,
    /// What the simulator has told the user about itself.
    explained: Vec<&'static str>,
    is_aborting: bool,
    /// Whether the program was compiled for the Universal CRT, once that has mattered.
    is_universal: Option<bool>,
}

const FUNCTION_SIZE: u32 = 16;

pub(crate) const SECURITY_COOKIE: u32 = LIBRARY_DATA;
const TLS_INDEX: u32 = LIBRARY_DATA + 4;
const TLS_ARRAY: u32 = LIBRARY_DATA + 8;
/// The compiler treats this as thread-local. With one thread, any address will do.
const THREAD_EPOCH: u32 = LIBRARY_DATA + 12;
const ERRNO: u32 = LIBRARY_DATA + 16;
/// Where `strerror` puts its answer.
const ERROR_TEXT: u32 = LIBRARY_DATA + 0x40;
/// `stdin`, `stdout` and `stderr`, and then the files that are open.
const STREAMS: u32 = LIBRARY_DATA + 0x100;
const STREAM_SIZE: u32 = 32;
const STDOUT: u32 = STREAMS + STREAM_SIZE;
const STDERR: u32 = STREAMS + 2 * STREAM_SIZE;
/// Where in the thread's block the address of [`TLS_ARRAY`] is.
const TLS_ARRAY_FIELD: u32 = 0x2C;

/// The address of a function or variable, by the name that the linker sees.
pub(crate) fn find(symbol: &str) -> Option<u32> {
    let name = match symbol.strip_prefix(['_', '@']) {
        Some(decorated) => decorated.split('@').next()?,
        None => symbol,
    };
    match name {
        "__security_cookie" => Some(SECURITY_COOKIE),
        "_tls_index" => Some(TLS_INDEX),
        "_tls_array" => Some(TLS_ARRAY_FIELD),
        "_Init_thread_epoch" => Some(THREAD_EPOCH),
        "_iob" => Some(STREAMS),
        _ if name.starts_with("??_7") => Some(UNKNOWN_VFTABLE),
        _ => {
            let index = functions().position(|function| function.name == name)?;
            Some(LIBRARY + FUNCTION_SIZE * index as u32)
        }
    }
}

pub(crate) fn at(address: u32) -> Option<&'static Function> {
    let offset = address.checked_sub(LIBRARY).filter(|offset| offset % FUNCTION_SIZE == 0)?;
    functions().nth((offset / FUNCTION_SIZE) as usize)
}

/// In the order of their addresses.
fn functions() -> impl Iterator<Item = &'static Function> {
    ROUTINES.iter().chain(FUNCTIONS)
}

/// Fills the pages that belong to the runtime.
pub(crate) fn initialise(memory: &mut Memory, thread_locals: u32) {
    const COOKIE: u32 = 0xBB40_E64E;
    let mut page = |address, words: &[u32]| {
        memory.protect(address, PAGE_SIZE, Access::Write);
        memory.set_words(address, words).expect("just mapped");
    };
    page(LIBRARY_DATA, &[COOKIE, 0, thread_locals, i32::MIN as u32]);
    page(UNKNOWN_VFTABLE, &[UNKNOWN_METHOD; PAGE_SIZE as usize / 4]);
    let own_address = THREAD_BLOCK;
    page(
        THREAD_BLOCK,
        &[END_OF_CHAIN, STACK.end, STACK.start, 0, 0, 0, own_address, 0, 0, 0, 0, TLS_ARRAY],
    );
    thrown::write_tables(memory);
}

impl Process {
    pub(crate) fn call_library(&mut self, function: &Function) -> Result<(), Trap> {
        match (function.body)(self)? {
            Reply::Nothing => {}
            Reply::Word(value) => self.cpu.set(Reg::Eax, value),
            Reply::Pair(value) => self.cpu.set_pair(value),
            Reply::Float(value) => self.cpu.x87.push(value),
            Reply::Later => return Ok(()),
        }
        self.return_at_once(function.pops)
    }

    fn argument(&self, index: i32) -> Result<u32, Trap> {
        Ok(self.memory.field(self.cpu.esp(), 4 + 4 * index)?)
    }
}

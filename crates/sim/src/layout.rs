//! Where things lie in the simulated process. The addresses resemble those of a real one.

use std::ops::Range;

use crate::limits::{HEAP_BYTES, STACK_BYTES};

pub const STACK: Range<u32> = 0x0013_0000 - STACK_BYTES..0x0013_0000;

/// The program's instructions, followed by its data.
pub(crate) const IMAGE: u32 = 0x0040_1000;

/// Instructions are not encoded. Each takes this many addresses.
pub(crate) const INSTRUCTION_SIZE: u32 = 4;

/// What pointers point at when a scenario has to make them up.
pub(crate) const SCRATCH: Range<u32> = 0x2000_0000..0x2100_0000;

pub(crate) const HEAP: Range<u32> = 0x3000_0000..0x3000_0000 + HEAP_BYTES;

/// Every word of this page is [`UNKNOWN_METHOD`]: the vftable of a made-up object.
pub(crate) const UNKNOWN_VFTABLE: u32 = 0x6FFF_0000;
pub const UNKNOWN_METHOD: u32 = 0x6FFF_F000;

/// Functions that the program declares and the runtime does not know.
pub(crate) const UNDEFINED: Range<u32> = 0x7000_0000..0x7800_0000;

/// The runtime's functions.
pub(crate) const LIBRARY: u32 = 0x7C00_1000;

/// The return address of every call that the runtime makes. While EIP is here, it is at work.
pub(crate) const RUNTIME: u32 = 0x7C00_0000;

/// One page for the C library's variables.
pub(crate) const LIBRARY_DATA: u32 = 0x7C10_0000;

/// The handles of vectored handlers lie on both sides of this.
pub(crate) const VECTORED_HANDLES: u32 = 0x7D00_0000;

/// The thread's information block, which FS points at. Its first word is the head of the chain.
pub const THREAD_BLOCK: u32 = 0x7FFD_E000;

/// The Next field of the oldest node.
pub const END_OF_CHAIN: u32 = u32::MAX;

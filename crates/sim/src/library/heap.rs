//! Getting memory: from the heap, by the page, and on the stack.
//!
//! Heap sizes are rounded up to a class, and each class has a list of freed blocks. The lists run
//! through the simulated memory, so a snapshot has next to nothing to copy.

use trylevel_x86::machine::Reg;

use super::Reply;
use crate::event::End;
use crate::layout::{HEAP, SCRATCH};
use crate::limits::{HEAP_BYTES, Limit};
use crate::memory::{Access, Memory, PAGE_SIZE};
use crate::process::{Process, Trap};

/// Before each block: its capacity, then [`IN_USE`] or the next free block of its class.
const HEADER: u32 = 8;
const IN_USE: u32 = u32::from_le_bytes(*b"used");

#[derive(Clone, Default)]
pub(super) struct Heap {
    used: u32,
    /// The capacity of each class that has had a block freed, and the last such block.
    free: Vec<(u32, u32)>,
}

impl Heap {
    pub fn allocate(&mut self, memory: &mut Memory, size: u32) -> Result<u32, Trap> {
        if size > HEAP_BYTES {
            return Err(Limit::Heap.into());
        }
        // Eight classes for each power of two waste an eighth at most.
        let capacity = size.max(1).next_multiple_of((size.next_power_of_two() / 16).max(8));
        let list = self.list(capacity);
        let block = match *list {
            0 => self.grow(memory, HEADER + capacity, HEADER)? + HEADER,
            block => {
                *list = memory.field(block, -4)?;
                block
            }
        };
        memory.set_words(block - HEADER, &[capacity, IN_USE])?;
        Ok(block)
    }

    /// Whole pages, which are never given back.
    fn allocate_pages(&mut self, memory: &mut Memory, size: u32) -> Result<u32, Trap> {
        self.grow(memory, size.checked_next_multiple_of(PAGE_SIZE).unwrap_or(size), PAGE_SIZE)
    }

    fn free(&mut self, memory: &mut Memory, block: u32) -> Result<(), Trap> {
        // A snippet may well delete the object that the scenario made up for it.
        if block != 0 && !SCRATCH.contains(&block) {
            let list = self.list(Self::capacity(memory, block)?);
            memory.set_field(block, -4, std::mem::replace(list, block))?;
        }
        Ok(())
    }

    fn capacity(memory: &Memory, block: u32) -> Result<u32, Trap> {
        match memory.words(block.wrapping_sub(HEADER)) {
            Ok([capacity, IN_USE]) if HEAP.contains(&block) => Ok(capacity),
            _ => Err(End::BadFree { block }.into()),
        }
    }

    fn holds(&self, address: u32, size: u32) -> bool {
        address >= HEAP.start && address.saturating_add(size) <= HEAP.start + self.used
    }

    fn list(&mut self, capacity: u32) -> &mut u32 {
        let index = self.free.binary_search_by_key(&capacity, |list| list.0).unwrap_or_else(|at| {
            self.free.insert(at, (capacity, 0));
            at
        });
        &mut self.free[index].1
    }

    fn grow(&mut self, memory: &mut Memory, size: u32, alignment: u32) -> Result<u32, Trap> {
        let start = self.used.next_multiple_of(alignment);
        self.used = start.checked_add(size).filter(|&end| end <= HEAP_BYTES).ok_or(Limit::Heap)?;
        memory.protect(HEAP.start + start, size, Access::Write);
        Ok(HEAP.start + start)
    }
}

impl Process {
    pub(super) fn malloc(&mut self) -> Result<Reply, Trap> {
        let [size] = self.arguments()?;
        self.library.heap.allocate(&mut self.memory, size).map(Reply::Word)
    }

    pub(super) fn calloc(&mut self) -> Result<Reply, Trap> {
        let size = self.argument(0)?.saturating_mul(self.argument(1)?);
        let block = self.library.heap.allocate(&mut self.memory, size)?;
        self.charge(size as usize)?;
        self.memory.fill(block, size, 0)?;
        Ok(Reply::Word(block))
    }

    pub(super) fn realloc(&mut self) -> Result<Reply, Trap> {
        let [old, size] = self.arguments()?;
        let capacity = if old == 0 { 0 } else { Heap::capacity(&self.memory, old)? };
        if (1..=capacity).contains(&size) {
            return Ok(Reply::Word(old));
        }
        let new = self.library.heap.allocate(&mut self.memory, size)?;
        self.copy_bytes(new, old, capacity.min(size))?;
        self.library.heap.free(&mut self.memory, old)?;
        Ok(Reply::Word(new))
    }

    pub(super) fn free(&mut self) -> Result<Reply, Trap> {
        let [block] = self.arguments()?;
        self.library.heap.free(&mut self.memory, block)?;
        Ok(Reply::Nothing)
    }

    /// Pages that are only reserved cannot be touched until a second call commits them.
    pub(super) fn virtual_alloc(&mut self) -> Result<Reply, Trap> {
        const COMMIT: u32 = 0x1000;
        let [wanted, size, kind, protection] = self.arguments()?;
        let address = match wanted {
            0 => self.library.heap.allocate_pages(&mut self.memory, size)?,
            _ if self.library.heap.holds(wanted, size) => wanted,
            _ => return Ok(Reply::Word(0)),
        };
        self.charge(size as usize / 256)?;
        let access = if kind & COMMIT == 0 { Access::None } else { access_of(protection) };
        self.memory.protect(address, size, access);
        Ok(Reply::Word(address / PAGE_SIZE * PAGE_SIZE))
    }

    pub(super) fn virtual_protect(&mut self) -> Result<Reply, Trap> {
        let [address, size, protection, old] = self.arguments()?;
        let before = self.memory.access(address);
        let in_use = before != Access::None && size <= PAGE_SIZE;
        if old == 0 || !in_use && !self.library.heap.holds(address, size) {
            return Ok(Reply::Word(0));
        }
        self.charge(size as usize / 256)?;
        self.memory.set_word(old, 1 << before as u32)?;
        self.memory.protect(address, size, access_of(protection));
        Ok(Reply::Word(1))
    }

    /// Lowers the caller's ESP by EAX.
    pub(super) fn probe_stack(&mut self) -> Result<Reply, Trap> {
        self.return_at_once(0)?;
        self.reserve(self.cpu.get(Reg::Eax))?;
        Ok(Reply::Later)
    }
}

/// `PAGE_NOACCESS` is 1, `PAGE_READONLY` 2 and `PAGE_READWRITE` 4. The executable kinds follow.
fn access_of(protection: u32) -> Access {
    match protection & 0xFF {
        0x01 => Access::None,
        0x02 | 0x10 | 0x20 => Access::Read,
        _ => Access::Write,
    }
}

//! Getting memory: from the heap, and on the stack.
//!
//! Heap sizes are rounded up to a class, and each class has a list of freed blocks. The lists run
//! through the simulated memory, so a snapshot has next to nothing to copy.

use std::rc::Rc;

use trylevel_x86::machine::Reg;

use super::Reply;
use super::errno::ENOMEM;
use super::thrown::Thrown;
use crate::event::{End, HeapChange};
use crate::layout::{HEAP, SCRATCH};
use crate::limits::{HEAP_BYTES, Limit};
use crate::memory::{Access, Memory, PAGE_SIZE};
use crate::process::{Process, Trap};
use crate::runtime::Task;

/// Before each block: its capacity, then [`IN_USE`] or the next free block of its class.
const HEADER: u32 = 8;
const IN_USE: u32 = u32::from_le_bytes(*b"used");

/// No 32-bit process has this much room in one piece. A smaller request that the simulator cannot
/// meet has only reached its limit.
pub(super) const IMPOSSIBLE: u32 = 0x7000_0000;

#[derive(Clone, Default)]
pub(crate) struct Heap {
    used: u32,
    /// The capacity of each class that has had a block freed, and the last such block.
    free: Vec<(u32, u32)>,
    /// Where each of `VirtualAlloc`'s regions starts, and its size. Sorted.
    pub regions: Rc<Vec<(u32, u32)>>,
    /// What the current step has allocated and freed.
    pub changes: Vec<HeapChange>,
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
        self.changes.push(HeapChange::Allocated { block, size: capacity });
        Ok(block)
    }

    /// Whole pages, whose addresses are never used again. The page after them is left unmapped.
    pub fn allocate_pages(&mut self, memory: &mut Memory, size: u32) -> Result<u32, Trap> {
        let size = size.next_multiple_of(PAGE_SIZE);
        let start = self.grow(memory, size + PAGE_SIZE, PAGE_SIZE)?;
        memory.protect(start + size, PAGE_SIZE, Access::None);
        Rc::make_mut(&mut self.regions).push((start, size));
        Ok(start)
    }

    pub fn free(&mut self, memory: &mut Memory, block: u32) -> Result<(), Trap> {
        // A snippet may well delete the object that the scenario made up for it.
        if block != 0 && !SCRATCH.contains(&block) {
            let list = self.list(Self::capacity(memory, block)?);
            memory.set_field(block, -4, std::mem::replace(list, block))?;
            self.changes.push(HeapChange::Freed { block });
        }
        Ok(())
    }

    fn capacity(memory: &Memory, block: u32) -> Result<u32, Trap> {
        match memory.words(block.wrapping_sub(HEADER)) {
            Ok([capacity, IN_USE]) if HEAP.contains(&block) => Ok(capacity),
            _ => Err(End::BadFree { block }.into()),
        }
    }

    pub fn holds(&self, address: u32, size: u32) -> bool {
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
    pub(super) fn allocate(&mut self, size: u32, is_zeroed: bool) -> Result<Reply, Trap> {
        if size >= IMPOSSIBLE {
            return self.fail_with(ENOMEM, 0);
        }
        let block = self.library.heap.allocate(&mut self.memory, size)?;
        self.fill_bytes(block, if is_zeroed { size } else { 0 }, 0)?;
        Ok(Reply::Word(block))
    }

    pub(super) fn allocate_string(&mut self, text: &[u8]) -> Result<u32, Trap> {
        let block = self.library.heap.allocate(&mut self.memory, text.len() as u32 + 1)?;
        self.charge(text.len())?;
        self.write_string(block, text)?;
        Ok(block)
    }

    /// Programs allocate until `new` throws, to show that it does. So to `new`, the simulator's limit
    /// is the end of memory.
    pub(super) fn operator_new(&mut self, throws: bool) -> Result<Reply, Trap> {
        let [size] = self.arguments()?;
        if let Some(block) = self.try_to_allocate(size)? {
            return Ok(Reply::Word(block));
        }
        const WHY: &str = "the simulated heap holds 64 MiB, so `new` fails sooner than on Windows";
        const _: () = assert!(HEAP_BYTES == 64 << 20);
        if size < IMPOSSIBLE && self.explain_once(WHY)? {
            return Ok(Reply::Later);
        }
        if !throws {
            return Ok(Reply::Word(0));
        }
        self.begin_routine("operator new")?;
        self.try_new(size)?;
        Ok(Reply::Later)
    }

    /// `new` asks its handler to make room for as long as it has one.
    pub(crate) fn try_new(&mut self, size: u32) -> Result<(), Trap> {
        match (self.try_to_allocate(size)?, self.library.new_handler) {
            (Some(block), _) => self.schedule(&[Task::Return { result: block, pops: 0 }]),
            (None, 0) => self.throw_standard(Thrown::Alloc, 0)?,
            (None, handler) => self.schedule(&[Task::Call(handler), Task::TryNew(size)]),
        }
        Ok(())
    }

    fn try_to_allocate(&mut self, size: u32) -> Result<Option<u32>, Trap> {
        match self.library.heap.allocate(&mut self.memory, size) {
            Err(Trap::End(End::Limit(Limit::Heap))) => Ok(None),
            allocated => allocated.map(Some),
        }
    }

    pub(super) fn realloc(&mut self) -> Result<Reply, Trap> {
        match self.arguments()? {
            [_, size] if size >= IMPOSSIBLE => self.fail_with(ENOMEM, 0),
            [old, size] => self.reallocate(old, size).map(Reply::Word),
        }
    }

    pub(super) fn reallocate(&mut self, old: u32, size: u32) -> Result<u32, Trap> {
        let capacity = if old == 0 { 0 } else { Heap::capacity(&self.memory, old)? };
        if (1..=capacity).contains(&size) {
            return Ok(old);
        }
        let new = self.library.heap.allocate(&mut self.memory, size)?;
        self.copy_bytes(new, old, capacity.min(size))?;
        self.library.heap.free(&mut self.memory, old)?;
        Ok(new)
    }

    pub(super) fn free(&mut self, block: u32) -> Result<Reply, Trap> {
        self.library.heap.free(&mut self.memory, block)?;
        Ok(Reply::Word(1))
    }

    /// Lowers the caller's ESP by EAX.
    pub(super) fn probe_stack(&mut self) -> Result<Reply, Trap> {
        self.return_at_once(0)?;
        self.reserve(self.cpu.get(Reg::Eax))?;
        Ok(Reply::Later)
    }
}

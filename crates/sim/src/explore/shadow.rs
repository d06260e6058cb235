//! Which term each register and each byte of memory holds, and which memory is still anybody's guess.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use trylevel_x86::machine::{Reg, SlotKind};

use super::terms::TermId;
use crate::event::HeapChange;
use crate::layout::{HEAP, IMAGE, SCRATCH, STACK, UNDEFINED};
use crate::memory::{Access, Memory};
use crate::process::Process;

/// How much of one object is followed.
const MOST_BYTES: u32 = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Byte {
    /// It depends on no input.
    Fixed,
    /// Code that is not part of the program may have put anything here.
    Open,
    /// This byte of a term's value, from the lowest.
    Of(TermId, u8),
}

#[derive(Default)]
pub(super) struct Shadow {
    /// With how many of the register's bytes the term accounts for.
    registers: [Option<(TermId, u32)>; 16],
    bytes: FxHashMap<u32, Byte>,
    /// The size of each block of the heap.
    blocks: BTreeMap<u32, u32>,
}

impl Shadow {
    pub fn register(&self, register: Reg) -> Option<(TermId, u32)> {
        self.registers[register as usize]
    }

    pub fn set_register(&mut self, register: Reg, term: Option<TermId>, bytes: u32) {
        self.registers[register as usize] = term.map(|term| (term, bytes));
    }

    pub fn byte(&self, memory: &Memory, address: u32) -> Byte {
        self.bytes.get(&address).copied().unwrap_or_else(|| {
            let is_variable =
                (IMAGE..SCRATCH.end).contains(&address) || UNDEFINED.contains(&address);
            if is_variable && memory.access(address) == Access::Write {
                Byte::Open
            } else {
                Byte::Fixed
            }
        })
    }

    pub fn set_bytes(&mut self, address: u32, term: Option<TermId>, bytes: u32) {
        for index in 0..bytes.min(MOST_BYTES) {
            let byte = term.map_or(Byte::Fixed, |term| Byte::Of(term, index as u8));
            self.bytes.insert(address.wrapping_add(index), byte);
        }
    }

    pub fn copy(&mut self, memory: &Memory, to: u32, from: u32, bytes: u32) {
        for index in 0..bytes.min(MOST_BYTES) {
            self.bytes.insert(to.wrapping_add(index), self.byte(memory, from.wrapping_add(index)));
        }
    }

    pub fn open(&mut self, address: u32, bytes: u32) {
        let addresses = (0..bytes.min(MOST_BYTES)).map(|index| address.wrapping_add(index));
        self.bytes.extend(addresses.map(|address| (address, Byte::Open)));
    }

    /// Opens the rest of the variable or block that a pointer leads into, if it is a pointer.
    pub fn open_object(&mut self, process: &Process, pointer: u32) {
        const MADE_UP_OBJECT: u32 = 64;
        let end = if STACK.contains(&pointer) {
            end_of_local(process, pointer)
        } else if HEAP.contains(&pointer) {
            self.blocks.range(..=pointer).next_back().map(|(block, size)| block + size)
        } else {
            SCRATCH.contains(&pointer).then(|| pointer + MADE_UP_OBJECT)
        };
        self.open(pointer, end.unwrap_or(0).saturating_sub(pointer));
    }

    pub fn follow_heap(&mut self, process: &Process) {
        for change in process.heap_changes() {
            match *change {
                HeapChange::Allocated { block, size } => self.blocks.insert(block, size),
                HeapChange::Freed { block } => self.blocks.remove(&block),
            };
        }
    }
}

fn end_of_local(process: &Process, pointer: u32) -> Option<u32> {
    const MOST_FRAMES: usize = 8;
    let image = process.image();
    process.frames().rev().take(MOST_FRAMES).find_map(|frame| {
        let layout = &image.unit(image.instruction(frame.pc)?.unit).frame;
        let slot = layout.slot_at(pointer.wrapping_sub(frame.ebp) as i32)?;
        matches!(slot.kind, SlotKind::Variable | SlotKind::Argument)
            .then(|| frame.ebp.wrapping_add_signed(slot.offset).wrapping_add(slot.size))
    })
}

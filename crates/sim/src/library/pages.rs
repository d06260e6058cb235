//! Memory by the page: `VirtualAlloc` and its kin.

use super::Reply;
use super::heap::IMPOSSIBLE;
use crate::memory::{Access, PAGE_SIZE};
use crate::process::{Process, Trap};

impl Process {
    /// Pages that are only reserved cannot be touched until a second call commits them.
    pub(super) fn virtual_alloc(&mut self) -> Result<Reply, Trap> {
        const COMMIT: u32 = 0x1000;
        let [wanted, size, kind, protection] = self.arguments()?;
        let address = match wanted {
            _ if size == 0 || size >= IMPOSSIBLE => return Ok(Reply::Word(0)),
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
        self.memory.set_word(old, protection_of(before))?;
        self.memory.protect(address, size, access_of(protection));
        Ok(Reply::Word(1))
    }

    /// It describes one page at a time. One that cannot be touched counts as reserved in a region
    /// of `VirtualAlloc`'s, and as free outside.
    pub(super) fn virtual_query(&mut self) -> Result<Reply, Trap> {
        const COMMITTED: u32 = 0x1000;
        const RESERVED: u32 = 0x2000;
        const FREE: u32 = 0x1_0000;
        const PRIVATE: u32 = 0x2_0000;
        let [address, to] = self.arguments()?;
        let page = address / PAGE_SIZE * PAGE_SIZE;
        let regions = &self.library.heap.regions;
        let before = regions[..regions.partition_point(|region| region.0 <= page)].last();
        let region = before.filter(|(start, size)| page - start < *size).map(|region| region.0);
        let (state, protection) = match (self.memory.access(page), region) {
            (Access::None, None) => (FREE, PAGE_NOACCESS),
            (Access::None, Some(_)) => (RESERVED, 0),
            (access, _) => (COMMITTED, protection_of(access)),
        };
        let info =
            [page, region.unwrap_or(page), protection, PAGE_SIZE, state, protection, PRIVATE];
        self.memory.set_words(to, &info)?;
        Ok(Reply::Word(size_of_val(&info) as u32))
    }

    /// A size of 0 means the whole region. Pages that are committed again start as zeros.
    pub(super) fn virtual_free(&mut self) -> Result<Reply, Trap> {
        const RELEASE: u32 = 0x8000;
        let [address, size, kind] = self.arguments()?;
        let heap = &self.library.heap;
        let region = heap.regions.binary_search_by_key(&address, |region| region.0);
        let size = match (size, region) {
            (0, Ok(index)) => heap.regions[index].1,
            (1.., _) if kind != RELEASE && heap.holds(address, size) => size,
            _ => return Ok(Reply::Word(0)),
        };
        self.charge(size as usize / 256)?;
        self.memory.discard(address, size);
        Ok(Reply::Word(1))
    }
}

const PAGE_NOACCESS: u32 = 1;
const PAGE_READONLY: u32 = 2;
const PAGE_READWRITE: u32 = 4;
const PAGE_GUARD: u32 = 0x100;

fn protection_of(access: Access) -> u32 {
    match access {
        Access::None => PAGE_NOACCESS,
        Access::Read => PAGE_READONLY,
        Access::Write => PAGE_READWRITE,
        Access::GuardedRead => PAGE_GUARD | PAGE_READONLY,
        Access::GuardedWrite => PAGE_GUARD | PAGE_READWRITE,
    }
}

/// 0x10 and 0x20 are the kinds that can be executed and not written.
fn access_of(protection: u32) -> Access {
    match (protection & 0xFF, protection & PAGE_GUARD != 0) {
        (PAGE_NOACCESS, _) => Access::None,
        (PAGE_READONLY | 0x10 | 0x20, false) => Access::Read,
        (PAGE_READONLY | 0x10 | 0x20, true) => Access::GuardedRead,
        (_, true) => Access::GuardedWrite,
        _ => Access::Write,
    }
}

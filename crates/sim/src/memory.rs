//! A 32-bit address space that is cheap to copy.
//!
//! As on the real processor, a directory leads to tables and tables to pages. Tables and pages are
//! shared between copies until one of them writes, so a snapshot costs only what changes after it.

use std::rc::Rc;

pub(crate) const PAGE_SIZE: u32 = 4096;
const TABLE_SIZE: usize = 1024;

type Bytes = [u8; PAGE_SIZE as usize];
/// A slice of `TABLE_SIZE` pages. An array would be built and copied on the stack.
type Table = [Page];
const TABLE_BYTES: usize = TABLE_SIZE * size_of::<Page>();

static ZEROS: Bytes = [0; PAGE_SIZE as usize];

#[derive(Clone)]
pub struct Memory {
    directory: Vec<Option<Rc<Table>>>,
}

#[derive(Clone, Default)]
struct Page {
    access: Access,
    /// A page that was never written takes no room.
    bytes: Option<Rc<Bytes>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Access {
    #[default]
    None,
    Read,
    Write,
    /// A guard page. The first touch faults, and leaves the page with the plain access.
    GuardedRead,
    GuardedWrite,
}

/// An access that the page's protection forbids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    pub address: u32,
    pub write: bool,
}

impl Memory {
    pub(crate) fn new() -> Self {
        Self { directory: vec![None; TABLE_SIZE] }
    }

    /// Sets the protection of every page that the range touches.
    pub(crate) fn protect(&mut self, address: u32, length: u32, access: Access) {
        for (address, _) in pieces(address, length as usize) {
            self.page_mut(address).access = access;
        }
    }

    /// Unmaps every page that the range touches, and forgets what they held.
    pub(crate) fn discard(&mut self, address: u32, length: u32) {
        for (address, _) in pieces(address, length as usize) {
            *self.page_mut(address) = Page::default();
        }
    }

    /// Whether the address was on a guard page, which it then no longer is.
    pub(crate) fn take_guard(&mut self, address: u32) -> bool {
        let plain = match self.access(address) {
            Access::GuardedRead => Access::Read,
            Access::GuardedWrite => Access::Write,
            _ => return false,
        };
        self.page_mut(address).access = plain;
        true
    }

    pub(crate) fn access(&self, address: u32) -> Access {
        self.page(address).map_or(Access::None, |page| page.access)
    }

    pub fn word(&self, address: u32) -> Result<u32, Violation> {
        self.array(address).map(u32::from_le_bytes)
    }

    /// The word at `base + offset`, wrapping as the processor does.
    pub fn field(&self, base: u32, offset: i32) -> Result<u32, Violation> {
        self.word(base.wrapping_add_signed(offset))
    }

    /// `N` consecutive words: a row of a table, or the arguments of a call.
    pub fn words<const N: usize>(&self, address: u32) -> Result<[u32; N], Violation> {
        let mut words = [0; N];
        for (word, offset) in words.iter_mut().zip((0..).step_by(4)) {
            *word = self.field(address, offset)?;
        }
        Ok(words)
    }

    pub(crate) fn array<const N: usize>(&self, address: u32) -> Result<[u8; N], Violation> {
        let mut bytes = [0; N];
        match self.rest_of_page(address)?.first_chunk() {
            Some(chunk) => bytes = *chunk,
            None => self.read(address, &mut bytes)?,
        }
        Ok(bytes)
    }

    pub(crate) fn read(&self, address: u32, mut into: &mut [u8]) -> Result<(), Violation> {
        for (address, length) in pieces(address, into.len()) {
            let (piece, rest) = into.split_at_mut(length);
            piece.copy_from_slice(&self.rest_of_page(address)?[..length]);
            into = rest;
        }
        Ok(())
    }

    /// The bytes of a range. Room is taken only for what turns out to be readable.
    pub(crate) fn bytes(&self, address: u32, length: u32) -> Result<Vec<u8>, Violation> {
        let mut bytes = Vec::new();
        for (address, length) in pieces(address, length as usize) {
            bytes.extend_from_slice(&self.rest_of_page(address)?[..length]);
        }
        Ok(bytes)
    }

    /// The bytes before the first NUL, or the first `limit` of them.
    pub fn string(&self, address: u32, limit: u32) -> Result<Vec<u8>, Violation> {
        let mut text = Vec::new();
        for (address, length) in pieces(address, limit as usize) {
            let piece = &self.rest_of_page(address)?[..length];
            let end = piece.iter().position(|&byte| byte == 0);
            text.extend_from_slice(&piece[..end.unwrap_or(length)]);
            if end.is_some() {
                break;
            }
        }
        Ok(text)
    }

    pub(crate) fn set_word(&mut self, address: u32, value: u32) -> Result<(), Violation> {
        self.write(address, &value.to_le_bytes())
    }

    pub(crate) fn set_field(&mut self, base: u32, offset: i32, to: u32) -> Result<(), Violation> {
        self.set_word(base.wrapping_add_signed(offset), to)
    }

    pub(crate) fn set_words(&mut self, address: u32, words: &[u32]) -> Result<(), Violation> {
        let offsets = (0..).step_by(4);
        words.iter().zip(offsets).try_for_each(|(&word, at)| self.set_field(address, at, word))
    }

    pub(crate) fn write(&mut self, address: u32, mut bytes: &[u8]) -> Result<(), Violation> {
        for (address, length) in pieces(address, bytes.len()) {
            let (piece, rest) = bytes.split_at(length);
            self.rest_of_page_mut(address)?[..length].copy_from_slice(piece);
            bytes = rest;
        }
        Ok(())
    }

    pub(crate) fn fill(&mut self, address: u32, length: u32, byte: u8) -> Result<(), Violation> {
        for (address, length) in pieces(address, length as usize) {
            self.rest_of_page_mut(address)?[..length].fill(byte);
        }
        Ok(())
    }

    /// How much room this copy takes beyond what it shares with `other`.
    pub(crate) fn bytes_not_shared_with(&self, other: &Self) -> usize {
        let mut total = size_of_val(&self.directory[..]);
        for (ours, theirs) in self.directory.iter().zip(&other.directory) {
            let Some(ours) = ours.as_ref().filter(|ours| !shared(ours, theirs)) else { continue };
            let own_pages = ours.iter().enumerate().filter(|(index, page)| {
                let theirs = theirs.as_ref().map_or(&None, |table| &table[*index].bytes);
                page.bytes.as_ref().is_some_and(|bytes| !shared(bytes, theirs))
            });
            total += TABLE_BYTES + own_pages.count() * size_of::<Bytes>();
        }
        total
    }

    fn page(&self, address: u32) -> Option<&Page> {
        let (table, page, _) = split(address);
        Some(&self.directory[table].as_ref()?[page])
    }

    fn page_mut(&mut self, address: u32) -> &mut Page {
        let (table, page, _) = split(address);
        let empty = || std::iter::repeat_n(Page::default(), TABLE_SIZE).collect();
        &mut Rc::make_mut(self.directory[table].get_or_insert_with(empty))[page]
    }

    fn rest_of_page(&self, address: u32) -> Result<&[u8], Violation> {
        let page =
            self.page(address).filter(|page| matches!(page.access, Access::Read | Access::Write));
        let page = page.ok_or(Violation { address, write: false })?;
        Ok(&page.bytes.as_deref().unwrap_or(&ZEROS)[split(address).2..])
    }

    fn rest_of_page_mut(&mut self, address: u32) -> Result<&mut [u8], Violation> {
        if self.access(address) != Access::Write {
            return Err(Violation { address, write: true });
        }
        let bytes = self.page_mut(address).bytes.get_or_insert_with(|| Rc::new(ZEROS));
        Ok(&mut Rc::make_mut(bytes)[split(address).2..])
    }
}

fn shared<T: ?Sized>(ours: &Rc<T>, theirs: &Option<Rc<T>>) -> bool {
    theirs.as_ref().is_some_and(|theirs| Rc::ptr_eq(ours, theirs))
}

/// The indices of an address in the directory, its table and its page.
fn split(address: u32) -> (usize, usize, usize) {
    let page = (address / PAGE_SIZE) as usize;
    (page / TABLE_SIZE, page % TABLE_SIZE, (address % PAGE_SIZE) as usize)
}

/// Cuts a range at page boundaries.
fn pieces(mut address: u32, mut left: usize) -> impl Iterator<Item = (u32, usize)> {
    std::iter::from_fn(move || {
        let length = left.min((PAGE_SIZE - address % PAGE_SIZE) as usize);
        let piece = (address, length);
        address = address.wrapping_add(length as u32);
        left -= length;
        (length > 0).then_some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_pages() -> Memory {
        let mut memory = Memory::new();
        memory.protect(0x1000, 0x2000, Access::Write);
        memory
    }

    #[test]
    fn a_word_can_straddle_pages() {
        let mut memory = two_pages();
        memory.set_word(0x1FFE, 0x0403_0201).unwrap();
        assert_eq!(memory.word(0x1FFE), Ok(0x0403_0201));
        assert_eq!(memory.string(0x1FFE, u32::MAX).unwrap(), [1, 2, 3, 4]);
    }

    #[test]
    fn a_violation_names_the_first_forbidden_byte() {
        let mut memory = two_pages();
        assert_eq!(memory.word(0x2FFE), Err(Violation { address: 0x3000, write: false }));
        memory.protect(0x2000, 1, Access::Read);
        assert_eq!(memory.set_word(0x2004, 1), Err(Violation { address: 0x2004, write: true }));
    }

    #[test]
    fn a_copy_keeps_its_contents_and_shares_the_rest() {
        let mut memory = two_pages();
        memory.fill(0x1000, 0x2000, 7).unwrap();
        let snapshot = memory.clone();
        let unchanged = memory.bytes_not_shared_with(&snapshot);
        memory.set_word(0x1000, 0).unwrap();
        assert_eq!(snapshot.word(0x1000), Ok(0x0707_0707));
        let one_page = TABLE_BYTES + size_of::<Bytes>();
        assert_eq!(memory.bytes_not_shared_with(&snapshot), unchanged + one_page);
    }
}

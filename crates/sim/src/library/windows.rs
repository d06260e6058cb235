//! The little of Windows that tutorials use beside its exceptions.

use super::errno::{EEXIST, ENOENT};
use super::files::Mode;
use super::{Reply, STDERR};
use crate::layout::THREAD_BLOCK;
use crate::memory::PAGE_SIZE;
use crate::process::{Process, Trap};

pub(super) const LAST_ERROR: u32 = THREAD_BLOCK + 0x34;
pub(super) const THREAD_ID: u32 = 0x1004;

const INVALID_HANDLE: u32 = u32::MAX;
const ERROR_FILE_NOT_FOUND: u32 = 2;
const ERROR_TOO_MANY_OPEN_FILES: u32 = 4;
const ERROR_INVALID_HANDLE: u32 = 6;
const ERROR_FILE_EXISTS: u32 = 80;

impl Process {
    pub(super) fn get_system_info(&mut self) -> Result<Reply, Trap> {
        let info = [0, PAGE_SIZE, 0x1_0000, 0x7FFE_FFFF, 1, 1, 586, PAGE_SIZE, 6];
        self.memory.set_words(self.argument(0)?, &info)?;
        Ok(Reply::Nothing)
    }

    /// A file's handle is its `FILE`.
    pub(super) fn create_file(&mut self) -> Result<Reply, Trap> {
        const CREATE_NEW: u32 = 1;
        const CREATE_ALWAYS: u32 = 2;
        const OPEN_ALWAYS: u32 = 4;
        const TRUNCATE_EXISTING: u32 = 5;
        let [_, access, _, _, disposition] = self.arguments()?;
        let mode = Mode {
            reads: access & 0x8000_0000 != 0,
            writes: access & 0x4000_0000 != 0,
            appends: false,
            creates: matches!(disposition, CREATE_NEW | CREATE_ALWAYS | OPEN_ALWAYS),
            empties: matches!(disposition, CREATE_ALWAYS | TRUNCATE_EXISTING),
            must_be_new: disposition == CREATE_NEW,
        };
        match self.open_file(0, mode)? {
            Ok(handle) => Ok(Reply::Word(handle)),
            Err(ENOENT) => self.fail_in_windows(ERROR_FILE_NOT_FOUND, INVALID_HANDLE),
            Err(EEXIST) => self.fail_in_windows(ERROR_FILE_EXISTS, INVALID_HANDLE),
            Err(_) => self.fail_in_windows(ERROR_TOO_MANY_OPEN_FILES, INVALID_HANDLE),
        }
    }

    pub(super) fn read_handle(&mut self) -> Result<Reply, Trap> {
        let [handle, to, size, done] = self.arguments()?;
        if !self.is_readable(handle) {
            return self.fail_in_windows(ERROR_INVALID_HANDLE, 0);
        }
        let count = self.read_file(handle, to, size)?;
        self.memory.set_word(done, count)?;
        Ok(Reply::Word(1))
    }

    pub(super) fn write_handle(&mut self) -> Result<Reply, Trap> {
        let [handle, from, size, done] = self.arguments()?;
        let bytes = self.read_bytes(from, size)?;
        if self.write_file(handle, &bytes)? != Some(true) {
            return self.fail_in_windows(ERROR_INVALID_HANDLE, 0);
        }
        self.memory.set_word(done, size)?;
        Ok(Reply::Word(1))
    }

    pub(super) fn fail_in_windows(&mut self, code: u32, result: u32) -> Result<Reply, Trap> {
        self.memory.set_word(LAST_ERROR, code)?;
        Ok(Reply::Word(result))
    }

    /// With one thread there is never a wait, so a critical section only counts.
    pub(super) fn count_entries(&mut self, change: i32) -> Result<Reply, Trap> {
        let [section] = self.arguments()?;
        let count = self.memory.field(section, 8)?.wrapping_add_signed(change);
        let owner = if count == 0 { 0 } else { THREAD_ID };
        self.memory.set_words(section.wrapping_add(8), &[count, owner])?;
        Ok(Reply::Nothing)
    }

    /// There is no screen, so the box goes to standard error, and its answer is OK.
    pub(super) fn message_box(&mut self) -> Result<Reply, Trap> {
        let [text, title] = [self.optional_string(1)?, self.optional_string(2)?];
        self.print_to(STDERR, [b"[", &*title, b"] ", &text, b"\n"].concat())?;
        Ok(Reply::Word(1))
    }

    /// The simulated processor takes a microsecond for each step.
    pub(super) fn milliseconds(&mut self) -> Result<Reply, Trap> {
        Ok(Reply::Word((self.steps() / 1000).wrapping_add(self.library.slept)))
    }

    pub(super) fn sleep(&mut self) -> Result<Reply, Trap> {
        self.library.slept = self.library.slept.wrapping_add(self.argument(0)?);
        Ok(Reply::Nothing)
    }

    /// Every run starts at the same moment, so that it can be replayed.
    pub(super) fn time(&mut self) -> Result<Reply, Trap> {
        let now = 1_700_000_000 + self.library.slept / 1000;
        if let to @ 1.. = self.argument(0)? {
            self.memory.set_words(to, &[now, 0])?;
        }
        Ok(Reply::Pair(now.into()))
    }
}

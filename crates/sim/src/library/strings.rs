//! `<string.h>`.

use super::Reply;
use crate::memory::Violation;
use crate::process::{Process, Trap};

impl Process {
    pub(super) fn memmove(&mut self) -> Result<Reply, Trap> {
        let [to, from, length] = self.arguments()?;
        self.copy_bytes(to, from, length)?;
        Ok(Reply::Word(to))
    }

    pub(crate) fn copy_bytes(&mut self, to: u32, from: u32, length: u32) -> Result<(), Trap> {
        let bytes = self.read_bytes(from, length)?;
        Ok(self.memory.write(to, &bytes)?)
    }

    pub(super) fn memset(&mut self) -> Result<Reply, Trap> {
        let [to, byte, length] = self.arguments()?;
        self.fill_bytes(to, length, byte as u8)?;
        Ok(Reply::Word(to))
    }

    pub(super) fn memcmp(&mut self) -> Result<Reply, Trap> {
        let [left, right, length] = self.arguments()?;
        let order = self.read_bytes(left, length)?.cmp(&self.read_bytes(right, length)?);
        Ok(Reply::Word(order as u32))
    }

    pub(super) fn memchr(&mut self) -> Result<Reply, Trap> {
        let [start, wanted, length] = self.arguments()?;
        for address in (0..length).map(|offset| start.wrapping_add(offset)) {
            if self.memory.array(address)? == [wanted as u8] {
                self.charge(address.wrapping_sub(start) as usize)?;
                return Ok(Reply::Word(address));
            }
        }
        self.charge(length as usize)?;
        Ok(Reply::Word(0))
    }

    pub(super) fn strncmp(&mut self, limit: u32) -> Result<Reply, Trap> {
        let order = self.string_argument(0, limit)?.cmp(&self.string_argument(1, limit)?);
        Ok(Reply::Word(order as u32))
    }

    /// Copies the second argument to `offset` bytes into the first.
    pub(super) fn copy_string(&mut self, offset: u32) -> Result<Reply, Trap> {
        let (to, mut text) = (self.argument(0)?, self.string_argument(1, u32::MAX)?);
        text.push(0);
        self.memory.write(to.wrapping_add(offset), &text)?;
        Ok(Reply::Word(to))
    }

    pub(super) fn strncpy(&mut self) -> Result<Reply, Trap> {
        let [to, _, length] = self.arguments()?;
        let text = self.string_argument(1, length)?;
        self.fill_bytes(to, length, 0)?;
        self.memory.write(to, &text)?;
        Ok(Reply::Word(to))
    }

    pub(super) fn strchr(&mut self) -> Result<Reply, Trap> {
        let [start, wanted] = self.arguments()?;
        let text = self.string_argument(0, u32::MAX)?;
        let found = text.iter().chain(&[0]).position(|&byte| byte == wanted as u8);
        Ok(Reply::Word(found.map_or(0, |offset| start + offset as u32)))
    }

    pub(super) fn string_argument(&mut self, index: i32, limit: u32) -> Result<Vec<u8>, Trap> {
        let text = self.memory.string(self.argument(index)?, limit);
        self.charge_for(text.as_ref().map(Vec::len), self.argument(index)?)?;
        Ok(text?)
    }

    pub(super) fn read_bytes(&mut self, from: u32, length: u32) -> Result<Vec<u8>, Trap> {
        let bytes = self.memory.bytes(from, length);
        self.charge_for(bytes.as_ref().map(Vec::len), from)?;
        Ok(bytes?)
    }

    fn fill_bytes(&mut self, to: u32, length: u32, byte: u8) -> Result<(), Trap> {
        let filled = self.memory.fill(to, length, byte);
        self.charge_for(filled.as_ref().map(|()| length as usize), to)?;
        Ok(filled?)
    }

    /// A call that faults pays for the bytes it got through, since a handler may let it try again.
    fn charge_for(&mut self, done: Result<usize, &Violation>, start: u32) -> Result<(), Trap> {
        Ok(self.charge(done.unwrap_or_else(|fault| fault.address.wrapping_sub(start) as usize))?)
    }
}

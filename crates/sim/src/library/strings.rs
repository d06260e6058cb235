//! `<string.h>`.

use super::{Reply, printf};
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

    pub(super) fn stricmp(&mut self) -> Result<Reply, Trap> {
        let [left, right] = self.two_strings()?.map(|text| text.to_ascii_lowercase());
        Ok(Reply::Word(left.cmp(&right) as u32))
    }

    pub(super) fn wcslen(&mut self) -> Result<Reply, Trap> {
        let length = printf::wide_string(&self.memory, self.argument(0)?, usize::MAX)?.len();
        self.charge(16 * length)?;
        Ok(Reply::Word(length as u32))
    }

    /// Copies at most `limit` bytes of the second argument over the first, or onto its end.
    pub(super) fn copy_string(&mut self, appends: bool, limit: u32) -> Result<Reply, Trap> {
        let offset = if appends { self.string_argument(0, u32::MAX)?.len() } else { 0 };
        let (to, text) = (self.argument(0)?, self.string_argument(1, limit)?);
        self.write_string(to.wrapping_add(offset as u32), &text)?;
        Ok(Reply::Word(to))
    }

    /// The same for the `_s` functions, which take the buffer's size before the string.
    pub(super) fn copy_string_if_it_fits(
        &mut self,
        appends: bool,
        limit: u32,
    ) -> Result<Reply, Trap> {
        let [to, room, from] = self.arguments()?;
        if to == 0 || from == 0 {
            return self.refuse_overflow();
        }
        let offset = if appends { self.string_argument(0, room)?.len() } else { 0 };
        let text = self.string_argument(2, limit)?;
        if offset + text.len() >= room as usize {
            return self.refuse_overflow();
        }
        self.write_string(to.wrapping_add(offset as u32), &text)?;
        Ok(Reply::Word(0))
    }

    /// A count of `_TRUNCATE` asks for as much as fits.
    pub(super) fn strncpy_s(&mut self) -> Result<Reply, Trap> {
        const STRUNCATE: u32 = 80;
        let [_, room, from, count] = self.arguments()?;
        let may_cut = count == u32::MAX && room > 0 && from != 0;
        let is_cut = may_cut && self.string_argument(2, room)?.len() == room as usize;
        match self.copy_string_if_it_fits(false, if is_cut { room - 1 } else { count })? {
            Reply::Word(_) if is_cut => Ok(Reply::Word(STRUNCATE)),
            reply => Ok(reply),
        }
    }

    pub(super) fn memcpy_s(&mut self) -> Result<Reply, Trap> {
        let [to, room, from, length] = self.arguments()?;
        if length > 0 && (to == 0 || from == 0 || length > room) {
            return self.refuse_overflow();
        }
        self.copy_bytes(to, from, length)?;
        Ok(Reply::Word(0))
    }

    pub(super) fn strdup(&mut self) -> Result<Reply, Trap> {
        if self.argument(0)? == 0 {
            return Ok(Reply::Word(0));
        }
        let text = self.string_argument(0, u32::MAX)?;
        self.allocate_string(&text).map(Reply::Word)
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

    pub(super) fn strrchr(&mut self) -> Result<Reply, Trap> {
        let [start, wanted] = self.arguments()?;
        let text = [self.string_argument(0, u32::MAX)?, vec![0]].concat();
        let found = text.iter().rposition(|&byte| byte == wanted as u8);
        Ok(Reply::Word(found.map_or(0, |offset| start + offset as u32)))
    }

    pub(super) fn strstr(&mut self) -> Result<Reply, Trap> {
        let ([start], [text, wanted]) = (self.arguments()?, self.two_strings()?);
        let found = memchr::memmem::find(&text, &wanted);
        Ok(Reply::Word(found.map_or(0, |offset| start + offset as u32)))
    }

    pub(super) fn strpbrk(&mut self) -> Result<Reply, Trap> {
        let ([start], [text, set]) = (self.arguments()?, self.two_strings()?);
        let offset = span(&text, &set, false);
        Ok(Reply::Word(if offset < text.len() { start + offset as u32 } else { 0 }))
    }

    /// `strspn`, or `strcspn`.
    pub(super) fn span(&mut self, is_inside: bool) -> Result<Reply, Trap> {
        let [text, set] = self.two_strings()?;
        Ok(Reply::Word(span(&text, &set, is_inside) as u32))
    }

    pub(super) fn strtok(&mut self) -> Result<Reply, Trap> {
        let start = match self.argument(0)? {
            0 => self.library.next_token,
            start => start,
        };
        let (text, set) =
            (self.memory.string(start, u32::MAX)?, self.string_argument(1, u32::MAX)?);
        self.charge(text.len())?;
        let first = span(&text, &set, true);
        let end = first + span(&text[first..], &set, false);
        if end < text.len() {
            self.memory.write(start + end as u32, &[0])?;
        }
        self.library.next_token = start + text.len().min(end + 1) as u32;
        Ok(Reply::Word(if first == end { 0 } else { start + first as u32 }))
    }

    /// One of the questions of `<ctype.h>`.
    pub(super) fn is_character(&mut self, test: fn(&u8) -> bool) -> Result<Reply, Trap> {
        Ok(Reply::Word(u8::try_from(self.argument(0)?).is_ok_and(|byte| test(&byte)).into()))
    }

    pub(super) fn change_case(&mut self, change: fn(&u8) -> u8) -> Result<Reply, Trap> {
        let [character] = self.arguments()?;
        Ok(Reply::Word(u8::try_from(character).map_or(character, |byte| change(&byte).into())))
    }

    pub(super) fn write_string(&mut self, to: u32, text: &[u8]) -> Result<(), Trap> {
        Ok(self.memory.write(to, &[text, &[0]].concat())?)
    }

    fn two_strings(&mut self) -> Result<[Vec<u8>; 2], Trap> {
        Ok([self.string_argument(0, u32::MAX)?, self.string_argument(1, u32::MAX)?])
    }

    /// Null counts as an empty string.
    pub(super) fn optional_string(&mut self, index: i32) -> Result<Vec<u8>, Trap> {
        self.string_argument(index, if self.argument(index)? == 0 { 0 } else { u32::MAX })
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

    pub(super) fn fill_bytes(&mut self, to: u32, length: u32, byte: u8) -> Result<(), Trap> {
        let filled = self.memory.fill(to, length, byte);
        self.charge_for(filled.as_ref().map(|()| length as usize), to)?;
        Ok(filled?)
    }

    /// A call that faults pays for the bytes it got through, since a handler may let it try again.
    fn charge_for(&mut self, done: Result<usize, &Violation>, start: u32) -> Result<(), Trap> {
        Ok(self.charge(done.unwrap_or_else(|fault| fault.address.wrapping_sub(start) as usize))?)
    }
}

/// How many bytes at the start of `text` are in `set`, or are not.
fn span(text: &[u8], set: &[u8], is_inside: bool) -> usize {
    let mut is_member = [false; 256];
    set.iter().for_each(|&byte| is_member[usize::from(byte)] = true);
    text.iter().take_while(|&&byte| is_member[usize::from(byte)] == is_inside).count()
}

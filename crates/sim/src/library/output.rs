//! Printing. Nothing is buffered, so a crash loses no output.

use super::files::EOF;
use super::printf::{self, Dialect};
use super::{Reply, STDERR, STDOUT};
use crate::event::{Event, Stream};
use crate::limits::{Limit, OUTPUT_BYTES};
use crate::process::{Process, Trap};

/// Each `stream` parameter here is the index of the `FILE *` argument, if the function has one.
impl Process {
    pub(super) fn print_formatted(
        &mut self,
        stream: Option<i32>,
        format: i32,
        va_list: bool,
    ) -> Result<Reply, Trap> {
        let arguments = if va_list { self.argument(format + 1)? } else { self.rest(format + 1) };
        let text = self.format(self.argument(format)?, arguments)?;
        self.print(stream, text)
    }

    /// Takes 64 bits of options, the stream, the format, a locale and a `va_list`.
    pub(super) fn common_vfprintf(&mut self) -> Result<Reply, Trap> {
        self.library.is_universal = Some(true);
        let text = self.format(self.argument(3)?, self.argument(5)?)?;
        self.print(Some(2), text)
    }

    /// Takes 64 bits of options, the buffer and its size, the format, a locale and a `va_list`.
    pub(super) fn common_vsprintf(&mut self) -> Result<Reply, Trap> {
        self.library.is_universal = Some(true);
        let [_, _, buffer, room, format, _, arguments] = self.arguments()?;
        self.format_into(buffer, room, format, arguments)
    }

    pub(super) fn wprintf(&mut self) -> Result<Reply, Trap> {
        let format =
            printf::wide_string(&self.memory, self.argument(0)?, OUTPUT_BYTES as usize + 1)?;
        let text = self.format_text(&format, self.rest(1), true)?;
        self.print(None, text)
    }

    pub(super) fn common_vsprintf_s(&mut self) -> Result<Reply, Trap> {
        self.library.is_universal = Some(true);
        let [_, _, buffer, room, format, _, arguments] = self.arguments()?;
        self.format_if_it_fits([buffer, room, format], arguments)
    }

    pub(super) fn format_if_it_fits(
        &mut self,
        [buffer, room, format]: [u32; 3],
        arguments: u32,
    ) -> Result<Reply, Trap> {
        let text = self.format(format, arguments)?;
        if buffer == 0 || text.len() >= room as usize {
            return self.refuse_overflow();
        }
        self.write_string(buffer, &text)?;
        Ok(Reply::Word(text.len() as u32))
    }

    pub(super) fn format_into(
        &mut self,
        buffer: u32,
        room: u32,
        format: u32,
        arguments: u32,
    ) -> Result<Reply, Trap> {
        let mut text = self.format(format, arguments)?;
        let length = text.len() as u32;
        if room > 0 {
            text.truncate(room as usize - 1);
            self.write_string(buffer, &text)?;
        }
        Ok(Reply::Word(length))
    }

    pub(super) fn put_string(&mut self, stream: Option<i32>, ending: &[u8]) -> Result<Reply, Trap> {
        let mut text = self.string_argument(0, OUTPUT_BYTES + 1)?;
        text.extend(ending);
        Ok(self.print(stream, text)?.unless_failed(0, EOF))
    }

    pub(super) fn put_character(&mut self, stream: Option<i32>) -> Result<Reply, Trap> {
        let character = self.argument(0)? as u8;
        Ok(self.print(stream, vec![character])?.unless_failed(character.into(), EOF))
    }

    pub(super) fn write_items(&mut self) -> Result<Reply, Trap> {
        let [items, size, count] = self.arguments()?;
        let text = self.read_bytes(items, size.saturating_mul(count))?;
        Ok(self.print(Some(3), text)?.unless_failed(count, 0))
    }

    /// The address of the variadic arguments, which start at word `index`.
    pub(super) fn rest(&self, index: i32) -> u32 {
        self.cpu.esp().wrapping_add_signed(4 + 4 * index)
    }

    fn format(&mut self, format: u32, arguments: u32) -> Result<Vec<u8>, Trap> {
        let format = self.memory.string(format, u32::MAX)?;
        self.format_text(&format, arguments, false)
    }

    fn format_text(
        &mut self,
        format: &[u8],
        arguments: u32,
        is_wide: bool,
    ) -> Result<Vec<u8>, Trap> {
        // trylevel's own `<stdio.h>` defines this variable.
        let is_marked = || self.image.units().iter().any(|unit| unit.name == "_universal_crt");
        let is_universal = *self.library.is_universal.get_or_insert_with(is_marked);
        let text =
            printf::format(&self.memory, format, arguments, Dialect { is_universal, is_wide })?;
        // Converting a number is far more work than copying a byte.
        self.charge(16 * format.len() + text.len())?;
        Ok(text)
    }

    fn print(&mut self, stream: Option<i32>, text: Vec<u8>) -> Result<Reply, Trap> {
        self.print_to(stream.map_or(Ok(STDOUT), |index| self.argument(index))?, text)
    }

    /// Says, on standard error, where the simulator is not Windows. Returns whether this was news.
    pub(super) fn explain_once(&mut self, difference: &'static str) -> Result<bool, Trap> {
        let is_news = !self.library.explained.contains(&difference);
        if is_news {
            self.library.explained.push(difference);
            self.print_to(STDERR, format!("[trylevel: {difference}]\n").into())?;
        }
        Ok(is_news)
    }

    /// Replies with the length, or with [`EOF`] if the file cannot be written.
    pub(super) fn print_to(&mut self, file: u32, text: Vec<u8>) -> Result<Reply, Trap> {
        if let Some(is_written) = self.write_file(file, &text)? {
            return Ok(Reply::Word(if is_written { text.len() as u32 } else { EOF }));
        }
        let stream = if file == STDERR { Stream::Stderr } else { Stream::Stdout };
        let length = text.len() as u32;
        if self.library.printed_in_all + length > OUTPUT_BYTES {
            return Err(Limit::Output.into());
        }
        self.library.printed_in_all += length;
        if length > 0 {
            self.library.printed = text;
            self.tell(Event::Output { stream, length });
        }
        Ok(Reply::Word(length))
    }
}

impl Reply {
    fn unless_failed(self, success: u32, failure: u32) -> Reply {
        Reply::Word(if matches!(self, Reply::Word(EOF)) { failure } else { success })
    }
}

//! Printing. Nothing is buffered, so a crash loses no output.

use super::{Reply, STREAM_SIZE, STREAMS, printf};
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
        let text = self.format(self.argument(3)?, self.argument(5)?)?;
        self.print(Some(2), text)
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
            text.push(0);
            self.memory.write(buffer, &text)?;
        }
        Ok(Reply::Word(length))
    }

    pub(super) fn put_string(&mut self, stream: Option<i32>, ending: &[u8]) -> Result<Reply, Trap> {
        let mut text = self.string_argument(0, OUTPUT_BYTES + 1)?;
        text.extend(ending);
        self.print(stream, text)?;
        Ok(Reply::Word(0))
    }

    pub(super) fn put_character(&mut self, stream: Option<i32>) -> Result<Reply, Trap> {
        let character = self.argument(0)? as u8;
        self.print(stream, vec![character])?;
        Ok(Reply::Word(character.into()))
    }

    pub(super) fn write_items(&mut self) -> Result<Reply, Trap> {
        let [items, size, count] = self.arguments()?;
        let text = self.memory.bytes(items, size.saturating_mul(count).min(OUTPUT_BYTES + 1))?;
        self.print(Some(3), text)?;
        Ok(Reply::Word(count))
    }

    /// The address of the variadic arguments, which start at word `index`.
    pub(super) fn rest(&self, index: i32) -> u32 {
        self.cpu.esp().wrapping_add_signed(4 + 4 * index)
    }

    fn format(&mut self, format: u32, arguments: u32) -> Result<Vec<u8>, Trap> {
        let format = self.memory.string(format, u32::MAX)?;
        let text = printf::format(&self.memory, &format, arguments)?;
        // Converting a number is far more work than copying a byte.
        self.charge(16 * format.len() + text.len())?;
        Ok(text)
    }

    fn print(&mut self, stream: Option<i32>, text: Vec<u8>) -> Result<Reply, Trap> {
        const STDERR: u32 = STREAMS + 2 * STREAM_SIZE;
        let file = stream.map(|index| self.argument(index)).transpose()?;
        let stream = if file == Some(STDERR) { Stream::Stderr } else { Stream::Stdout };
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

//! `scanf` formats.

use super::Reply;
use super::files::EOF;
use super::numbers::{integer, is_space, real, spaces};
use crate::process::{Process, Trap};

struct Scanner<'a> {
    format: &'a [u8],
    input: &'a [u8],
    read: usize,
    /// The address of the next variadic argument.
    arguments: u32,
    /// In the `_s` functions, the size of a buffer follows its address.
    has_sizes: bool,
    assigned: u32,
}

impl Process {
    /// The format is the argument at `format`, and the places to fill follow it.
    pub(super) fn scan_stream(
        &mut self,
        stream: u32,
        format: i32,
        has_sizes: bool,
    ) -> Result<Reply, Trap> {
        let input = self.look_ahead(stream, u32::MAX)?;
        let (result, read) = self.scan(&input, format, has_sizes)?;
        self.consume(stream, read, read == input.len());
        Ok(result)
    }

    pub(super) fn scan_string(&mut self, has_sizes: bool) -> Result<Reply, Trap> {
        let input = self.string_argument(0, u32::MAX)?;
        Ok(self.scan(&input, 1, has_sizes)?.0)
    }

    fn scan(&mut self, input: &[u8], format: i32, has_sizes: bool) -> Result<(Reply, usize), Trap> {
        let arguments = self.rest(format + 1);
        let format = &self.string_argument(format, u32::MAX)?;
        self.charge(16 * format.len())?;
        let mut scanner = Scanner { format, input, read: 0, arguments, has_sizes, assigned: 0 };
        while let Some(&wanted) = scanner.format.split_off_first() {
            let matches = match wanted {
                _ if is_space(&wanted) => scanner.skip_spaces(),
                b'%' if !scanner.eat(b"%") => scanner.conversion(self)?,
                _ => scanner.advance(usize::from(scanner.rest().first() == Some(&wanted))),
            };
            if !matches {
                if scanner.assigned == 0 && scanner.rest().is_empty() {
                    scanner.assigned = EOF;
                }
                break;
            }
        }
        Ok((Reply::Word(scanner.assigned), scanner.read))
    }
}

impl<'a> Scanner<'a> {
    /// Whether the input had what the conversion asks for.
    fn conversion(&mut self, process: &mut Process) -> Result<bool, Trap> {
        let is_skipped = self.eat(b"*");
        let (width, digits) = integer(self.format, 10).unwrap_or_default();
        self.format = &self.format[digits..];
        let sizes = [("hh", 1), ("h", 2), ("ll", 8), ("I64", 8), ("l", 4), ("L", 4), ("z", 4)];
        let size = sizes.into_iter().find(|(letters, _)| self.eat(letters.as_bytes()));
        let Some(&letter) = self.format.split_off_first() else { return Ok(false) };
        if !b"c[n".contains(&letter) {
            self.skip_spaces();
        }
        let usual = if letter == b'c' { 1 } else { usize::MAX };
        let width = usize::try_from(width).ok().filter(|&width| width > 0).unwrap_or(usual);
        let field = &self.rest()[..width.min(self.rest().len())];

        let whole = |(value, length): (i128, usize)| {
            (value.to_le_bytes()[..size.map_or(4, |size| size.1)].to_vec(), length)
        };
        let text =
            |length: usize| (length > 0).then(|| ([&field[..length], &[0]].concat(), length));
        let found = match letter {
            b'd' | b'u' => integer(field, 10).map(whole),
            b'i' => integer(field, 0).map(whole),
            b'o' => integer(field, 8).map(whole),
            b'x' | b'X' | b'p' => integer(field, 16).map(whole),
            b'n' => Some(whole((self.read as i128, 0))),
            b'e' | b'f' | b'g' | b'E' | b'G' => real(field).map(|(value, length)| match size {
                Some(_) => (value.to_le_bytes().into(), length),
                None => ((value as f32).to_le_bytes().into(), length),
            }),
            b'c' => (!field.is_empty()).then(|| (field.to_vec(), field.len())),
            b's' => text(field.iter().take_while(|byte| !is_space(byte)).count()),
            b'[' => {
                let set = self.set();
                text(field.iter().take_while(|&&byte| set[usize::from(byte)]).count())
            }
            _ => None,
        };
        let Some((bytes, length)) = found else { return Ok(false) };
        if !is_skipped {
            let to = self.argument(process)?;
            if self.has_sizes
                && b"cs[".contains(&letter)
                && bytes.len() > self.argument(process)? as usize
            {
                return Ok(false);
            }
            process.memory.write(to, &bytes)?;
            self.assigned += u32::from(letter != b'n');
        }
        self.read += length;
        Ok(true)
    }

    /// Which bytes a `%[^a-z]` accepts.
    fn set(&mut self) -> [bool; 256] {
        let is_inverted = self.eat(b"^");
        let mut set = [is_inverted; 256];
        loop {
            let (first, last, rest) = match self.format {
                [first, b'-', last, rest @ ..] if *last != b']' => (first, last, rest),
                [only, rest @ ..] => (only, only, rest),
                [] => return set,
            };
            (*first..=*last).for_each(|byte| set[usize::from(byte)] = !is_inverted);
            self.format = rest;
            if self.eat(b"]") {
                return set;
            }
        }
    }

    fn argument(&mut self, process: &Process) -> Result<u32, Trap> {
        self.arguments += 4;
        Ok(process.memory.word(self.arguments - 4)?)
    }

    fn rest(&self) -> &'a [u8] {
        &self.input[self.read..]
    }

    fn advance(&mut self, count: usize) -> bool {
        self.read += count;
        count > 0
    }

    fn skip_spaces(&mut self) -> bool {
        self.read += spaces(self.rest());
        true
    }

    fn eat(&mut self, prefix: &[u8]) -> bool {
        self.format.strip_prefix(prefix).map(|rest| self.format = rest).is_some()
    }
}

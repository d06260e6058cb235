//! Files, on a disk that starts empty. Their names and contents lie in the simulated heap, so a
//! snapshot has next to nothing to copy. Standard input is always at its end.

use super::errno::{EACCES, EEXIST, EINVAL, EMFILE, ENOENT, ENOSPC};
use super::{Reply, STREAM_SIZE, STREAMS};
use crate::process::{Process, Trap};

pub(super) const EOF: u32 = u32::MAX;

const MOST_FILES: usize = 100;
const MOST_OPEN: usize = 100;
const LONGEST_NAME: u32 = 260;

/// The `FILE` of the first stream after the three standard ones.
const FIRST_OPEN: u32 = STREAMS + 3 * STREAM_SIZE;

#[derive(Clone, Default)]
pub(super) struct Disk {
    files: Vec<File>,
    open: Vec<Option<Open>>,
}

#[derive(Clone, Copy, Default)]
struct File {
    /// Null once it has been removed.
    name: u32,
    contents: u32,
    size: u32,
}

#[derive(Clone, Copy)]
struct Open {
    file: usize,
    position: u32,
    mode: Mode,
    at_end: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mode {
    pub reads: bool,
    pub writes: bool,
    pub appends: bool,
    pub creates: bool,
    pub empties: bool,
    pub must_be_new: bool,
}

impl Disk {
    fn slot(&mut self, stream: u32) -> Option<&mut Option<Open>> {
        self.open.get_mut((stream.checked_sub(FIRST_OPEN)? / STREAM_SIZE) as usize)
    }

    fn stream(&mut self, stream: u32) -> Option<(&mut Open, &mut File)> {
        let index = stream.checked_sub(FIRST_OPEN)? / STREAM_SIZE;
        let open = self.open.get_mut(index as usize)?.as_mut()?;
        let file = &mut self.files[open.file];
        Some((open, file))
    }
}

impl Process {
    pub(super) fn fopen(&mut self) -> Result<Reply, Trap> {
        match self.open_stream(0)? {
            Ok(stream) => Ok(Reply::Word(stream)),
            Err(code) => self.fail_with(code, 0),
        }
    }

    pub(super) fn fopen_s(&mut self) -> Result<Reply, Trap> {
        let opened = self.open_stream(1)?;
        self.memory.set_word(self.argument(0)?, opened.unwrap_or(0))?;
        opened.map_or_else(|code| self.fail_with(code, code), |_| Ok(Reply::Word(0)))
    }

    /// The name and the mode are the arguments from `first` on.
    fn open_stream(&mut self, first: i32) -> Result<Result<u32, u32>, Trap> {
        let letters = self.string_argument(first + 1, 8)?;
        let Some(&kind @ (b'r' | b'w' | b'a')) = letters.first() else { return Ok(Err(EINVAL)) };
        let mode = Mode {
            reads: kind == b'r' || letters.contains(&b'+'),
            writes: kind != b'r' || letters.contains(&b'+'),
            appends: kind == b'a',
            creates: kind != b'r',
            empties: kind == b'w',
            must_be_new: letters.contains(&b'x'),
        };
        self.open_file(first, mode)
    }

    /// The `FILE` for the name in this argument, or else the value for `errno`.
    pub(super) fn open_file(&mut self, name: i32, mode: Mode) -> Result<Result<u32, u32>, Trap> {
        let (name, found) = self.find_file(name)?;
        let disk = &self.library.disk;
        let slot = disk.open.iter().position(Option::is_none).unwrap_or(disk.open.len());
        let unused = disk.files.iter().position(|file| file.name == 0).unwrap_or(disk.files.len());
        let file = match found {
            _ if slot == MOST_OPEN => return Ok(Err(EMFILE)),
            Some(_) if mode.must_be_new => return Ok(Err(EEXIST)),
            Some(file) => file,
            // The disk has no folders.
            None if !mode.creates || name.is_empty() || name.iter().any(|c| b"/\\".contains(c)) => {
                return Ok(Err(ENOENT));
            }
            None if unused == MOST_FILES => return Ok(Err(ENOSPC)),
            None => {
                let file = File { name: self.allocate_string(&name)?, ..File::default() };
                put(&mut self.library.disk.files, unused, file);
                unused
            }
        };
        if mode.empties {
            self.library.disk.files[file].size = 0;
        }
        let open = Open { file, position: 0, mode, at_end: false };
        put(&mut self.library.disk.open, slot, Some(open));
        Ok(Ok(FIRST_OPEN + STREAM_SIZE * slot as u32))
    }

    fn find_file(&mut self, argument: i32) -> Result<(Vec<u8>, Option<usize>), Trap> {
        let name = self.string_argument(argument, LONGEST_NAME)?;
        let name = name.strip_prefix(b"./").unwrap_or(&name).to_vec();
        self.charge(LONGEST_NAME as usize * self.library.disk.files.len())?;
        let is_it = |file: &File| {
            self.memory
                .string(file.name, LONGEST_NAME)
                .is_ok_and(|it| it.eq_ignore_ascii_case(&name))
        };
        let found = self.library.disk.files.iter().position(is_it);
        Ok((name, found))
    }

    /// Whether it was open. A snippet may well close something that the scenario made up for it.
    pub(super) fn close_file(&mut self) -> Result<bool, Trap> {
        let [stream] = self.arguments()?;
        let closed = self.library.disk.slot(stream).map(Option::take);
        Ok(stream != 0 && !matches!(closed, Some(None)))
    }

    /// As on Windows, a file that is open cannot be removed.
    pub(super) fn remove_file(&mut self) -> Result<Reply, Trap> {
        let (_, Some(index)) = self.find_file(0)? else { return self.fail_with(ENOENT, EOF) };
        if self.library.disk.open.iter().flatten().any(|open| open.file == index) {
            return self.fail_with(EACCES, EOF);
        }
        let File { name, contents, .. } = std::mem::take(&mut self.library.disk.files[index]);
        self.library.heap.free(&mut self.memory, name)?;
        self.library.heap.free(&mut self.memory, contents)?;
        Ok(Reply::Word(0))
    }

    /// Whether the bytes were written, or `None` if the stream is not one of the disk's.
    pub(super) fn write_file(&mut self, stream: u32, bytes: &[u8]) -> Result<Option<bool>, Trap> {
        let Some((&mut open, &mut file)) = self.library.disk.stream(stream) else {
            return Ok(self.library.disk.slot(stream).map(|_| false));
        };
        if !open.mode.writes {
            return Ok(Some(false));
        }
        let start = if open.mode.appends { file.size } else { open.position };
        let position = start.saturating_add(bytes.len() as u32);
        let size = file.size.max(position);
        let contents = self.reallocate(file.contents, size)?;
        self.fill_bytes(contents + file.size, start.saturating_sub(file.size), 0)?;
        self.charge(bytes.len())?;
        self.memory.write(contents + start, bytes)?;
        if let Some((open, file)) = self.library.disk.stream(stream) {
            (open.position, file.contents, file.size) = (position, contents, size);
        }
        Ok(Some(true))
    }

    pub(super) fn is_readable(&mut self, stream: u32) -> bool {
        self.library.disk.stream(stream).is_some_and(|(open, _)| open.mode.reads)
    }

    /// Up to `most` of the bytes that come next. They stay there until they are [consumed](Self::consume).
    pub(super) fn look_ahead(&mut self, stream: u32, most: u32) -> Result<Vec<u8>, Trap> {
        if stream == STREAMS {
            self.explain_once("standard input is empty, so this read finds its end")?;
        }
        match self.library.disk.stream(stream) {
            Some((&mut open, &mut file)) if open.mode.reads && open.position < file.size => {
                self.read_bytes(file.contents + open.position, most.min(file.size - open.position))
            }
            _ => Ok(Vec::new()),
        }
    }

    pub(super) fn consume(&mut self, stream: u32, count: usize, met_end: bool) {
        if let Some((open, _)) = self.library.disk.stream(stream) {
            open.position += count as u32;
            open.at_end |= met_end;
        }
    }

    pub(super) fn get_character(&mut self, stream: u32) -> Result<Reply, Trap> {
        let next = self.look_ahead(stream, 1)?;
        self.consume(stream, next.len(), next.is_empty());
        Ok(Reply::Word(next.first().map_or(EOF, |&byte| byte.into())))
    }

    /// Only the character that was just read can be put back.
    pub(super) fn ungetc(&mut self) -> Result<Reply, Trap> {
        let [character, stream] = self.arguments()?;
        Ok(Reply::Word(match self.library.disk.stream(stream) {
            Some((open, file)) if (1..=file.size).contains(&open.position) => {
                let before = self.memory.array(file.contents + open.position - 1)?;
                if character == EOF || before != [character as u8] {
                    return Ok(Reply::Word(EOF));
                }
                (open.position, open.at_end) = (open.position - 1, false);
                character & 0xFF
            }
            _ => EOF,
        }))
    }

    pub(super) fn fgets(&mut self) -> Result<Reply, Trap> {
        let [to, room, stream] = self.arguments()?;
        let most = (room as i32).max(1) as u32 - 1;
        let mut line = self.look_ahead(stream, most)?;
        let length = line.iter().position(|&byte| byte == b'\n').map(|at| at + 1);
        line.truncate(length.unwrap_or(line.len()));
        self.consume(stream, line.len(), length.is_none() && line.len() < most as usize);
        if line.is_empty() {
            return Ok(Reply::Word(0));
        }
        self.write_string(to, &line)?;
        Ok(Reply::Word(to))
    }

    pub(super) fn fread(&mut self) -> Result<Reply, Trap> {
        let [to, size, count, stream] = self.arguments()?;
        let done = self.read_file(stream, to, size.saturating_mul(count))?;
        Ok(Reply::Word(done.checked_div(size).unwrap_or(0)))
    }

    pub(super) fn read_file(&mut self, stream: u32, to: u32, wanted: u32) -> Result<u32, Trap> {
        let bytes = self.look_ahead(stream, wanted)?;
        self.memory.write(to, &bytes)?;
        self.consume(stream, bytes.len(), bytes.len() < wanted as usize);
        Ok(bytes.len() as u32)
    }

    pub(super) fn seek(&mut self, offset: u32, origin: u32) -> Result<Reply, Trap> {
        let [stream] = self.arguments()?;
        if let Some((open, file)) = self.library.disk.stream(stream)
            && let Some(from) = [0, open.position, file.size].get(origin as usize)
            && let Some(position @ 0..) = (*from as i32).checked_add(offset as i32)
        {
            (open.position, open.at_end) = (position as u32, false);
            return Ok(Reply::Word(0));
        }
        self.fail_with(EINVAL, EOF)
    }

    pub(super) fn ftell(&mut self) -> Result<Reply, Trap> {
        let [stream] = self.arguments()?;
        Ok(Reply::Word(self.library.disk.stream(stream).map_or(EOF, |(open, _)| open.position)))
    }

    pub(super) fn feof(&mut self) -> Result<Reply, Trap> {
        let [stream] = self.arguments()?;
        let at_end = self.library.disk.stream(stream).is_none_or(|(open, _)| open.at_end);
        Ok(Reply::Word(at_end.into()))
    }
}

/// Fills a vacant slot, which may be the one past the end.
fn put<T>(slots: &mut Vec<T>, index: usize, value: T) {
    match slots.get_mut(index) {
        Some(slot) => *slot = value,
        None => slots.push(value),
    }
}

//! How the C library reports a failure: by `errno`, or by ending the process.

use super::{ERRNO, ERROR_TEXT, Reply, STDERR};
use crate::event::End;
use crate::process::{Process, Trap};

pub(super) const ENOENT: u32 = 2;
pub(super) const ENOMEM: u32 = 12;
pub(super) const EACCES: u32 = 13;
pub(super) const EEXIST: u32 = 17;
pub(super) const EINVAL: u32 = 22;
pub(super) const EMFILE: u32 = 24;
pub(super) const ENOSPC: u32 = 28;
pub(super) const EDOM: u32 = 33;
pub(super) const ERANGE: u32 = 34;

fn meaning(code: u32) -> &'static str {
    match code {
        0 => "No error",
        1 => "Operation not permitted",
        ENOENT => "No such file or directory",
        5 => "Input/output error",
        9 => "Bad file descriptor",
        ENOMEM => "Not enough space",
        EACCES => "Permission denied",
        EEXIST => "File exists",
        EINVAL => "Invalid argument",
        EMFILE => "Too many open files",
        ENOSPC => "No space left on device",
        EDOM => "Domain error",
        ERANGE => "Result too large",
        36 => "Resource deadlock avoided",
        _ => "Unknown error",
    }
}

impl Process {
    pub(super) fn fail_with(&mut self, code: u32, result: u32) -> Result<Reply, Trap> {
        self.memory.set_word(ERRNO, code)?;
        Ok(Reply::Word(result))
    }

    pub(super) fn strerror(&mut self) -> Result<Reply, Trap> {
        self.write_string(ERROR_TEXT, meaning(self.argument(0)?).as_bytes())?;
        Ok(Reply::Word(ERROR_TEXT))
    }

    pub(super) fn perror(&mut self) -> Result<Reply, Trap> {
        let mut text = self.optional_string(0)?;
        if !text.is_empty() {
            text.extend(b": ");
        }
        text.extend(meaning(self.memory.word(ERRNO)?).bytes().chain(*b"\n"));
        self.print_to(STDERR, text)
    }

    /// `_assert(condition, file, line)`.
    pub(super) fn fail_assertion(&mut self) -> Result<Reply, Trap> {
        let [condition, file] = [self.optional_string(0)?, self.optional_string(1)?];
        let line = format!(", line {}\n", self.argument(2)?);
        self.abort_saying(
            [b"Assertion failed: ", &*condition, b", file ", &file, line.as_bytes()].concat(),
        )
    }

    /// What one of the `_s` functions does when its result does not fit.
    pub(super) fn refuse_overflow(&mut self) -> Result<Reply, Trap> {
        let text = "[trylevel: an _s function was given a null pointer or too small a buffer. \
            That raises no exception: the library ends the process.]\n";
        self.abort_saying(text.into())
    }

    /// A step has one event, so the function is entered twice: to print, and then to end the run.
    fn abort_saying(&mut self, text: Vec<u8>) -> Result<Reply, Trap> {
        if std::mem::replace(&mut self.library.is_aborting, true) {
            return Err(End::Aborted.into());
        }
        self.print_to(STDERR, text)?;
        Ok(Reply::Later)
    }
}

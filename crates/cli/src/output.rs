//! Writes results to standard output.

use std::borrow::Borrow;
use std::io::{self, IsTerminal, Write};

use trylevel::command::printable;

use crate::Failure;

/// Text that holds the user's. A pipe or file gets every byte; a terminal gets no control character.
pub fn text(text: &str) -> Result<(), Failure> {
    pieces(&[text])
}

/// The same for a text that comes in pieces.
pub fn pieces(pieces: &[impl Borrow<str>]) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    let written = if out.is_terminal() {
        pieces.concat().lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
    } else {
        pieces.iter().try_for_each(|piece| out.write_all(piece.borrow().as_bytes()))
    };
    finish(written.and_then(|()| out.flush()))
}

/// Text whose only escape sequences are our own colours, which are dropped where they are not wanted.
pub fn styled(text: &str) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    finish(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

fn finish(written: io::Result<()>) -> Result<(), Failure> {
    match written {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => {
            written.map_err(|error| Failure::Message(format!("cannot write the result: {error}")))
        }
    }
}

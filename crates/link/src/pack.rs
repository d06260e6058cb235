//! Making links.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use zlib_rs::{Deflate, DeflateFlush, Status};

use crate::{CHUNK, DICTIONARY, Error, MAX_UNPACKED, Settings, VERSION, WINDOW_BITS};

/// The fragment, without its `#`, that opens `ir` with `settings`.
pub fn encode(ir: &str, settings: &Settings) -> Result<String, Error> {
    let mut packer = Packer::new(ir, settings)?;
    loop {
        if let Some(fragment) = packer.advance() {
            return Ok(fragment);
        }
    }
}

/// [`encode`] in steps of about a millisecond, so that a page can pack megabytes between keystrokes.
pub struct Packer {
    deflate: Deflate,
    payload: Vec<u8>,
    packed: Vec<u8>,
}

impl Packer {
    pub fn new(ir: &str, settings: &Settings) -> Result<Self, Error> {
        let mut payload = serde_json::to_vec(settings).expect("settings are plain data");
        if payload.len() + 1 + ir.len() > MAX_UNPACKED {
            return Err(Error::TooLarge);
        }
        payload.push(b'\n');
        payload.extend_from_slice(ir.as_bytes());

        // The best level is several times slower, which only a short text can afford.
        let level = if payload.len() <= CHUNK { 9 } else { 6 };
        let mut deflate = Deflate::new(level, true, WINDOW_BITS);
        deflate.set_dictionary(DICTIONARY).expect("a new stream takes a dictionary");
        Ok(Self { deflate, payload, packed: Vec::new() })
    }

    /// Packs some more, and returns the fragment once it is whole.
    pub fn advance(&mut self) -> Option<String> {
        let rest = &self.payload[self.deflate.total_in() as usize..];
        let (input, flush) = match rest.split_at_checked(CHUNK) {
            Some((chunk, _)) => (chunk, DeflateFlush::NoFlush),
            None => (rest, DeflateFlush::Finish),
        };
        let written = self.deflate.total_out() as usize;
        self.packed.resize(written + CHUNK, 0);
        let status = self
            .deflate
            .compress(input, &mut self.packed[written..], flush)
            .expect("the stream is sound");
        self.packed.truncate(self.deflate.total_out() as usize);
        (status == Status::StreamEnd).then(|| fragment(&self.packed))
    }
}

fn fragment(packed: &[u8]) -> String {
    let mut text = format!("v{VERSION}.");
    URL_SAFE_NO_PAD.encode_string(packed, &mut text);
    // Programs that find links in prose leave final punctuation out. Readers ignore what follows the checksum.
    if text.ends_with(['-', '_']) {
        text.push_str("AA");
    }
    text
}

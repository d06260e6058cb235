//! Opening links.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use zlib_rs::{Inflate, InflateError, InflateFlush, Status};

use crate::{CHUNK, DICTIONARY, Error, Link, MAX_UNPACKED, VERSION, WINDOW_BITS};

/// A cut may fall inside a byte. That is for zlib to report, as it does every other cut.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// Whether `text` is meant as one link, as a saved link's file is. It may still be damaged.
pub fn is_link(text: &str) -> bool {
    let Some((page, fragment)) = text.trim().split_once("#v") else { return false };
    let has_version = fragment.split_once('.').is_some_and(|(it, _)| it.parse::<u32>().is_ok());
    page.contains("://")
        && !page.contains(char::is_whitespace)
        && has_version
        && !fragment.contains('#')
}

/// Opens a whole URL, or its fragment alone.
///
/// White space, which mail programs put into long links, and whatever follows the link are ignored.
pub fn decode(url: &str) -> Result<Link, Error> {
    let fragment = url.split_once('#').map_or(url, |(_, fragment)| fragment).trim();
    let (version, body) =
        fragment.strip_prefix('v').and_then(|rest| rest.split_once('.')).ok_or(Error::NotALink)?;
    if version != VERSION {
        return Err(if version.parse::<u32>().is_ok_and(|n| n > 1) {
            Error::Newer
        } else {
            Error::NotALink
        });
    }

    let packed = BASE64.decode(digits(body)).map_err(|_| Error::Damaged)?;
    let mut payload = String::from_utf8(inflate(&packed)?).map_err(|_| Error::Damaged)?;
    let line_end = payload.find('\n').ok_or(Error::Damaged)?;
    // The checksum held, so well-formed JSON that does not fit was written that way on purpose.
    let settings = serde_json::from_str(&payload[..line_end])
        .map_err(|error| if error.is_data() { Error::Newer } else { Error::Damaged })?;
    payload.drain(..=line_end);
    Ok(Link { ir: payload, settings })
}

/// The base64 digits that `body` begins with.
fn digits(body: &str) -> Vec<u8> {
    let unescaped =
        ["%20", "%0A", "%0D"].iter().fold(body.to_owned(), |text, space| text.replace(space, ""));
    let mut digits: Vec<u8> = unescaped
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
        .collect();
    // One digit is less than a byte.
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    digits
}

fn inflate(packed: &[u8]) -> Result<Vec<u8>, Error> {
    let mut inflate = Inflate::new(true, WINDOW_BITS);
    let mut payload = Vec::new();
    let mut chunk = vec![0; CHUNK];
    loop {
        let (read, written) = (inflate.total_in() as usize, inflate.total_out());
        let status = inflate.decompress(&packed[read..], &mut chunk, InflateFlush::NoFlush);
        payload.extend_from_slice(&chunk[..(inflate.total_out() - written) as usize]);
        if payload.len() > MAX_UNPACKED {
            return Err(Error::TooLarge);
        }
        match status {
            Ok(Status::StreamEnd) => return Ok(payload),
            Ok(Status::Ok) => {}
            Ok(Status::BufError) => return Err(Error::Cut),
            Err(InflateError::NeedDict { .. }) => {
                inflate.set_dictionary(DICTIONARY).map_err(|_| Error::Damaged)?;
            }
            Err(_) => return Err(Error::Damaged),
        }
    }
}

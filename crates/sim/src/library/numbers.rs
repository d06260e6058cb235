//! Numbers from text: `strtol`, `strtod` and their kin.

use super::errno::ERANGE;
use super::{ERRNO, Reply};
use crate::process::{Process, Trap};

/// C counts the vertical tab too.
pub(super) fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == 0xB
}

pub(super) fn spaces(text: &[u8]) -> usize {
    text.iter().take_while(|byte| is_space(byte)).count()
}

/// Where the number starts after any spaces and sign, and whether it is negative.
fn sign(text: &[u8]) -> (usize, bool) {
    let at = spaces(text);
    let sign = text.get(at).filter(|byte| b"+-".contains(byte));
    (at + usize::from(sign.is_some()), sign == Some(&b'-'))
}

/// The whole number that starts `text`, and the bytes that it takes. Base 0 goes by the prefix.
pub(super) fn integer(text: &[u8], base: u32) -> Option<(i128, usize)> {
    let (start, is_negative) = sign(text);
    let (start, base) = match (&text[start..], base) {
        ([b'0', b'x' | b'X', digit, ..], 0 | 16) if digit.is_ascii_hexdigit() => (start + 2, 16),
        ([b'0', ..], 0) => (start, 8),
        (_, 0) => (start, 10),
        (_, 2..=36) => (start, base),
        _ => return None,
    };
    let digits = text[start..].iter().map_while(|&byte| char::from(byte).to_digit(base));
    let (value, count) = digits.fold((0i128, 0), |(value, count), digit| {
        (value.saturating_mul(base.into()).saturating_add(digit.into()), count + 1)
    });
    (count > 0).then_some((if is_negative { -value } else { value }, start + count))
}

/// The decimal number that starts `text`, and the bytes that it takes.
pub(super) fn real(text: &[u8]) -> Option<(f64, usize)> {
    let (start, is_negative) = sign(text);
    let rest = &text[start..];
    let digits =
        |from: usize| from + rest[from..].iter().take_while(|it| it.is_ascii_digit()).count();
    let mut end = digits(0);
    if rest.get(end) == Some(&b'.') {
        end = digits(end + 1);
    }
    if let Some(b'e' | b'E') = rest.get(end) {
        let first = end + 1 + usize::from(matches!(rest.get(end + 1), Some(b'+' | b'-')));
        end = if digits(first) > first { digits(first) } else { end };
    }
    let is_next = |word: &&str| {
        rest.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()))
    };
    let end = ["infinity", "inf", "nan"].into_iter().find(is_next).map_or(end, str::len);
    let value: f64 = str::from_utf8(&rest[..end]).ok()?.parse().ok()?;
    Some((if is_negative { -value } else { value }, start + end))
}

impl Process {
    /// `strtol(text, end, base)`, for a type of this many bits.
    pub(super) fn text_to_integer(&mut self, bits: u32, is_signed: bool) -> Result<Reply, Trap> {
        let text = self.string_argument(0, u32::MAX)?;
        let (value, length) = integer(&text, self.argument(2)?).unwrap_or_default();
        self.report_end(length)?;
        let most = (1i128 << (bits - u32::from(is_signed))) - 1;
        let fitted = match is_signed {
            true => value.clamp(-most - 1, most),
            false if value.abs() > most => most,
            false => value,
        };
        if fitted != value {
            self.memory.set_word(ERRNO, ERANGE)?;
        }
        Ok(if bits == 32 { Reply::Word(fitted as u32) } else { Reply::Pair(fitted as u64) })
    }

    /// `strtod(text, end)`. `narrow` rounds to the result's type.
    pub(super) fn text_to_real(&mut self, narrow: fn(f64) -> f64) -> Result<Reply, Trap> {
        let text = self.string_argument(0, u32::MAX)?;
        let (value, length) = real(&text).unwrap_or_default();
        self.report_end(length)?;
        let value = narrow(value);
        let mut mantissa = text[..length].iter().take_while(|byte| !b"eE".contains(byte));
        let is_nonzero = mantissa.any(|byte| (b'1'..=b'9').contains(byte));
        if is_nonzero && (value == 0.0 || value.is_infinite()) {
            self.memory.set_word(ERRNO, ERANGE)?;
        }
        Ok(Reply::Float(value))
    }

    pub(super) fn decimal_argument(&mut self, least: i64, most: i64) -> Result<i64, Trap> {
        let (value, _) = integer(&self.string_argument(0, u32::MAX)?, 10).unwrap_or_default();
        Ok(value.clamp(least.into(), most.into()) as i64)
    }

    fn report_end(&mut self, length: usize) -> Result<(), Trap> {
        let [text, end] = self.arguments()?;
        if end != 0 {
            self.memory.set_word(end, text + length as u32)?;
        }
        Ok(())
    }
}

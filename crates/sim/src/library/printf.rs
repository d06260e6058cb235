//! `printf` formats, as `msvcrt.dll` and the Universal CRT read them.
//!
//! The former is older than C99, and it shows: exponents have three digits, halves round away from
//! zero, and infinity is `1.#INF`, rounded as if those were digits.

use super::math::INDEFINITE;
use crate::limits::{Limit, OUTPUT_BYTES};
use crate::memory::Memory;
use crate::process::Trap;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub is_universal: bool,
    /// It is `wprintf`'s, in which a plain `%s` is a wide string.
    pub is_wide: bool,
}

/// Formats the variadic arguments that start at the address `arguments`.
pub(super) fn format(
    memory: &Memory,
    format: &[u8],
    arguments: u32,
    dialect: Dialect,
) -> Result<Vec<u8>, Trap> {
    let mut formatter = Formatter { memory, dialect, rest: format, arguments, text: Vec::new() };
    while let Some(byte) = formatter.next() {
        match byte {
            b'%' => formatter.conversion()?,
            _ => formatter.text.push(byte),
        }
        within_limit(formatter.text.len())?;
    }
    Ok(formatter.text)
}

fn within_limit(length: usize) -> Result<usize, Trap> {
    if length > OUTPUT_BYTES as usize { Err(Limit::Output.into()) } else { Ok(length) }
}

struct Formatter<'a> {
    memory: &'a Memory,
    dialect: Dialect,
    rest: &'a [u8],
    arguments: u32,
    text: Vec<u8>,
}

/// What stands between `%` and the conversion letter.
#[derive(Default)]
struct Spec {
    left: bool,
    zeros: bool,
    alternate: bool,
    positive_sign: &'static str,
    width: usize,
    precision: Option<usize>,
    size: Size,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Size {
    Char,
    Short,
    #[default]
    Int,
    Long,
    LongLong,
}

impl Formatter<'_> {
    fn conversion(&mut self) -> Result<(), Trap> {
        if self.eat(b"%") {
            self.text.push(b'%');
            return Ok(());
        }
        let mut spec = self.spec()?;
        let Some(letter) = self.next() else { return Ok(()) };
        let (prefix, body) = match letter {
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => self.integer(&spec, letter)?,
            b'p' => {
                spec.precision = Some(8);
                self.integer(&spec, b'X')?
            }
            b'e' | b'E' | b'f' | b'g' | b'G' => {
                let value = f64::from_bits(self.long_argument()?);
                let sign = if value.is_sign_negative() { "-" } else { spec.positive_sign };
                if self.dialect.is_universal && !value.is_finite() {
                    spec.zeros = false;
                    (sign, word_for(value, letter))
                } else {
                    (sign, real(value, &spec, letter, self.dialect.is_universal))
                }
            }
            b'c' | b'C' => ("", vec![self.argument()? as u8]),
            b's' | b'S' => {
                let is_wide = match spec.size {
                    Size::Int => (letter == b'S') != self.dialect.is_wide,
                    size => size == Size::Long,
                };
                ("", self.string(&spec, is_wide)?)
            }
            other => ("", vec![other]),
        };
        let padding = spec.width.saturating_sub(prefix.len() + body.len());
        let (before, zeros, after) = match (spec.left, spec.zeros) {
            (true, _) => (0, 0, padding),
            (false, true) => (0, padding, 0),
            (false, false) => (padding, 0, 0),
        };
        let repeat = std::iter::repeat_n;
        self.text.extend(repeat(b' ', before).chain(prefix.bytes()).chain(repeat(b'0', zeros)));
        self.text.extend(body.into_iter().chain(repeat(b' ', after)));
        Ok(())
    }

    fn spec(&mut self) -> Result<Spec, Trap> {
        let mut spec = Spec::default();
        while let Some(flag) = self.rest.first() {
            match flag {
                b'-' => spec.left = true,
                b'0' => spec.zeros = true,
                b'#' => spec.alternate = true,
                b'+' => spec.positive_sign = "+",
                b' ' if spec.positive_sign.is_empty() => spec.positive_sign = " ",
                b' ' => {}
                _ => break,
            }
            self.next();
        }
        let width = self.number()?;
        spec.left |= width < 0;
        spec.width = within_limit(width.unsigned_abs() as usize)?;
        if self.eat(b".") {
            spec.precision = usize::try_from(self.number()?).ok().map(within_limit).transpose()?;
        }
        let sizes = [
            ("ll", Size::LongLong),
            ("I64", Size::LongLong),
            ("j", Size::LongLong),
            ("hh", if self.dialect.is_universal { Size::Char } else { Size::Short }),
            ("h", Size::Short),
            ("l", Size::Long),
            ("I32", Size::Int),
            ("I", Size::Int),
            ("z", Size::Int),
            ("t", Size::Int),
            ("L", Size::Int),
        ];
        let size = sizes.into_iter().find(|(letters, _)| self.eat(letters.as_bytes()));
        spec.size = size.map_or(Size::Int, |(_, size)| size);
        Ok(spec)
    }

    /// A width or a precision: digits, or `*` for the next argument.
    fn number(&mut self) -> Result<i32, Trap> {
        if self.eat(b"*") {
            return Ok(self.argument()? as i32);
        }
        let mut number = 0i32;
        while let Some(digit @ b'0'..=b'9') = self.rest.first() {
            number = number.saturating_mul(10).saturating_add(i32::from(digit - b'0'));
            self.next();
        }
        Ok(number)
    }

    fn integer(&mut self, spec: &Spec, letter: u8) -> Result<(&'static str, Vec<u8>), Trap> {
        let (bits, unused) = match spec.size {
            Size::LongLong => (self.long_argument()?, 0),
            Size::Char => (u64::from(self.argument()? as u8), 56),
            Size::Short => (u64::from(self.argument()? as u16), 48),
            Size::Int | Size::Long => (u64::from(self.argument()?), 32),
        };
        let signed = (bits << unused) as i64 >> unused;
        let marked = |prefix| if spec.alternate && bits != 0 { prefix } else { "" };
        let (prefix, digits) = match letter {
            b'u' => ("", bits.to_string()),
            b'o' => (marked("0"), format!("{bits:o}")),
            b'x' => (marked("0x"), format!("{bits:x}")),
            b'X' => (marked("0X"), format!("{bits:X}")),
            _ if signed < 0 => ("-", signed.unsigned_abs().to_string()),
            _ => (spec.positive_sign, signed.to_string()),
        };
        let digits = digits.trim_start_matches('0');
        let mut body = vec![b'0'; spec.precision.unwrap_or(1).saturating_sub(digits.len())];
        body.extend(digits.bytes());
        Ok((prefix, body))
    }

    fn string(&mut self, spec: &Spec, wide: bool) -> Result<Vec<u8>, Trap> {
        let address = self.argument()?;
        let limit = spec.precision.unwrap_or(OUTPUT_BYTES as usize + 1);
        if address == 0 {
            return Ok(b"(null)".iter().copied().take(limit).collect());
        }
        Ok(if wide {
            wide_string(self.memory, address, limit)?
        } else {
            self.memory.string(address, limit as u32)?
        })
    }

    fn argument(&mut self) -> Result<u32, Trap> {
        let word = self.memory.word(self.arguments)?;
        self.arguments += 4;
        Ok(word)
    }

    fn long_argument(&mut self) -> Result<u64, Trap> {
        Ok(u64::from(self.argument()?) | u64::from(self.argument()?) << 32)
    }

    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn eat(&mut self, prefix: &[u8]) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }
}

/// The first `limit` characters of a wide string, in the "C" locale.
pub(super) fn wide_string(memory: &Memory, address: u32, limit: usize) -> Result<Vec<u8>, Trap> {
    let mut text = Vec::new();
    while text.len() < limit {
        match u16::from_le_bytes(memory.array(address.wrapping_add(2 * text.len() as u32))?) {
            0 => break,
            unit => text.push(u8::try_from(unit).unwrap_or(b'?')),
        }
    }
    Ok(text)
}

fn word_for(value: f64, letter: u8) -> Vec<u8> {
    let word = match value.to_bits() {
        INDEFINITE => "nan(ind)",
        _ if value.is_nan() => "nan",
        _ => "inf",
    };
    if letter.is_ascii_uppercase() { word.to_ascii_uppercase().into() } else { word.into() }
}

/// `%e`, `%f` or `%g`, without the sign.
fn real(value: f64, spec: &Spec, letter: u8, is_universal: bool) -> Vec<u8> {
    let mut decimal = Decimal::exact(value);
    let precision = spec.precision.unwrap_or(6) as i32;
    let general = letter.eq_ignore_ascii_case(&b'g');
    let (scientific, places) = if general {
        let significant = precision.max(1);
        decimal.round_to(significant, is_universal);
        let scientific = !(-4..significant).contains(&decimal.exponent);
        (scientific, significant - 1 - if scientific { 0 } else { decimal.exponent })
    } else {
        let scientific = letter != b'f';
        decimal
            .round_to(1 + precision + if scientific { 0 } else { decimal.exponent }, is_universal);
        (scientific, precision)
    };

    let units = if scientific { 0 } else { decimal.exponent };
    let mut text: Vec<u8> = (units.min(0)..=units).map(|index| decimal.digit(index)).collect();
    let mut fraction: Vec<u8> = (1..=places).map(|place| decimal.digit(units + place)).collect();
    while general && !spec.alternate && fraction.pop_if(|digit| *digit == b'0').is_some() {}
    if spec.alternate || !fraction.is_empty() {
        text.push(b'.');
    }
    text.append(&mut fraction);
    if scientific {
        let e = if letter.is_ascii_uppercase() { 'E' } else { 'e' };
        let width = if is_universal { 3 } else { 4 };
        text.extend(format!("{e}{:+0width$}", decimal.exponent).bytes());
    }
    text
}

/// A number as `d.ddd` times a power of ten.
struct Decimal {
    digits: Vec<u8>,
    exponent: i32,
}

impl Decimal {
    fn exact(value: f64) -> Self {
        let text = match value {
            _ if value.is_infinite() => "1#INFe0".into(),
            _ if value.to_bits() == INDEFINITE => "1#INDe0".into(),
            _ if value.is_nan() => "1#QNANe0".into(),
            // No double has more significant digits than this.
            _ => format!("{:.767e}", value.abs()),
        };
        let (digits, exponent) = text.split_once('e').unwrap_or_default();
        let digits = digits.bytes().filter(|&byte| byte != b'.').collect();
        Self { digits, exponent: exponent.parse().unwrap_or_default() }
    }

    fn digit(&self, index: i32) -> u8 {
        usize::try_from(index).ok().and_then(|index| self.digits.get(index)).map_or(b'0', |&d| d)
    }

    fn round_to(&mut self, significant: i32, halves_to_even: bool) {
        let mut after = self.digits.iter().skip(significant.max(0) as usize + 1);
        let is_half = self.digit(significant) == b'5' && after.all(|&digit| digit == b'0');
        let stays_even = halves_to_even && is_half && self.digit(significant - 1).is_multiple_of(2);
        let up = self.digit(significant) >= b'5' && !stays_even;
        self.digits.truncate(significant.max(0) as usize);
        if up {
            while self.digits.pop_if(|digit| *digit == b'9').is_some() {}
            match self.digits.last_mut() {
                Some(digit) => *digit += 1,
                None => *self = Self { digits: vec![b'1'], exponent: self.exponent + 1 },
            }
        }
    }
}

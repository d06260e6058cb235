//! LLVM's bitstream container: nested blocks of records, each record a list of numbers.
//!
//! Only short strings are wanted from it, so a record keeps its first values, each as a byte.
//! Whatever is malformed gives `None`.

const VALUES_KEPT: usize = 256;
/// LLVM's have about twenty. Literals take no bits, so more could cost time without taking room.
const MOST_FIELDS: u64 = 64;

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

pub(super) enum Entry<'a> {
    /// Its kind and its contents.
    Block(u64, Stream<'a>),
    /// Its code, and then its operands.
    Record(Vec<u8>),
    End,
}

/// How one field of an abbreviated record is stored.
#[derive(Clone, Copy)]
enum Field {
    Literal(u64),
    Fixed(u64),
    Variable(u64),
    Char6,
    /// A count, and then so many of the next field.
    Array,
    Blob,
}

/// The entries of the file, or of one block.
pub(super) struct Stream<'a> {
    bytes: &'a [u8],
    bit: usize,
    /// Of the number that says what kind of entry comes next.
    id_width: u64,
    abbreviations: Vec<Vec<Field>>,
}

impl<'a> Stream<'a> {
    pub fn new(bytes: &'a [u8]) -> Stream<'a> {
        Stream { bytes, bit: 0, id_width: 2, abbreviations: Vec::new() }
    }

    pub fn entry(&mut self) -> Option<Entry<'a>> {
        loop {
            let fields = match self.fixed(self.id_width)? {
                0 => return Some(Entry::End),
                1 => return self.block(),
                2 => {
                    let abbreviation = self.abbreviation()?;
                    self.abbreviations.push(abbreviation);
                    continue;
                }
                3 => vec![Field::Variable(6), Field::Array, Field::Variable(6)],
                id => self.abbreviations.get(usize::try_from(id - 4).ok()?)?.clone(),
            };
            return self.record(&fields).map(Entry::Record);
        }
    }

    fn block(&mut self) -> Option<Entry<'a>> {
        let (kind, id_width) = (self.variable(8)?, self.variable(4)?);
        let length = u32::from_le_bytes(self.aligned_bytes(4)?.try_into().ok()?);
        let contents = self.aligned_bytes(4 * u64::from(length))?;
        Some(Entry::Block(kind, Stream { id_width, ..Stream::new(contents) }))
    }

    fn abbreviation(&mut self) -> Option<Vec<Field>> {
        let count = self.variable(5).filter(|&count| count <= MOST_FIELDS)?;
        let field = |_| {
            if self.fixed(1)? == 1 {
                return self.variable(8).map(Field::Literal);
            }
            match self.fixed(3)? {
                1 => self.variable(5).map(Field::Fixed),
                2 => self.variable(5).map(Field::Variable),
                3 => Some(Field::Array),
                4 => Some(Field::Char6),
                5 => Some(Field::Blob),
                _ => None,
            }
        };
        (0..count).map(field).collect()
    }

    fn record(&mut self, fields: &[Field]) -> Option<Vec<u8>> {
        let (mut values, mut fields) = (Vec::new(), fields.iter().copied());
        while let Some(field) = fields.next() {
            let (count, field) = match field {
                Field::Blob => {
                    let length = self.variable(6)?;
                    self.aligned_bytes(length.checked_next_multiple_of(4)?)?;
                    continue;
                }
                Field::Array => match fields.next()? {
                    Field::Literal(_) | Field::Fixed(0) => return None,
                    element => (self.variable(6)?, element),
                },
                _ => (1, field),
            };
            for _ in 0..count {
                let value = self.scalar(field)?;
                if values.len() < VALUES_KEPT {
                    values.push(u8::try_from(value).unwrap_or(u8::MAX));
                }
            }
        }
        Some(values)
    }

    fn scalar(&mut self, field: Field) -> Option<u64> {
        match field {
            Field::Literal(value) => Some(value),
            Field::Fixed(width) => self.fixed(width),
            Field::Variable(width) => self.variable(width),
            Field::Char6 => Some(CHAR6[self.fixed(6)? as usize].into()),
            Field::Array | Field::Blob => None,
        }
    }

    /// The lowest bit comes first.
    fn fixed(&mut self, width: u64) -> Option<u64> {
        (0..width).try_fold(0, |value, place| {
            let bit = self.bytes.get(self.bit / 8)? >> (self.bit % 8) & 1;
            self.bit += 1;
            Some(value | u64::from(bit).checked_shl(place as u32)?)
        })
    }

    /// Chunks of `width` bits, whose top bit says that another follows.
    fn variable(&mut self, width: u64) -> Option<u64> {
        let (payload, mut value, mut shift) = (width.checked_sub(1)?, 0, 0);
        loop {
            value |= self.fixed(payload)?.checked_shl(shift)?;
            if self.fixed(1)? == 0 {
                return Some(value);
            }
            shift += payload as u32;
        }
    }

    /// Starts at the next multiple of 32 bits.
    fn aligned_bytes(&mut self, length: u64) -> Option<&'a [u8]> {
        let start = self.bit.next_multiple_of(32) / 8;
        let bytes = self.bytes.get(start..)?.get(..usize::try_from(length).ok()?)?;
        self.bit = 8 * (start + bytes.len());
        Some(bytes)
    }
}

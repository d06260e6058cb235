//! What the selector knows of an IR value.
//!
//! A value is a list of scalars: one, or one for each member or lane. An integer is a list of
//! 32-bit parts. Bits above its width hold anything, except that the low byte of an `i1` is 0 or 1.

use smallvec::{SmallVec, smallvec};

use crate::machine::{Mem, Reg, Size, Value};
use crate::shape::Kind;
use crate::vcode::{EBP, VReg};

/// A word, or a whole float. All but `Reg` cost nothing until they are used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Reg(VReg),
    Imm(Value),
    /// A floating-point constant, as the bits of a double.
    Float(u64, Size),
    /// The address itself.
    Address(Mem<VReg>),
    /// A load that its one user will perform.
    Loaded(Mem<VReg>, Size),
    LoadedFloat(Mem<VReg>, Size),
}

impl Part {
    /// EBP. It is no `Reg`, since it has no low byte.
    pub const FRAME: Part = Part::Address(Mem::at(EBP, 0));

    pub fn number(number: i32) -> Part {
        Part::Imm(Value::number(number))
    }

    pub fn as_number(self) -> Option<i32> {
        match self {
            Part::Imm(value) => value.as_number(),
            _ => None,
        }
    }

    pub fn is_loaded(self) -> bool {
        matches!(self, Part::Loaded(..) | Part::LoadedFloat(..))
    }
}

#[derive(Clone, Debug)]
pub struct Scalar {
    pub kind: Kind,
    /// Lowest first. Never empty.
    pub parts: SmallVec<[Part; 2]>,
}

pub type Scalars = SmallVec<[Scalar; 1]>;

/// Argument words that are to go in registers, once everything else is in place.
pub type RegisterArgs = SmallVec<[(Reg, Part); 3]>;

impl Scalar {
    pub fn new(kind: Kind, part: Part) -> Scalar {
        Scalar { kind, parts: smallvec![part] }
    }

    pub fn in_reg(kind: Kind, reg: VReg) -> Scalar {
        Scalar::new(kind, Part::Reg(reg))
    }

    pub fn word(part: Part) -> Scalar {
        Scalar::new(Kind::WORD, part)
    }

    pub fn int(bits: u32, number: i128) -> Scalar {
        let number = if bits == 1 { number & 1 } else { number };
        let word = |index: u32| Part::number((number >> (32 * index).min(127)) as i32);
        Scalar { kind: Kind::Int(bits), parts: (0..bits.div_ceil(32)).map(word).collect() }
    }

    pub fn float(size: Size, value: f64) -> Scalar {
        Scalar::new(Kind::Float(size), Part::Float(value.to_bits(), size))
    }

    pub fn zero(kind: Kind) -> Scalar {
        kind.float().map_or_else(|| Scalar::int(kind.bits(), 0), |size| Scalar::float(size, 0.0))
    }

    pub fn bits(&self) -> u32 {
        self.kind.bits()
    }

    pub fn low(&self) -> Part {
        self.parts[0]
    }

    pub fn high(&self) -> Part {
        self.parts[self.parts.len() - 1]
    }
}

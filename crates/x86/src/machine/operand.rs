//! Registers, constants and addresses.
//!
//! Operands are generic in the register, since the back end uses the same shapes with virtual
//! registers before it allocates real ones.

use super::{Size, SymbolId};

/// A register. The general ones are in the processor's own order, so `reg as usize` is below 8.
///
/// An instruction's size says which part is meant: `Eax` is AL, AX or EAX. AH to BH are never used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Reg {
    Eax, Ecx, Edx, Ebx, Esp, Ebp, Esi, Edi,
    Xmm0, Xmm1, Xmm2, Xmm3, Xmm4, Xmm5, Xmm6, Xmm7,
}

impl Reg {
    #[rustfmt::skip]
    pub const ALL: [Reg; 16] = {
        use Reg::*;
        [Eax, Ecx, Edx, Ebx, Esp, Ebp, Esi, Edi, Xmm0, Xmm1, Xmm2, Xmm3, Xmm4, Xmm5, Xmm6, Xmm7]
    };

    pub fn is_xmm(self) -> bool {
        self as u8 >= Reg::Xmm0 as u8
    }

    /// The name of the part that has this size, in lower case.
    pub fn name(self, size: Size) -> &'static str {
        #[rustfmt::skip]
        const NAMES: [&str; 16] = [
            "eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi",
            "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
        ];
        let whole = NAMES[self as usize];
        match size {
            _ if self.is_xmm() => whole,
            Size::Byte => ["al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil"][self as usize],
            Size::Word => &whole[1..],
            Size::Dword | Size::Qword => whole,
        }
    }
}

/// A 32-bit constant that may be known only at link time: `symbol + offset`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Value {
    pub symbol: Option<SymbolId>,
    pub offset: i32,
    /// The symbol is thread-local, and stands for its distance from the start of the `.tls`
    /// section rather than for its address (`@SECREL32`).
    pub section_relative: bool,
}

impl Value {
    pub const fn number(offset: i32) -> Value {
        Value { symbol: None, offset, section_relative: false }
    }

    pub const fn address(symbol: SymbolId) -> Value {
        Value { symbol: Some(symbol), offset: 0, section_relative: false }
    }

    /// The value, if no symbol is involved.
    pub fn as_number(self) -> Option<i32> {
        self.symbol.is_none().then_some(self.offset)
    }

    pub fn plus(self, bytes: i32) -> Value {
        Value { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

/// The memory at `base + index * scale + displacement`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mem<R = Reg> {
    pub base: Option<R>,
    pub index: Option<R>,
    /// 1, 2, 4 or 8.
    pub scale: u8,
    pub displacement: Value,
    /// In the thread's own segment: `fs:[0]` heads the handler chain, `fs:[0x2C]` leads to thread-locals.
    pub fs: bool,
}

impl<R> Mem<R> {
    pub fn absolute(displacement: Value) -> Self {
        Mem { base: None, index: None, scale: 1, displacement, fs: false }
    }

    pub const fn at(base: R, offset: i32) -> Self {
        Mem {
            base: Some(base),
            index: None,
            scale: 1,
            displacement: Value::number(offset),
            fs: false,
        }
    }

    pub fn plus(self, bytes: i32) -> Self {
        Mem { displacement: self.displacement.plus(bytes), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand<R = Reg> {
    None,
    Reg(R),
    /// An immediate, or the target of a direct jump or call.
    Imm(Value),
    Mem(Mem<R>),
}

impl<R> Operand<R> {
    pub const fn number(value: i32) -> Self {
        Operand::Imm(Value::number(value))
    }

    pub const fn address(symbol: SymbolId) -> Self {
        Operand::Imm(Value::address(symbol))
    }

    pub fn as_number(&self) -> Option<i32> {
        match self {
            Operand::Imm(value) => value.as_number(),
            _ => None,
        }
    }

    pub fn is_memory(&self) -> bool {
        matches!(self, Operand::Mem(_))
    }
}

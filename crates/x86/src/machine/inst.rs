//! The instructions that the back end uses: i686 integer code, scalar SSE2, and just enough x87 to
//! return a float and to convert 64-bit integers.

use super::{Operand, Reg};

/// One instruction, with its operands in Intel's order.
///
/// A lone operand is `dst` if the instruction writes it (`pop`, `neg`, `sete`, `fstp`), and `src`
/// if it only reads it (`push`, `call`, `jmp`, `div`, `fld`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inst<R = Reg> {
    pub op: Op,
    /// The width of the operands. For floating point, `Dword` is a float and `Qword` a double.
    pub size: Size,
    pub dst: Operand<R>,
    pub src: Operand<R>,
}

impl<R> Inst<R> {
    pub fn new(op: Op, size: Size, dst: Operand<R>, src: Operand<R>) -> Self {
        Inst { op, size, dst, src }
    }

    pub fn nullary(op: Op) -> Self {
        Inst::new(op, Size::Dword, Operand::None, Operand::None)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Byte = 1,
    Word = 2,
    Dword = 4,
    Qword = 8,
}

impl Size {
    pub fn bytes(self) -> u32 {
        self as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Mov,
    /// Zero-extends a source of the given size to 32 bits.
    Movzx(Size),
    /// Sign-extends a source of the given size to 32 bits.
    Movsx(Size),
    Lea,
    /// Exchanges memory (`dst`) and a register (`src`), atomically.
    Xchg,
    /// Always 32 bits.
    Push,
    Pop,

    Add,
    Adc,
    Sub,
    Sbb,
    And,
    Or,
    Xor,
    Cmp,
    Test,
    Inc,
    Dec,
    Neg,
    Not,
    /// `dst *= src`. Overflow and carry say that the signed product did not fit.
    Imul,
    /// `dst = src * factor`, with the flags of `Imul`.
    ImulBy(i32),
    /// `EDX:EAX = EAX * src`, unsigned. Overflow and carry say that EDX is not zero. 32 bits only.
    MulWide,
    /// `EDX:EAX = EAX * src`, signed. 32 bits only.
    ImulWide,
    /// Divides `EDX:EAX` by `src`: quotient to EAX, remainder to EDX. 32 bits only.
    Div,
    Idiv,
    /// Fills EDX with the sign of EAX.
    Cdq,

    /// Shifts and rotations have only a `dst`. Nothing reads the flags that they leave.
    Shl(Count),
    Shr(Count),
    Sar(Count),
    Rol(Count),
    Ror(Count),
    /// Shifts `dst` left, filling it from the top of `src`.
    Shld(Count),
    /// Shifts `dst` right, filling it from the bottom of `src`.
    Shrd(Count),
    /// The index of the lowest set bit. For zero, sets the zero flag and leaves `dst` undefined.
    Bsf,
    /// The index of the highest set bit, likewise.
    Bsr,
    Bswap,
    /// Writes 0 or 1 to a byte.
    Set(Cond),
    Cmov(Cond),

    /// To an immediate address, or to the one held in a register or in memory.
    Jmp,
    JmpIf(Cond),
    Call,
    /// Returns, then pops as many bytes of arguments as `src` says, if there is one.
    Ret,
    /// `mov esp, ebp` and `pop ebp`.
    Leave,
    Nop,
    /// A breakpoint. It also stands wherever the IR says `unreachable`.
    Int3,
    /// An invalid opcode: `llvm.trap`.
    Ud2,

    /// Adds the register `src` to the memory `dst`, and leaves the old contents in the register.
    LockXadd,
    /// If `dst` equals EAX, stores `src` there and sets the zero flag; else loads EAX from it.
    LockCmpxchg,
    /// The same for the 64 bits at `dst`: expected in `EDX:EAX`, replacement in `ECX:EBX`.
    LockCmpxchg8b,
    Mfence,

    /// `movss` or `movsd`; between two registers, `movaps`. Only an XMM register's low 64 bits matter.
    MovFloat,
    /// Moves 32 bits between an XMM register and a general one, in either direction.
    Movd,
    AddFloat,
    SubFloat,
    MulFloat,
    DivFloat,
    SqrtFloat,
    /// `ucomiss` or `ucomisd`: sets zero and carry as an unsigned `cmp` would, and for a NaN sets
    /// both and parity.
    CmpFloat,
    /// Bitwise, between two XMM registers: `andps`, `orps`, `xorps`.
    AndFloat,
    OrFloat,
    XorFloat,
    /// From a signed 32-bit integer: `cvtsi2ss` or `cvtsi2sd`.
    IntToFloat,
    /// To a signed 32-bit integer, truncating; `0x80000000` if out of range. The size is the float's.
    FloatToInt,
    /// To a float or double of the instruction's size, from the other of the two.
    FloatToFloat,

    /// Pushes a float or double from memory on the x87 stack, where functions return them.
    Fld,
    /// Pops the x87 stack into a float or double in memory, rounding once.
    Fstp,
    /// Pushes a signed 64-bit integer from memory on the x87 stack, exactly.
    Fild,
    /// Pops the x87 stack into a signed 64-bit integer in memory, truncating.
    Fisttp,
}

/// How far to shift. The processor takes it modulo 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Imm(u8),
    Cl,
}

/// A test of the flags, in the processor's order: each is followed by its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cond {
    Overflow,
    NoOverflow,
    Below,
    AboveOrEqual,
    Equal,
    NotEqual,
    BelowOrEqual,
    Above,
    Sign,
    NoSign,
    Parity,
    NoParity,
    Less,
    GreaterOrEqual,
    LessOrEqual,
    Greater,
}

impl Cond {
    /// Holds exactly when this does not.
    pub fn negated(self) -> Cond {
        use Cond::*;
        #[rustfmt::skip]
        const OPPOSITES: [Cond; 16] = [
            NoOverflow, Overflow, AboveOrEqual, Below, NotEqual, Equal, Above, BelowOrEqual,
            NoSign, Sign, NoParity, Parity, GreaterOrEqual, Less, Greater, LessOrEqual,
        ];
        OPPOSITES[self as usize]
    }

    /// The same question, asked after comparing the operands the other way round.
    pub fn swapped(self) -> Cond {
        use Cond::*;
        match self {
            Below => Above,
            Above => Below,
            BelowOrEqual => AboveOrEqual,
            AboveOrEqual => BelowOrEqual,
            Less => Greater,
            Greater => Less,
            LessOrEqual => GreaterOrEqual,
            GreaterOrEqual => LessOrEqual,
            symmetric => symmetric,
        }
    }
}

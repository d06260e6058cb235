//! How instructions and operands are spelled in AT&T and Intel syntax.

use std::fmt::Write;

use super::{ListingLine, Piece, Syntax};
use crate::machine::{Cond, Count, Inst, Mem, Op, Operand, Reg, Size, SymbolId, Unit, Value};

pub(super) struct Writer<'a> {
    pub unit: &'a Unit,
    pub syntax: Syntax,
    pub out: &'a mut ListingLine,
}

/// An operand as it is printed.
#[derive(Clone, Copy)]
enum Shown {
    Absent,
    Sized(Operand, Size),
    /// Memory that is not accessed, and so has no size.
    Address(Operand),
    Target(Operand),
}

impl Writer<'_> {
    pub fn instruction(&mut self, inst: &Inst) {
        self.mnemonic(inst);
        let mut operands = operands(inst);
        if self.syntax == Syntax::Att {
            operands.reverse();
        }
        let present = operands
            .iter()
            .filter(|shown| !matches!(shown, Shown::Absent | Shown::Sized(Operand::None, _)));
        for (position, shown) in present.enumerate() {
            if position == 0 {
                self.out.pad();
            } else {
                self.punctuation(", ");
            }
            self.operand(*shown);
        }
    }

    fn mnemonic(&mut self, inst: &Inst) {
        let att = self.syntax == Syntax::Att;
        let integer = |size| match size {
            _ if !att => "",
            Size::Byte => "b",
            Size::Word => "w",
            Size::Dword => "l",
            Size::Qword => "ll",
        };
        let double = inst.size == Size::Qword;
        let (size, scalar) = (integer(inst.size), if double { "sd" } else { "ss" });
        let x87 = if !att {
            ""
        } else if double {
            "l"
        } else {
            "s"
        };
        let plain = |name| [name, "", ""];
        let sized = |name| [name, size, ""];
        let float = |name| [name, scalar, ""];
        let parts = match inst.op {
            Op::Mov => sized("mov"),
            Op::Movzx(from) if att => ["movz", integer(from), "l"],
            Op::Movsx(from) if att => ["movs", integer(from), "l"],
            Op::Movzx(_) => plain("movzx"),
            Op::Movsx(_) => plain("movsx"),
            Op::Lea => sized("lea"),
            Op::Xchg => sized("xchg"),
            Op::Push if !att && matches!(inst.src, Operand::Imm(Value { symbol: Some(_), .. })) => {
                plain("pushd")
            }
            Op::Push => sized("push"),
            Op::Pop => sized("pop"),
            Op::Add => sized("add"),
            Op::Adc => sized("adc"),
            Op::Sub => sized("sub"),
            Op::Sbb => sized("sbb"),
            Op::And => sized("and"),
            Op::Or => sized("or"),
            Op::Xor => sized("xor"),
            Op::Cmp => sized("cmp"),
            Op::Test => sized("test"),
            Op::Inc => sized("inc"),
            Op::Dec => sized("dec"),
            Op::Neg => sized("neg"),
            Op::Not => sized("not"),
            Op::Imul | Op::ImulBy(_) | Op::ImulWide => sized("imul"),
            Op::MulWide => sized("mul"),
            Op::Div => sized("div"),
            Op::Idiv => sized("idiv"),
            Op::Cdq => plain(if att { "cltd" } else { "cdq" }),
            Op::Shl(_) => sized("shl"),
            Op::Shr(_) => sized("shr"),
            Op::Sar(_) => sized("sar"),
            Op::Rol(_) => sized("rol"),
            Op::Ror(_) => sized("ror"),
            Op::Shld(_) => sized("shld"),
            Op::Shrd(_) => sized("shrd"),
            Op::Bsf => sized("bsf"),
            Op::Bsr => sized("bsr"),
            Op::Bswap => sized("bswap"),
            Op::Set(cond) => ["set", condition(cond), ""],
            Op::Cmov(cond) => ["cmov", condition(cond), size],
            Op::Jmp => plain("jmp"),
            Op::JmpIf(cond) => ["j", condition(cond), ""],
            Op::Call => sized("call"),
            Op::Ret => sized("ret"),
            Op::Leave => plain("leave"),
            Op::Nop => plain("nop"),
            Op::Int3 => plain("int3"),
            Op::Ud2 => plain("ud2"),
            Op::LockXadd => sized("lock xadd"),
            Op::LockCmpxchg => sized("lock cmpxchg"),
            Op::LockCmpxchg8b => plain("lock cmpxchg8b"),
            Op::Mfence => plain("mfence"),
            Op::MovFloat if !inst.dst.is_memory() && !inst.src.is_memory() => plain("movaps"),
            Op::MovFloat => float("mov"),
            Op::Movd => plain("movd"),
            Op::AddFloat => float("add"),
            Op::SubFloat => float("sub"),
            Op::MulFloat => float("mul"),
            Op::DivFloat => float("div"),
            Op::SqrtFloat => float("sqrt"),
            Op::CmpFloat => float("ucomi"),
            Op::AndFloat => plain("andps"),
            Op::OrFloat => plain("orps"),
            Op::XorFloat => plain("xorps"),
            Op::IntToFloat => ["cvtsi2", scalar, integer(Size::Dword)],
            Op::FloatToInt => ["cvtt", scalar, "2si"],
            Op::FloatToFloat => plain(if double { "cvtss2sd" } else { "cvtsd2ss" }),
            Op::Fld => ["fld", x87, ""],
            Op::Fstp => ["fstp", x87, ""],
            Op::Fild => sized("fild"),
            Op::Fisttp => sized("fisttp"),
        };
        self.out.text.extend(parts);
        self.out.end_piece(Piece::Mnemonic);
    }

    fn operand(&mut self, shown: Shown) {
        let att = self.syntax == Syntax::Att;
        match shown {
            Shown::Absent | Shown::Sized(Operand::None, _) => {}
            Shown::Target(Operand::Imm(value)) if value.symbol.is_some() && value.offset == 0 => {
                self.value(value)
            }
            Shown::Target(operand) => {
                if att {
                    self.punctuation("*");
                }
                self.operand(Shown::Sized(operand, Size::Dword));
            }
            Shown::Address(Operand::Mem(mem)) => self.memory(mem),
            Shown::Address(operand) => self.operand(Shown::Sized(operand, Size::Dword)),
            Shown::Sized(Operand::Reg(reg), size) => self.register(reg, size),
            Shown::Sized(Operand::Imm(value), _) => {
                if att {
                    self.punctuation("$");
                } else if value.symbol.is_some() {
                    self.out.push(Piece::AddressOf, "offset ");
                }
                self.value(value);
            }
            Shown::Sized(Operand::Mem(mem), size) => {
                let width = match size {
                    Size::Byte => "byte ptr ",
                    Size::Word => "word ptr ",
                    Size::Dword => "dword ptr ",
                    Size::Qword => "qword ptr ",
                };
                if !att {
                    self.out.push(Piece::Width(size), width);
                }
                self.memory(mem);
            }
        }
    }

    fn memory(&mut self, mem: Mem) {
        if mem.fs {
            self.out.push(Piece::Segment, if self.syntax == Syntax::Att { "%fs" } else { "fs" });
            self.punctuation(":");
        }
        match self.syntax {
            Syntax::Att => self.att_memory(mem),
            Syntax::Intel => self.intel_memory(mem),
        }
    }

    fn att_memory(&mut self, mem: Mem) {
        let has_registers = mem.base.is_some() || mem.index.is_some();
        if !has_registers || mem.displacement != Value::number(0) {
            self.value(mem.displacement);
        }
        if !has_registers {
            return;
        }
        self.punctuation("(");
        if let Some(base) = mem.base {
            self.register(base, Size::Dword);
        }
        if let Some(index) = mem.index {
            self.punctuation(",");
            self.register(index, Size::Dword);
            if mem.scale != 1 {
                self.punctuation(",");
                self.number(mem.scale.into());
            }
        }
        self.punctuation(")");
    }

    fn intel_memory(&mut self, mem: Mem) {
        self.punctuation("[");
        if let Some(base) = mem.base {
            self.register(base, Size::Dword);
        }
        if let Some(index) = mem.index {
            if mem.base.is_some() {
                self.punctuation("+");
            }
            self.register(index, Size::Dword);
            if mem.scale != 1 {
                self.punctuation("*");
                self.number(mem.scale.into());
            }
        }
        match mem.displacement.as_number() {
            _ if mem.base.is_none() && mem.index.is_none() => self.value(mem.displacement),
            Some(offset) => self.offset(offset),
            None => {
                self.punctuation("+");
                self.value(mem.displacement);
            }
        }
        self.punctuation("]");
    }

    fn register(&mut self, reg: Reg, size: Size) {
        if self.syntax == Syntax::Att {
            self.out.text.push('%');
        }
        self.out.push(Piece::Register, reg.name(size));
    }

    pub fn value(&mut self, value: Value) {
        let Some(symbol) = value.symbol else { return self.number(value.offset.into()) };
        self.symbol(symbol);
        if value.section_relative {
            self.out.push(Piece::Directive, "@SECREL32");
        }
        self.offset(value.offset);
    }

    fn offset(&mut self, offset: i32) {
        if offset != 0 {
            self.punctuation(if offset > 0 { "+" } else { "-" });
            self.number(offset.unsigned_abs().into());
        }
    }

    /// Names are made safe when symbols are created, so quoting is all that is left to do.
    pub fn symbol(&mut self, symbol: SymbolId) {
        let name = self.unit.symbol(symbol).name.as_str();
        // In a bare name, letters after an `@` could be taken for a kind of relocation.
        let stem = || trylevel_names::without_argument_bytes(name).unwrap_or(name);
        let is_plain =
            |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
        let bare = name.starts_with(['_', 'L']) && stem().bytes().all(is_plain);
        let quote = if bare { "" } else { "\"" };
        self.out.text.extend([quote, name, quote]);
        self.out.end_piece(Piece::Symbol(symbol));
    }

    pub fn number(&mut self, number: i64) {
        self.number_of_size(Size::Dword, number);
    }

    /// Decimal, but for large values, which are usually masks and codes. Hexadecimal has no sign,
    /// so a negative number is right only at the size that it is printed for.
    pub fn number_of_size(&mut self, size: Size, number: i64) {
        if number.unsigned_abs() < 0x100_0000 || number % 1000 == 0 {
            self.out.text.push_str(itoa::Buffer::new().format(number));
        } else {
            let bits = number as u64 & u64::MAX >> (64 - 8 * size.bytes());
            _ = write!(self.out.text, "{bits:#X}");
        }
        self.out.end_piece(Piece::Number);
    }

    pub fn punctuation(&mut self, text: &str) {
        self.out.push(Piece::Punctuation, text);
    }
}

/// In Intel's order.
fn operands(inst: &Inst) -> [Shown; 3] {
    use Shown::{Absent, Address, Sized, Target};
    let (dst, src) = (Sized(inst.dst, inst.size), Sized(inst.src, inst.size));
    let count = |count| match count {
        Count::Imm(bits) => Sized(Operand::number(i32::from(bits)), Size::Byte),
        Count::Cl => Sized(Operand::Reg(Reg::Ecx), Size::Byte),
    };
    match inst.op {
        Op::Movzx(from) | Op::Movsx(from) => [dst, Sized(inst.src, from), Absent],
        Op::Lea => [dst, Address(inst.src), Absent],
        Op::ImulBy(factor) => [dst, src, Sized(Operand::number(factor), inst.size)],
        Op::Shl(by) | Op::Shr(by) | Op::Sar(by) | Op::Rol(by) | Op::Ror(by) => {
            [dst, count(by), Absent]
        }
        Op::Shld(by) | Op::Shrd(by) => [dst, src, count(by)],
        Op::Jmp | Op::JmpIf(_) | Op::Call => [Target(inst.src), Absent, Absent],
        Op::IntToFloat => [dst, Sized(inst.src, Size::Dword), Absent],
        Op::FloatToInt => [Sized(inst.dst, Size::Dword), src, Absent],
        Op::FloatToFloat if inst.size == Size::Qword => [dst, Sized(inst.src, Size::Dword), Absent],
        Op::FloatToFloat => [dst, Sized(inst.src, Size::Qword), Absent],
        _ => [dst, src, Absent],
    }
}

fn condition(cond: Cond) -> &'static str {
    ["o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g"]
        [cond as usize]
}

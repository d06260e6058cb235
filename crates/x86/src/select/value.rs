//! How the selector gets an IR value into an operand or a register.

use smallvec::smallvec;
use trylevel_ir::{self as ir, Constant, GlobalId, TypeId};

use super::Selector;
use super::scalar::{Part, Scalar, Scalars};
use crate::machine::{Data, DataKind, Mem, Op, Operand, Section, Size, SymbolId, Value};
use crate::problem::{Result, invalid, unsupported};
use crate::shape::{self, Kind};
use crate::variable;
use crate::vcode::{EBP, VReg};

impl Selector<'_, '_> {
    pub(super) fn value(&mut self, operand: &ir::Operand) -> Result<Scalars> {
        self.typed_value(operand.ty, &operand.value)
    }

    pub(super) fn scalar(&mut self, operand: &ir::Operand) -> Result<Scalar> {
        match self.value(operand)?.into_inner() {
            Ok([scalar]) => Ok(scalar),
            Err(_) => unsupported("a vector or aggregate here"),
        }
    }

    /// A pointer, or an integer cut or extended to 32 bits.
    pub(super) fn word(&mut self, operand: &ir::Operand, signed: bool) -> Result<Part> {
        let scalar = self.integer(operand)?;
        Ok(self.resize(&scalar, 32, signed).low())
    }

    pub(super) fn integer(&mut self, operand: &ir::Operand) -> Result<Scalar> {
        let scalar = self.scalar(operand)?;
        if scalar.kind.float().is_some() {
            invalid("an integer or a pointer is needed here")
        } else {
            Ok(scalar)
        }
    }

    pub(super) fn typed_value(&mut self, ty: TypeId, value: &ir::Value) -> Result<Scalars> {
        let types = &self.module.types;
        let scalar = match *value {
            ir::Value::Local(local) => {
                return match &self.values[local] {
                    Some(scalars) => Ok(scalars.clone()),
                    None => invalid("this uses a value that is not computed on every path to it"),
                };
            }
            ir::Value::Global(id) => Scalar::word(self.global_address(id)),
            ir::Value::Int(number) => Scalar::int(shape::kind(types, ty)?.bits(), number.into()),
            ir::Value::Float(bits) => match shape::kind(types, ty)? {
                Kind::Float(size) => Scalar::new(Kind::Float(size), Part::Float(bits, size)),
                Kind::Int(_) => return invalid("this type holds no float"),
            },
            ir::Value::Null
            | ir::Value::Zero
            | ir::Value::Undef
            | ir::Value::Poison
            | ir::Value::None => {
                return Ok(shape::fields(types, ty)?
                    .iter()
                    .map(|field| Scalar::zero(field.kind))
                    .collect());
            }
            ir::Value::Constant(ref constant) => return self.constant(ty, value, constant),
        };
        Ok(smallvec![scalar])
    }

    fn constant(&mut self, ty: TypeId, value: &ir::Value, constant: &Constant) -> Result<Scalars> {
        let fields = shape::fields(&self.module.types, ty)?;
        let scalars: Scalars = match constant {
            Constant::Aggregate(members) => {
                let members: Result<Vec<_>> =
                    members.iter().map(|member| self.value(member)).collect();
                members?.into_iter().flatten().collect()
            }
            Constant::Bytes(bytes) => {
                bytes.iter().map(|&byte| Scalar::int(8, byte.into())).collect()
            }
            Constant::Splat(lane) => smallvec![self.scalar(lane)?; fields.len()],
            Constant::WideInt(number) => {
                fields.iter().map(|field| Scalar::int(field.kind.bits(), *number)).collect()
            }
            // The reader leaves an integer of more than 128 bits as text, however small it is.
            Constant::Verbatim(text) if let (Ok(number), [field]) = (text.parse(), &fields[..]) => {
                smallvec![Scalar::int(field.kind.bits(), number)]
            }
            Constant::Cast { op, value, to } => self.cast(*op, value, *to)?,
            Constant::Gep { source, base, indices, .. } => {
                self.element_addresses(*source, base, indices)?
            }
            Constant::Binary { op, lhs, rhs, .. } => self.binary(*op, lhs, rhs)?,
            Constant::ICmp { predicate, lhs, rhs } => {
                self.compare_integer_lanes(*predicate, lhs, rhs)?
            }
            Constant::Select { condition, then, otherwise } => {
                self.select(condition, then, otherwise)?
            }
            Constant::BlockAddress { .. } => {
                smallvec![Scalar::word(Part::Imm(variable::address(
                    self.module,
                    self.symbols,
                    value
                )?))]
            }
            Constant::InlineAsm(_) => return unsupported("inline assembly"),
            Constant::Metadata(_) | Constant::Verbatim(_) => return unsupported("this constant"),
        };
        let fits =
            scalars.iter().map(|scalar| scalar.kind).eq(fields.iter().map(|field| field.kind));
        if fits {
            Ok(scalars)
        } else {
            invalid("this constant does not have the type written before it")
        }
    }

    fn global_address(&mut self, id: GlobalId) -> Part {
        let global = &self.module.globals[id];
        if global.qualifiers.contains("dllimport") {
            let cell = Mem::absolute(Value::address(self.symbols.import_cell(id)));
            return Part::Reg(self.reg(Part::Loaded(cell, Size::Dword)));
        }
        let address = Value::address(self.symbols.global(id));
        if !global.qualifiers.contains("thread_local") {
            return Part::Imm(address);
        }
        let index = Mem::absolute(Value::address(self.symbols.named("__tls_index")));
        let index = self.reg(Part::Loaded(index, Size::Dword));
        let blocks = self
            .reg(Part::Loaded(Mem { fs: true, ..Mem::absolute(Value::number(0x2C)) }, Size::Dword));
        let block = self.reg(Part::Loaded(
            Mem { index: Some(index), scale: 4, ..Mem::at(blocks, 0) },
            Size::Dword,
        ));
        Part::Address(Mem {
            displacement: Value { section_relative: true, ..address },
            ..Mem::at(block, 0)
        })
    }

    /// The part in a register, which must not be changed.
    pub(super) fn reg(&mut self, part: Part) -> VReg {
        let zero_from = match part {
            Part::Reg(reg) => return reg,
            Part::Loaded(_, size @ (Size::Byte | Size::Word)) => Some(8 * size.bytes() as u8),
            _ => None,
        };
        let reg = self.copy(part);
        self.out.code.regs[reg.index()].zero_from = zero_from;
        reg
    }

    /// The part in a new register, which may be changed.
    pub(super) fn copy(&mut self, part: Part) -> VReg {
        let reg = self.new_reg(self.float_size(part));
        self.move_to(reg, part);
        reg
    }

    pub(super) fn move_to(&mut self, reg: VReg, part: Part) {
        let to = Operand::Reg(reg);
        match part {
            Part::Address(mem) if part != Part::FRAME => self.emit(Op::Lea, to, Operand::Mem(mem)),
            Part::Loaded(mem, size @ (Size::Byte | Size::Word)) => {
                self.emit(Op::Movzx(size), to, Operand::Mem(mem))
            }
            _ => {
                let from = self.operand(part);
                match self.float_size(part) {
                    Some(size) => self.emit_sized(Op::MovFloat, size, to, from),
                    None => self.emit(Op::Mov, to, from),
                }
            }
        }
    }

    /// The part as a register, an immediate or memory, whichever needs no instruction.
    pub(super) fn operand(&mut self, part: Part) -> Operand<VReg> {
        match part {
            Part::Imm(value) => Operand::Imm(value),
            _ if part == Part::FRAME => Operand::Reg(EBP),
            Part::Loaded(mem, Size::Dword) | Part::LoadedFloat(mem, _) => Operand::Mem(mem),
            Part::Float(bits, size) => {
                Operand::Mem(Mem::absolute(Value::address(self.literal(bits, size))))
            }
            _ => Operand::Reg(self.reg(part)),
        }
    }

    pub(super) fn reg_or_imm(&mut self, part: Part) -> Operand<VReg> {
        if let Part::Imm(value) = part { Operand::Imm(value) } else { Operand::Reg(self.reg(part)) }
    }

    pub(super) fn reg_or_mem(&mut self, part: Part) -> Operand<VReg> {
        if let Part::Imm(_) = part { Operand::Reg(self.reg(part)) } else { self.operand(part) }
    }

    /// The memory that the part points at.
    pub(super) fn pointee(&mut self, part: Part) -> Mem<VReg> {
        match part {
            Part::Address(mem) => mem,
            Part::Imm(value) => Mem::absolute(value),
            _ => Mem::at(self.reg(part), 0),
        }
    }

    /// Performs the scalar's pending loads, so that it can be used later or more than once.
    pub(super) fn settle(&mut self, scalar: &mut Scalar) {
        for part in scalar.parts.iter_mut().filter(|part| part.is_loaded()) {
            *part = Part::Reg(self.reg(*part));
        }
    }

    /// A scalar in new registers, which the caller fills.
    pub(super) fn new_scalar(&mut self, kind: Kind) -> Scalar {
        let count = if kind.float().is_some() { 1 } else { kind.words() };
        Scalar { kind, parts: (0..count).map(|_| Part::Reg(self.new_reg(kind.float()))).collect() }
    }

    fn float_size(&self, part: Part) -> Option<Size> {
        match part {
            Part::Float(_, size) | Part::LoadedFloat(_, size) => Some(size),
            Part::Reg(reg) => self.out.code.regs[reg.index()].float,
            _ => None,
        }
    }

    fn literal(&mut self, bits: u64, size: Size) -> SymbolId {
        if let Some(&symbol) = self.literals.get(&(bits, size.bytes())) {
            return symbol;
        }
        let row = variable::float_row(bits, size);
        let symbol = self.symbols.numbered("LCPI");
        self.symbols.annotate(symbol, row.label.as_ref().into());
        self.literals.insert((bits, size.bytes()), symbol);
        let (section, kind) = (Section::ReadOnly, DataKind::Literal);
        self.out.data.push(Data { symbol, section, align: size.bytes(), kind, rows: vec![row] });
        symbol
    }
}

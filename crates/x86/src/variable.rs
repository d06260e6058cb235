//! Global variables, aliases and the list of global constructors.

use trylevel_ir::{
    self as ir, BinaryOp, CastOp, Constant, GlobalId, Module, Type, TypeId, Variable,
};

use crate::machine::{Data, DataKind, Datum, Row, Section, Size, SymbolId, Unit, Value};
use crate::problem::{Result, invalid, unsupported};
use crate::shape::{self, Kind};
use crate::symbols::Symbols;

/// The fields of the tables that clang emits for a `throw`, by the start of their type's name.
const TABLE_FIELDS: [(&str, &[&str]); 4] = [
    ("eh.ThrowInfo", &["flags", "destructor", "unused", "catchable types"]),
    ("eh.CatchableTypeArray", &["number of types", "type"]),
    (
        "eh.CatchableType",
        &[
            "flags",
            "type",
            "base offset",
            "vbptr offset",
            "vbtable offset",
            "size",
            "copy constructor",
        ],
    ),
    ("rtti.TypeDescriptor", &["vftable", "spare", "name"]),
];

pub fn variable(
    module: &Module,
    id: GlobalId,
    variable: &Variable,
    contents: &ir::Value,
) -> Result<Unit> {
    let global = &module.globals[id];
    let mut writer =
        Writer { module, symbols: Symbols::new(module, id), rows: Vec::new(), size: 0, label: "" };
    let section = match global.section.as_deref() {
        Some(name)
            if (name.starts_with(".CRT$XC") || name.starts_with(".CRT$XD"))
                && name[5..].bytes().all(|byte| byte.is_ascii_alphanumeric()) =>
        {
            Section::Constructors(name.into())
        }
        Some(".xdata") => Section::ExceptionTables,
        Some(name)
            if name.starts_with(".CRT") || name.contains('$') && !name.starts_with(".rdata") =>
        {
            return unsupported("placing a variable in a section that the linker sorts");
        }
        _ if global.has_qualifier("thread_local") => Section::ThreadLocal,
        _ if variable.constant => Section::ReadOnly,
        _ => Section::Writable,
    };
    writer.constant(variable.ty, contents)?;
    let align = global.align.unwrap_or(shape::layout(&module.types, variable.ty)?.align as u32);
    let data =
        Data { symbol: SymbolId::OWN, section, align, kind: DataKind::Variable, rows: writer.rows };
    Ok(Unit { data: vec![data], ..writer.symbols.into_unit() })
}

pub fn alias(module: &Module, id: GlobalId, target: &ir::Value) -> Result<Unit> {
    let mut symbols = Symbols::new(module, id);
    let value = address(module, &mut symbols, target)?;
    let mut unit = Unit { equates: vec![(SymbolId::OWN, value)], ..symbols.into_unit() };
    // The assembler itself must work the address out.
    target
        .for_each_global(&mut |id| unit.needs.extend((!module.globals[id].assumed).then_some(id)));
    Ok(unit)
}

/// `llvm.global_ctors`. The C runtime calls whatever the linker has sorted between its own
/// `.CRT$XCA` and `.CRT$XCZ`, so a priority becomes part of a section's name.
pub fn constructors(module: &Module, id: GlobalId, contents: &ir::Value) -> Result<Unit> {
    let mut symbols = Symbols::new(module, id);
    let mut data = Vec::new();
    for (index, entry) in members(contents).iter().enumerate() {
        let [priority, function, ..] = members(&entry.value) else { continue };
        let section = match priority.value.as_int().unwrap_or_default() {
            65535.. => ".CRT$XCU".into(),
            priority @ ..200 => format!(".CRT$XCA{:05}", priority.max(0)),
            200 => ".CRT$XCC".into(),
            priority @ ..400 => format!(".CRT$XCC{priority:05}"),
            400 => ".CRT$XCL".into(),
            priority => format!(".CRT$XCT{priority:05}"),
        };
        let datum = Datum::Address(address(module, &mut symbols, &function.value)?);
        data.push(Data {
            symbol: symbols.named(&format!("Lconstructor{index}")),
            section: Section::Constructors(section.into()),
            align: 4,
            kind: DataKind::Variable,
            rows: vec![Row::new(datum, "runs before main")],
        });
    }
    Ok(Unit { data, ..symbols.into_unit() })
}

fn members(value: &ir::Value) -> &[ir::Operand] {
    match value.as_constant() {
        Some(Constant::Aggregate(members)) => members,
        _ => &[],
    }
}

/// The value of a constant expression that a linker can compute: a symbol and an offset.
pub fn address(module: &Module, symbols: &mut Symbols, value: &ir::Value) -> Result<Value> {
    let constant = match value {
        ir::Value::Global(id) => return Ok(Value::address(symbols.global(*id))),
        ir::Value::Int(number) => return Ok(Value::number(*number as i32)),
        ir::Value::Null | ir::Value::Zero | ir::Value::Undef | ir::Value::Poison => {
            return Ok(Value::number(0));
        }
        _ => value.as_constant(),
    };
    match constant {
        Some(Constant::Cast {
            op: CastOp::Bitcast | CastOp::PtrToInt | CastOp::IntToPtr | CastOp::AddrSpaceCast,
            value,
            ..
        }) => address(module, symbols, &value.value),
        Some(Constant::Gep { source, base, indices, .. }) => {
            let offset = shape::constant_offset(&module.types, *source, indices)?;
            Ok(address(module, symbols, &base.value)?.plus(offset))
        }
        Some(Constant::Binary { op: op @ (BinaryOp::Add | BinaryOp::Sub), lhs, rhs, .. }) => {
            let Some(offset) = address(module, symbols, &rhs.value)?.as_number() else {
                return unsupported("arithmetic between two addresses in a constant");
            };
            let offset = if *op == BinaryOp::Add { offset } else { offset.wrapping_neg() };
            Ok(address(module, symbols, &lhs.value)?.plus(offset))
        }
        Some(Constant::BlockAddress { function, block }) => {
            match symbols.block_address(*function, block) {
                Some(label) => Ok(Value::address(label)),
                None => invalid("this `blockaddress` names no block"),
            }
        }
        _ => unsupported("this constant expression"),
    }
}

struct Writer<'a> {
    module: &'a Module,
    symbols: Symbols<'a>,
    rows: Vec<Row>,
    /// Bytes written so far.
    size: u64,
    /// The name of the field being written, in a table that we know.
    label: &'static str,
}

impl Writer<'_> {
    fn constant(&mut self, ty: TypeId, value: &ir::Value) -> Result<()> {
        let types = &self.module.types;
        let (start, layout) = (self.size, shape::layout(types, ty)?);
        if shape::packed_vector(types, ty).is_some() && *value != ir::Value::Zero {
            return unsupported("a global vector whose lanes are not whole bytes");
        }
        match (value, value.as_constant()) {
            (ir::Value::Zero | ir::Value::Undef | ir::Value::Poison, _) => {}
            (ir::Value::Int(0) | ir::Value::Null, _) if self.label.is_empty() => {}
            (ir::Value::Int(number), _) => self.integer(ty, (*number).into())?,
            (_, Some(Constant::WideInt(number))) => self.integer(ty, *number)?,
            (&ir::Value::Float(bits), _) => {
                let Kind::Float(size) = shape::kind(types, ty)? else {
                    return invalid("this type holds no float");
                };
                self.rows.push(float_row(bits, size));
                self.size += u64::from(size.bytes());
            }
            (_, Some(Constant::Bytes(bytes))) => self.push(Datum::Bytes(bytes[..].into())),
            (_, Some(Constant::Aggregate(members))) => {
                let labels = self.field_labels(ty);
                for (index, member) in members.iter().enumerate() {
                    self.pad_to(start + layout.offsets.get(index).unwrap_or(&0));
                    self.label = labels.get(index).unwrap_or(&self.label);
                    self.constant(member.ty, &member.value)?;
                }
            }
            (_, Some(Constant::Splat(lane))) => {
                (0..shape::fields(types, ty)?.len())
                    .try_for_each(|_| self.constant(lane.ty, &lane.value))?;
            }
            _ if shape::kind(types, ty)? == Kind::WORD => {
                let value = address(self.module, &mut self.symbols, value)?;
                self.push(Datum::Address(value));
            }
            _ => return unsupported("this constant expression"),
        }
        if self.size > start + layout.size {
            return invalid("this constant is larger than its type");
        }
        self.pad_to(start + layout.size);
        Ok(())
    }

    fn field_labels(&self, ty: TypeId) -> &'static [&'static str] {
        let Type::Named(ir::Name::Text(name)) = &self.module.types[ty] else { return &[] };
        TABLE_FIELDS
            .iter()
            .find(|(start, _)| name.starts_with(start))
            .map_or(&[], |(_, labels)| labels)
    }

    fn integer(&mut self, ty: TypeId, number: i128) -> Result<()> {
        let bits = shape::kind(&self.module.types, ty)?.bits();
        let size = [Size::Byte, Size::Word, Size::Dword, Size::Qword]
            .into_iter()
            .find(|size| 8 * size.bytes() == bits);
        if let Some(size) = size {
            self.push(Datum::Int(size, number as i64));
            return Ok(());
        }
        let byte =
            |at: u32| (number >> at.min(127)) as u8 & (u8::MAX >> 8u32.saturating_sub(bits - at));
        (0..bits).step_by(8).for_each(|at| self.push(Datum::Int(Size::Byte, byte(at).into())));
        Ok(())
    }

    fn pad_to(&mut self, end: u64) {
        let missing = end.saturating_sub(self.size) as u32;
        match self.rows.last_mut() {
            _ if missing == 0 => {}
            Some(Row { datum: Datum::Zeros(count), .. }) => *count += missing,
            _ => self.rows.push(Row::new(Datum::Zeros(missing), "")),
        }
        self.size += u64::from(missing);
    }

    fn push(&mut self, datum: Datum) {
        self.size += u64::from(datum.size());
        self.rows.push(Row::new(datum, self.label));
    }
}

/// The IR gives every float as the bits of a double. These are the bits at the float's own size.
pub fn float_bits(double: u64, size: Size) -> u64 {
    let value = f64::from_bits(double);
    match size {
        Size::Qword => double,
        // A conversion may change a NaN's sign and payload.
        _ if value.is_nan() => double >> 32 & 0x8000_0000 | 0x7F80_0000 | double >> 29 & 0x7F_FFFF,
        _ => (value as f32).to_bits().into(),
    }
}

pub fn float_row(double: u64, size: Size) -> Row {
    let value = f64::from_bits(double);
    let (bits, label) = match size {
        Size::Qword => (double as i64, format!("{value:?}")),
        _ => ((float_bits(double, size) as i32).into(), format!("{:?}", value as f32)),
    };
    Row::new(Datum::Int(size, bits), label)
}

//! Variables, constants and tables.

use std::borrow::Cow;

use super::{InstId, Size, SymbolId, Value};

/// A labelled run of bytes.
#[derive(Clone, Debug)]
pub struct Data {
    pub symbol: SymbolId,
    pub section: Section,
    pub align: u32,
    pub kind: DataKind,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Section {
    Writable,
    ReadOnly,
    /// `.xdata`, which is read-only too.
    ExceptionTables,
    /// The initial contents of each thread's block. Code finds the block at
    /// `[fs:[0x2C] + 4 * [__tls_index]]`, and adds a section-relative [`Value`].
    ThreadLocal,
    /// Addresses of functions to call before `main`, in the order of the sections' names,
    /// which start with `.CRT$XC` or, for thread-local variables, with `.CRT$XD`.
    Constructors(Box<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataKind {
    Variable,
    /// A floating-point constant or a jump table.
    Literal,
    FuncInfo,
    UnwindMap,
    TryMap,
    HandlerMap,
    /// With its header, under `_except_handler4`.
    ScopeTable,
}

impl DataKind {
    pub fn is_exception_table(self) -> bool {
        !matches!(self, DataKind::Variable | DataKind::Literal)
    }
}

/// One directive's worth of data. In an exception table, one 32-bit field.
#[derive(Clone, Debug)]
pub struct Row {
    pub datum: Datum,
    /// The field's name and meaning, or nothing.
    pub label: Cow<'static, str>,
    /// The pad that this field describes.
    pub origin: Option<InstId>,
    /// The state that this field describes.
    pub state: Option<i32>,
}

impl Row {
    pub fn new(datum: Datum, label: impl Into<Cow<'static, str>>) -> Row {
        Row { datum, label: label.into(), origin: None, state: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Datum {
    /// Little-endian, cut to the size.
    Int(Size, i64),
    /// 32 bits.
    Address(Value),
    Bytes(Box<[u8]>),
    Zeros(u32),
}

impl Datum {
    pub fn size(&self) -> u32 {
        match self {
            Datum::Int(size, _) => size.bytes(),
            Datum::Address(_) => 4,
            Datum::Bytes(bytes) => bytes.len() as u32,
            Datum::Zeros(count) => *count,
        }
    }
}

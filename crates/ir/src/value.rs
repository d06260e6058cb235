//! What an instruction can take as an operand.

use crate::{BinaryOp, CastOp, GlobalId, IntPredicate, LocalId, Name, TypeId};
use smol_str::SmolStr;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Local(LocalId),
    /// The address of a function or variable.
    Global(GlobalId),
    /// Sign-extended from the width of its type, so `i1 true` is -1 and `i8 255` is -1 too.
    Int(i64),
    /// The bits of the `f64` with this value, also when the type is `float`.
    Float(u64),
    Null,
    /// `zeroinitializer`.
    Zero,
    Undef,
    Poison,
    /// The token `none`: the parent of a pad that is inside no other.
    None,
    Constant(Arc<Constant>),
}

/// A value with the type that was written in front of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub ty: TypeId,
    pub value: Value,
}

/// A constant that is more than one word.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// The members of a struct, array or vector.
    Aggregate(Vec<Operand>),
    /// `c"..."`.
    Bytes(Vec<u8>),
    /// A vector with this in every lane.
    Splat(Operand),
    /// An integer that does not fit [`Value::Int`].
    WideInt(i128),
    Cast {
        op: CastOp,
        value: Operand,
        to: TypeId,
    },
    Gep {
        flags: SmolStr,
        source: TypeId,
        base: Operand,
        indices: Vec<Operand>,
    },
    Binary {
        op: BinaryOp,
        flags: SmolStr,
        lhs: Operand,
        rhs: Operand,
    },
    ICmp {
        predicate: IntPredicate,
        lhs: Operand,
        rhs: Operand,
    },
    Select {
        condition: Operand,
        then: Operand,
        otherwise: Operand,
    },
    BlockAddress {
        function: GlobalId,
        block: Name,
    },
    /// `asm "..." , "..."`, as written.
    InlineAsm(SmolStr),
    /// What follows the type `metadata`, as written.
    Metadata(SmolStr),
    /// A literal that is kept but not understood, such as an 80-bit float.
    Verbatim(SmolStr),
}

impl Operand {
    pub fn new(ty: TypeId, value: Value) -> Operand {
        Operand { ty, value }
    }

    pub fn i32(number: i32) -> Operand {
        Operand::new(TypeId::I32, Value::Int(number.into()))
    }
}

impl From<Constant> for Value {
    fn from(constant: Constant) -> Value {
        Value::Constant(Arc::new(constant))
    }
}

impl Value {
    pub fn as_local(&self) -> Option<LocalId> {
        match *self {
            Value::Local(local) => Some(local),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Value::Int(number) => Some(number),
            Value::Zero => Some(0),
            _ => None,
        }
    }

    pub fn as_constant(&self) -> Option<&Constant> {
        match self {
            Value::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    /// The global that this is the address of, however it is cast.
    pub fn as_global(&self) -> Option<GlobalId> {
        match *self.strip_casts() {
            Value::Global(global) => Some(global),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.strip_casts(), Value::Null | Value::Zero)
    }

    /// Looks through the constant expressions that leave an address as it is.
    pub fn strip_casts(&self) -> &Value {
        let mut value = self;
        loop {
            value = match value.as_constant() {
                Some(Constant::Cast { op: CastOp::Bitcast, value, .. }) => &value.value,
                Some(Constant::Gep { base, indices, .. })
                    if indices.iter().all(|index| index.value.as_int() == Some(0)) =>
                {
                    &base.value
                }
                _ => return value,
            }
        }
    }

    /// Calls `visit` for each global that the value mentions.
    pub fn for_each_global(&self, visit: &mut impl FnMut(GlobalId)) {
        let mut all = |operands: &[&Operand]| {
            operands.iter().for_each(|operand| operand.value.for_each_global(visit));
        };
        match self {
            Value::Global(global) => visit(*global),
            Value::Constant(constant) => match &**constant {
                Constant::Aggregate(members) => members.iter().for_each(|member| all(&[member])),
                Constant::Splat(value) | Constant::Cast { value, .. } => all(&[value]),
                Constant::Gep { base, indices, .. } => {
                    all(&[base]);
                    indices.iter().for_each(|index| all(&[index]));
                }
                Constant::Binary { lhs, rhs, .. } | Constant::ICmp { lhs, rhs, .. } => {
                    all(&[lhs, rhs]);
                }
                Constant::Select { condition, then, otherwise } => {
                    all(&[condition, then, otherwise]);
                }
                Constant::BlockAddress { function, .. } => visit(*function),
                _ => {}
            },
            _ => {}
        }
    }
}

//! How IR types look to the back end: a flat list of integers and floats.

use smallvec::SmallVec;
use trylevel_ir::{FloatKind, Layout, NoLayout, Operand, Type, TypeId, Types};

use crate::machine::Size;
use crate::problem::{Problem, Result, unsupported};

/// Code for a value grows with its size, so both are bounded.
const MAX_INTEGER_BITS: u32 = 512;
const MAX_FIELDS: usize = 256;
const MAX_NESTING: usize = 64;
/// Half the address space.
const MAX_OBJECT_BYTES: u64 = 1 << 30;

/// An integer (pointers included) or a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Int(u32),
    Float(Size),
}

impl Kind {
    pub const WORD: Kind = Kind::Int(32);
    pub const DOUBLE: Kind = Kind::Float(Size::Qword);

    pub fn bits(self) -> u32 {
        match self {
            Kind::Int(bits) => bits,
            Kind::Float(size) => 8 * size.bytes(),
        }
    }

    /// The 32-bit words that it takes on the stack.
    pub fn words(self) -> u32 {
        self.bits().div_ceil(32)
    }

    pub fn float(self) -> Option<Size> {
        match self {
            Kind::Int(_) => None,
            Kind::Float(size) => Some(size),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub kind: Kind,
    /// Where it lies in memory. Lanes narrower than a byte are packed, and have no offset.
    pub offset: i32,
}

pub type Fields = SmallVec<[Field; 2]>;

pub fn kind(types: &Types, ty: TypeId) -> Result<Kind> {
    match types[ty] {
        Type::Int(bits) if bits <= MAX_INTEGER_BITS => Ok(Kind::Int(bits)),
        Type::Int(_) => unsupported(format_args!("integers wider than {MAX_INTEGER_BITS} bits")),
        Type::Float(FloatKind::Float) => Ok(Kind::Float(Size::Dword)),
        Type::Float(FloatKind::Double) => Ok(Kind::DOUBLE),
        Type::Float(other) => unsupported(format_args!("the type `{}`", other.keyword())),
        Type::Pointer { .. } if types.scalar_bits(ty) == Some(32) => Ok(Kind::WORD),
        Type::Pointer { .. } => unsupported("pointers that are not 32 bits wide"),
        _ => unsupported("values of this type here"),
    }
}

/// The scalars of a value, in order: none for `void`, one for each lane of a vector.
pub fn fields(types: &Types, ty: TypeId) -> Result<Fields> {
    let mut fields = Fields::new();
    if ty != TypeId::VOID {
        flatten(types, ty, 0, 0, &mut fields)?;
    }
    Ok(fields)
}

fn flatten(
    types: &Types,
    ty: TypeId,
    offset: u64,
    depth: usize,
    fields: &mut Fields,
) -> Result<()> {
    if fields.len() >= MAX_FIELDS || depth > MAX_NESTING {
        return unsupported(format_args!(
            "a value of more than {MAX_FIELDS} members or {MAX_NESTING} levels"
        ));
    }
    let (length, element, stride) = match types[ty] {
        Type::Array { .. } | Type::Struct(_) | Type::Named(_) if layout(types, ty)?.size == 0 => {
            return Ok(());
        }
        Type::Array { length, element } => (length, element, layout(types, element)?.size),
        Type::Vector { length, element } => {
            (length.into(), element, (kind(types, element)?.bits() / 8).into())
        }
        Type::Struct(_) | Type::Named(_) => {
            let members = types.struct_body(ty).map_or(&[][..], |body| &body.fields);
            let mut placed = members.iter().zip(&layout(types, ty)?.offsets);
            return placed.try_for_each(|(&member, at)| {
                flatten(types, member, offset + at, depth + 1, fields)
            });
        }
        _ => {
            fields.push(Field { kind: kind(types, ty)?, offset: offset as i32 });
            return Ok(());
        }
    };
    (0..length)
        .try_for_each(|index| flatten(types, element, offset + index * stride, depth + 1, fields))
}

/// For a vector whose lanes are not whole bytes, the integer that it is stored as.
pub fn packed_vector(types: &Types, ty: TypeId) -> Option<Kind> {
    let Type::Vector { length, element } = types[ty] else { return None };
    let bits = types.int_bits(element).filter(|bits| bits % 8 != 0)?;
    Some(Kind::Int(bits.saturating_mul(length)))
}

pub fn layout(types: &Types, ty: TypeId) -> Result<&Layout> {
    let name = |ty| match &types[ty] {
        Type::Named(name) => format!("`%{name}`"),
        _ => "this type".into(),
    };
    match types.layout(ty) {
        Ok(layout) if layout.size <= MAX_OBJECT_BYTES => Ok(layout),
        Ok(_) | Err(NoLayout::TooLarge(_)) => unsupported("objects larger than 1 GB"),
        Err(NoLayout::Unsized(ty)) => {
            Err(Problem(format!("the size of {} is unknown; add its definition", name(ty))))
        }
        Err(NoLayout::ContainsItself(ty)) => Err(Problem(format!("{} contains itself", name(ty)))),
    }
}

/// One step of a `getelementptr` into `ty`.
pub enum Step {
    /// To a struct's field, this many bytes in.
    Field(i32),
    /// Along an array whose elements are this far apart.
    Stride(i32),
}

/// Takes the step for the next index, and moves `ty` on to what it leads to.
/// `ty` is `None` before the first index, which steps over whole `source` objects.
pub fn step(
    types: &Types,
    source: TypeId,
    ty: &mut Option<TypeId>,
    index: Option<i64>,
) -> Result<Step> {
    let element = match ty.map(|outer| (outer, &types[outer])) {
        None => source,
        Some((_, &(Type::Array { element, .. } | Type::Vector { element, .. }))) => element,
        Some((outer, _)) => {
            let offsets = &layout(types, outer)?.offsets;
            let Some(index) =
                index.map(|index| index as usize).filter(|&index| index < offsets.len())
            else {
                return Err(Problem("this index names no field".into()));
            };
            *ty = types.member(outer, index as u64);
            return Ok(Step::Field(offsets[index] as i32));
        }
    };
    *ty = Some(element);
    Ok(Step::Stride(if index == Some(0) { 0 } else { layout(types, element)?.size as i32 }))
}

/// What a `getelementptr` with constant indices adds to its base.
pub fn constant_offset(types: &Types, source: TypeId, indices: &[Operand]) -> Result<i32> {
    let mut ty = None;
    indices.iter().try_fold(0i32, |offset, index| {
        let Some(index) = index.value.as_int() else {
            return unsupported("this constant expression");
        };
        Ok(offset.wrapping_add(match step(types, source, &mut ty, Some(index))? {
            Step::Field(distance) => distance,
            Step::Stride(stride) => stride.wrapping_mul(index as i32),
        }))
    })
}

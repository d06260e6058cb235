//! The calling conventions of 32-bit Windows: where arguments and results travel.

use smallvec::SmallVec;
use trylevel_ir::{Attrs, CallConv, Traits, TypeId, Types};

use crate::machine::{Parameter, ParameterKind, Place, Reg};
use crate::problem::{Result, invalid, unsupported};
use crate::shape::{self, Fields, Kind};

/// Integer results come back in these. Floats come back on the x87 stack, two at most.
pub const RESULT_REGS: [Reg; 3] = [Reg::Eax, Reg::Edx, Reg::Ecx];

/// The plan for one call, or for entering one function.
pub struct Convention {
    pub args: SmallVec<[Placement; 4]>,
    pub stack_bytes: u32,
    pub callee_pops: u32,
    pub result: Fields,
    /// If the result does not fit the registers: the hidden first argument that points at room for it.
    pub result_address: Option<Place>,
}

/// An argument's first words are in `regs`, and the rest on the stack.
#[derive(Clone)]
pub struct Placement {
    pub regs: SmallVec<[Reg; 3]>,
    pub offset: u32,
    pub stack_bytes: u32,
    pub kind: ParameterKind,
    /// For `byval` and `inalloca`: the size of the object, which the IR names by its address.
    pub object_bytes: Option<u32>,
}

impl Convention {
    pub fn new<'a>(
        types: &Types,
        conv: &CallConv,
        signature: TypeId,
        args: impl Iterator<Item = (TypeId, &'a Attrs)>,
    ) -> Result<Convention> {
        let Some(signature) = types.signature(signature) else {
            return invalid("this is not a function type");
        };
        let (mut free, pops): (&[Reg], bool) = match conv {
            CallConv::ThisCall => (&[Reg::Ecx], true),
            CallConv::Other(name) => {
                return unsupported(format_args!("the calling convention `{name}`"));
            }
            _ if signature.variadic && *conv != CallConv::FastCall && *conv != CallConv::C => {
                (&[], false)
            }
            CallConv::C | CallConv::Cold => (&RESULT_REGS, false),
            CallConv::StdCall => (&RESULT_REGS, true),
            CallConv::FastCall => (&[Reg::Ecx, Reg::Edx], true),
            CallConv::Fast => (&[Reg::Ecx, Reg::Edx], false),
        };
        let result = shape::fields(types, signature.result)?;
        let floats = result.iter().filter(|field| field.kind.float().is_some()).count();
        let words: u32 = result
            .iter()
            .filter(|field| field.kind.float().is_none())
            .map(|field| field.kind.words())
            .sum();
        let result_address = (floats > 2 || words as usize > RESULT_REGS.len()).then(|| {
            let reg = if *conv == CallConv::Fast { free.split_off_first() } else { None };
            reg.map_or(Place::Stack(0), |&reg| Place::Reg(reg))
        });

        let mut stack_bytes: u32 = if result_address == Some(Place::Stack(0)) { 4 } else { 0 };
        let mut placements = SmallVec::new();
        for (ty, attrs) in args {
            let mut placement = classify(types, ty, attrs)?;
            let wants_regs = match conv {
                CallConv::ThisCall => placement.kind != ParameterKind::Result,
                CallConv::Fast => true,
                _ => attrs.has(Traits::INREG),
            };
            if wants_regs && !matches!(placement.kind, ParameterKind::Float | ParameterKind::Memory)
            {
                let (given, rest) =
                    free.split_at(free.len().min(placement.stack_bytes as usize / 4));
                (placement.regs, free) = (SmallVec::from_slice(given), rest);
                placement.stack_bytes -= 4 * given.len() as u32;
            }
            placement.offset = stack_bytes;
            stack_bytes = stack_bytes.saturating_add(placement.stack_bytes);
            placements.push(placement);
        }
        let callee_pops = if pops && !signature.variadic { stack_bytes } else { 0 };
        if callee_pops > u16::MAX.into() || stack_bytes > 1 << 30 {
            return unsupported("this many bytes of arguments");
        }
        Ok(Convention { args: placements, stack_bytes, callee_pops, result, result_address })
    }
}

/// The argument as if it went on the stack.
fn classify(types: &Types, ty: TypeId, attrs: &Attrs) -> Result<Placement> {
    if attrs.traits.intersects(Traits::NEST | Traits::PREALLOCATED) {
        return unsupported("`nest` and `preallocated` arguments");
    }
    let mut object_bytes = None;
    let (kind, stack_bytes) = if attrs.traits.intersects(Traits::BYVAL | Traits::INALLOCA) {
        let pointee = match types[ty] {
            trylevel_ir::Type::Pointer { pointee, .. } => attrs.pointee.or(pointee),
            _ => None,
        };
        let Some(pointee) = pointee else { return invalid("`byval` and `inalloca` need a type") };
        let bytes = shape::layout(types, pointee)?.size as u32;
        object_bytes = Some(bytes);
        (ParameterKind::Memory, bytes.next_multiple_of(4))
    } else {
        let kind = match shape::kind(types, ty) {
            _ if attrs.has(Traits::SRET) => ParameterKind::Result,
            _ if types.is_pointer(ty) => ParameterKind::Pointer,
            Ok(Kind::Int(_)) => ParameterKind::Integer,
            Ok(Kind::Float(_)) => ParameterKind::Float,
            Err(_) => ParameterKind::Memory,
        };
        (kind, shape::fields(types, ty)?.iter().map(|field| 4 * field.kind.words()).sum())
    };
    Ok(Placement { regs: SmallVec::new(), offset: 0, stack_bytes, kind, object_bytes })
}

impl Placement {
    /// Where the argument's word of this number goes.
    pub fn place(&self, word: usize) -> Place {
        match self.regs.get(word) {
            Some(&reg) => Place::Reg(reg),
            None => Place::Stack(self.offset + 4 * (word - self.regs.len()) as u32),
        }
    }

    pub fn size(&self) -> u32 {
        self.stack_bytes + 4 * self.regs.len() as u32
    }

    pub fn parameter(&self) -> Parameter {
        Parameter {
            place: self.place(0),
            second_word: self.place(1),
            size: self.size(),
            kind: self.kind,
        }
    }
}

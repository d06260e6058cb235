//! The layout of the registration record. The runtime is given only the node's address and finds
//! the rest by these offsets, so none of this is a compiler's choice.

use crate::Personality;
use trylevel_ir::{Module, Operand, Type};

/// Address space 257 is x86's `fs` segment, and the list's head is its first word.
pub const FS_SEGMENT: u32 = 257;

/// What the node's struct is called in IR.
pub const NODE_TYPE: &str = "EHRegistrationNode";

/// A value of the record's state field, which SEH calls the try level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(pub i32);

/// Every field is four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// Where the runtime puts ESP back to before the function goes on after a handler.
    SavedEsp,
    /// Written by the runtime, for filters.
    ExceptionPointers,
    /// The first half of the node: the next older node.
    Next,
    /// The second half: the routine that Windows calls.
    Handler,
    ScopeTable,
    State,
}

/// In IR the node is a struct of its own inside the record's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    Node,
    Field(Field),
}

impl Personality {
    /// The record from its lowest address up.
    pub fn record_fields(self) -> &'static [Field] {
        use Field::*;
        match self {
            Personality::Cxx => &[SavedEsp, Next, Handler, State],
            _ => &[SavedEsp, ExceptionPointers, Next, Handler, ScopeTable, State],
        }
    }

    pub fn record_size(self) -> u32 {
        4 * self.record_fields().len() as u32
    }

    /// From the start of the record, if it has the field.
    pub fn field_offset(self, field: Field) -> Option<u32> {
        self.record_fields().iter().position(|&known| known == field).map(|at| 4 * at as u32)
    }

    /// The EBP that the runtime gives to handlers lies just past the record, which must have the field.
    pub fn offset_from_ebp(self, field: Field) -> i32 {
        self.field_offset(field).expect("the record has it") as i32 - self.record_size() as i32
    }

    pub fn offset_from_node(self, field: Field) -> i32 {
        self.offset_from_ebp(field) - self.offset_from_ebp(Field::Next)
    }

    /// What the record's struct is called in IR.
    pub fn record_type(self) -> &'static str {
        if self.is_seh() { "SEHExceptionRegistration" } else { "CXXExceptionRegistration" }
    }

    pub fn record_members(self) -> impl Iterator<Item = Member> {
        self.record_fields().iter().filter_map(|&field| match field {
            Field::Next => Some(Member::Node),
            Field::Handler => None,
            _ => Some(Member::Field(field)),
        })
    }
}

impl Field {
    pub fn name(self) -> &'static str {
        match self {
            Field::SavedEsp => "SavedESP",
            Field::ExceptionPointers => "ExceptionPointers",
            Field::Next => "Next",
            Field::Handler => "Handler",
            Field::ScopeTable => "ScopeTable",
            Field::State => "State",
        }
    }

    pub fn is_in_node(self) -> bool {
        matches!(self, Field::Next | Field::Handler)
    }
}

/// What to call the members of the struct of this name, if it is a record or the node. The node
/// goes by its first field, which has the same address.
pub fn member_names(type_name: &str) -> Option<Vec<&'static str>> {
    if type_name == NODE_TYPE {
        return Some(vec![Field::Next.name(), Field::Handler.name()]);
    }
    let personality = Personality::ALL.into_iter().find(|it| it.record_type() == type_name)?;
    let name = |member| match member {
        Member::Node => Field::Next.name(),
        Member::Field(Field::State) => "state",
        Member::Field(field) => field.name(),
    };
    Some(personality.record_members().map(name).collect())
}

/// Whether the address is `fs:[0]`.
pub fn is_list_head(module: &Module, address: &Operand) -> bool {
    matches!(module.types[address.ty], Type::Pointer { space: FS_SEGMENT, .. })
        && address.value.is_null()
}

impl std::fmt::Display for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

//! The registration record: its fields, its IR types, and how code reaches into it.

use crate::{Personality, State, Why};
use std::sync::Arc;
use trylevel_ir::{Builder, InstId, Module, Operand, TypeId, Value};

/// Address space 257 is x86's `fs` segment, and the list's head is its first word.
pub(crate) const FS_SEGMENT: u32 = 257;

/// What the address of the state field is called.
pub(crate) const STATE_ADDRESS: &str = "eh.state";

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
}

impl Personality {
    /// The record from its lowest address up. The runtime is given only the node's address and
    /// finds the rest by these offsets, so none of this is a compiler's choice.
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

    pub fn field_offset(self, field: Field) -> Option<u32> {
        self.record_fields().iter().position(|&known| known == field).map(|at| 4 * at as u32)
    }
}

/// The record of the function being edited.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub personality: Personality,
    pub ty: TypeId,
    pub node_ty: TypeId,
    pub address: Operand,
}

/// The types of the record and of its node, declared on first need.
pub(crate) fn declare_types(module: &mut Module, personality: Personality) -> (TypeId, TypeId) {
    let byte_pointer = module.pointer_to(TypeId::I8);
    let node_fields = |module: &mut Module, node| vec![module.pointer_to(node), byte_pointer];
    let node = module.declare_struct("EHRegistrationNode", node_fields, Arc::new(Why::NodeType));
    let (name, fields) = match personality {
        Personality::Cxx => ("CXXExceptionRegistration", vec![byte_pointer, node, TypeId::I32]),
        _ => (
            "SEHExceptionRegistration",
            vec![byte_pointer, byte_pointer, node, TypeId::I32, TypeId::I32],
        ),
    };
    let reason = Arc::new(Why::RecordType(personality));
    (module.declare_struct(name, |_, _| fields.clone(), reason), node)
}

impl Record {
    pub fn allocate(builder: &mut Builder, personality: Personality) -> Record {
        let (ty, node_ty) = declare_types(builder.module, personality);
        let address = builder.because(Why::Record(personality)).alloca("eh.record", ty);
        Record { personality, ty, node_ty, address }
    }

    fn member(&self, builder: &mut Builder, hint: &str, cxx: u32, seh: u32) -> Operand {
        let index = if self.personality.is_seh() { seh } else { cxx };
        builder.field(hint, self.ty, self.address.clone(), index)
    }

    pub fn saved_esp(&self, builder: &mut Builder) -> Operand {
        self.member(builder, "eh.saved_esp", 0, 0)
    }

    pub fn node(&self, builder: &mut Builder) -> Operand {
        self.member(builder, "eh.node", 1, 2)
    }

    /// SEH only.
    pub fn scope_table(&self, builder: &mut Builder) -> Operand {
        builder.field("eh.scope_table", self.ty, self.address.clone(), 3)
    }

    pub fn state(&self, builder: &mut Builder) -> Operand {
        self.member(builder, STATE_ADDRESS, 2, 4)
    }

    pub fn next(&self, builder: &mut Builder, node: Operand) -> Operand {
        builder.field("eh.next", self.node_ty, node, 0)
    }

    pub fn handler(&self, builder: &mut Builder, node: Operand) -> Operand {
        builder.field("eh.handler", self.node_ty, node, 1)
    }

    /// `fs:[0]`.
    pub fn list_head(&self, builder: &mut Builder) -> Operand {
        let node_pointer = builder.module.pointer_to(self.node_ty);
        Operand::new(builder.module.pointer_in(node_pointer, FS_SEGMENT), Value::Null)
    }

    pub fn store_state(&self, builder: &mut Builder, state: State) -> InstId {
        let field = self.state(builder);
        builder.store(Operand::i32(state.0), field)
    }
}

//! The record in IR: its types, and how code reaches into it.

use crate::{Field, Personality, State, Why};
use std::sync::Arc;
use trylevel_ir::{Builder, InstId, Module, Operand, TypeId, Value};
use trylevel_win32::{FS_SEGMENT, Member, NODE_TYPE};

/// The record of the function being edited.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub personality: Personality,
    pub ty: TypeId,
    pub node_ty: TypeId,
    pub address: Operand,
}

/// The types of the record and of its node, declared on first need.
fn declare_types(module: &mut Module, personality: Personality) -> (TypeId, TypeId) {
    let byte_pointer = module.pointer_to(TypeId::I8);
    let node_fields = |module: &mut Module, node| vec![module.pointer_to(node), byte_pointer];
    let node = module.declare_struct(NODE_TYPE, node_fields, Arc::new(Why::NodeType));
    let type_of = |member| match member {
        Member::Node => node,
        Member::Field(Field::ScopeTable | Field::State) => TypeId::I32,
        Member::Field(_) => byte_pointer,
    };
    let members = |_: &mut Module, _| personality.record_members().map(type_of).collect();
    let reason = Arc::new(Why::RecordType(personality));
    (module.declare_struct(personality.record_type(), members, reason), node)
}

impl Record {
    pub fn allocate(builder: &mut Builder, personality: Personality) -> Record {
        let (ty, node_ty) = declare_types(builder.module, personality);
        let address = builder.because(Why::Record(personality)).alloca("eh.record", ty);
        Record { personality, ty, node_ty, address }
    }

    fn member(&self, builder: &mut Builder, hint: &str, member: Member) -> Operand {
        let index = self.personality.record_members().position(|known| known == member);
        builder.field(hint, self.ty, self.address.clone(), index.expect("the record has it") as u32)
    }

    pub fn saved_esp(&self, builder: &mut Builder) -> Operand {
        self.member(builder, "eh.saved_esp", Member::Field(Field::SavedEsp))
    }

    pub fn node(&self, builder: &mut Builder) -> Operand {
        self.member(builder, "eh.node", Member::Node)
    }

    /// SEH only.
    pub fn scope_table(&self, builder: &mut Builder) -> Operand {
        self.member(builder, "eh.scope_table", Member::Field(Field::ScopeTable))
    }

    pub fn state(&self, builder: &mut Builder) -> Operand {
        self.member(builder, "eh.state", Member::Field(Field::State))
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

    /// `record.state = state`
    pub fn store_state(&self, builder: &mut Builder, state: State) -> InstId {
        let field = self.state(builder);
        builder.store(Operand::i32(state.0), field)
    }
}

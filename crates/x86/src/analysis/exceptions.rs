//! What the back end knows of a function's record, from the structure that `trylevel_eh` finds.

use trylevel_eh::{self as eh, Field, Personality, form2015};
use trylevel_ir::{Body, Diagnostic, GlobalId, InstId, Module, Op, SecondaryMap, Value};

use crate::machine::Role;
use crate::problem::{Result, invalid};

pub struct Exceptions {
    /// `None` if the function has no record.
    pub frame: Option<eh::Frame>,
    /// The function is a handler of the 2015 form, outlined from another.
    pub is_outlined: bool,
    /// What each instruction does to the function's record, or to that of its parent.
    roles: SecondaryMap<InstId, Option<eh::Role>>,
    record: Option<InstId>,
    guard: Option<InstId>,
    first_state_store: Option<InstId>,
}

impl Exceptions {
    pub fn new(
        module: &Module,
        id: GlobalId,
        body: &Body,
    ) -> std::result::Result<Exceptions, Diagnostic> {
        let is_outlined = form2015::parent_of(module, id).is_some();
        let mut frame = eh::Frame::of(module, id)?;
        let roles = match &mut frame {
            Some(frame) => std::mem::take(&mut frame.roles),
            None => form2015::handler_roles(module, id).unwrap_or_default(),
        };
        let alloca = |local| body.definition(&Value::Local(local));
        let record = frame.as_ref().and_then(|frame| alloca(frame.record));
        let guard = frame.as_ref().and_then(|frame| alloca(frame.guard?));
        let entry = body.blocks[body.entry()].insts.iter().copied();
        let first_state_store = entry
            .take_while(|&inst| record.is_some() && roles[inst] != Some(eh::Role::Link))
            .find(|&inst| {
                matches!(
                    (roles[inst], body.op(inst)),
                    (Some(eh::Role::StoresState(_)), Op::Store { .. })
                )
            });
        Ok(Exceptions { frame, is_outlined, roles, record, guard, first_state_store })
    }

    pub fn personality(&self) -> Option<Personality> {
        self.frame.as_ref().map(eh::Frame::personality)
    }

    /// Under SEH a catchpad is only a place in the function that the runtime jumps to.
    pub fn catches_are_funclets(&self) -> bool {
        self.personality() == Some(Personality::Cxx)
    }

    /// The record and then the guard, in the order in which they lie below EBP.
    pub fn record_allocas(&self) -> impl Iterator<Item = InstId> {
        self.record.into_iter().chain(self.guard)
    }

    pub fn is_record(&self, alloca: InstId) -> bool {
        [self.record, self.guard].contains(&Some(alloca))
    }

    /// The words of one of [`Self::record_allocas`], from the lowest address up.
    pub fn field_names(&self, alloca: InstId) -> Vec<&'static str> {
        let name = |&field: &Field| if field == Field::State { "state" } else { field.name() };
        match self.personality() {
            Some(personality) if self.record == Some(alloca) => {
                personality.record_fields().iter().map(name).collect()
            }
            _ => vec!["guard"],
        }
    }

    /// From EBP.
    pub fn saved_esp_offset(&self) -> Result<i32> {
        match self.personality() {
            Some(personality) => Ok(personality.offset_from_ebp(Field::SavedEsp)),
            None => invalid(
                "a pad needs a registration record, and the state pass gave this function none",
            ),
        }
    }

    pub fn role(&self, inst: InstId) -> Role {
        match self.roles[inst] {
            Some(eh::Role::StoresState(Some(state))) if self.first_state_store == Some(inst) => {
                Role::InitialState(state.0)
            }
            Some(eh::Role::StoresState(Some(state))) => Role::StoreState(state.0),
            Some(eh::Role::Sets(Field::SavedEsp)) => Role::SaveEsp,
            Some(eh::Role::Sets(Field::Handler)) => Role::Handler,
            Some(eh::Role::Sets(Field::ScopeTable)) => Role::ScopeTable,
            Some(eh::Role::Sets(Field::Next) | eh::Role::Link) => Role::Link,
            Some(eh::Role::SetsGuard) => Role::Guard,
            Some(eh::Role::Unlink) => Role::Unlink,
            _ => Role::Ordinary,
        }
    }
}

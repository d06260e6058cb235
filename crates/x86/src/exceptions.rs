//! What the back end knows of a function's record, from the structure that `trylevel_eh` finds.

use smallvec::SmallVec;
use trylevel_eh::{self as eh, Field, Personality};
use trylevel_ir::{Body, InstId, Value};

use crate::machine::Role;
use crate::problem::{Result, invalid};

pub struct Exceptions {
    /// `None` if the function has no record.
    pub frame: Option<eh::Frame>,
    record: Option<InstId>,
    guard: Option<InstId>,
    first_state_store: Option<InstId>,
}

impl Exceptions {
    pub fn new(body: &Body, frame: Option<eh::Frame>) -> Exceptions {
        let alloca = |local| body.definition(&Value::Local(local));
        let record = frame.as_ref().and_then(|frame| alloca(frame.record));
        let guard = frame.as_ref().and_then(|frame| alloca(frame.guard?));
        let first_state_store = frame.as_ref().and_then(|frame| {
            let before_link = body.blocks[body.entry()]
                .insts
                .iter()
                .take_while(|&&inst| frame.roles[inst] != Some(eh::Role::Link));
            before_link.copied().find(|&inst| {
                matches!(
                    (frame.roles[inst], body.op(inst)),
                    (Some(eh::Role::StoresState(_)), trylevel_ir::Op::Store { .. })
                )
            })
        });
        Exceptions { frame, record, guard, first_state_store }
    }

    pub fn personality(&self) -> Option<Personality> {
        self.frame.as_ref().map(eh::Frame::personality)
    }

    /// Under SEH a catchpad is only a place in the function that the runtime jumps to.
    pub fn catches_are_funclets(&self) -> bool {
        self.personality() == Some(Personality::Cxx)
    }

    /// The record and then the guard, in the order in which they lie below EBP.
    pub fn record_allocas(&self) -> SmallVec<[InstId; 2]> {
        self.record.into_iter().chain(self.guard).collect()
    }

    pub fn is_record(&self, alloca: InstId) -> bool {
        [self.record, self.guard].contains(&Some(alloca))
    }

    /// The words of one of [`Self::record_allocas`], from the lowest address up.
    pub fn field_names(&self, alloca: InstId) -> SmallVec<[&'static str; 6]> {
        let name = |&field: &Field| if field == Field::State { "state" } else { field.name() };
        match self.personality() {
            Some(personality) if self.record == Some(alloca) => {
                personality.record_fields().iter().map(name).collect()
            }
            _ => ["guard"][..].into(),
        }
    }

    /// From EBP. SavedESP is the record's first field, and the record ends at EBP.
    pub fn saved_esp_offset(&self) -> Result<i32> {
        match self.personality() {
            Some(personality) => Ok(-(personality.record_size() as i32)),
            None => invalid(
                "a pad needs a registration record, and the state pass gave this function none",
            ),
        }
    }

    pub fn role(&self, inst: InstId) -> Role {
        match self.frame.as_ref().and_then(|frame| frame.roles[inst]) {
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

//! Rewrites a module for another personality.
//!
//! Changing the name alone would miscompile, since the personalities read a catchpad's operands
//! differently: C++ as a type to match, SEH as a filter to call. Cleanups need no change.

mod filter;
mod loss;
mod reason;
mod to_cxx;
mod to_seh;

pub use loss::{Loss, SwitchNote};
pub use reason::Rewrite;

use crate::{Personality, frame};
use std::sync::Arc;
use trylevel_ir::{GlobalId, InstId, Module, TypeId};

/// Switches every function that has one of the three personalities. Returns what could not be
/// preserved. The 2015 form is left as it is.
pub fn switch_personality(module: &mut Module, target: Personality) -> Vec<SwitchNote> {
    if crate::is_of_2015(module) {
        return Vec::new();
    }
    let mut notes = Notes::default();
    let mut switched = Vec::new();
    for (id, body) in module.bodies() {
        match Personality::of(module, id).filter(|&written| written != target) {
            Some(_) if frame::has_record(module, body) => {
                notes.add(module, id, None, Loss::AlreadyLowered)
            }
            Some(written) => switched.push((id, written)),
            None => {}
        }
    }

    let other_family = switched.iter().filter(|(_, written)| written.is_seh() != target.is_seh());
    let other_family: Vec<GlobalId> = other_family.map(|&(id, _)| id).collect();
    if target.is_seh() {
        let refused = to_seh::rewrite(module, &other_family, &mut notes);
        switched.retain(|(id, _)| !refused.contains(id));
    } else {
        to_cxx::rewrite(module, &other_family, &mut notes);
    }
    for (id, written) in switched {
        rename(module, id, written, target);
    }
    notes.0.sort_by_key(|note| note.span);
    notes.0
}

fn rename(module: &mut Module, id: GlobalId, from: Personality, to: Personality) {
    let signature = module.types.function(TypeId::I32, &[], true);
    let routine =
        module.declare_function(to.symbol(), signature, Arc::new(Rewrite::DeclaresPersonality));
    let operand = module.address_as(routine, TypeId::I8);
    let global = &mut module.globals[id];
    global.origin.edit(Arc::new(Rewrite::Personality { from, to }));
    if let Some(function) = global.as_function_mut() {
        function.personality = Some(operand);
    }
}

#[derive(Default)]
struct Notes(Vec<SwitchNote>);

impl Notes {
    /// A note on an instruction or, without one, on the function's header.
    fn add(&mut self, module: &Module, function: GlobalId, inst: Option<InstId>, loss: Loss) {
        let origin = match (inst, module.body(function)) {
            (Some(inst), Some(body)) => &body.insts[inst].origin,
            _ => &module.globals[function].origin,
        };
        self.0.push(SwitchNote { function, inst, span: origin.span(), loss });
    }
}

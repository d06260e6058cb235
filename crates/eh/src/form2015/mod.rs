//! The pass as it stood in September 2015, before funclets.
//!
//! Handlers were then *outlined* into functions of their own, and each landing pad listed the ones
//! that apply in a call to `llvm.eh.actions`. The record, its link and the thunk have not changed
//! since, and are shared with today's form. Numbering and stores are this module's own, and keep
//! that revision's quirks; a note marks each call that a quirk leaves in the wrong state.
//!
//! Today's code turns here in four places: [`register`](crate::register) for the first stage, the
//! matches on `pass::Rules` for the second, [`Frame::of`](crate::Frame::of) to read the result back,
//! and [`stored_state`](crate::stored_state). Three of its variants are made only here:
//! `Code::Outlined`, `LeftAlone::OutlinedFrom` and `Harmless::Intrinsic`.

mod actions;
mod chained;
mod cxx;
mod quirks;
mod reason;
mod seh;
mod stores;
mod transform;

pub use actions::{Action as ListedAction, actions_of};
pub use reason::Why2015;
pub(crate) use stores::{call_facts, insert_stores, place};
pub(crate) use transform::register;
pub use trylevel_win32::has_chained_pads;

use crate::{Numbering, Personality, Role, State, frame};
use rustc_hash::FxHashMap;
use trylevel_ir::cfg::Cfg;
use trylevel_ir::{BlockId, Body, Diagnostic, GlobalId, InstId, Module, Op, SecondaryMap, Type};

/// Whether the function has pads of a kind that today's Win32 IR does not.
pub(crate) fn has_old_pads(body: &Body) -> bool {
    let mut heads = body.order.iter().map(|&block| body.op(body.head(block)));
    heads.any(|op| matches!(op, Op::LandingPad { .. } | Op::ChainedCatchPad { .. }))
}

/// The function that this one was outlined from, if it is a handler.
pub fn parent_of(module: &Module, id: GlobalId) -> Option<GlobalId> {
    let name = module.string_attribute(&module.function(id)?.attrs, "wineh-parent")?;
    let parent =
        module.global_named(&name).or_else(|| module.global_named(&format!("\u{1}{name}")));
    parent.filter(|&parent| parent != id)
}

/// The states of a function and of the handlers outlined from it, which share its record.
#[derive(Clone, Debug)]
pub struct Family {
    /// Its pads are the parent's. A state that arose inside a handler names the parent's pad that
    /// leads to that handler.
    pub numbering: Numbering,
    /// The state in which each outlined catch handler runs, if it was given one.
    pub handler_bases: Vec<(GlobalId, State)>,
    /// The states of the pads inside handlers.
    pub handler_pads: FxHashMap<GlobalId, FxHashMap<BlockId, State>>,
}

impl Family {
    pub fn of(
        module: &Module,
        parent: GlobalId,
        personality: Personality,
    ) -> Result<Family, Diagnostic> {
        let body = module.body(parent).expect("only a definition is numbered");
        actions::check_outlined(module, parent, body)?;
        let alone = |numbering| Family {
            numbering,
            handler_bases: Vec::new(),
            handler_pads: FxHashMap::default(),
        };
        let is_landing_pad =
            |&block: &BlockId| matches!(body.op(body.head(block)), Op::LandingPad { .. });
        match personality {
            Personality::Cxx if body.order.iter().any(is_landing_pad) => {
                cxx::number(module, parent)
            }
            Personality::Cxx => chained::number(module, body).map(alone),
            _ => seh::number(module, body, personality).map(alone),
        }
    }
}

/// What the lines of an outlined handler do to its parent's record, if it reaches into that.
pub fn handler_roles(module: &Module, id: GlobalId) -> Option<SecondaryMap<InstId, Option<Role>>> {
    parent_of(module, id)?;
    let body = module.body(id)?;
    let record_type = module.types.find(&Type::Named(Personality::Cxx.record_type().into()))?;
    let record = body.walk().find_map(|(_, inst)| match body.op(inst) {
        Op::Gep { source, base, .. } if *source == record_type => base.value.as_local(),
        _ => None,
    })?;
    Some(frame::roles(module, body, &Cfg::new(body), Personality::Cxx, record, None))
}

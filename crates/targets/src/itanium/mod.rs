//! The Itanium scheme's tables for one function. Mirrors LLVM's `EHStreamer`.
//!
//! The call-site table sends a return address to a *landing pad* and an *action*. The actions form
//! chains, which list the types that the pad catches. They only tell the runtime whether to stop
//! at this function: the pad's own code runs the destructors and picks the catch block.

mod actions;
mod landing;

use trylevel_ir::cfg::Cfg;
use trylevel_ir::{BlockId, Body, GlobalId, InstId, Module, Op};

use crate::{is_real_call, needs_a_row};
pub use actions::{Action, Actions, Clause};
pub use landing::{Step, steps_from};

#[derive(Clone, Debug)]
pub struct Tables {
    /// The rows of the call-site table. A throw from a call that has no row ends the program.
    pub call_sites: Vec<CallSite>,
    pub actions: Actions,
}

#[derive(Clone, Debug)]
pub struct CallSite {
    /// With none, the exception goes on to the caller.
    pub landing_pad: Option<BlockId>,
    /// The calls that it is there for, and any `resume`, which becomes a call of `_Unwind_Resume`.
    pub sites: Vec<InstId>,
}

impl Tables {
    /// `None` if the function has no landing pad, and so needs no tables.
    pub fn of(module: &Module, function: GlobalId) -> Option<Tables> {
        let body = module.body(function)?;
        let cfg = Cfg::new(body);
        let call_sites = call_sites(module, body, &cfg);
        let has_pad = call_sites.iter().any(|row| row.landing_pad.is_some());
        has_pad.then(|| Tables { call_sites, actions: Actions::of(module, body, &cfg) })
    }
}

/// Neighbours that go to the same place share a row.
fn call_sites(module: &Module, body: &Body, cfg: &Cfg) -> Vec<CallSite> {
    let mut rows = Vec::<CallSite>::new();
    for (_, inst) in body.walk().filter(|&(block, _)| cfg.is_reachable(block)) {
        let landing_pad = match body.op(inst) {
            &Op::Invoke { unwind, .. } => match body.op(body.head(unwind)) {
                Op::LandingPad { .. } => Some(unwind),
                _ => continue,
            },
            Op::Resume(_) => None,
            op if is_real_call(module, op) && needs_a_row(module, op) => None,
            _ => continue,
        };
        match rows.last_mut() {
            Some(row) if row.landing_pad == landing_pad => row.sites.push(inst),
            _ => rows.push(CallSite { landing_pad, sites: vec![inst] }),
        }
    }
    rows
}

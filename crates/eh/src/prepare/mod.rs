//! What `llc` does to a function before the pass sees it. Mirrors parts of LLVM's WinEHPrepare.
//!
//! `llc` prepares every function, and tidies it as well. Here a step runs only on a function that
//! the pass would refuse or get wrong without it, so that the others stay as they were written.

mod cleanups;
mod prune;
mod reason;
mod separate;

pub use reason::Prepared;

use crate::Personality;
use trylevel_ir::{Diagnostic, Funclets, GlobalId, Module, Op, Traits};

/// Returns the funclets of the function as it is afterwards.
pub(crate) fn function(
    module: &mut Module,
    id: GlobalId,
    personality: Personality,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Funclets, Diagnostic> {
    let body = module.body(id).expect("only a definition is prepared");
    let funclets = Funclets::of(body);
    let shares_calls = separate::shares_calls(module, body, &funclets);
    let nests_pads = cleanups::hold_pads(body, &funclets);
    let dead_invoke = prune::unreachable_invoke(body, &funclets);
    if !shares_calls && !nests_pads && dead_invoke.is_none() {
        return Ok(funclets);
    }
    module.edit_body(id, |module, body| {
        if shares_calls {
            warnings.extend(separate::separate_funclets(body, &funclets)?);
        }
        if nests_pads && personality == Personality::Cxx {
            warnings.extend(cleanups::make_invokes_calls(body));
        }
        if nests_pads || dead_invoke.is_some() {
            warnings.extend(dead_invoke);
            prune::unreachable_blocks(module, body);
        }
        Ok(Funclets::of(body))
    })
}

/// For a C++ function that is about to become SEH, which would have no right to this step. Returns
/// whether its cleanups held pads.
pub(crate) fn flatten_cleanups(module: &mut Module, id: GlobalId) -> bool {
    let nests_pads =
        module.body(id).is_some_and(|body| cleanups::hold_pads(body, &Funclets::of(body)));
    if nests_pads {
        module.edit_body(id, |module, body| {
            cleanups::make_invokes_calls(body);
            prune::unreachable_blocks(module, body);
        });
    }
    nests_pads
}

/// The rest of what `llc` does that changes the numbering. x64 has no pass that could be shown on
/// its own, so its states must be those of `llc` itself.
pub(crate) fn drop_needless_pads(module: &mut Module, id: GlobalId, personality: Personality) {
    let sees_faults = personality.is_seh() || crate::is_asynchronous(module);
    module.edit_body(id, |module, body| {
        if personality == Personality::Cxx {
            cleanups::make_invokes_calls(body);
        }
        for block in body.order.clone() {
            if let Op::Invoke { call, .. } = body.op(body.terminator(block))
                && !sees_faults
                && module.call_traits(call).contains(Traits::NOUNWIND)
            {
                cleanups::make_call(body, block, Prepared::CannotThrow);
            }
        }
        prune::unreachable_blocks(module, body);
    });
}

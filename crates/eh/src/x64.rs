//! The same states for x64 Windows, which needs no record and no stores to know them.

use crate::scope::Refusal;
use crate::{Funclets, LeftAlone, Lowering, Numbering, Personality, numbering, prepare};
use trylevel_ir::{Diagnostic, GlobalId, Linkage, Module, Op};

/// Takes the place of [`register`](crate::register). It inserts nothing, and only removes the pads
/// that `llc` would.
pub fn prepare(module: &mut Module) -> Lowering {
    let mut lowering = Lowering::default();
    for id in module.bodies().map(|(id, _)| id).collect::<Vec<_>>() {
        let mut warnings = Vec::new();
        let prepared = prepare_function(module, id, &mut warnings);
        let refusal = prepared.map_or_else(Refusal::from, Refusal::from);
        lowering.add(module, id, Err(refusal), warnings);
    }
    lowering
}

fn prepare_function(
    module: &mut Module,
    id: GlobalId,
    warnings: &mut Vec<Diagnostic>,
) -> Result<LeftAlone, Diagnostic> {
    let body = module.body(id).expect("only a definition is prepared");
    let Some(&pad) = body.order.iter().find(|&&block| body.is_pad(block)) else {
        return Ok(LeftAlone::X64WithoutStates);
    };
    let has_landing_pads = body.walk().any(|(_, it)| matches!(body.op(it), Op::LandingPad { .. }));
    let Some(personality) = Personality::of_x64(module, id).filter(|_| !has_landing_pads) else {
        let message = "on x64 Windows, trylevel knows only the pads and tables of `__CxxFrameHandler3` and `__C_specific_handler`";
        return Err(Diagnostic::error(body.insts[body.head(pad)].origin.span(), message));
    };
    prepare::function(module, id, personality, warnings)?;
    prepare::drop_needless_pads(module, id, personality);
    Ok(number(module, id).transpose()?.map_or(LeftAlone::X64WithoutStates, |_| LeftAlone::X64))
}

/// `None` if the function has no states.
pub fn number(module: &Module, id: GlobalId) -> Option<Result<(Numbering, Funclets), Diagnostic>> {
    let (body, personality) = (module.body(id)?, Personality::of_x64(module, id)?);
    let funclets = Funclets::of(body);
    if funclets.pads.all.is_empty() || module.globals[id].linkage == Linkage::AvailableExternally {
        return None;
    }
    Some(numbering::number(body, &funclets.pads, personality).map(|mut numbering| {
        // On Win32, a `try` inside a catch block is listed before the `try` of that block. Here it
        // comes after, which is the order of the states of their handlers.
        numbering.tries.sort_by_key(|block| block.high.0);
        (numbering, funclets)
    }))
}

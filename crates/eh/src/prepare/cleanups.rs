//! Takes the unwind edges out of C++ cleanups.
//!
//! A destructor is `noexcept`, so its calls unwind to a pad that terminates the program. When the
//! optimiser inlines it into a cleanup, that pad comes to lie inside the cleanup, and the tables have
//! no way to say so. They need none: if an exception leaves a cleanup, the C++ runtime itself
//! terminates the program. Mirrors the end of LLVM's `removeImplausibleInstructions`.

use super::Prepared;
use std::sync::Arc;
use trylevel_ir::{BlockId, Body, Diagnostic, Funclets, Op, Origin};

/// Whether some pad is `within` a cleanup.
pub(super) fn hold_pads(body: &Body, funclets: &Funclets) -> bool {
    funclets.pads.all.iter().any(|&pad| is_within_cleanup(body, funclets, pad))
}

/// Leaves the pads that were inside cleanups unreachable. Returns a warning for each `try` among them.
pub(super) fn make_invokes_calls(body: &mut Body) -> Vec<Diagnostic> {
    let funclets = Funclets::of(body);
    for block in body.order.clone() {
        if funclets.is_in_cleanup(body, block) {
            make_call(body, block, Prepared::CallInCleanup);
        }
    }
    let lost_try = |&pad: &BlockId| {
        let switch = &body.insts[body.head(pad)];
        let is_try = matches!(switch.op, Op::CatchSwitch { .. });
        (is_try && is_within_cleanup(body, &funclets, pad)).then(|| {
            let message = "a `try` inside a cleanup never catches on 32-bit Windows, so LLVM silently drops it";
            Diagnostic::warning(switch.origin.span(), message)
                .with_help("move the cleanup's body into a function of its own, as clang does")
        })
    };
    funclets.pads.all.iter().filter_map(lost_try).collect()
}

fn is_within_cleanup(body: &Body, funclets: &Funclets, pad: BlockId) -> bool {
    funclets
        .parent(pad)
        .is_some_and(|parent| matches!(body.op(body.head(parent)), Op::CleanupPad { .. }))
}

/// `invoke f() to A unwind B` becomes `call f()` and `br A`.
pub(super) fn make_call(body: &mut Body, block: BlockId, why: Prepared) {
    let invoke = body.terminator(block);
    let Op::Invoke { call, normal, .. } = body.op(invoke).clone() else { return };
    let inst = &mut body.insts[invoke];
    inst.op = Op::Call(call);
    inst.origin.edit(Arc::new(why));
    // Branch weights are for two ways out, and a call has one.
    let is_kept = |attachment: &&str| !attachment.trim_start().starts_with("!prof");
    inst.metadata = inst.metadata.split(',').filter(is_kept).collect::<Vec<_>>().join(",").into();

    let jump = body.add_inst(Op::Br(normal), Origin::inserted(Arc::new(Prepared::GoesOn)));
    body.share_source_line(&[jump], invoke);
    body.blocks[block].insts.push(jump);
}

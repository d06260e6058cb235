//! The instructions at which the runtime might read the state.

use super::Function;
use crate::emits_no_code;
use trylevel_ir::{BinaryOp, Body, InstId, Linkage, Module, Op, SecondaryMap, Traits, Value};

pub(super) fn find(function: &Function) -> SecondaryMap<InstId, bool> {
    let Function { module, body, .. } = *function;
    let is_seh = function.analysis.personality().is_seh();
    let sees_faults = function.sees_faults();
    let mut observers = SecondaryMap::new();
    for block in function.storing_blocks() {
        for inst in function.own_insts(block) {
            observers[inst] = match body.op(inst) {
                op if sees_faults && can_fault(module, body, op) => true,
                // The runtime destroys the thrown object here, which runs code.
                Op::CatchRet { .. } => !is_seh,
                // `longjmp` unwinds by the state, though it throws nothing.
                op => op.as_call().is_some_and(|call| {
                    module.call_traits(call).intersects(Traits::NORETURN | Traits::RETURNS_TWICE)
                }),
            };
        }
        for site in &function.sites[block] {
            let call = body.op(site.inst).as_call();
            observers[site.inst] = !call.is_some_and(|call| emits_no_code(module, call));
        }
    }
    observers
}

/// Errs towards yes.
pub(super) fn can_fault(module: &Module, body: &Body, op: &Op) -> bool {
    match op {
        Op::Load { address, .. } => !is_own_memory(module, body, &address.value, false),
        Op::Store { address, .. } => !is_own_memory(module, body, &address.value, true),
        Op::Binary {
            op: BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem,
            rhs,
            ..
        } => rhs.value.as_int().is_none_or(|divisor| divisor == 0 || divisor == -1),
        // A program may unmask floating-point exceptions.
        Op::Binary { op, .. } => op.keyword().starts_with('f'),
        Op::Alloca { count, inalloca, .. } => *inalloca || count.is_some(),
        Op::FCmp { .. } | Op::AtomicRmw { .. } | Op::CmpXchg { .. } | Op::VaArg { .. } => true,
        Op::Cast { op, .. } => op.keyword().starts_with("fp"),
        op => op.as_call().is_some_and(|call| !emits_no_code(module, call)),
    }
}

/// Whether `address` is exactly a local or global variable, which is always mapped.
fn is_own_memory(module: &Module, body: &Body, address: &Value, writing: bool) -> bool {
    match *address {
        Value::Global(id) => {
            let global = &module.globals[id];
            let allowed =
                global.as_variable().is_some_and(|variable| !(writing && variable.constant));
            allowed && global.linkage != Linkage::ExternWeak
        }
        _ => body
            .definition(address)
            .is_some_and(|inst| matches!(body.op(inst), Op::Alloca { count: None, .. })),
    }
}

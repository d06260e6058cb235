//! Replacing one routine by another throughout the module.

use std::sync::Arc;

use trylevel_ir::{
    Call, CastOp, Constant, GlobalId, GlobalKind, InstId, Module, Op, Operand, TypeId, Value,
};

use crate::callees::is_longjmp;
use crate::rewriter::Rewriter;
use crate::runtime::{self, Routine};
use crate::{Sjlj, Why};

/// Makes `_setjmp` into `setjmp` and `_longjmp` into `longjmp`.
pub fn merge_spellings(module: &mut Module, functions: &[GlobalId]) {
    for (spelling, usual) in [("_setjmp", "setjmp"), ("_longjmp", "longjmp")] {
        let Some(old) = module.global_named(spelling) else { continue };
        let Some(signature) = module.function(old).map(|function| function.signature) else {
            continue;
        };
        let declare = |module: &mut Module| {
            module.declare_function(usual, signature, Arc::new(Why::SameRoutine))
        };
        redirect(module, functions, old, Why::SameRoutine, &declare);
    }
}

pub fn replace_longjmp(module: &mut Module, functions: &[GlobalId], scheme: Sjlj) {
    let Some(old) = module.global_named("longjmp") else { return };
    let routine = match scheme {
        Sjlj::Emscripten => Routine::EmscriptenLongjmp,
        Sjlj::Wasm => Routine::WasmLongjmp,
    };
    for function in users(module, functions, old) {
        Rewriter::edit(module, function, |edit| {
            edit.rebuild(|edit, inst| match edit.body.op(inst) {
                Op::Call(call) if is_usual_longjmp(edit.module, call) => {
                    let [buffer, value] = [0, 1].map(|index| call.args[index].operand.clone());
                    replace_call(edit, inst, routine, buffer, value);
                }
                _ => edit.keep(inst),
            });
        });
    }
    redirect(module, functions, old, Why::LongjmpAddress, &|module| routine.declare(module).0);
}

fn is_usual_longjmp(module: &Module, call: &Call) -> bool {
    let types = &module.types;
    is_longjmp(module, &call.callee)
        && types.signature(call.signature).is_some_and(|signature| signature.result == TypeId::VOID)
        && matches!(&call.args[..], [buffer, value]
            if types.is_pointer(buffer.operand.ty) && value.operand.ty == TypeId::I32)
}

fn replace_call(
    edit: &mut Rewriter,
    inst: InstId,
    routine: Routine,
    buffer: Operand,
    value: Operand,
) {
    edit.because(Why::Longjmp(inst));
    let (op, to) = (CastOp::PtrToInt, runtime::word(edit.module));
    // JavaScript takes the buffer as a number, which then serves as the flag.
    let buffer = match buffer.value {
        _ if matches!(routine, Routine::WasmLongjmp) => edit.as_bytes(buffer),
        Value::Local(_) => edit.cast("buffer", op, buffer, to),
        _ => Operand::new(to, Constant::Cast { op, value: buffer, to }.into()),
    };
    let call = routine.call(edit.module, vec![buffer, value]);
    edit.keep_as(inst, Op::Call(Box::new(call)));
}

fn mentions(value: &Value, global: GlobalId) -> bool {
    let mut found = false;
    value.for_each_global(&mut |id| found |= id == global);
    found
}

fn users(module: &Module, functions: &[GlobalId], global: GlobalId) -> Vec<GlobalId> {
    let uses_it = |&function: &GlobalId| {
        let mut found = false;
        if let Some(body) = module.body(function) {
            for (_, inst) in body.walk() {
                body.op(inst).for_each_value(|value| found |= mentions(value, global));
            }
        }
        found
    };
    functions.iter().copied().filter(uses_it).collect()
}

/// Makes `functions` and all initialisers name the global from `declare` wherever they name `old`.
fn redirect(
    module: &mut Module,
    functions: &[GlobalId],
    old: GlobalId,
    why: Why,
    declare: &dyn Fn(&mut Module) -> GlobalId,
) {
    let users = users(module, functions, old);
    let initializer = |id| module.globals[id].as_variable()?.initializer.as_ref();
    let holds_it = |&id: &GlobalId| initializer(id).is_some_and(|value| mentions(value, old));
    let holders: Vec<GlobalId> = module.listed_globals().filter(holds_it).collect();
    let Some(signature) = module.function(old).map(|function| function.signature) else { return };
    if users.is_empty() && holders.is_empty() {
        return;
    }
    let new = declare(module);
    let new = module.address_as(new, signature).value;

    for function in users {
        module.edit_body(function, |_, body| {
            for inst in body.insts.values_mut() {
                let mut changed = false;
                inst.op.for_each_value_mut(|value| changed |= substitute(value, old, &new));
                if changed {
                    inst.origin.edit(Arc::new(why));
                }
            }
        });
    }
    for id in holders {
        let global = &mut module.globals[id];
        if let GlobalKind::Variable(variable) = &mut global.kind
            && let Some(value) = &mut variable.initializer
        {
            substitute(value, old, &new);
            global.origin.edit(Arc::new(why));
        }
    }
}

/// Returns whether `value` changed. The reader limits how deeply constants nest.
fn substitute(value: &mut Value, old: GlobalId, new: &Value) -> bool {
    if !mentions(value, old) {
        return false;
    }
    let Value::Constant(constant) = value else {
        *value = new.clone();
        return true;
    };
    let operands: Vec<&mut Operand> = match Arc::make_mut(constant) {
        Constant::Aggregate(members) => members.iter_mut().collect(),
        Constant::Splat(value) | Constant::Cast { value, .. } => vec![value],
        Constant::Gep { base, indices, .. } => std::iter::once(base).chain(indices).collect(),
        Constant::Binary { lhs, rhs, .. } | Constant::ICmp { lhs, rhs, .. } => vec![lhs, rhs],
        Constant::Select { condition, then, otherwise } => vec![condition, then, otherwise],
        _ => Vec::new(),
    };
    for operand in operands {
        substitute(&mut operand.value, old, new);
    }
    true
}

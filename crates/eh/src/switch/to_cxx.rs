//! SEH to C++: each `__except` becomes a `catch (...)` that takes faults too, and its filter goes.

use super::{Loss, Notes, Rewrite};
use crate::escapes::Escapes;
use crate::numbering::alloca_behind;
use crate::{Funclets, Personality, is_asynchronous};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;
use trylevel_ir::{
    Body, CastOp, GlobalId, GlobalKind, InstId, Item, Linkage, Module, Op, Operand, Traits, TypeId,
    Value,
};

/// What a filter does besides being there.
#[derive(Default)]
struct Filter {
    /// It returns 1 and does nothing else, save perhaps noting the exception's code.
    always_accepts: bool,
    /// The parent's variables that it writes, by their place in `llvm.localescape`.
    writes: Vec<usize>,
}

pub(super) fn rewrite(module: &mut Module, functions: &[GlobalId], notes: &mut Notes) {
    if !functions.is_empty() && !is_asynchronous(module) {
        for (id, _) in
            module.bodies().filter(|&(id, _)| Personality::of(module, id) == Some(Personality::Cxx))
        {
            notes.add(module, id, None, Loss::BecomesAsynchronous);
        }
        module.add_module_flag("eh-asynch", 1, Arc::new(Rewrite::AsynchronousFlag));
    }
    let mut filters = FxHashMap::default();
    for &id in functions {
        note_losses(module, id, &mut filters, notes);
    }
    for &id in functions {
        let callees = module.edit_body(id, |module, body| {
            catch_everything(module, body);
            forget_nounwind(module, body)
        });
        for callee in callees {
            forget_callee_nounwind(module, callee);
        }
    }
    delete_unused(module, filters.into_keys().collect());
}

fn note_losses(
    module: &Module,
    id: GlobalId,
    filters: &mut FxHashMap<GlobalId, Filter>,
    notes: &mut Notes,
) {
    let Some(body) = module.body(id) else { return };
    let escapes = Escapes::of(module, body);
    let mut written = FxHashSet::default();
    for (_, inst) in body.walk() {
        let Op::CatchPad { args, .. } = body.op(inst) else { continue };
        let Some(filter) = args.first().and_then(|filter| filter.value.as_global()) else {
            continue;
        };
        let filter = filters.entry(filter).or_insert_with(|| study(module, filter));
        written.extend(filter.writes.iter().filter_map(|&index| *escapes.variables.get(index)?));
        if !filter.always_accepts {
            notes.add(module, id, Some(inst), Loss::Filter);
        }
    }
    for (_, inst) in body.walk() {
        match body.op(inst) {
            Op::Load { address, .. }
                if alloca_behind(body, &address.value).is_some_and(|v| written.contains(&v)) =>
            {
                notes.add(module, id, Some(inst), Loss::FilterResult);
            }
            Op::Invoke { call, .. } if module.calls_intrinsic(call, "seh.try.begin") => {
                notes.add(module, id, Some(inst), Loss::FaultOutsideCall);
            }
            _ => {}
        }
    }
}

fn study(module: &Module, filter: GlobalId) -> Filter {
    let Some(body) = module.body(filter) else { return Filter::default() };
    let mut found = Filter { always_accepts: true, writes: Vec::new() };
    for (_, inst) in body.walk() {
        let harmless = match body.op(inst) {
            Op::Ret(value) => value.as_ref().is_some_and(|value| value.value.as_int() == Some(1)),
            Op::Store { address, .. } => {
                let recovered = recovered_index(module, body, &address.value);
                found.writes.extend(recovered);
                // Clang's filters all store the exception's code. A second store is the user's.
                recovered.is_some() && found.writes.len() == 1
                    || alloca_behind(body, &address.value).is_some()
            }
            Op::AtomicRmw { .. } | Op::CmpXchg { .. } => false,
            op => {
                op.as_call().is_none_or(|call| module.call_traits(call).contains(Traits::NO_MEMORY))
            }
        };
        found.always_accepts &= harmless;
    }
    found
}

/// The `N` of the `llvm.localrecover(parent, frame, N)` that `address` comes from.
fn recovered_index(module: &Module, body: &Body, address: &Value) -> Option<usize> {
    let source = match body.op(body.definition(address)?) {
        Op::Cast { op: CastOp::Bitcast, value, .. } => body.op(body.definition(&value.value)?),
        op => op,
    };
    let call = source.as_call().filter(|call| module.calls_intrinsic(call, "localrecover"))?;
    usize::try_from(call.args.get(2)?.operand.value.as_int()?).ok()
}

fn catch_everything(module: &mut Module, body: &mut Body) {
    let null = Operand::new(module.pointer_to(TypeId::I8), Value::Null);
    for inst in body.insts.values_mut() {
        if let Op::CatchPad { args, .. } = &mut inst.op {
            *args = vec![null.clone(), Operand::i32(0), null.clone()];
            inst.origin.edit(Arc::new(Rewrite::CatchAll));
        }
    }
}

/// Drops `nounwind` from the calls that SEH stored a state for, and returns their callees.
fn forget_nounwind(module: &Module, body: &mut Body) -> Vec<GlobalId> {
    let funclets = Funclets::of(body);
    let outside_cleanups = body.walk().filter(|&(block, _)| !funclets.is_in_cleanup(body, block));
    let insts: Vec<InstId> = outside_cleanups.map(|(_, inst)| inst).collect();
    let mut callees = Vec::new();
    for inst in insts {
        let inst = &mut body.insts[inst];
        let Some(call) = inst.op.as_call_mut() else { continue };
        let callee = call.callee.as_global();
        if callee.is_some_and(|id| module.globals[id].is_intrinsic())
            || module.call_traits(call).contains(Traits::NO_MEMORY)
        {
            continue;
        }
        callees.extend(callee);
        if call.attrs.has(Traits::NOUNWIND) {
            call.attrs = module.without_attribute(&call.attrs, "nounwind");
            inst.origin.edit(Arc::new(Rewrite::MayFault));
        }
    }
    callees
}

fn forget_callee_nounwind(module: &mut Module, callee: GlobalId) {
    let readable = module.function(callee).filter(|function| function.unreadable.is_none());
    let Some(function) = readable.filter(|function| function.attrs.has(Traits::NOUNWIND)) else {
        return;
    };
    let attrs = module.without_attribute(&function.attrs, "nounwind");
    let global = &mut module.globals[callee];
    global.origin.edit(Arc::new(Rewrite::MayFault));
    if let Some(function) = global.as_function_mut() {
        function.attrs = attrs;
    }
}

/// A leftover filter would ask for its parent's SEH record, and LLVM could not emit that.
fn delete_unused(module: &mut Module, mut filters: FxHashSet<GlobalId>) {
    filters
        .retain(|&id| matches!(module.globals[id].linkage, Linkage::Internal | Linkage::Private));
    let mut keep = |value: &Value| value.for_each_global(&mut |id| _ = filters.remove(&id));
    for global in module.globals.values() {
        match &global.kind {
            GlobalKind::Variable(variable) => variable.initializer.iter().for_each(&mut keep),
            GlobalKind::Alias { target, .. } => keep(&target.value),
            GlobalKind::Function(function) => {
                let insts = function.body.iter().flat_map(|body| body.insts.values());
                insts.for_each(|inst| inst.op.for_each_value(&mut keep));
            }
        }
    }
    module.items.retain(|item| !matches!(item, Item::Global(id) if filters.contains(id)));
}

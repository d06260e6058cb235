//! Which units make up a module's assembly file.
//!
//! What cannot be compiled is left out. So is whatever [needs](Unit::needs) it, such as its thunk,
//! its filters or a table of its labels, or else the assembler would refuse the rest.

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::{Diagnostic, Global, GlobalId, Module, parallel};

use crate::machine::Unit;
use crate::{compile_global, has_unit};

/// What `finish` makes of each unit of the file, and why any are missing.
pub fn of_module<T: Send>(
    module: &Module,
    finish: impl Fn(Unit) -> T + Sync,
) -> (Vec<T>, Vec<Diagnostic>) {
    let mut globals: Vec<_> = module.listed_globals().filter(|&id| has_unit(module, id)).collect();
    // Functions are what a reader came for, so they go first.
    globals.sort_by_key(|&id| module.function(id).is_none());
    let cost = |&id: &GlobalId| module.body(id).map_or(1, |body| body.insts.len());
    let compile = |&id: &GlobalId| {
        compile_global(module, id).map(|unit| (id, unit.needs.clone(), finish(unit)))
    };
    let results =
        parallel::in_shares(&globals, cost, |share| share.iter().map(compile).collect::<Vec<_>>());

    let refusal = |&span| Diagnostic::error(span, "the back end does not support inline assembly");
    let mut diagnostics: Vec<_> = module.module_asm.iter().map(refusal).collect();
    let compiled: Vec<_> = results
        .flatten()
        .filter_map(|result| result.map_err(|error| diagnostics.push(error)).ok())
        .collect();

    let mut kept: FxHashSet<GlobalId> = compiled.iter().map(|&(id, ..)| id).collect();
    let mut needed_by: FxHashMap<GlobalId, Vec<GlobalId>> = FxHashMap::default();
    for (id, needs, _) in &compiled {
        needs.iter().for_each(|&needed| needed_by.entry(needed).or_default().push(*id));
    }
    let mut missing: Vec<_> = needed_by.keys().copied().filter(|id| !kept.contains(id)).collect();
    missing.sort_unstable();
    while let Some(needed) = missing.pop() {
        for id in needed_by.remove(&needed).unwrap_or_default() {
            if kept.remove(&id) {
                missing.push(id);
                diagnostics.extend(why_left_out(&module.globals[id], &module.globals[needed]));
            }
        }
    }
    let units = compiled.into_iter().filter(|(id, ..)| kept.contains(id));
    (units.map(|(_, _, unit)| unit).collect(), diagnostics)
}

/// What needs a function is a part of it, and that function's own error covers both.
fn why_left_out(global: &Global, needed: &Global) -> Option<Diagnostic> {
    let is_part =
        needed.as_function().is_some_and(|it| it.body.is_some() || it.unreadable.is_some());
    let message = format!("this needs `@{}`, for which there is no assembly", needed.name);
    (!is_part).then(|| Diagnostic::error(global.origin.span(), message))
}

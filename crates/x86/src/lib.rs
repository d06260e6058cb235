//! The back end: IR that has been through the state pass becomes a [`machine::Program`], which
//! [`listing`] prints and the simulator runs.
//!
//! Each function goes through four steps by itself:
//!
//! 1. `select` writes x86 instructions over virtual registers, and the exception tables.
//! 2. `regalloc` puts each value in a register or a frame slot.
//! 3. `frame` adds the prologue and the epilogues.
//! 4. `tidy` removes needless jumps.

pub mod listing;
pub mod machine;

mod abi;
mod exceptions;
mod frame;
mod problem;
mod regalloc;
mod select;
mod shape;
mod symbols;
mod tidy;
mod variable;
mod vcode;

use listing::Syntax;
use machine::{Program, Unit};
use problem::{Problem, unsupported};
use trylevel_ir::{Diagnostic, Function, GlobalId, GlobalKind, Module, Variable, parallel};

/// Compiles all that the module defines. Whatever cannot be compiled is left out, with a diagnostic.
pub fn compile(module: &Module) -> (Program, Vec<Diagnostic>) {
    let (mut program, mut diagnostics) = (Program::default(), module_problems(module));
    for id in unit_order(module) {
        match compile_global(module, id) {
            Ok(unit) => program.units.push(unit),
            Err(diagnostic) => diagnostics.push(diagnostic),
        }
    }
    (program, diagnostics)
}

/// The pieces of [`listing::text`] of [`compile`], but sooner: it holds one unit at a time, and shares
/// a large module out among the cores.
pub fn assembly(module: &Module, syntax: Syntax) -> (Vec<String>, Vec<Diagnostic>) {
    /// A generous guess, which saves copying a text as it grows.
    const BYTES_PER_INST: usize = 80;
    let cost = |&id: &GlobalId| module.body(id).map_or(1, |body| body.insts.len());
    let print = |globals: &[GlobalId]| {
        let mut text =
            String::with_capacity(BYTES_PER_INST * globals.iter().map(cost).sum::<usize>());
        let (mut diagnostics, mut commenter) = (Vec::new(), Default::default());
        for &id in globals {
            match compile_global(module, id) {
                Ok(unit) => listing::append(&unit, syntax, &mut commenter, &mut text),
                Err(diagnostic) => diagnostics.push(diagnostic),
            }
        }
        (text, diagnostics)
    };
    let (mut texts, mut diagnostics) =
        (vec![listing::header(syntax).to_owned()], module_problems(module));
    for (text, more_diagnostics) in parallel::in_shares(&unit_order(module), cost, print) {
        texts.push(text);
        diagnostics.extend(more_diagnostics);
    }
    (texts, diagnostics)
}

/// Functions are what a reader came for, so they go first.
fn unit_order(module: &Module) -> Vec<GlobalId> {
    let defined = module.listed_globals().filter(|&id| has_unit(module, id));
    let (mut functions, rest): (Vec<_>, Vec<_>) =
        defined.partition(|&id| module.function(id).is_some());
    functions.extend(rest);
    functions
}

fn module_problems(module: &Module) -> Vec<Diagnostic> {
    let refusal = |&span| Diagnostic::error(span, "the back end does not support inline assembly");
    module.module_asm.iter().map(refusal).collect()
}

/// Whether [`compile`] makes anything of this function, variable or alias.
pub fn has_unit(module: &Module, id: GlobalId) -> bool {
    let global = &module.globals[id];
    let is_for_the_optimiser = global.section.as_deref() == Some("llvm.metadata")
        || matches!(global.name.text(), Some("llvm.used" | "llvm.compiler.used"));
    symbols::is_defined(global) && !is_for_the_optimiser
}

/// Compiles one function, variable or alias, to the same unit that [`compile`] gives for it.
pub fn compile_global(module: &Module, id: GlobalId) -> Result<Unit, Diagnostic> {
    let global = &module.globals[id];
    let unit = match &global.kind {
        GlobalKind::Function(function @ Function { body: Some(body), .. }) => {
            return select::function(module, id, function, body.warmed());
        }
        GlobalKind::Variable(variable @ Variable { initializer: Some(contents), .. }) => {
            match global.name.text() {
                Some("llvm.global_ctors") => variable::constructors(module, id, contents),
                Some("llvm.global_dtors") => unsupported("`llvm.global_dtors`"),
                _ => variable::variable(module, id, variable, contents),
            }
        }
        GlobalKind::Alias { target, .. } => variable::alias(module, id, &target.value),
        _ => problem::invalid("this is only declared, so there is nothing to compile"),
    };
    unit.map_err(|Problem(message)| Diagnostic::error(global.origin.span(), message))
}

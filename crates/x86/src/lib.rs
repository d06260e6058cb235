//! The back end: IR that has been through the state pass becomes a [`machine::Program`], which
//! [`listing`] prints and the simulator runs.
//!
//! Each function is compiled by itself. `function.rs` lists the steps, and is the place to start reading.

pub mod listing;
pub mod machine;

mod abi;
mod analysis;
mod file;
mod frame;
mod function;
mod problem;
mod regalloc;
mod select;
mod shape;
mod symbols;
mod tables;
mod tidy;
mod variable;
mod vcode;

use analysis::Facts;
use listing::Syntax;
use machine::{Program, Unit};
use problem::{Problem, unsupported};
use trylevel_ir::{Diagnostic, Function, GlobalId, GlobalKind, Module, Variable};

/// Compiles all that the module defines. Whatever cannot be compiled is left out, with a diagnostic.
pub fn compile(module: &Module) -> (Program, Vec<Diagnostic>) {
    let (units, diagnostics) = file::of_module(module, |unit| unit);
    (Program { units }, diagnostics)
}

/// The pieces of [`listing::text`] of [`compile`]. It needs less memory, as it keeps no unit.
pub fn assembly(module: &Module, syntax: Syntax) -> (Vec<String>, Vec<Diagnostic>) {
    let (mut texts, diagnostics) =
        file::of_module(module, |unit| listing::unit_text(&unit, syntax));
    texts.insert(0, listing::header(syntax).to_owned());
    (texts, diagnostics)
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
            return function::compile(&Facts::of(module, id, function, body)?);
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

//! Takes IR text through the pass and the back end.

use trylevel_eh::{Placement, register};
use trylevel_ir::Module;
use trylevel_testkit::Outcome;
use trylevel_x86::machine::Program;

/// The module with its records and state stores.
pub fn lowered(text: &str) -> Module {
    let reading = trylevel_ir::read(text);
    assert!(!reading.diagnostics.iter().any(|found| found.is_error()), "{:?}", reading.diagnostics);
    let mut module = reading.module;
    register(&mut module, &|_| false).store_states(&mut module, Placement::Llvm);
    module
}

pub fn compiled(text: &str) -> Outcome<Program> {
    let (program, diagnostics) = trylevel_x86::compile(&lowered(text));
    match diagnostics.first() {
        None => Ok(program),
        Some(first) => Err(format!("{}: {}", first.message, first.span.of(text))),
    }
}

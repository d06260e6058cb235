//! Runs the stages on text.

use trylevel_eh::{Placement, register};
use trylevel_ir::{Module, print, read};

pub fn module(text: &str) -> Module {
    let reading = read(text);
    assert_eq!(reading.diagnostics, []);
    reading.module
}

/// After both stages.
pub fn lowered(mut module: Module, placement: Placement) -> Module {
    let lowering = register(&mut module);
    let errors: Vec<_> = lowering.diagnostics.iter().filter(|found| found.is_error()).collect();
    assert!(errors.is_empty(), "{errors:?}");
    lowering.store_states(&mut module, placement);
    module
}

pub fn transformed(text: &str, placement: Placement) -> String {
    print::module(&lowered(module(text), placement))
}

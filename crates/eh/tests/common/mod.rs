//! Runs the stages on text.

use trylevel_eh::{Lowering, Placement, register};
use trylevel_ir::{Module, print, read};

pub fn module(text: &str) -> Module {
    let reading = read(text);
    assert_eq!(reading.diagnostics, []);
    reading.module
}

/// The module after the first stage.
pub fn registered(mut module: Module) -> (Module, Lowering) {
    let lowering = register(&mut module, &|_| false);
    let errors: Vec<_> = lowering.diagnostics.iter().filter(|found| found.is_error()).collect();
    assert!(errors.is_empty(), "{errors:?}");
    (module, lowering)
}

pub fn transformed(text: &str, placement: Placement) -> String {
    let (mut module, lowering) = registered(module(text));
    lowering.store_states(&mut module, placement);
    print::module(&module)
}

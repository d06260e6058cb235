//! Runs the stages on text.

use trylevel_eh::{Placement, Why, register};
use trylevel_ir::{Change, Item, Module, Origin, print, read};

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

#[allow(dead_code, reason = "not every test target needs it")]
pub fn transformed(text: &str, placement: Placement) -> String {
    print::module(&lowered(module(text), placement))
}

/// The module as `register` left it, less what registration inserted: what preparation did remains.
#[allow(dead_code, reason = "not every test target needs it")]
pub fn without_registration(mut module: Module) -> Module {
    let is_of_pass =
        |origin: &Origin| origin.change == Change::Inserted && origin.reason_as::<Why>().is_some();
    module.items.retain(|item| match item {
        &Item::Global(id) => !is_of_pass(&module.globals[id].origin),
        Item::Type(_, origin) | Item::Other { origin, .. } => !is_of_pass(origin),
    });
    for id in module.bodies().map(|(id, _)| id).collect::<Vec<_>>() {
        module.edit_body(id, |_, body| {
            for block in body.blocks.values_mut() {
                block.insts.retain(|&inst| !is_of_pass(&body.insts[inst].origin));
            }
        });
    }
    module
}

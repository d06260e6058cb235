//! The transformation, with no outside tool.

#[path = "../common/mod.rs"]
mod common;
mod filetests;
mod form2015;
mod placement;
mod registration;

use trylevel_eh::{Lowering, register};
use trylevel_ir::Module;

fn registered(text: &str) -> (Module, Lowering) {
    let mut module = common::module(text);
    let lowering = register(&mut module);
    (module, lowering)
}

//! The transformation, with no outside tool.

#[path = "../common/mod.rs"]
mod common;
mod form2015;
mod placement;
mod registration;
mod scope;

use trylevel_eh::{Lowering, register};
use trylevel_ir::Module;

fn registered(text: &str) -> (Module, Lowering) {
    let mut module = common::module(text);
    let lowering = register(&mut module);
    (module, lowering)
}

/// The lines of `after` that `before` lacks.
fn added(before: &str, after: &str) -> String {
    let old: Vec<&str> = before.lines().collect();
    after
        .lines()
        .filter(|line| !line.is_empty() && !old.contains(line))
        .flat_map(|line| [line, "\n"])
        .collect()
}

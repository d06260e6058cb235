//! The pass against LLVM 22's own.

#[path = "../common/mod.rs"]
mod common;

use trylevel_eh::Placement;
use trylevel_testkit::generate::{Personality, funclet_module};
use trylevel_testkit::{Level, Outcome, check_all, compare, llvm, pasted, programs, seeds};

fn agrees_with_opt(ir: &str) -> Outcome {
    compare::same_bodies(&common::transformed(ir, Placement::Llvm), &llvm::winehstate(ir)?)
}

#[test]
#[ignore = "needs LLVM 22"]
fn programs_at_every_level() {
    check_all(programs(), |program| {
        Level::ALL.into_iter().try_for_each(|level| {
            agrees_with_opt(&program.ir(level)).map_err(|error| format!("{level:?}: {error}"))
        })
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn seh_programs_with_the_cookie() {
    check_all(programs().into_iter().filter(|program| program.uses_seh()), |program| {
        agrees_with_opt(&program.ir(Level::O1).replace("_except_handler3", "_except_handler4"))
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_functions_under_each_personality() {
    check_all(seeds(40), |&seed| {
        [Personality::Cxx, Personality::Seh3, Personality::Seh4].into_iter().try_for_each(|kind| {
            agrees_with_opt(&funclet_module(seed, kind))
                .map_err(|error| format!("{kind:?}: {error}"))
        })
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn other_producers() {
    check_all(["clean.ll", "rustc.ll"], |name| agrees_with_opt(&pasted::text(name)));
}

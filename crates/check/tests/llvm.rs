//! The checker on clang's IR and on LLVM's own placement.

mod common;

use common::{
    accepts, accepts_every_placement, lowered, random_module, read, rejects_mutants, report,
};
use std::sync::atomic::{AtomicUsize, Ordering};
use trylevel_testkit::{Level, Outcome, check_all, llvm, programs, seeds};

#[test]
#[ignore = "needs LLVM 22"]
fn programs_pass_under_every_placement_and_their_mutants_fail() {
    let mutants = AtomicUsize::new(0);
    check_all(programs(), |program| {
        Level::ALL.into_iter().try_for_each(|level| -> Outcome {
            let ir = program.ir(level);
            accepts_every_placement(&ir)?;
            let theirs = llvm::winehstate(&ir)?;
            accepts(&read(&theirs))?;
            mutants.fetch_add(rejects_mutants(&theirs, level as u64, 3)?, Ordering::Relaxed);
            Ok(())
        })
    });
    assert!(mutants.into_inner() > 250);
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_passes_on_random_functions() {
    check_all(seeds(60), |&seed| accepts(&read(&llvm::winehstate(&random_module(seed))?)));
}

#[test]
#[ignore = "needs clang 14"]
fn older_llvm_14_passes() {
    let ir = trylevel_testkit::program("nested_try").ir_with("clang-14", Level::O0, &[]);
    assert_eq!(report(&lowered(&ir, trylevel_eh::Placement::Llvm)), "");
}

//! We refuse what `opt-22` refuses, and accept what it accepts.

use crate::common::mutate::mutate;
use crate::common::{has_errors, messages};
use std::sync::atomic::{AtomicUsize, Ordering};
use trylevel_intake::take;
use trylevel_testkit::generate::{Personality, funclet_module};
use trylevel_testkit::{Level, check_all, llvm, programs, seeds};

/// LLVM's words for faults outside our rules: we keep attributes and metadata without judging them,
/// and know the operands of only those intrinsics that we look into.
const NOT_OUR_RULES: [&str; 8] = [
    "applied to incompatible type",
    "Wrong types for attribute",
    "range bit width must match",
    "Range types must match",
    "applies only to pointer types",
    "Intrinsic called with incompatible signature",
    "llvm.lifetime.start/end can only be used on alloca",
    "inalloca argument for call has mismatched alloca",
];

/// Our words for what passes LLVM's verifier and then crashes its back end.
const CRASHES_LLVM: [&str; 2] =
    ["of a C++ `catchpad` must be", "a `catchpad` takes three operands"];

fn original(seed: u64) -> String {
    let personalities = [Personality::Cxx, Personality::Seh3, Personality::Seh4];
    let (programs, turn) = (programs(), (seed / 2) as usize);
    match seed % 2 {
        0 => funclet_module(seed / 16, personalities[turn % 3]),
        _ => programs[turn % programs.len()].ir([Level::O0, Level::O2][turn / programs.len() % 2]),
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn mutants_get_the_verdict_of_opt() {
    let (seeds, refused) = (seeds(500), AtomicUsize::new(0));
    check_all(seeds.clone(), |&seed| {
        let (mutant, what) = mutate(&original(seed), seed);
        let intake = take(&mutant);
        let said = messages(&intake);
        if let Some(bare) = intake.diagnostics.iter().find(|found| found.help.is_none()) {
            return Err(format!("{what}\nno mend is suggested for: {}", bare.message));
        }
        match (llvm::verify(&mutant), has_errors(&intake)) {
            (Err(_), true) => _ = refused.fetch_add(1, Ordering::Relaxed),
            (Err(why), false) if NOT_OUR_RULES.iter().any(|rule| why.contains(rule)) => {}
            // A struct's name was misspelt, which looks just like filtered text.
            (Err(why), false)
                if why.contains("undefined type") && said.contains("the fields of") => {}
            (Err(why), false) => return Err(format!("{what}\nwe accept it, but LLVM says {why}")),
            (Ok(()), true) if CRASHES_LLVM.iter().any(|rule| said.contains(rule)) => {}
            (Ok(()), true) => return Err(format!("{what}\nLLVM accepts it, but we say\n{said}")),
            (Ok(()), false) => {}
        }
        Ok(())
    });
    let share = refused.into_inner() as f64 / seeds.count() as f64;
    assert!(
        (0.4..0.95).contains(&share),
        "a share of {share} was refused, so one side goes untested"
    );
}

//! Our assembly, assembled by LLVM, linked, and run under Wine.

#[path = "../common/mod.rs"]
mod common;

use trylevel_testkit::generate::{cxx_program, seh_program};
use trylevel_testkit::{Level, Outcome, Program, check_all, programs, seeds};
use trylevel_x86::listing::{self, Syntax};

fn runs_right(program: &Program, ir: &str, syntax: Syntax) -> Outcome {
    program.check_assembly(&listing::text(&common::compiled(ir)?, syntax))
}

fn runs_right_at_every_level(program: &Program, syntax: Syntax) -> Outcome {
    Level::ALL.into_iter().try_for_each(|level| {
        runs_right(program, &program.ir(level), syntax).map_err(|why| format!("{level}: {why}"))
    })
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn programs_run_in_att_syntax() {
    check_all(programs(), |program| runs_right_at_every_level(program, Syntax::Att));
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn programs_run_in_intel_syntax() {
    check_all(programs(), |program| runs_right_at_every_level(program, Syntax::Intel));
}

/// `TRYLEVEL_SEEDS=250` makes this a long run.
#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn random_programs_agree_with_clang() {
    let programs = seeds(4).flat_map(|seed| [cxx_program(seed), seh_program(seed)]);
    check_all(programs, |program| runs_right_at_every_level(program, Syntax::Att));
}

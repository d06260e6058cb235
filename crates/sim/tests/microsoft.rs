//! The simulator against Microsoft's runtime. Both run the same machine program.

mod common;

use common::{as_recorded, compiled, run_main};
use expect_test::expect_file;
use trylevel_testkit::compare::same_text;
use trylevel_testkit::microsoft::{self, RECORDED_SEEDS, random_ir, transcript};
use trylevel_testkit::wine::Run;
use trylevel_testkit::{Outcome, check_all, par_map, programs, seeds};
use trylevel_x86::listing::{self, Syntax};

fn on_the_dll(ir: &str) -> Outcome<Run> {
    microsoft::run_assembly(&listing::text(&compiled(ir), Syntax::Att))
}

fn transcript_on_the_dll(seed: u64) -> Outcome<String> {
    let run = on_the_dll(&random_ir(seed))?;
    Ok(transcript(seed, &run.stdout, run.status == Some(0)))
}

#[test]
#[ignore = "needs LLVM 22, Wine and Microsoft's DLL"]
fn the_recorded_outputs_are_what_the_dll_prints() {
    check_all(microsoft::programs().into_iter().chain(programs()), |program| {
        same_text(&on_the_dll(&as_recorded(program))?.stdout, &program.expected())
    });
}

#[test]
#[ignore = "needs LLVM 22, Wine and Microsoft's DLL"]
fn the_recording_is_what_the_dll_prints() {
    let seeds: Vec<u64> = RECORDED_SEEDS.collect();
    let transcripts = par_map(&seeds, |&seed| transcript_on_the_dll(seed).unwrap());
    expect_file![microsoft::recording()].assert_eq(&transcripts.concat());
}

#[test]
#[ignore = "needs LLVM 22, Wine and Microsoft's DLL"]
fn random_programs_print_what_they_print_on_the_dll() {
    check_all(seeds(100), |&seed| {
        let (output, end) = run_main(&random_ir(seed));
        same_text(&transcript(seed, &output, end.status() == 0), &transcript_on_the_dll(seed)?)
            .map_err(|why| format!("{why}\nThe simulator ended with {end:?}"))
    });
}

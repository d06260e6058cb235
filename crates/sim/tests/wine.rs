//! The simulator against Wine.

mod common;

use common::{compiled, from_main, loaded, run, run_main};
use trylevel_sim::compare::{Comparison, compare};
use trylevel_sim::{End, Process, Recording, Scenario, Switch};
use trylevel_testkit::compare::same_text;
use trylevel_testkit::{
    Language, Level, Outcome, Program, check_all, generate, programs, seeds, wine,
};
use trylevel_x86::listing::{self, Syntax};
use trylevel_x86::machine::Role;

fn prints_what_wine_prints(program: &Program, ir: &str) -> Outcome {
    let (output, end) = run_main(ir);
    same_text(&output, &program.expected())?;
    if end == End::Exited(0) { Ok(()) } else { Err(format!("ended with {end:?}")) }
}

fn at_both_levels(program: &Program) -> Outcome {
    [Level::O0, Level::O2].into_iter().try_for_each(|level| {
        prints_what_wine_prints(program, &program.ir(level))
            .map_err(|why| format!("{level:?}: {why}"))
    })
}

#[test]
#[ignore = "needs LLVM 22"]
fn every_program_prints_what_it_prints_under_wine() {
    check_all(programs(), at_both_levels);
}

/// This includes `longjmp`, which Wine itself cannot do through such a frame. The two handlers do
/// differ when they take a C++ throw, which `except4_takes_throw` has on record.
#[test]
#[ignore = "needs LLVM 22"]
fn seh_programs_print_the_same_with_the_cookie() {
    let is_alike = |program: &Program| program.uses_seh() && program.name != "seh_with_cxx";
    check_all(programs().into_iter().filter(is_alike), |program| {
        let ir = program.ir(Level::O0).replace("_except_handler3", "_except_handler4");
        prints_what_wine_prints(program, &ir)
    });
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn random_programs_print_what_they_print_under_wine() {
    let random =
        seeds(8).flat_map(|seed| [generate::cxx_program(seed), generate::seh_program(seed)]);
    check_all(random.collect::<Vec<_>>(), at_both_levels);
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn the_corners_of_the_runtime_are_as_in_wine() {
    let corners = vec![
        Program::new("printf", Language::C, include_str!("programs/printf.c")),
        Program::new("library", Language::Cxx, include_str!("programs/library.cpp")),
    ];
    check_all(corners, at_both_levels);
}

/// The simulator skips the store as it runs, and Wine gets a listing with a `nop` in its place.
#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn a_store_that_is_switched_off_changes_the_outcome_as_under_wine() {
    let sources = [
        Program::new("scopes", Language::Cxx, include_str!("programs/scopes.cpp")),
        Program::new("scopes", Language::C, include_str!("programs/scopes.c")),
    ];
    for source in sources {
        let program = compiled(&source.ir(Level::O1));
        let image = loaded(program.clone());
        let unit = image.function("scopes").unwrap();
        let record = |scenario| Recording::of(Process::new(image.clone(), scenario));
        let (plain, usual) = (record(from_main(&image)), source.expected());

        let stores =
            image.code_of(unit).filter(|(_, store)| matches!(store.role, Role::StoreState(_)));
        let mut changes = 0;
        for site in stores.map(|(_, store)| store.site().unwrap()) {
            let mut without = program.clone();
            let is_store = |line: &_| matches!(line, &trylevel_x86::machine::Line { origin, role: Role::StoreState(_), .. } if origin == Some(site.origin));
            assert_eq!(without.units[unit as usize].switch_off(is_store), 1);
            let real = wine::run_assembly(&listing::text(&without, Syntax::Att)).unwrap();

            let scenario =
                Scenario { switches: vec![Switch { site, value: None }], ..from_main(&image) };
            let (output, end) = run(&image, scenario.clone());
            assert_eq!((&output, Some(end.status())), (&real.stdout, real.status), "{site:?}");

            // Every cleanup, filter and handler here prints, so the runs part just when the output does.
            let parts = matches!(
                compare(plain.moments(), record(scenario).moments()),
                Comparison::Parts(_)
            );
            assert_eq!(parts, real.stdout != usual, "{site:?}");
            changes += usize::from(parts);
        }
        assert!(changes >= 4, "only {changes} stores made a difference");
    }
}

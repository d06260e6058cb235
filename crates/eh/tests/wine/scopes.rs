//! Under the `scopes` placement, a hardware fault goes where the source says.

use crate::common;
use std::rc::Rc;
use trylevel_eh::{Personality, Placement, switch_personality};
use trylevel_ir::print;
use trylevel_sim::{Event, Image, Process, Scenario};
use trylevel_testkit::generate::fault_program;
use trylevel_testkit::{Language, Level, Outcome, Program, check_all, compare, seeds, wine};
use trylevel_x86::listing::{self, Syntax};
use trylevel_x86::machine;

fn compiled(ir: &str, placement: Placement) -> machine::Program {
    let (program, errors) = trylevel_x86::compile(&common::lowered(common::module(ir), placement));
    assert_eq!(errors, []);
    program
}

fn simulated(program: machine::Program) -> String {
    let image = Rc::new(Image::load(program.units.into_iter().map(Rc::new).collect()).unwrap());
    let mut output = Vec::new();
    Process::new(image.clone(), Scenario::plain(image.function("main").unwrap())).run(
        |process, moment| {
            if let Event::Output { .. } = moment.event {
                output.extend(process.printed());
            }
        },
    );
    String::from_utf8_lossy(&output).into()
}

fn prints_in_both(ir: &str, expected: &str) -> Outcome {
    let program = compiled(ir, Placement::Scopes);
    let real = wine::run_assembly(&listing::text(&program, Syntax::Att))?.output()?;
    compare::same_text(&real, expected).map_err(|why| format!("under Wine: {why}"))?;
    compare::same_text(&simulated(program), expected).map_err(|why| format!("simulated: {why}"))
}

/// The outputs in `tests/scopes` were worked out from the source, as no compiler here gets them right.
#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn faults_that_llvms_placement_loses_are_caught() {
    let files = std::fs::read_dir("tests/scopes").unwrap().map(|entry| entry.unwrap().path());
    let sources = files.filter(|path| path.extension().is_some_and(|extension| extension == "cpp"));
    check_all(sources.map(|path| path.display().to_string()), |path| {
        let program = Program::new(path, Language::Cxx, std::fs::read_to_string(path).unwrap());
        let expected = std::fs::read_to_string(path.replace(".cpp", ".out")).unwrap();
        let ir = program.ir(Level::O0);
        assert_ne!(simulated(compiled(&ir, Placement::Llvm)), expected, "{path} needs no `scopes`");
        prints_in_both(&ir, &expected)?;
        Personality::ALL.into_iter().try_for_each(|target| {
            let mut module = common::module(&ir);
            switch_personality(&mut module, target);
            let output = simulated(compiled(&print::module(&module), Placement::Scopes));
            compare::same_text(&output, &expected).map_err(|why| format!("as {target:?}: {why}"))
        })
    });
}

/// The judge is clang's own build of the same program, with a throw in place of each fault.
#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn in_random_programs_a_fault_goes_where_a_throw_would() {
    let both = |seed| [fault_program(seed, Language::Cxx), fault_program(seed, Language::C)];
    check_all(seeds(6).flat_map(both), |program| {
        let ir = program.ir_with("clang-22", Level::O0, &["-fasync-exceptions", "-DFAULTS"]);
        prints_in_both(&ir, &program.expected())
    });
}

//! Our assembly, assembled by LLVM, linked, and run under Wine.

#[path = "../common/mod.rs"]
mod common;

mod arithmetic;

use trylevel_eh::Placement;
use trylevel_testkit::generate::{cxx_program, seh_program};
use trylevel_testkit::{
    Language, Level, Outcome, Program, check_all, compare, form2015, llvm, program, programs,
    seeds, wine,
};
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

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn seh_programs_run_with_the_cookie() {
    // Wine crashes on a `longjmp` to an `_except_handler4` frame.
    let programs =
        programs().into_iter().filter(|program| program.uses_seh() && program.name != "setjmp_seh");
    check_all(programs, |program| {
        Level::ALL.into_iter().try_for_each(|level| {
            let ir = program.ir(level).replace("@_except_handler3", "@_except_handler4");
            assert!(ir.contains("@_except_handler4"));
            runs_right(program, &ir, Syntax::Att)
        })
    });
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn programs_run_under_the_other_placements() {
    let random = seeds(4).flat_map(|seed| [cxx_program(seed), seh_program(seed)]);
    let cases = [
        (Placement::EveryCall, Level::O1),
        (Placement::Fewest, Level::O0),
        (Placement::Fewest, Level::O2),
        (Placement::Scopes, Level::O2),
    ];
    check_all(programs().into_iter().chain(random), |program| {
        cases.into_iter().try_for_each(|(placement, level)| {
            let machine = common::compiled_with(&program.ir(level), placement)?;
            program
                .check_assembly(&listing::text(&machine, Syntax::Att))
                .map_err(|why| format!("{placement:?} at {level}: {why}"))
        })
    });
}

#[test]
#[ignore = "needs LLVM 22, clang 14 and Wine"]
fn older_llvm_and_debug_information_change_nothing() {
    let names = [
        "aligned_locals",
        "conventions",
        "inalloca",
        "seh_filter_locals",
        "struct_passing",
        "varargs",
    ];
    check_all(names.map(program), |program| {
        runs_right(program, &program.ir_with("clang-14", Level::O1, &["-g"]), Syntax::Att)?;
        runs_right(program, &program.ir_with("clang-22", Level::O0, &["-g"]), Syntax::Intel)
    });
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn output_of_llvms_own_pass_runs() {
    check_all(["nested_try", "dynamic_alloca", "seh_finally"].map(program), |program| {
        runs_right(program, &llvm::winehstate(&program.ir(Level::O2))?, Syntax::Att)
    });
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn examples_of_the_2015_form_run() {
    check_all(form2015::NAMES, |name| {
        let program = common::compiled(&form2015::ir(name))?;
        [Syntax::Att, Syntax::Intel].into_iter().try_for_each(|syntax| {
            compare::same_text(
                &wine::run_assembly(&listing::text(&program, syntax))?.output()?,
                &form2015::expected(name),
            )
        })
    });
}

/// The programs beside these tests: shapes that compilers have got wrong, and the rest of the language.
#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn awkward_programs_run() {
    let sources = common::files("programs", &["c", "cpp"]);
    check_all(sources, |source| {
        let language = if source.path.extension().is_some_and(|extension| extension == "c") {
            Language::C
        } else {
            Language::Cxx
        };
        let program = Program::new(source.to_string(), language, &source.text);
        let expected = std::fs::read_to_string(source.path.with_extension("out")).unwrap();
        [(Level::O0, Syntax::Att), (Level::O1, Syntax::Att), (Level::O2, Syntax::Intel)]
            .into_iter()
            .try_for_each(|(level, syntax)| {
                let assembly = listing::text(&common::compiled(&program.ir(level))?, syntax);
                compare::same_text(&wine::run_assembly(&assembly)?.output()?, &expected)
                    .map_err(|why| format!("{level}: {why}"))
            })
    });
}

/// IR that clang does not write. Each file's `main` returns 0 if all is well.
#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn hand_written_ir_runs() {
    check_all(common::files("programs", &["ll"]), |file| {
        let program = common::compiled(&file.text)?;
        [Syntax::Att, Syntax::Intel].into_iter().try_for_each(|syntax| {
            wine::run_assembly(&listing::text(&program, syntax))?.output().map(drop)
        })
    });
}

/// `TRYLEVEL_SEEDS=250` makes this a long run.
#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn random_programs_agree_with_clang() {
    let programs = seeds(4).flat_map(|seed| [cxx_program(seed), seh_program(seed)]);
    check_all(programs, |program| runs_right_at_every_level(program, Syntax::Att));
}

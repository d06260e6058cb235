//! The pass against LLVM 22's own.

#[path = "../common/mod.rs"]
mod common;
mod naming;

use trylevel_eh::{self as eh, Placement, register, switch_personality};
use trylevel_ir::print;
use trylevel_testkit::generate::{Personality, cxx_program, funclet_module, unprepared_module};
use trylevel_testkit::{
    Level, Outcome, check_all, compare, filetest, llvm, pasted, program, programs, seeds,
};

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

#[test]
#[ignore = "needs LLVM 22"]
fn fewest_saves_a_share_of_the_stores_and_never_adds_one() {
    let mut totals = [0, 0];
    for program in programs() {
        let mut module = common::module(&program.ir(Level::O2));
        let lowering = register(&mut module);
        for &(id, _) in &lowering.outcomes {
            let count =
                |placement| lowering.place(&module, id, placement).map_or(0, |it| it.count());
            let (llvm, fewest) = (count(Placement::Llvm), count(Placement::Fewest));
            assert!(fewest <= llvm, "{program}: {fewest} against {llvm}");
            totals = [totals[0] + llvm, totals[1] + fewest];
        }
    }
    assert!(totals[1] * 100 <= totals[0] * 85, "{totals:?}");
}

fn is_valid_however_switched(ir: &str, verify: impl Fn(&str) -> Outcome) -> Outcome {
    let written = |target: &eh::Personality| ir.contains(target.symbol());
    eh::Personality::ALL.into_iter().filter(|target| !written(target)).try_for_each(|target| {
        let mut module = common::module(ir);
        switch_personality(&mut module, target);
        let output = print::module(&common::lowered(module, Placement::Fewest));
        verify(&output).map_err(|error| format!("{target:?}: {error}"))
    })
}

#[test]
#[ignore = "needs LLVM 22"]
fn switched_modules_pass_the_verifier() {
    check_all(programs(), |program| {
        is_valid_however_switched(&program.ir(Level::O2), llvm::verify)
    });
    check_all(seeds(12), |&seed| {
        is_valid_however_switched(&funclet_module(seed, Personality::Cxx), llvm::verify)?;
        is_valid_however_switched(&unprepared_module(seed, Personality::Cxx), llvm::verify)?;
        is_valid_however_switched(&funclet_module(seed, Personality::Seh3), llvm::verify)
    });
    check_all(["debug-info.ll", "rustc.ll"], |name| {
        is_valid_however_switched(&pasted::text(name), llvm::verify)
    });
}

#[test]
#[ignore = "needs LLVM 14"]
fn switched_modules_with_typed_pointers_pass_an_older_llvms_verifier() {
    check_all(["many_handlers", "catch_forms", "setjmp_cxx", "seh_filter_locals"], |name| {
        let ir = program(name).ir_with("clang-14", Level::O0, &[]);
        is_valid_however_switched(&ir, |output| llvm::verify_with("llvm-as-14", output))
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_output_of_each_filetest_passes_the_verifier() {
    check_all(filetest::files("tests/filetests"), |file| {
        let mut module = common::module(&file.input);
        register(&mut module).store_states(&mut module, Placement::Llvm);
        llvm::verify(&print::module(&module))
    });
}

/// We do only some of `llc`'s preparation. So LLVM's must make the same of what we prepared as of the
/// original, and its pass must then do to what we prepared just what ours does.
fn is_prepared_as_by_llc(ir: &str) -> Outcome {
    let mut module = common::module(ir);
    register(&mut module);
    let prepared = print::module(&common::without_registration(module));
    // It tidies before it deletes blocks, so a second run finds more to tidy.
    let passes = "-passes=win-eh-prepare,win-eh-prepare";
    let finish = |ir| llvm::opt(&["-mtriple", llvm::TRIPLE, passes], ir);
    compare::same_bodies(&finish(&prepared)?, &finish(ir)?)?;
    compare::same_bodies(&common::transformed(ir, Placement::Llvm), &llvm::winehstate(&prepared)?)
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_programs_with_inlined_destructors() {
    let refused = |ir: &String| llvm::winehstate(ir).is_err();
    let modules: Vec<_> = seeds(6).map(|seed| cxx_program(seed).ir(Level::O2)).collect();
    assert!(modules.iter().any(refused), "none of them needs preparing");
    check_all(0..modules.len(), |&index| is_prepared_as_by_llc(&modules[index]));
}

#[test]
#[ignore = "needs LLVM 22"]
fn random_functions_that_need_preparing() {
    check_all(seeds(20), |&seed| {
        is_prepared_as_by_llc(&unprepared_module(seed, Personality::Cxx))?;
        is_prepared_as_by_llc(&unprepared_module(seed, Personality::Seh3))
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn inserted_lines_have_the_source_locations_that_llvm_gives_them() {
    check_all(["dynamic_alloca", "setjmp_cxx", "seh_nested"], |name| {
        agrees_with_opt(&program(name).ir_with("clang-22", Level::O1, &["-gline-tables-only"]))
    });
}

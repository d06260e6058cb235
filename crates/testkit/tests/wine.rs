//! The Wine driver reports what a program really did.

use trylevel_testkit::generate::{cxx_program, seh_program};
use trylevel_testkit::{Language, Level, Program, check_all, llvm, program, seeds, wine};

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn output_is_compared() {
    let rethrow = program("rethrow");
    let assembly = llvm::llc(&["-O0"], &rethrow.ir(Level::O0)).unwrap();
    assert_eq!(rethrow.check_assembly(&assembly), Ok(()));
    let message = program("dtor_order").check_assembly(&assembly).unwrap_err();
    assert!(message.contains("first difference"), "{message}");
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn a_crash_is_a_result() {
    let source =
        "int puts(const char *); int main() { puts(\"before\"); return *(volatile int *)0; }";
    let run = wine::run_ir(&[], &Program::new("crash", Language::C, source).ir(Level::O0)).unwrap();
    assert_eq!((run.status, run.stdout.as_str()), (Some(wine::UNHANDLED_EXCEPTION), "before\n"));
    assert!(run.output().unwrap_err().contains("c0000005"));
}

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn random_programs_have_no_undefined_behaviour() {
    check_all(seeds(2).flat_map(|seed| [cxx_program(seed), seh_program(seed)]), |program| {
        let checks = ["-mstackrealign", "-fsanitize=undefined", "-fsanitize-trap=undefined"];
        let checked = program.ir_with("clang-22", Level::O0, &checks);
        program.check_assembly(&llvm::llc(&["-O0"], &checked)?)
    });
}

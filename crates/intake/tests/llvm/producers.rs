//! IR from each compiler that people use is read without a word, and survives the pass.

use crate::common::{lowered_text, messages};
use trylevel_intake::take;
use trylevel_testkit::{Level, Outcome, check_all, compare, llvm, pasted, programs};

fn is_read_in_silence(ir: &str) -> Outcome {
    let said = messages(&take(ir));
    if said.is_empty() { Ok(()) } else { Err(said) }
}

/// Each program is built at one level, in turn, and both with and without `-g`.
fn check_programs(clang: &str, check: impl Fn(&str) -> Outcome + Sync) {
    let programs = programs();
    check_all(&programs, |program| {
        let turn = programs.iter().position(|it| it.name == program.name).unwrap_or(0);
        // Clang 14 predates /EHa.
        if clang == "clang-14" && program.source.contains("-fasync-exceptions") {
            return Ok(());
        }
        [&[][..], &["-g"]].into_iter().enumerate().try_for_each(|(index, flags)| {
            let ir = program.ir_with(clang, Level::ALL[(turn + index) % 3], flags);
            is_read_in_silence(&ir)?;
            check(&ir)
        })
    });
}

fn matches_opt(ir: &str) -> Outcome {
    let ours = lowered_text(ir);
    llvm::verify(&ours)?;
    // We keep a debug record with the line below it, where LLVM puts new lines between the two.
    let without_records = |ir: &str| -> String {
        ir.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("#dbg_")).collect()
    };
    compare::same_bodies(&without_records(&ours), &without_records(&llvm::winehstate(ir)?))
}

#[test]
#[ignore = "needs clang 14 and LLVM 14"]
fn older_llvm_14_gets_typed_pointers() {
    llvm::verify_with("llvm-as-14", &lowered_text(&pasted::text("typed-pointers.ll"))).unwrap();
    check_programs("clang-14", |ir| llvm::verify_with("llvm-as-14", &lowered_text(ir)));
}

#[test]
#[ignore = "needs clang 19 and LLVM 22"]
fn older_llvm_19() {
    check_programs("clang-19", matches_opt);
}

#[test]
#[ignore = "needs LLVM 22"]
fn clang_22() {
    check_programs("clang-22", matches_opt);
}

#[test]
#[ignore = "needs LLVM 22"]
fn samples_come_out_as_llvm_has_them() {
    let whole = ["clean.ll", "debug-info.ll", "embedded-source.ll", "rustc.ll", "vanished-try.ll"];
    check_all(whole, |name| matches_opt(&pasted::text(name)));
    matches_opt(include_str!("../bare-intrinsics.ll")).unwrap();
    check_all(["crlf-bom.ll", "fenced.ll", "nbsp.ll"], |name| {
        compare::same_bodies(
            &lowered_text(&pasted::text(name)),
            &llvm::winehstate(&pasted::text("clean.ll"))?,
        )
    });
}

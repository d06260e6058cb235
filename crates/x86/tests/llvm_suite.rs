//! LLVM's own tests of funclets, whose shapes clang seldom writes.

mod common;

use trylevel_testkit::{check_all, llvm, suite};
use trylevel_x86::listing::{self, Syntax};

#[test]
#[ignore = "needs LLVM 22 and its tests"]
fn every_case_compiles_and_assembles() {
    check_all(suite::funclet(), |case| {
        let program = common::compiled(&case.text)?;
        [Syntax::Att, Syntax::Intel]
            .into_iter()
            .try_for_each(|syntax| llvm::assemble(&listing::text(&program, syntax)).map(drop))
    });
}

#[test]
#[ignore = "needs LLVM 22 and its tests"]
fn prepared_cases_of_2015_assemble() {
    // Some cases were written for x86-64, and some use a syntax that only the pass supports.
    let is_ours = |text: &str| {
        !["@__ImageBase", "@llvm.eh.unwindhelp", "catchendpad"]
            .iter()
            .any(|word| text.contains(word))
    };
    let cases = suite::cases("2015/prepared").into_iter();
    check_all(cases.filter(|case| case.name.ends_with(".in.ll") && is_ours(&case.text)), |case| {
        llvm::assemble(&listing::text(&common::compiled(&case.text)?, Syntax::Att)).map(drop)
    });
}

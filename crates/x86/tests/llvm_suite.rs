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

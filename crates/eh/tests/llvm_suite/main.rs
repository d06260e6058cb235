//! The pass against LLVM 22's own, on LLVM's regression tests.

#[path = "../common/mod.rs"]
mod common;
mod form2015;

use trylevel_eh::Placement;
use trylevel_testkit::{check_all, compare, llvm, suite};

#[test]
#[ignore = "needs LLVM 22 and LLVM's test files"]
fn funclet_tests() {
    check_all(suite::funclet(), |case| {
        let ours = common::transformed(&case.text, Placement::Llvm);
        compare::same_bodies(&ours, &llvm::winehstate(&case.text)?)
    });
}

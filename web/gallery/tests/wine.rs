//! The answers that the page marks as right are what the programs do under Wine.

mod common;
mod observed;

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn every_answer_holds_under_wine() {
    observed::every_answer_is_what_the_runtime_does(trylevel_testkit::wine::run_assembly);
}

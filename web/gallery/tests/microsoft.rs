//! The answers that the page marks as right are what the programs do on Microsoft's runtime.

mod common;
mod observed;

#[test]
#[ignore = "needs LLVM 22, Wine and Microsoft's DLL"]
fn every_answer_holds_on_microsofts_runtime() {
    observed::every_answer_is_what_the_runtime_does(trylevel_testkit::microsoft::run_assembly);
}

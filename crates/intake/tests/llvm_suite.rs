//! LLVM's own tests are valid, and each is taken for the form that it is.

mod common;

use trylevel_intake::take;
use trylevel_protocol::Form;
use trylevel_testkit::check_all;
use trylevel_testkit::suite::{self, Case};

fn check(cases: Vec<Case>, form: impl Fn(&Case) -> Form + Sync) {
    check_all(cases, |case| match take(&case.text) {
        intake if common::has_errors(&intake) => Err(common::messages(&intake)),
        intake if intake.form != form(case) => Err(format!("taken for {:?}", intake.form)),
        _ => Ok(()),
    });
}

#[test]
#[ignore = "needs LLVM's tests"]
fn funclets() {
    check(suite::funclet(), |_| Form::Funclets);
}

#[test]
#[ignore = "needs LLVM's tests"]
fn emscripten() {
    check(suite::cases("emscripten"), |_| Form::Wasm);
}

#[test]
#[ignore = "needs LLVM's tests"]
fn of_2015() {
    // With no pads, this one is the same in either age.
    let is_ageless = |case: &Case| case.name.starts_with("seh-filter-no-personality");
    check(suite::cases("2015/prepared"), |case| {
        if is_ageless(case) { Form::Funclets } else { Form::Of2015 }
    });
}

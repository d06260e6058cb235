//! The answer that the page computes for a lesson is what the program prints under Wine.

mod common;

use trylevel_gallery::lessons;
use trylevel_protocol::Options;
use trylevel_session::Session;
use trylevel_testkit::wine;
use trylevel_views::export;

#[test]
#[ignore = "needs LLVM 22 and Wine"]
fn lessons_print_the_same_under_wine() {
    for (example, _) in lessons() {
        let whole = Options { function: None, ..common::options(example) };
        let (assembly, _) = export::assembly(&Session::new(example.files.ir), &whole);
        // One lesson ends in a crash, so only the output is compared.
        let printed = wine::run_assembly(&assembly).unwrap().stdout;
        assert_eq!(common::simulated_output(example), printed, "{}", example.files.folder);
    }
}

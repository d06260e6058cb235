//! LLVM is the judge of what the filetests expect.

use trylevel_intake::take;
use trylevel_testkit::{check_all, filetest, llvm};

use crate::common::has_errors;

/// A file on which we differ says why, in a line `; opt-22: ...`.
#[test]
#[ignore = "needs LLVM 22"]
fn each_file_gets_the_verdict_of_opt() {
    check_all(filetest::files("tests/filetests"), |file| {
        let verdict = llvm::verify(&file.input);
        let differs = verdict.is_err() != has_errors(&take(&file.input));
        if differs == file.setting("opt-22").is_some() {
            Ok(())
        } else {
            Err(format!("LLVM says {verdict:?}"))
        }
    });
}

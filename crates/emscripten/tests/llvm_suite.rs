//! LLVM's own tests of the pass, in every mode and for both pointer sizes.

mod common;

use common::{BOTH, EXCEPTIONS, SJLJ, WASM_SJLJ};
use trylevel_testkit::{check_all, suite};

#[test]
#[ignore = "needs LLVM 22 and its regression tests"]
fn bodies_equal_llvms() {
    check_all(suite::cases("emscripten"), |case| {
        let wasm64 = case.text.replace("wasm32", "wasm64").replace("-p:32:32", "-p:64:64");
        for flags in [EXCEPTIONS, SJLJ, BOTH, WASM_SJLJ] {
            for ir in [&case.text, &wasm64] {
                common::agree(ir, flags).map_err(|error| format!("{flags:?}: {error}"))?;
            }
        }
        Ok(())
    });
}

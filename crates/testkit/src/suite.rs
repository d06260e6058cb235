//! LLVM's own regression tests. They are not ours to ship, so they are read from outside the
//! checkout, and only by test targets named `llvm_suite`.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::files;

/// One IR file. It displays as its name.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub text: String,
}

/// `$TRYLEVEL_LLVM_TESTS`, or `../shared/llvm-tests` from the top of the checkout.
pub fn directory() -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/llvm-tests");
    std::env::var_os("TRYLEVEL_LLVM_TESTS").map_or_else(beside, PathBuf::from)
}

/// The `.ll` files of a folder, such as `emscripten` or `2015/prepared`, as they are.
pub fn cases(folder: &str) -> Vec<Case> {
    let folder = directory().join(folder);
    let load = |name: String| Case { text: files::read(&folder.join(&name)), name };
    files::names(&folder, &[".ll"]).into_iter().map(load).collect()
}

/// The `funclet` folder, after the substitutions that its `RUN` lines make for 32-bit Windows.
pub fn funclet() -> Vec<Case> {
    let variants = |Case { name, text }| match name.as_str() {
        // Two tests in one file: each one's lines are commented out behind a marker.
        "wineh-statenumbering-cleanups.ll" => ["Cxx", "SEH"]
            .map(|marker| Case {
                name: format!("{name} ({marker})"),
                text: text.replace(&format!(";{marker}:"), ""),
            })
            .to_vec(),
        "seh-finally.ll" => {
            vec![Case { name, text: text.replace("__C_specific_handler", "_except_handler3") }]
        }
        _ => vec![Case { name, text }],
    };
    cases("funclet").into_iter().flat_map(variants).collect()
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

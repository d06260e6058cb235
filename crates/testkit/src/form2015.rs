//! Two whole programs in the IR of 2015, which no compiler of today can produce or build.

use crate::files;

/// One for each family of personalities.
pub const NAMES: [&str; 2] = ["cxx", "seh"];

pub fn ir(name: &str) -> String {
    files::read(&files::data("form2015").join(name).with_extension("ll"))
}

/// What the source in the file's first comment must print, worked out from the language's rules.
pub fn expected(name: &str) -> String {
    files::read(&files::data("form2015").join(name).with_extension("out"))
}

//! IR in the forms that reach a paste box. `data/README.md` says what each file is.

use std::path::PathBuf;

use crate::files;

/// Every sample's file name, such as `clean.ll`.
pub fn names() -> Vec<String> {
    files::names(&files::data("pasted"), &[".ll", ".cpp"])
}

pub fn path(name: &str) -> PathBuf {
    files::data("pasted").join(name)
}

pub fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap_or_else(|e| panic!("cannot read the sample {name}: {e}"))
}

/// A sample that is UTF-8, which is all but `utf16.ll`.
pub fn text(name: &str) -> String {
    files::read(&path(name))
}

//! Finding and reading sample files.

use std::fs;
use std::path::{Path, PathBuf};

/// A path inside this crate's `data` directory.
pub(crate) fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(name)
}

pub(crate) fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|e| panic!("cannot read {}: {e}", path.display()))
}

/// The sorted names of the files in `directory` that end in one of `endings`. Never empty, since
/// a loop over no samples would pass.
pub(crate) fn names(directory: &Path, endings: &[&str]) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(directory)
        .unwrap_or_else(|e| panic!("cannot list {}: {e}", directory.display()))
        .map(|entry| entry.expect("read a directory").file_name().to_string_lossy().into_owned())
        .filter(|name| endings.iter().any(|ending| name.ends_with(ending)))
        .collect();
    assert!(!names.is_empty(), "no {endings:?} files in {}", directory.display());
    names.sort();
    names
}

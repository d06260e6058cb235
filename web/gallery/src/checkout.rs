//! Tests read the examples where they lie, so that adding one takes no Rust.

use std::fs;
use std::path::{Path, PathBuf};

/// The fields of [`crate::Files`], for one folder after another.
pub fn entries() -> Vec<String> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("entries"));
    let entries = entries.expect("tests run in the checkout").flatten();
    let mut folders: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    folders.retain(|folder| folder.is_dir());
    folders.sort();
    folders.iter().flat_map(|folder| fields(folder)).collect()
}

fn fields(folder: &Path) -> [String; 5] {
    // A new example has no IR until the test that generates it has run.
    let read =
        |file| fs::read_to_string(folder.join(file)).unwrap_or_default().replace("\r\n", "\n");
    let name = folder.file_name().unwrap_or_default().to_string_lossy().into();
    let source = ["source.c", "source.cpp"].into_iter().find(|it| folder.join(it).exists());
    let source = source.unwrap_or_default();
    [name, read("about.json"), source.into(), read(source), read("ir.ll")]
}

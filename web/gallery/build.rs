//! Lists the folders of `entries/`, so that adding an example takes no Rust.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=entries");
    let mut folders =
        fs::read_dir("entries")?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    folders.retain(|folder| folder.is_dir());
    folders.sort();

    let mut list = String::from("&[");
    for folder in folders {
        // A new example has no IR until the test that generates it has run.
        let read = |file: &str| {
            fs::read_to_string(folder.join(file)).unwrap_or_default().replace("\r\n", "\n")
        };
        let source_name =
            ["source.c", "source.cpp"].into_iter().find(|name| folder.join(name).exists());
        let source_name = source_name.unwrap_or_default();
        list += &format!(
            "Files {{ folder: {:?}, about: {:?}, source_name: {source_name:?}, source: {:?}, ir: {:?} }},",
            folder.file_name().unwrap_or_default(),
            read("about.json"),
            read(source_name),
            read("ir.ll"),
        );
    }
    fs::write(
        Path::new(&env::var_os("OUT_DIR").expect("cargo sets this")).join("entries.rs"),
        list + "]",
    )
}

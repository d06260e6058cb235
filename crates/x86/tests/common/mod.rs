//! Takes IR text through the pass and the back end.

#![allow(dead_code, reason = "each test crate uses a part")]

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use trylevel_eh::{Placement, register};
use trylevel_ir::{Diagnostic, Module};
use trylevel_testkit::Outcome;
use trylevel_x86::machine::Program;

/// The module with its records and state stores.
pub fn lowered(text: &str) -> Module {
    lowered_with(text, Placement::Llvm)
}

fn lowered_with(text: &str, placement: Placement) -> Module {
    let reading = trylevel_ir::read(text);
    assert!(!reading.diagnostics.iter().any(|found| found.is_error()), "{:?}", reading.diagnostics);
    let mut module = reading.module;
    register(&mut module).store_states(&mut module, placement);
    module
}

pub fn compiled(text: &str) -> Outcome<Program> {
    compiled_with(text, Placement::Llvm)
}

pub fn compiled_with(text: &str, placement: Placement) -> Outcome<Program> {
    let (program, diagnostics) = trylevel_x86::compile(&lowered_with(text, placement));
    match diagnostics.first() {
        None => Ok(program),
        Some(first) => Err(format!("{}: {}", first.message, first.span.of(text))),
    }
}

/// Of a text that may have errors: what can be compiled, and the back end's messages.
pub fn compiled_in_part(text: &str) -> (Program, Vec<Diagnostic>) {
    let mut module = trylevel_ir::read(text).module;
    register(&mut module).store_states(&mut module, Placement::Llvm);
    trylevel_x86::compile(&module)
}

/// A test's input. It displays as its name.
pub struct File {
    pub path: PathBuf,
    pub text: String,
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.path.file_name().unwrap_or_default().display().fmt(f)
    }
}

/// The files of a directory under `tests` that have one of these extensions.
pub fn files(directory: &str, extensions: &[&str]) -> Vec<File> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(directory);
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let wanted = paths.filter(|path| {
        extensions.iter().any(|wanted| path.extension().is_some_and(|found| found == *wanted))
    });
    wanted.map(|path| File { text: fs::read_to_string(&path).unwrap(), path }).collect()
}

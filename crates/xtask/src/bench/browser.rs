//! The built site: how much there is to download, and how soon a keystroke shows.

use std::fs;

use anyhow::Result;
use trylevel_source::{Job, Settings};
use trylevel_testkit::generate::bench_module;

use super::process;
use crate::setup::{node, system};
use crate::shell::{Run, command, root};
use crate::site;

pub fn first_view() -> Result<()> {
    let chromium = system::chromium()?;
    site::dist()?;
    node::npm("run --silent bench-first-view").env("CHROMIUM", chromium).run()
}

pub fn typing() -> Result<()> {
    let chromium = system::chromium()?;
    site::dist()?;
    let scratch = tempfile::tempdir()?;
    let mut script = node::npm("run --silent bench --");
    for lines in [300, 5_000, 60_000] {
        let file = scratch.path().join(format!("{lines}.ll"));
        fs::write(&file, bench_module(lines))?;
        script.arg(file);
    }
    script.env("CHROMIUM", chromium).run()
}

/// An edit to C++ in the page, beside native clang with the same arguments and headers.
pub fn compiling() -> Result<()> {
    let chromium = system::chromium()?;
    system::LLVM.ensure()?;
    site::dist()?;
    let (file, include) = ("crates/cli/tests/typed/bank.cpp", "crates/source/include");
    let source = &fs::read_to_string(root().join(file))?;
    let job = Job { settings: Settings::for_source(source), source, file, include };
    let mut clang = command("clang-22");
    clang.args(job.arguments("-")).current_dir(root());
    let [native] = process::measure([clang], 21)?;
    println!("Native clang compiles bank.cpp to IR in a median of {:.0} ms.\n", native.median);
    node::npm("run --silent bench-compile --")
        .arg(root().join(file))
        .env("CHROMIUM", chromium)
        .run()
}

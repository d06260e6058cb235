//! The built site: how much there is to download, and how soon a keystroke shows.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use trylevel_source::{Job, Settings};
use trylevel_testkit::generate::bench_module;

use super::{print_table, print_target, process};
use crate::setup::{node, system};
use crate::shell::{Run, command, root};
use crate::site;

pub fn size() -> Result<()> {
    site::dist()?;
    let dist = root().join("dist");
    let mut sizes = Vec::new();
    for file in files_under(&dist)? {
        let gzip = command("gzip -9 --no-name --stdout").arg(&file).output()?;
        ensure!(gzip.status.success(), "gzip failed on {}", file.display());
        let name = format!("`{}`", file.strip_prefix(&dist)?.display());
        sizes.push((gzip.stdout.len() as f64 / 1e3, file.metadata()?.len() as f64 / 1e3, name));
    }
    sizes.sort_by(|a, b| b.0.total_cmp(&a.0));
    // Only those who compile fetch clang, so it is listed apart from what every visitor gets.
    let (clang, mut sizes): (Vec<_>, Vec<_>) =
        sizes.into_iter().partition(|size| size.2.starts_with("`clang-"));
    let total = sizes.iter().map(|size| size.0).sum::<f64>();
    sizes.push((total, sizes.iter().map(|size| size.1).sum(), "All but clang".to_owned()));
    sizes.extend(clang);
    let row =
        |(packed, plain, name)| vec![name, format!("{plain:.1} KB"), format!("{packed:.1} KB")];
    print_table(&["File", "Size", "Gzipped"], sizes.into_iter().map(row));
    print_target("at most 700 KB gzipped", &format!("{total:.0} KB"), total <= 700.0);
    Ok(())
}

fn files_under(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_under(&path)? } else { vec![path] });
    }
    Ok(files)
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

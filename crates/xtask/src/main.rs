//! `cargo xtask`: the project's chores. Each one first installs the tools that it lacks.

mod bench;
mod fuzz;
mod package;
mod setup;
mod shell;
mod site;
mod suites;
mod summary;

use std::process::ExitCode;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  serve [TRUNK FLAGS]  Serve the page on this machine, and rebuild it on every change
  dist                 Write the static site to dist/
  test [SUITE]...      Run every check, or the named ones: format, clippy, clippy-wasm,
                       typescript, unit, llvm-older, llvm, wine, llvm-suite, microsoft,
                       browser, other-browsers, package
  fuzz [TARGET]...     Fuzz for ten minutes each: reader, pipeline, link, choices, source
  bench [PART]...      Measure everything beside its peer, or the named parts: ir, asm,
                       instructions, stores, first-view, typing, compiling, growth
  setup                Only install the tools that the other commands need
";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let result = match args[..] {
        ["help" | "--help" | "-h"] => {
            print!("{USAGE}");
            Ok(())
        }
        ["serve", ref flags @ ..] => site::serve(flags),
        ["dist"] => site::dist(),
        ["test", ref names @ ..] => suites::test(names),
        ["fuzz", ref names @ ..] => fuzz::run(names),
        ["bench", ref names @ ..] => bench::run(names),
        ["setup"] => setup::everything(),
        _ => {
            eprint!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // The cause comes first, so that the last line is the one that says what to do.
            error.chain().rev().for_each(|cause| eprintln!("error: {cause}"));
            ExitCode::FAILURE
        }
    }
}

/// The entries of `all` that the user named, or every one if they named none.
fn choose<'a, T>(all: &'a [T], name: fn(&T) -> &str, names: &[&str]) -> anyhow::Result<Vec<&'a T>> {
    let known: Vec<&str> = all.iter().map(name).collect();
    if let Some(unknown) = names.iter().find(|name| !known.contains(name)) {
        anyhow::bail!("`{unknown}` is not one of {}", known.join(", "));
    }
    Ok(all.iter().filter(|entry| names.is_empty() || names.contains(&name(entry))).collect())
}

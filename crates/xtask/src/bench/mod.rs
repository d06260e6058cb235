//! `cargo xtask bench`: each measurement beside its peer, in the same run, as a Markdown table.
//!
//! The command and the site are measured from outside, as a user has them. A missed target is
//! printed, never an error, since timings depend on the machine.

mod browser;
mod growth;
mod instructions;
mod process;
mod speed;
mod stores;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, announce, command, target_directory};

type Part = (&'static str, fn() -> Result<()>);

const PARTS: [Part; 8] = [
    ("ir", speed::ir),
    ("asm", speed::asm),
    ("instructions", instructions::measure),
    ("stores", stores::measure),
    ("first-view", browser::first_view),
    ("typing", browser::typing),
    ("compiling", browser::compiling),
    ("growth", growth::measure),
];

/// Runs the named parts, or all of them.
pub fn run(names: &[&str]) -> Result<()> {
    crate::choose(&PARTS, |part| part.0, names)?.into_iter().try_for_each(|(name, measure)| {
        announce(format!("Benchmark: {name}"));
        measure()
    })
}

/// Builds the command. Counts do not depend on the profile, so they take the quicker `dev`.
fn trylevel(profile: &str) -> Result<PathBuf> {
    command("cargo build --quiet --locked --package trylevel-cli --profile").arg(profile).run()?;
    Ok(target_directory().join(if profile == "dev" { "debug" } else { profile }).join("trylevel"))
}

/// What `trylevel ARGS` prints for `ir`.
fn output_of(trylevel: &Path, args: &[&str], ir: &str) -> Result<String> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, ir)?;
    Command::new(trylevel).args(args).arg(file.path()).read()
}

fn print_table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
    println!("| {} |\n|{}", header.join(" | "), " --- |".repeat(header.len()));
    rows.into_iter().for_each(|row| println!("| {} |", row.join(" | ")));
    println!();
}

fn print_target(target: &str, measured: &str, is_met: bool) {
    println!("Target: {target}. Measured: {measured}. {}", if is_met { "Met." } else { "MISSED." });
}

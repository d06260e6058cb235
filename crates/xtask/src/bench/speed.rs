//! The command against LLVM's tools on the generated module.

use std::process::Command;

use anyhow::Result;
use trylevel_testkit::generate::bench_module;

use super::process::{self, Cost};
use super::{print_table, print_target, trylevel};
use crate::setup::system;
use crate::shell::command;

const LINES: usize = 60_000;
const ROUNDS: usize = 21;

pub fn ir() -> Result<()> {
    race("ir", "opt-22 -S -x86-winehstate", 4.0)
}

pub fn asm() -> Result<()> {
    race("asm", "llc-22 -O0", 8.0)
}

fn race(subcommand: &str, peer: &str, target: f64) -> Result<()> {
    system::LLVM.ensure()?;
    let input = tempfile::NamedTempFile::new()?;
    // The text is dropped at once: a child's peak memory starts from this process's size.
    std::fs::write(&input, bench_module(LINES))?;
    let (mut ours, mut theirs) = (Command::new(trylevel("release")?), command(peer));
    ours.arg(subcommand).arg(input.path());
    theirs.args(["-o", "-"]).arg(input.path());
    let [ours, theirs] = process::measure([ours, theirs], ROUNDS)?;

    let row = |name: &str, Cost { median, fastest, slowest, memory }| {
        let range = format!("{fastest:.0} to {slowest:.0} ms");
        vec![format!("`{name}`"), format!("{median:.1} ms"), range, format!("{memory:.1} MB")]
    };
    print_table(
        &["Command", "Median", "Range", "Peak memory"],
        [row(&format!("trylevel {subcommand}"), ours), row(peer, theirs)],
    );
    let (speed, memory) = (theirs.median / ours.median, ours.memory / theirs.memory);
    print_target(&format!("{target} times as fast"), &format!("{speed:.1} times"), speed >= target);
    print_target("less memory", &format!("{:.0}% of the peer's", memory * 100.0), memory < 1.0);
    Ok(())
}

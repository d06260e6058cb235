//! Microsoft's own `vcruntime140.dll`, run under Wine, and what it was recorded to print.
//!
//! The DLL is not ours to ship. Only test targets named `microsoft` need it.

use std::ops::Range;
use std::path::PathBuf;

use crate::wine::{self, Run, Runtime};
use crate::{Level, Outcome, Program, files, generate, llvm, program};

/// The random programs whose runs are in the [`recording`].
pub const RECORDED_SEEDS: Range<u64> = 0..48;

/// `$TRYLEVEL_VCRUNTIME`: the path of the 32-bit DLL.
pub fn dll() -> Option<PathBuf> {
    std::env::var_os("TRYLEVEL_VCRUNTIME").map(PathBuf::from)
}

/// The programs in `data/microsoft`. What each is expected to print was recorded from the DLL.
pub fn programs() -> Vec<Program> {
    program::programs_in("microsoft")
}

/// Clang names `_except_handler3` only, so a line `// handler: 4` asks for it to be renamed.
pub fn ir(program: &Program, level: Level) -> String {
    let handler = if program.source.contains("// handler: 4") { "4" } else { "3" };
    program.ir(level).replace("_except_handler3", &format!("_except_handler{handler}"))
}

/// The IR of a random program. One in three is optimised.
pub fn random_ir(seed: u64) -> String {
    ir(&generate::torture_program(seed), if seed % 3 == 2 { Level::O2 } else { Level::O0 })
}

/// The file that holds a [`transcript`] for each of the [`RECORDED_SEEDS`].
pub fn recording() -> PathBuf {
    files::data("microsoft/random.txt")
}

/// The bars keep editors from trimming the lines.
pub fn transcript(seed: u64, output: &str, succeeds: bool) -> String {
    let lines: String = output.lines().map(|line| format!("| {line}|\n")).collect();
    format!("Seed {seed}, which {}:\n{lines}", if succeeds { "exits with 0" } else { "fails" })
}

pub fn run_assembly(assembly: &str) -> Outcome<Run> {
    let dll = dll().expect("TRYLEVEL_VCRUNTIME should name Microsoft's 32-bit vcruntime140.dll");
    wine::run_on(Runtime::Microsoft(&dll), &llvm::assemble(assembly)?)
}

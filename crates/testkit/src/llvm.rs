//! LLVM's tools as functions from text to text.

use std::process::Command;

use crate::{Outcome, tool};

pub const TRIPLE: &str = "i686-pc-windows-msvc";

/// `opt-22 -S ARGS`.
pub fn opt(args: &[&str], ir: &str) -> Outcome<String> {
    tool::text("opt-22", &[&["-S"], args].concat(), ir.as_bytes())
}

/// The output of LLVM's X86WinEHState pass: what trylevel's own is compared with.
pub fn winehstate(ir: &str) -> Outcome<String> {
    opt(&["-mtriple", TRIPLE, "-x86-winehstate"], ir)
}

/// The assembly from `llc-22 ARGS` for 32-bit Windows.
pub fn llc(args: &[&str], ir: &str) -> Outcome<String> {
    tool::text("llc-22", &[&["-mtriple", TRIPLE], args].concat(), ir.as_bytes())
}

/// The assembly from `llc-22 ARGS` for the target that `ir` names.
pub fn llc_for_its_target(args: &[&str], ir: &str) -> Outcome<String> {
    tool::text("llc-22", args, ir.as_bytes())
}

/// Whether LLVM 22 reads and verifies `ir`.
pub fn verify(ir: &str) -> Outcome {
    verify_with("llvm-as-22", ir)
}

/// Whether another release's assembler, such as `llvm-as-14`, reads and verifies `ir`.
pub fn verify_with(llvm_as: &str, ir: &str) -> Outcome {
    let finished = tool::succeed(Command::new(llvm_as).arg("-disable-output"), ir.as_bytes())?;
    // Broken debug information is dropped with a warning, and the exit status is still 0.
    if finished.stderr.contains("invalid debug info") { Err(finished.stderr) } else { Ok(()) }
}

/// The COFF object that `llvm-mc-22` makes. Intel syntax announces itself with a directive.
pub fn assemble(assembly: &str) -> Outcome<Vec<u8>> {
    tool::bytes("llvm-mc-22", &["-triple", TRIPLE, "-filetype=obj"], assembly.as_bytes())
}

/// The same, with local labels among its symbols.
pub fn assemble_with_labels(assembly: &str) -> Outcome<Vec<u8>> {
    let args = ["-triple", TRIPLE, "-filetype=obj", "-save-temp-labels"];
    tool::bytes("llvm-mc-22", &args, assembly.as_bytes())
}

/// `ir` as LLVM prints it once every local name is replaced by a number.
pub(crate) fn without_names(ir: &str) -> Outcome<String> {
    // The data layout decides the alignments that the text leaves out.
    let has_triple = ir.lines().any(|line| line.starts_with("target triple"));
    let triple: &[&str] = if has_triple { &[] } else { &["-mtriple", TRIPLE] };
    // Only the bitcode reader can discard names.
    let bitcode = tool::bytes("opt-22", &[triple, &["-o", "-"]].concat(), ir.as_bytes())?;
    tool::text("opt-22", &["-S", "--discard-value-names"], &bitcode)
}

//! Our tables against those in the assembly that `llc-22` writes.

mod itanium;
mod listing;
mod win64;

use trylevel_ir::{Body, InstId, Module};
use trylevel_testkit::{Level, Outcome, Program, llvm};

/// The IR of a test program for another target.
fn ir_for(triple: &str, program: &Program, level: Level) -> String {
    // The programs were written for a 32-bit `size_t`.
    let mut program = program.clone();
    for function in ["_alloca(", "new(", "new[]("] {
        let (narrow, wide) = (format!("{function}unsigned"), format!("{function}__SIZE_TYPE__"));
        program.source = program.source.replace(&narrow, &wide);
    }
    program.ir_with("clang-22", level, &["-target", triple, "-w", "-fno-discard-value-names"])
}

/// Gives each instruction a line of its own, by which a call can be found in the assembly.
fn with_lines(ir: &str) -> Outcome<String> {
    // The pass skips a function that the linker may replace.
    let ir = ir.replace("define linkonce_odr ", "define ");
    llvm::opt(&["-strip-debug", "-passes=debugify", "-debugify-level=locations"], &ir)
}

fn read(ir: &str) -> Module {
    let reading = trylevel_ir::read(ir);
    assert!(!reading.diagnostics.iter().any(|it| it.is_error()), "{:?}", reading.diagnostics);
    reading.module
}

fn line_of(module: &Module, body: &Body, inst: InstId) -> u32 {
    let location = body.insts[inst].attachment("dbg").and_then(|it| module.metadata_node(it));
    location.and_then(|it| it.number("line")).expect("every instruction has a line")
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, ours: T, llvms: T) -> Outcome {
    (ours == llvms).then_some(()).ok_or_else(|| format!("{what}:\n  {ours:?}\nLLVM:\n  {llvms:?}"))
}

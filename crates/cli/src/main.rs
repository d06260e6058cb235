//! The `trylevel` command.
//!
//! Results go to standard output and messages to standard error. A command prints what it can even
//! when part of its input is faulty, and the exit status then says so.

mod clang;
mod commands;
mod flags;
mod input;
mod messages;
mod output;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// With the system's allocator, a third of a large module's time goes on page faults and `malloc`.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Shows what a compiler inserts for 32-bit Windows exceptions, and why.
#[derive(Parser)]
#[command(name = "trylevel", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
FILE is LLVM IR, or `-` for standard input. A file that ends in .c, .cc,
.cpp or .cxx is first compiled by the clang on your PATH, with small headers of trylevel's own.

`report` also takes x64 Windows, Linux and Emscripten; `asm`, `run`, `diff` and `check` are for Win32 only.

Exit status: 0 for success, 1 for faulty input, 2 for wrong usage.";

#[derive(Subcommand)]
enum Command {
    /// Print the IR after a stage of the transformation
    Ir(commands::ir::Args),
    /// Print x86 assembly, with funclets and exception tables
    Asm(commands::asm::Args),
    /// Show what each stage changes, with reasons
    Diff(commands::diff::Args),
    /// Check that on every path each call has the right state and each return has unlinked
    Check(commands::check::Args),
    /// Describe the transformation as JSON
    Report(commands::report::Args),
    /// Run the program, or one function, in a simulator of the Win32 runtime
    Run(commands::run::Args),
    /// Make a link to the playground, or print the IR that one carries
    Link(commands::link::Args),
    /// Mark the links that a class has handed in, as a table and as CSV
    Mark(commands::mark::Args),
    /// Lower exceptions and setjmp as Emscripten does, for contrast
    Emscripten(commands::emscripten::Args),
    /// Print a completion script for a shell
    Completions(commands::completions::Args),
}

/// Why a command stopped short. Either way the exit status is 1.
enum Failure {
    Message(String),
    /// The user has been told already.
    Reported,
}

type Outcome = Result<ExitCode, Failure>;

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Ir(args) => commands::ir::run(&args),
        Command::Asm(args) => commands::asm::run(&args),
        Command::Diff(args) => commands::diff::run(&args),
        Command::Check(args) => commands::check::run(&args),
        Command::Report(args) => commands::report::run(&args),
        Command::Run(args) => commands::run::run(&args),
        Command::Link(args) => commands::link::run(&args),
        Command::Mark(args) => commands::mark::run(&args),
        Command::Emscripten(args) => commands::emscripten::run(&args),
        Command::Completions(args) => commands::completions::run(&args),
    };
    outcome.unwrap_or_else(|failure| {
        if let Failure::Message(message) = failure {
            messages::error(&message);
        }
        ExitCode::FAILURE
    })
}

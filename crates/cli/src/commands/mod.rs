//! One module for each subcommand, with its `Args` and its `run`.

pub mod asm;
pub mod check;
pub mod completions;
pub mod diff;
pub mod emscripten;
pub mod ir;
pub mod link;
pub mod mark;
pub mod report;
pub mod run;

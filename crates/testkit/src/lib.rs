//! What the other crates' tests share: sample inputs, generators of more, and the two oracles.
//!
//! [`llvm`] says what the right IR is and [`wine`] says what a program does. Both start outside
//! tools, as [`Program::ir`] does, so a test that uses them is marked `#[ignore]` and is run by
//! `cargo xtask test`. This crate depends on no other part of trylevel, so it cannot share a
//! mistake with the code that it checks.
//!
//! A missing tool or sample is a panic. A tool that refuses its input is an `Err` with its words.

pub mod cache;
pub mod compare;
pub mod filetest;
pub mod form2015;
pub mod generate;
pub mod llvm;
pub mod microsoft;
pub mod pasted;
pub mod suite;
pub mod wine;

mod files;
mod parallel;
mod program;
mod tool;

pub use generate::seeds;
pub use parallel::{check_all, par_map};
pub use program::{Language, Level, Program, program, programs};

/// A value, or a message for the person reading the test's failure.
pub type Outcome<T = ()> = Result<T, String>;

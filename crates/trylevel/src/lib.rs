//! What a compiler inserts into LLVM IR for 32-bit Windows exceptions, and why.
//!
//! 32-bit Windows keeps a chain of records at `fs:[0]`, and each record holds a *state*: a
//! number that says which `try` blocks and destructors are live. [`report`] takes IR for
//! `i686-pc-windows-msvc`, transforms it as LLVM's X86WinEHState pass does, compiles it, and
//! describes the result. Of IR for another [`Scheme`], it gives each call's state or landing pad.
//!
//! ```
//! use trylevel::{Options, Personality};
//!
//! let ir = r#"
//! declare void @step()
//! declare void @tidy() nounwind
//! declare i32 @__CxxFrameHandler3(...)
//!
//! define void @work() personality ptr @__CxxFrameHandler3 {
//!   invoke void @step() to label %done unwind label %cleanup
//! done:
//!   ret void
//! cleanup:
//!   %pad = cleanuppad within none []
//!   call void @tidy() [ "funclet"(token %pad) ]
//!   cleanupret from %pad unwind to caller
//! }"#;
//!
//! let report = trylevel::report(ir, &Options::default().personality(Personality::Seh4));
//! assert!(!report.has_errors());
//!
//! // The prologue stores the base state of `_except_handler4`, and `step` runs in state 0.
//! let work = &report.functions[0];
//! let stored: Vec<i32> = work.stores.iter().map(|store| store.state).collect();
//! assert_eq!(stored, [-2, 0]);
//! assert!(work.assembly.as_ref().unwrap().contains("%fs:0"));
//! ```
//!
//! # Stability
//!
//! This crate is the only one of the project's that keeps its interface. Later releases may add
//! fields and variants, which is why the types are `non_exhaustive`, but they remove and rename
//! nothing. Sentences for people, and the choice of instructions, may change in any release.

#![warn(missing_docs)]

mod build;
mod options;
mod report;

pub use options::{Options, Personality, Placement, Syntax};
pub use report::*;

/// The door through which the `trylevel` command reaches the compiler, the views and the simulator.
/// It is no part of the stable interface.
#[doc(hidden)]
pub mod command {
    pub use trylevel_intake::MAX_INPUT;
    pub use trylevel_ir::print::pieces as ir_in_pieces;
    pub use trylevel_narration::{DEFAULT_STEPS, Running, Transcript, homework};
    pub use trylevel_session::{Reading, Session, Stage, Subject, transform_in_place};
    pub use trylevel_views::text::printable;
    pub use trylevel_views::{advice, check, diff, emscripten, export, overview};
}

/// Transforms and compiles `ir`, and describes the result.
///
/// Faulty input is no failure: the report has a [`Message`] for each fault, and still describes the
/// functions that are sound.
pub fn report(ir: &str, options: &Options) -> Report {
    build::report(&trylevel_session::Session::new(ir), options)
}

/// The same for `ir` that was compiled, with line information, from the C or C++ in `source`.
///
/// Line information does not say where a `try` or a `catch` is, so only this report can.
pub fn report_on_source(ir: &str, source: &str, options: &Options) -> Report {
    build::report(&trylevel_session::Session::compiled_from(ir.into(), Some(source)), options)
}

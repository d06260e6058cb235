//! Answers questions about a text, computing only what each one needs.
//!
//! A [`Session`] is one text. It runs each stage of the compiler when that is first asked for, and
//! keeps the result. An [`Engine`] follows a text through its edits, one session after another, and
//! speaks the page's protocol. Neither knows of the DOM or the terminal.

mod assembly;
mod batch;
mod check;
mod debug_info;
mod describe;
mod details;
mod diff;
mod editor;
mod emscripten;
mod engine;
mod explain;
mod export;
mod facts;
mod graph;
mod of2015;
mod overview;
mod pipeline;
mod run;
mod session;
mod snapshot;
mod tables;
mod text;

pub use batch::Transformed;
pub use check::{Checked, CheckedFunction};
pub use details::{Details, Site, StateDetail};
pub use engine::Engine;
pub use overview::MOST_PROBLEMS;
pub use pipeline::Stage;
pub use run::{Running, Transcript};
pub use session::Session;
pub use text::printable;
pub use trylevel_intake::MAX_INPUT;
pub use trylevel_sim::limits::DEFAULT_STEPS;

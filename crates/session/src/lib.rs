//! One text, and the stages of the compiler run on it.
//!
//! A [`Session`] runs each stage when that is first asked for, and keeps the result. It hands out
//! what the stages made, and knows nothing of how that is shown.

mod batch;
mod editor;
mod emscripten;
mod facts;
mod library;
mod pipeline;
mod reading;
mod session;
mod snapshot;
mod subject;

pub use batch::transform_in_place;
pub use editor::apply_edits;
pub use emscripten::Lowered;
pub use facts::Facts;
pub use library::is_library;
pub use pipeline::{Pipeline, Stage, from_eh_personality};
pub use reading::{Reading, severity};
pub use session::Session;
pub use snapshot::{Snapshot, Step};
pub use subject::{Subject, Units, chosen_function};
pub use trylevel_ir::debug_info;

//! The questions that the page asks the engine, and the answers.
//!
//! The engine runs in a web worker, so everything here is plain data and this crate depends on no
//! part of the compiler. Both ends are always built together: nothing here is a lasting format.
//! No type needs a self-describing encoding, so any serde format will carry them.
//!
//! The traffic stays small however large the module is. The text travels once and is then edited
//! in place, the page asks only about what is on view, and a diff comes a window of rows at a time.
//!
//! Lines count from 1. Offsets count UTF-16 code units, as the editor does.

mod advice;
mod diff;
mod exercise;
mod focus;
mod graph;
mod homework;
mod message;
mod options;
mod overhead;
mod overview;
mod quiz;
mod run;
mod scenario;
mod source;
mod stack;
mod tables;
mod targets;

pub use advice::*;
pub use diff::*;
pub use exercise::*;
pub use focus::*;
pub use graph::*;
pub use homework::*;
pub use message::*;
pub use options::*;
pub use overhead::*;
pub use overview::*;
pub use quiz::*;
pub use run::*;
pub use scenario::*;
pub use source::*;
pub use stack::*;
pub use tables::*;
pub use targets::*;

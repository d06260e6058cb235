//! What the stages made, as people see it: one module for each view.
//!
//! A view is a function from a [`Subject`](trylevel_session::Subject), or from a whole session, to
//! the plain data of the protocol. It keeps nothing, and knows neither the DOM nor the terminal.

pub mod advice;
pub mod check;
pub mod details;
pub mod diff;
pub mod emscripten;
pub mod export;
pub mod graph;
pub mod overview;
pub mod source;
pub mod tables;
pub mod targets;

// What the views share.
pub mod explain;
pub mod of2015;
pub mod text;

//! How C and C++ become IR, in the command and in the page alike.
//!
//! Clang does the work, and this crate never starts it. It says what to ask of clang ([`Job`]),
//! holds the [`headers`] that clang is given, and reads clang's answer ([`Job::problems`]).

mod arguments;
pub mod bases;
mod bitcode;
pub mod headers;
mod kind;
mod problems;
mod settings;

pub use arguments::Job;
pub use bitcode::Bitcode;
pub use kind::{Kind, has_ir};
pub use settings::{Exceptions, Language, Optimisation, Settings};
pub use trylevel_protocol::Target;

//! Programs that went through the pass, run.

#[path = "../common/mod.rs"]
mod common;
mod scopes;
mod switch;

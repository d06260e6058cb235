//! Agreement with LLVM on what is valid, and on IR from other producers.

#[path = "../common/mod.rs"]
mod common;
mod filetests;
mod mutations;
mod producers;

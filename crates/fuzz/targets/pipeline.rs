//! Any text goes through every stage without a panic, and what comes out is sound.
#![no_main]

#[path = "../../engine/tests/robustness/drill.rs"]
mod drill;
mod mutator;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drill::run(&String::from_utf8_lossy(bytes)));

//! Any text is read without a panic, prints back, and gets messages that point into it.
#![no_main]

mod mutator;
#[path = "../../intake/tests/common/reading.rs"]
mod reading;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| reading::holds_for(&String::from_utf8_lossy(bytes)));

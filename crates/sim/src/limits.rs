//! How much a run may use before it is stopped.

/// Steps: instructions, and moves of the runtime. A library call also pays for the bytes it handles.
pub const DEFAULT_STEPS: u32 = 20_000_000;
pub(crate) const BYTES_PER_STEP: usize = 16;

/// What Windows gives a thread unless told otherwise.
pub const STACK_BYTES: u32 = 1 << 20;
pub const HEAP_BYTES: u32 = 64 << 20;
pub const GLOBAL_BYTES: u32 = 256 << 20;
pub const OUTPUT_BYTES: u32 = 1 << 20;

/// The most events that a [`Recording`](crate::Recording) keeps.
pub const EVENTS: usize = 500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Steps(u32),
    Stack,
    Heap,
    Output,
    Events,
}

//! What a scheme of exception handling costs when nothing is thrown.

use serde::{Deserialize, Serialize};

/// The instructions that were added to the blocks that can run without an exception or a longjmp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overhead {
    pub loads: u32,
    pub stores: u32,
    /// Conditional branches and switches.
    pub tests: u32,
    /// Calls of the runtime.
    pub calls: u32,
    /// The function's own calls that go through JavaScript.
    pub wrapped_calls: u32,
}

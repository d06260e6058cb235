//! What crosses a call, for those who must stand in for a caller or a callee.

use super::{InstId, Reg};

/// Where an argument travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Reg(Reg),
    /// This many bytes above the return address's end: the first argument is at 0.
    Stack(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// Of its first word.
    pub place: Place,
    /// Matters if the size is 8 or more. A 64-bit integer can be split over two registers.
    pub second_word: Place,
    /// In bytes, a multiple of four.
    pub size: u32,
    pub kind: ParameterKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    Integer,
    Pointer,
    Float,
    /// A pointer to room for the result: `sret`.
    Result,
    /// The bytes themselves are on the stack: `byval`, `inalloca`, an aggregate or a vector.
    Memory,
}

/// What the caller expects of one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub origin: InstId,
    /// Bytes of arguments that the callee removes from the stack.
    pub callee_pops: u32,
    pub returns: Returns,
    /// Neither the call nor its callee says `nounwind`.
    pub may_unwind: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    Nothing,
    /// In EAX, and EDX and ECX if it needs them.
    Integer,
    Pointer,
    /// On the x87 stack.
    Float,
    /// In EAX, the argument that was passed here: `sret` or `returned`.
    Argument(Place),
}

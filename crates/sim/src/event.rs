//! What a run tells about itself. A step has one event at most.
//!
//! Events hold numbers and addresses, never text, so that a long run can keep them all.

use std::num::NonZeroU32;

use crate::limits::Limit;
use crate::node::Record;

/// The exception codes that the runtime raises or treats specially.
pub mod code {
    /// A C++ `throw`. The last three bytes spell `msc`.
    pub const CXX: u32 = 0xE06D_7363;
    pub const GUARD_PAGE: u32 = 0x8000_0001;
    pub const BREAKPOINT: u32 = 0x8000_0003;
    /// What handlers see during the unwind of a `longjmp`.
    pub const LONG_JUMP: u32 = 0x8000_0026;
    pub const ACCESS_VIOLATION: u32 = 0xC000_0005;
    pub const ILLEGAL_INSTRUCTION: u32 = 0xC000_001D;
    pub const NOT_CONTINUABLE: u32 = 0xC000_0025;
    pub const INVALID_DISPOSITION: u32 = 0xC000_0026;
    /// What handlers see during an unwind that was given no exception.
    pub const UNWIND: u32 = 0xC000_0027;
    pub const INVALID_UNWIND_TARGET: u32 = 0xC000_0029;
    pub const DIVIDE_BY_ZERO: u32 = 0xC000_0094;
    pub const INTEGER_OVERFLOW: u32 = 0xC000_0095;
}

/// What is thrown or raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exception {
    /// `info` is the address of the type's ThrowInfo.
    Cxx {
        object: u32,
        info: u32,
    },
    /// What `throw;` raises: a C++ exception with no object and no type.
    Rethrow,
    AccessViolation {
        address: u32,
        write: bool,
    },
    Other {
        code: u32,
    },
}

impl Exception {
    pub fn code(self) -> u32 {
        match self {
            Self::Cxx { .. } | Self::Rethrow => code::CXX,
            Self::AccessViolation { .. } => code::ACCESS_VIOLATION,
            Self::Other { code } => code,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The outer frame put its node on the chain.
    OuterFrame,
    /// A function of the program was called. `caller` is the call, unless the runtime made it.
    Call {
        caller: Option<u32>,
        callee: u32,
    },
    /// The simulator returned in the place of a function.
    StoodIn {
        callee: u32,
        value: Option<u32>,
    },
    Output {
        stream: Stream,
        length: u32,
    },

    Link {
        record: Record,
        next: u32,
    },
    Unlink {
        record: Record,
        next: u32,
    },
    /// The program writes `written`. A switch may have made `new` something else.
    Store {
        record: Record,
        old: i32,
        new: i32,
        written: i32,
        first: bool,
        switched: bool,
    },
    UnlinkSwitchedOff {
        record: Record,
    },
    /// A function returned while `fs:[0]` pointed into its frame.
    DeadRecord {
        record: Record,
    },

    /// `by` is the function that the scenario made throw or fault.
    Raise {
        exception: Exception,
        by: Option<u32>,
        /// The instruction that called the youngest function, such as `_CxxThrowException`.
        call: u32,
    },
    /// `throw;` was run. `exception` is the one that it stands for, if a catch is running.
    Rethrow {
        exception: Exception,
    },
    /// The dispatcher calls a vectored handler, before it looks at the chain.
    AskVectored {
        handler: u32,
    },
    /// The chain has ended, and the program's unhandled-exception filter is called.
    AskLastFilter {
        filter: u32,
    },
    /// The dispatcher calls the handler of a node.
    Ask {
        record: Record,
    },
    /// The dispatcher reaches the node that a running catch has on the chain.
    AskCatchGuard {
        record: Record,
    },
    /// The handler is for C++ exceptions only, and this is none.
    Ignore {
        record: Record,
        unwinding: bool,
    },
    /// The C++ handler leaves a breakpoint to the debugger, even under /EHa.
    PassBreakpoint {
        record: Record,
    },
    /// The C++ handler was asked about a `throw;` while no catch is running.
    NothingToCatch {
        record: Record,
    },
    /// The C++ handler calls the function that was given to `_set_se_translator`.
    Translate {
        record: Record,
        translator: u32,
    },
    /// The function has no catch for what the translator threw, so the fault goes on.
    DropTranslation {
        record: Record,
    },
    /// The guard of the running catch accepts its `throw;`.
    TakeRethrow {
        record: Record,
    },
    /// That catch has been left, and the search that had found it goes on.
    SearchOn {
        record: Record,
    },
    /// A catch was compared with the exception. `row` and `clause` index the try and handler maps.
    Clause {
        record: Record,
        state: i32,
        row: u32,
        clause: u32,
        accepts: bool,
    },
    /// The scope table's row for `state` is a `__finally`, which the search passes over.
    PassFinally {
        record: Record,
        state: i32,
    },
    Filter {
        record: Record,
        state: i32,
    },
    FilterResult {
        record: Record,
        state: i32,
        result: i32,
    },
    CookieChecked {
        record: Record,
    },
    /// `_except_handler3` does not trust a scope table that no compiler could have made.
    RefuseTable {
        record: Record,
    },
    /// The handler has nothing for the exception, having `tried` some catch or filter or none.
    Decline {
        record: Record,
        state: i32,
        tried: bool,
        within_catch: bool,
    },
    /// The search reached the outer frame, which takes anything.
    OuterAccepts,
    /// A handler asked to go on from where the exception was raised.
    Resume {
        at: u32,
        is_moved: bool,
    },
    CatchObject {
        record: Record,
        address: u32,
        how: Passing,
    },

    /// `RtlUnwind` sets out to remove the nodes that are younger than the target.
    Unwind {
        target: Record,
        records: u32,
    },
    /// The same, as far as a guard of the runtime's own or to the end of the chain.
    UnwindForRuntime {
        records: u32,
        is_whole_chain: bool,
    },
    /// It calls the handler of one of them.
    AskToUnwind {
        record: Record,
    },
    /// It removes the node, which it was `abandoned` halfway through if a handler raised.
    Pop {
        record: Record,
        abandoned: bool,
    },
    /// An unwind meets a `__finally` that an earlier one had called, and finishes that one's work.
    Collide {
        record: Record,
    },
    /// One state is left for its parent, running a destructor or `__finally` funclet if it has one.
    Leave {
        record: Record,
        state: i32,
        parent: i32,
        funclet: Option<u32>,
    },
    EnterCatch {
        record: Record,
        state: i32,
        row: u32,
        clause: u32,
        funclet: u32,
    },
    /// An exception is leaving a running catch.
    AbandonCatch {
        record: Record,
    },
    DestroyException {
        object: u32,
        info: u32,
    },
    /// A catch funclet has returned, and its function goes on.
    Continue {
        record: Record,
        at: u32,
    },
    EnterExcept {
        record: Record,
        state: i32,
        parent: i32,
        handler: u32,
    },

    SetJump {
        state: Option<i32>,
    },
    LongJump {
        value: u32,
    },
    /// `setjmp` returns for the second time.
    Landed {
        value: u32,
    },
    /// `std::terminate` calls the handler that the program has set.
    TerminateHandler {
        cause: Termination,
    },
    End(End),
}

/// An event and its place in the run.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// How many steps have been taken once it has happened.
    pub step: u32,
    /// Where EIP was before that step.
    pub pc: u32,
    /// The length of the output, this event's included.
    pub printed: u32,
    pub phase: Phase,
    /// The ThrowInfo of the C++ exception that is being dealt with.
    pub thrown: Option<NonZeroU32>,
    pub event: Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Running,
    /// Handlers are being asked whether they want the exception. Nothing is destroyed yet.
    Searching,
    /// One has accepted, and the scopes between it and the throw are being left.
    Unwinding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeapChange {
    Allocated { block: u32, size: u32 },
    Freed { block: u32 },
}

/// How the exception gets into the variable of a catch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Reference,
    Bytes,
    CopyConstructor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// `main` returned, or the program called `exit`.
    Exited(i32),
    /// An entry other than `main` returned.
    Returned {
        entry: u32,
        eax: u32,
    },
    /// The outer frame caught what escaped from the entry.
    Escaped(Exception),
    Unhandled(Exception),
    /// The unhandled-exception filter returned 1, and the whole chain was unwound.
    EndedByFilter(Exception),
    Terminated(Termination),
    Aborted,
    /// The chain leads to memory that holds no live record.
    BrokenChain {
        node: u32,
        left_by: Option<u32>,
    },
    /// The handler is not in the image's table of safe handlers.
    UnsafeHandler {
        record: Record,
    },
    BadCookie {
        record: Record,
    },
    /// The tables have no row for the state.
    BadState {
        record: Record,
        state: i32,
    },
    /// A catch of the function is running, but the state lies in none.
    StateOutsideCatch {
        record: Record,
        state: i32,
    },
    /// `longjmp` went to a `setjmp` that was called inside a catch of this function.
    JumpIntoCatch {
        record: Record,
    },
    /// The program reads its code, or counts on the length of an instruction. Neither is modelled.
    CodeAsBytes,
    BadFree {
        block: u32,
    },
    /// The program returned into the runtime with a stack that is not the one it was given.
    BadReturn,
    Limit(Limit),
}

/// Why the C++ runtime ends the process. All but the last two go through `std::terminate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Called,
    Noexcept,
    ThrowWhileUnwinding,
    NothingToRethrow,
    /// `info` is the ThrowInfo of what nothing caught.
    Uncaught {
        info: u32,
    },
    FaultInTranslator,
    /// An exception left the copy constructor of a catch's variable.
    CopyFailed,
}

impl End {
    /// The exit status. A crash and a limit get the ones that shells and `timeout` use.
    pub fn status(self) -> i32 {
        match self {
            Self::Exited(status) => status,
            Self::Returned { .. } | Self::Escaped(_) => 0,
            Self::Terminated(_)
            | Self::Aborted
            | Self::StateOutsideCatch { .. }
            | Self::JumpIntoCatch { .. } => 3,
            Self::Limit(_) => 124,
            _ => 139,
        }
    }
}

impl Event {
    /// The record that the event is about.
    pub fn record(self) -> Option<Record> {
        use Event::*;
        match self {
            Link { record, .. }
            | Unlink { record, .. }
            | Store { record, .. }
            | UnlinkSwitchedOff { record }
            | DeadRecord { record }
            | Ask { record }
            | AskCatchGuard { record }
            | Ignore { record, .. }
            | PassBreakpoint { record }
            | NothingToCatch { record }
            | Translate { record, .. }
            | DropTranslation { record }
            | TakeRethrow { record }
            | SearchOn { record }
            | RefuseTable { record }
            | Collide { record }
            | Clause { record, .. }
            | PassFinally { record, .. }
            | Filter { record, .. }
            | FilterResult { record, .. }
            | CookieChecked { record }
            | Decline { record, .. }
            | CatchObject { record, .. }
            | Unwind { target: record, .. }
            | AskToUnwind { record }
            | Pop { record, .. }
            | Leave { record, .. }
            | EnterCatch { record, .. }
            | AbandonCatch { record }
            | Continue { record, .. }
            | EnterExcept { record, .. } => Some(record),
            _ => None,
        }
    }

    pub fn is_throw(self) -> bool {
        matches!(self, Self::Raise { .. } | Self::Rethrow { .. })
    }

    /// The runtime starts one of the program's catch or `__except` blocks.
    pub fn enters_handler(self) -> bool {
        matches!(self, Self::EnterCatch { .. } | Self::EnterExcept { .. })
    }

    /// The runtime starts one of the program's destructor or `__finally` funclets.
    pub fn enters_cleanup(self) -> bool {
        matches!(self, Self::Leave { funclet: Some(_), .. })
    }
}

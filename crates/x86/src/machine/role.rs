//! Why a line of machine code is there.

/// The reason for an instruction or label. The page explains and colours lines from this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Does what its IR instruction says.
    Ordinary,
    Prologue,
    Epilogue,
    /// Moves a value to or from the frame, for want of a register.
    Spill,

    /// The prologue's store of the first state. One `mov`.
    InitialState(i32),
    /// A later store of the state. One `mov`, whose origin is the IR's `store`.
    StoreState(i32),
    /// Writes the record's SavedESP.
    SaveEsp,
    /// Writes the record's ScopeTable.
    ScopeTable,
    /// Writes the guard slot of `_except_handler4`.
    Guard,
    /// Writes the node's Handler.
    Handler,
    /// Writes the node's Next, and puts the node at `fs:[0]`.
    Link,
    /// Puts the node's Next back at `fs:[0]`.
    Unlink,

    /// The label at which the runtime enters a funclet or an `__except` block.
    HandlerEntry,
    /// A catch funclet notes its ESP, for a `try` inside it.
    CatchEsp,
    /// Sets ESP where the runtime's cannot be trusted.
    RestoreEsp,
    /// An outlined handler of the 2015 form finds its own frame again.
    RestoreEbp,
    /// A catch funclet loads the address at which the function continues.
    Continuation,
    /// A funclet returns to the runtime.
    FuncletReturn,
    /// The `__ehhandler$` thunk.
    Thunk,

    /// A `nop` left by [`Unit::switch_off`](super::Unit::switch_off).
    SwitchedOff,
}

impl Role {
    /// Whether the line exists only for the sake of exceptions.
    pub fn is_exception_code(self) -> bool {
        !matches!(self, Role::Ordinary | Role::Prologue | Role::Epilogue | Role::Spill)
    }

    /// The state that the instruction stores.
    pub fn state(self) -> Option<i32> {
        match self {
            Role::InitialState(state) | Role::StoreState(state) => Some(state),
            _ => None,
        }
    }

    /// The reason in plain words. Ordinary instructions need none.
    pub fn explanation(self) -> Option<&'static str> {
        Some(match self {
            Role::Ordinary => return None,
            Role::Prologue => {
                "Sets up the stack frame and saves the registers that the caller expects back."
            }
            Role::Epilogue => {
                "Restores the caller's registers and stack pointer, working from EBP, and returns."
            }
            Role::Spill => {
                "This value lives in the frame: no register is free, or a handler needs it and no register survives a throw."
            }
            Role::InitialState(_) => {
                "Gives the state its first value before the record goes on the chain. It lies at [ebp-4], as with MSVC; clang puts it at [ebp-16]."
            }
            Role::StoreState(_) => {
                "Tells the runtime which objects are alive and which try blocks are open, in case what follows throws."
            }
            Role::SaveEsp => {
                "Saves the stack pointer, so that the function can go on with it after it has handled an exception."
            }
            Role::ScopeTable => "Points the record at the table of this function's __try scopes.",
            Role::Guard => {
                "Stores EBP mixed with the security cookie, so that the runtime can detect an overwritten frame."
            }
            Role::Handler => {
                "Stores the frame handler, the function that Windows calls when an exception reaches this frame."
            }
            Role::Link => {
                "Links this function's record: `fs:[0]` points to it, so it is the first in the chain."
            }
            Role::Unlink => {
                "Unlinks this function's record from the chain, before its memory is released."
            }
            Role::HandlerEntry => {
                "No jump leads here: the runtime finds this address in the tables, and enters with the function's own EBP."
            }
            Role::CatchEsp => {
                "A catch block runs while the frame that threw is still on the stack. A try inside it must resume with this stack pointer, not the function's."
            }
            Role::RestoreEsp => {
                "The stack pointer may still be a handler's or the dispatcher's, so it is reloaded from the frame."
            }
            Role::RestoreEbp => {
                "The runtime resumes this handler with its parent's EBP, so it finds its own from ESP."
            }
            Role::Continuation => {
                "A catch block is called like a function. It returns, in EAX, the address at which its own function is to go on."
            }
            Role::FuncletReturn => "Returns to the runtime, which called this funclet.",
            Role::Thunk => {
                "Windows calls this thunk as the frame handler. It passes the function's tables (its `FuncInfo`) in EAX to the C++ runtime."
            }
            Role::SwitchedOff => {
                "An instruction was switched off here, to see what happens without it."
            }
        })
    }
}

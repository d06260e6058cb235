//! What the chain at `fs:[0]` is made of.
//!
//! A *node* is the two words that Windows knows about: Next and Handler. The compiler embeds it in
//! a larger *record*, which ends at the function's EBP:
//!
//! ```text
//! C++:  SavedESP                     Next  Handler              State
//! SEH:  SavedESP  ExceptionPointers  Next  Handler  ScopeTable  State
//! ```

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Cxx,
    Seh3,
    Seh4,
}

/// Offsets from the node.
impl Scheme {
    pub const NEXT: i32 = 0;
    pub const HANDLER: i32 = 4;
    pub const EXCEPTION_POINTERS: i32 = -4;
    pub const SCOPE_TABLE: i32 = 8;

    pub fn saved_esp(self) -> i32 {
        if self == Self::Cxx { -4 } else { -8 }
    }

    pub fn state(self) -> i32 {
        if self == Self::Cxx { 8 } else { 12 }
    }

    /// The EBP that the runtime gives to the funclets of the record with this node.
    pub fn ebp(self, node: u32) -> u32 {
        node.wrapping_add_signed(self.state() + 4)
    }

    /// The state in which no scope is live.
    pub fn base_state(self) -> i32 {
        if self == Self::Seh4 { -2 } else { -1 }
    }
}

/// A node and whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub node: u32,
    /// The unit of the function. The runtime's own nodes have none.
    pub function: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub address: u32,
    pub owner: Owner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// A unit. Its node is known from the first store of its state, which comes before the link.
    Function(u32),
    Guard(Guard),
    /// The frame that a scenario puts around its entry.
    Outer,
}

/// The runtime has a node of its own on the chain whenever it calls the program, so that it hears
/// of exceptions raised in there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    /// The dispatcher is calling the handler of this node.
    Search(u32),
    /// `RtlUnwind` is calling the handler of this node.
    Unwind(u32),
    /// The C++ handler is calling a cleanup funclet, which destroys a local.
    Cleanup,
    /// The destructor of a thrown object is running, and may not throw.
    ThrownObject,
    /// A copy constructor is making the variable of a catch.
    CatchVariable,
    Catch,
    Translator,
    Finally,
    TerminateHandler,
}

impl Node {
    pub fn record(self) -> Record {
        let function = if let Owner::Function(unit) = self.owner { Some(unit) } else { None };
        Record { node: self.address, function }
    }
}

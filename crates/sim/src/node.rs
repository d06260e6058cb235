//! What the chain at `fs:[0]` is made of.
//!
//! A *node* is the two words that Windows knows about: Next and Handler. The compiler embeds it in
//! a larger *record*, which ends at the function's EBP: see [`Personality::record_fields`].

use trylevel_win32::{Field, Personality};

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

impl Record {
    pub fn address_of(self, personality: Personality, field: Field) -> u32 {
        self.node.wrapping_add_signed(personality.offset_from_node(field))
    }

    /// The EBP that the runtime gives to the function's funclets.
    pub fn ebp(self, personality: Personality) -> u32 {
        self.node.wrapping_add_signed(-personality.offset_from_ebp(Field::Next))
    }
}

impl Node {
    pub fn record(self) -> Record {
        let function = if let Owner::Function(unit) = self.owner { Some(unit) } else { None };
        Record { node: self.address, function }
    }
}

//! What lies where in a function's stack frame.

use smol_str::SmolStr;

/// The named places around EBP. Funclets share their function's frame.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// From the highest address to the lowest. The record has a slot for each field.
    pub slots: Vec<Slot>,
    /// The stack was aligned before EBP was set. `[ebp]` then points at an outer frame, which holds
    /// the caller's EBP, the return address and the arguments.
    pub realigned: bool,
}

impl Frame {
    /// The slot that holds the byte at `[ebp + offset]`.
    pub fn slot_at(&self, offset: i32) -> Option<&Slot> {
        let slot = self.slots.get(self.slots.partition_point(|slot| slot.offset > offset))?;
        (offset.abs_diff(slot.offset) < slot.size).then_some(slot)
    }
}

#[derive(Clone, Debug)]
pub struct Slot {
    /// From EBP.
    pub offset: i32,
    pub size: u32,
    pub kind: SlotKind,
    /// `state`, `SavedESP`, or a name from the IR.
    pub name: SmolStr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotKind {
    Argument,
    /// A field of the registration record, or the guard of `_except_handler4`.
    Record,
    /// An `alloca`.
    Variable,
    /// A value that has no register, or other scratch space of the back end's.
    Temporary,
    /// The caller's EBX, ESI or EDI.
    SavedRegister,
}

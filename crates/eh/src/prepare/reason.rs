//! Why a line was changed before the pass proper.

use trylevel_ir::{Body, Module, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prepared {
    /// It was an invoke inside a C++ cleanup, and unwound to a pad.
    CallInCleanup,
    /// It was an invoke of a function that cannot throw.
    CannotThrow,
    /// The branch to where such an invoke went on.
    GoesOn,
    /// No path reaches it.
    Deleted,
    /// A phi that named an edge which is gone.
    LosesEdge,
    Renumbered,
    /// A block that several funclets shared was copied for this one.
    Copied,
    /// A branch or phi that now names such a copy.
    FollowsCopy,
}

impl Prepared {
    /// Whether preparation has changed any line of the function.
    pub fn has_changed(body: &Body) -> bool {
        body.insts.values().any(|inst| inst.origin.reason_as::<Prepared>().is_some())
    }
}

impl Reason for Prepared {
    fn explain(&self, _: &Module, _: Option<&Body>, _: &dyn Fn(&str) -> String) -> String {
        match *self {
            Prepared::CallInCleanup => {
                "This `invoke` inside a cleanup becomes a plain call, as it does in LLVM. If an exception \
                 leaves a cleanup, the C++ runtime itself ends the program, so its `unwind` label could \
                 never be reached.".into()
            }
            Prepared::CannotThrow => {
                "What this `invoke` calls cannot throw, so LLVM makes it a plain call.".into()
            }
            Prepared::GoesOn => {
                "The call above was an `invoke`. This branch goes where that went when nothing was thrown.".into()
            }
            Prepared::Deleted => {
                "This code can never run, so it is deleted and gets no state. LLVM deletes it too.".into()
            }
            Prepared::LosesEdge => "One way into this block has been removed, and so has the value for it.".into(),
            Prepared::Renumbered => "Renumbered to close the gap that deleted lines left.".into(),
            Prepared::Copied => {
                "Several funclets shared this code. The runtime calls each separately and in a state of \
                 its own, so each gets a copy.".into()
            }
            Prepared::FollowsCopy => {
                "Changed to match the copies of a block that several funclets shared.".into()
            }
        }
    }
}

//! Why a line was changed before the pass proper.

use trylevel_ir::{BlockId, Body, Module, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prepared {
    /// It was an invoke inside a C++ cleanup, and unwound to `pad`.
    CallInCleanup {
        pad: BlockId,
    },
    /// The branch to where such an invoke went on.
    GoesOn,
    /// No path reaches it.
    Deleted,
    /// A phi that named an edge which is gone.
    LosesEdge,
    Renumbered,
    /// A block that several funclets shared was copied for this one.
    CopiedFor {
        funclet: BlockId,
    },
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
    fn explain(&self, _: &Module, body: Option<&Body>, _: &dyn Fn(&str) -> String) -> String {
        let label =
            |block| body.map_or("a pad".into(), |body| format!("`%{}`", body.blocks[block].name));
        match *self {
            Prepared::CallInCleanup { pad } => format!(
                "This `invoke` inside a cleanup becomes a plain call, as `llc` makes it before the pass. \
                 If an exception leaves a cleanup, the C++ runtime itself terminates the program, so the \
                 edge to {} could never be taken.",
                label(pad)
            ),
            Prepared::GoesOn => {
                "The call above was an `invoke`. This goes on where that did when nothing was thrown.".into()
            }
            Prepared::Deleted => {
                "No path leads here once the function is prepared for the pass. So this is deleted, as `llc` deletes it, and gets no state.".into()
            }
            Prepared::LosesEdge => "An edge into this block is gone, and so is the value for it.".into(),
            Prepared::Renumbered => "Renumbered to close the gap that deleted lines left.".into(),
            Prepared::CopiedFor { funclet } => format!(
                "Several funclets reached this code. Each runs in a state of its own and is called \
                 separately, so {} gets a copy.",
                label(funclet)
            ),
            Prepared::FollowsCopy => {
                "Changed to match the copies of a block that several funclets shared.".into()
            }
        }
    }
}

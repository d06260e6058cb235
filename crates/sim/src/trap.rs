//! How a step fails.

use crate::event::{End, Exception};
use crate::limits::Limit;
use crate::memory::Violation;

/// Why a step could not finish.
pub(crate) enum Trap {
    /// The program gets to handle this.
    Fault(Exception),
    End(End),
}

impl From<Violation> for Trap {
    fn from(Violation { address, write }: Violation) -> Self {
        Self::Fault(Exception::AccessViolation { address, write })
    }
}

impl From<End> for Trap {
    fn from(end: End) -> Self {
        Self::End(end)
    }
}

impl From<Limit> for Trap {
    fn from(limit: Limit) -> Self {
        Self::End(End::Limit(limit))
    }
}

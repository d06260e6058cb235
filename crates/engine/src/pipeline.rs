//! The stages of the transformation under one personality, each run when it is first needed.

use trylevel_ir::{Diagnostic, GlobalId};
use trylevel_protocol::{FunctionStatus, Personality, Placement};

use crate::session::Reading;
use crate::snapshot::Snapshot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Personality,
    Registration,
    States,
}

pub(crate) struct Pipeline {
    switched: Snapshot,
}

impl Pipeline {
    pub fn new(reading: &Reading, _personality: Personality) -> Pipeline {
        Pipeline { switched: Snapshot::new(reading.input.module.clone()) }
    }

    pub fn switched(&self) -> &Snapshot {
        &self.switched
    }

    pub fn snapshot(&self, _stage: Stage, _placement: Placement) -> &Snapshot {
        &self.switched
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &[]
    }

    pub fn transforms(&self, _function: GlobalId) -> bool {
        false
    }

    pub fn status(&self, _function: GlobalId) -> FunctionStatus {
        FunctionStatus::LeftAlone("The pass is not connected yet.".into())
    }
}

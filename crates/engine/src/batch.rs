//! The stages run straight through, for a command that wants one result for the whole module.
//!
//! Keeping each stage for a later question means copying every function that a stage edits. Here the
//! passes edit the module that was read, and nothing is kept.

use trylevel_eh::{self as eh, SwitchNote};
use trylevel_ir::{Module, print};
use trylevel_protocol::{Options, Problem};

use crate::pipeline::{switch, to_eh_placement};
use crate::snapshot::Snapshot;
use crate::{Session, Stage};

/// A module that has left its session.
pub struct Transformed(Module);

impl Session {
    /// Takes the module out and transforms it. From then on the session knows only its messages.
    pub fn take_transformed(&mut self, options: &Options, stage: Stage) -> Transformed {
        let reading = self.reading_mut();
        let mut hollow = trylevel_ir::read("").module;
        hollow.source = reading.input.module.source.clone();
        let mut module = std::mem::replace(&mut reading.input, Snapshot::new(hollow)).module;

        let losses = switch(&mut module, options.personality);
        reading.diagnostics.extend(losses.iter().map(SwitchNote::diagnostic));
        if stage != Stage::Personality {
            let mut lowering = eh::register(&mut module);
            if stage == Stage::States {
                lowering.store_states(&mut module, to_eh_placement(options.placement));
            }
            reading.diagnostics.append(&mut lowering.diagnostics);
        }
        Transformed(module)
    }
}

/// The texts come in pieces, as joining a large module's takes a noticeable time.
impl Transformed {
    pub fn ir(&self) -> Vec<String> {
        print::pieces(&self.0)
    }

    /// What cannot be compiled is left out, with a problem that `session` places in the text.
    pub fn assembly(&self, session: &Session, options: &Options) -> (Vec<String>, Vec<Problem>) {
        session.assembly_of(&self.0, options)
    }
}

//! The stages run straight through, for a command that wants one result for the whole module.

use trylevel_eh::{self as eh, SwitchNote};
use trylevel_protocol::Options;

use crate::pipeline::{switch, to_eh_placement};
use crate::{Reading, Snapshot, Stage};

/// A session keeps every stage, and so copies each function that a stage edits. Here the passes
/// edit the module that was read, and add their diagnostics to the reader's.
pub fn transform_in_place(mut reading: Reading, options: &Options, stage: Stage) -> Reading {
    if !reading.form.is_win32() {
        return reading;
    }
    let mut module = reading.input.module;
    let losses = switch(&mut module, options.personality);
    reading.diagnostics.extend(losses.iter().map(SwitchNote::diagnostic));
    if stage != Stage::Personality {
        let mut lowering = eh::register(&mut module);
        if stage == Stage::States {
            lowering.store_states(&mut module, to_eh_placement(options.placement));
        }
        reading.diagnostics.append(&mut lowering.diagnostics);
    }
    reading.input = Snapshot::new(module);
    reading
}

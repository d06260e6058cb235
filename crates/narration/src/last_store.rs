//! The stores that a run marks on the source: the one that an exception would go by, and those left out.

use trylevel_protocol::InstKey;
use trylevel_sim::{Event, Moment, Scenario};

use crate::Loaded;

impl Loaded<'_> {
    pub(crate) fn switched_off(&self, scenario: &Scenario) -> Vec<InstKey> {
        let sites = scenario.switches.iter().filter(|it| it.value.is_none()).map(|it| it.site);
        sites.filter_map(|it| self.explainer().key(self.function_of(it.unit)?, it.origin)).collect()
    }

    /// The latest store to the record that the run last had to do with or, once that has left the
    /// chain, to an older one.
    pub(crate) fn last_store(&self, past: &[Moment]) -> Option<InstKey> {
        // The stack grows downwards, so the records that are younger than that one lie below this.
        let mut lowest = 0;
        let mut is_found = false;
        for moment in past.iter().rev() {
            let Some(record) = moment.event.record().filter(|record| record.node >= lowest) else {
                continue;
            };
            match moment.event {
                // It was switched off, and left the state as it was.
                Event::Store { switched: true, old, new, .. } if old == new => {}
                // It wrote some other number than the one in the source's ghost line.
                Event::Store { new, written, .. } if new != written => return None,
                Event::Store { .. } => {
                    let store = self.image.instruction(moment.pc)?;
                    return self.explainer().key(self.function_of(store.unit)?, store.origin?);
                }
                Event::Unlink { .. }
                | Event::UnlinkSwitchedOff { .. }
                | Event::DeadRecord { .. }
                    if !is_found =>
                {
                    lowest = record.node + 1;
                    continue;
                }
                _ => {}
            }
            if !std::mem::replace(&mut is_found, true) {
                lowest = record.node;
            }
        }
        None
    }
}

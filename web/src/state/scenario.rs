//! The run as the link holds it, and as the engine takes it.

pub use trylevel_homework::scenario;
use trylevel_link as link;
use trylevel_protocol::Scenario;

pub fn saved(scenario: Scenario, step: Option<u32>) -> link::Run {
    let Scenario { entry, arguments, calls, outer_frame, safe_seh, switches, bases } = scenario;
    link::Run { entry, arguments, calls, outer_frame, safe_seh, switches, bases, step }
}

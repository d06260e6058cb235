//! Names for the function picker, which is narrow and so shows only how each one starts.

use trylevel_ir::{GlobalId, Module};
use trylevel_protocol::FunctionSummary;
use trylevel_session::debug_info;

/// About as many characters as the picker shows.
const ROOM: usize = 40;

/// Puts what tells a function from the others in front of its full name.
pub(super) fn renamed(
    module: &Module,
    functions: &[GlobalId],
    mut summaries: Vec<FunctionSummary>,
) -> Vec<FunctionSummary> {
    for (&id, FunctionSummary { name, display_name, .. }) in functions.iter().zip(&mut summaries) {
        let is_lambda = name.contains("<lambda_") && trylevel_names::is_lambda(name);
        let line = || {
            debug_info::function_line(module, id)
                .filter(|_| debug_info::is_in_main_file(module, id))
        };
        if is_lambda {
            let place = line().map(|line| format!(" on line {line}")).unwrap_or_default();
            *display_name = format!("lambda{place}: {display_name}");
        } else if display_name.len() > ROOM {
            let own = trylevel_names::short(name);
            let end = trylevel_names::without_outer_scopes(&own, ROOM);
            if let Some(end) = end.strip_prefix("…::") {
                *display_name = format!("{}: {display_name}", trylevel_names::printable(end));
            }
        }
    }
    summaries
}

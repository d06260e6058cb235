//! What every scheme's account of a throw ends with: the cleanups that run, and the handlers that are tried.

use super::side::Side;
use trylevel_ir::InstId;

/// More than this is no longer a short account.
pub(super) const MOST_STOPS: usize = 12;

/// Something that an exception meets on its way out of a function.
pub(super) enum Stop {
    /// What is done, as a verb and its object: "destroy `guard`".
    Cleanup(String),
    Handler {
        name: String,
        takes_all: bool,
    },
    Terminate,
}

pub(super) type Account = Vec<(String, String)>;

pub(super) fn step(heading: &str, text: impl Into<String>) -> (String, String) {
    (heading.into(), text.into())
}

pub(super) fn return_address(side: &Side, inst: InstId) -> (String, String) {
    let (site, function) = (side.site_name(inst), side.name());
    match side.body.op(inst).as_call() {
        Some(_) => step(
            "Return address",
            format!(
                "An exception comes out of {site}. The runtime reads that call's return address from \
                 the stack, which tells it where in {function} the call was made."
            ),
        ),
        None => step(
            "Address",
            format!(
                "The access faults. The processor reports its address, which is in {function}."
            ),
        ),
    }
}

pub(super) fn cleanups_and_handlers(stops: impl Iterator<Item = Stop>) -> Account {
    let (mut cleanups, mut deeds, mut handlers) = (Vec::new(), Vec::new(), Vec::new());
    let mut flush = |occasion: &str, deeds: &mut Vec<String>| {
        let also = if cleanups.is_empty() { "" } else { "also " };
        if !deeds.is_empty() {
            cleanups.push(format!("{occasion}: {also}{}.", std::mem::take(deeds).join(", then ")));
        }
    };
    let mut ending = Ending::Caller;
    for (count, stop) in stops.enumerate() {
        match stop {
            _ if count == MOST_STOPS => ending = Ending::Untold,
            Stop::Cleanup(deed) => deeds.push(deed),
            Stop::Handler { name, takes_all } => {
                flush(&format!("On the way to {name}"), &mut deeds);
                handlers.push(name);
                ending = if takes_all { Ending::Caught } else { Ending::Caller };
            }
            Stop::Terminate => ending = Ending::Terminate,
        }
        if ending != Ending::Caller {
            break;
        }
    }
    flush(if ending == Ending::Caller { "If a caller catches it" } else { "Then" }, &mut deeds);
    if cleanups.is_empty() {
        cleanups.push("There is nothing to clean up in this function.".into());
    }

    let offered = match handlers.is_empty() {
        true => "Nothing in this function catches it.".into(),
        false => format!("It is offered to {}.", handlers.join(", then to ")),
    };
    let otherwise = if handlers.is_empty() { "So" } else { "If it is not taken," };
    let ending = match ending {
        Ending::Caught => "That takes every exception.".into(),
        Ending::Untold => "More scopes follow, which are left out here.".into(),
        Ending::Caller => format!("{otherwise} it goes on to the caller."),
        Ending::Terminate => {
            format!(
                "{otherwise} `std::terminate` ends the program, as no exception may leave this code."
            )
        }
    };
    vec![step("Cleanups", cleanups.join(" ")), step("Handler", format!("{offered} {ending}"))]
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Caught,
    Caller,
    Terminate,
    Untold,
}

/// The whole account, for a function that has no tables.
pub(super) fn without_tables(side: &Side, inst: InstId) -> Account {
    let row = step("Row", format!("{} has no table of handlers, so there is no row.", side.name()));
    [return_address(side, inst), row]
        .into_iter()
        .chain(cleanups_and_handlers([].into_iter()))
        .collect()
}

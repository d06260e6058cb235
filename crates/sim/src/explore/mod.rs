//! Searching for a scenario: one that is worth watching, one that throws from a given call, or one
//! that exposes a switch.

mod search;

use std::rc::Rc;

use search::Search;
use trylevel_x86::machine::Region;

use crate::compare::{Comparison, Parting, compare};
use crate::event::{End, Event, Moment, Termination, code};
use crate::image::{Image, Site};
use crate::scenario::{Outcome, Rule, Scenario};

/// How many steps a search may take, all its trials together. Typing waits for the quick kind.
const QUICK: u32 = 300_000;
const THOROUGH: u32 = 2_000_000;

/// `plain`, with a throw that shows as much as one can: a handler if any can be reached, and many
/// cleanups on the way. If the code throws by itself, it is left to. So is a whole program,
/// unless it calls a C++ function of its own that it only declares.
pub fn worth_watching(image: &Rc<Image>, plain: Scenario) -> Scenario {
    let entry = plain.entry;
    let is_program = image.unit(entry).name == "main";
    if is_program && !image.calls().any(|call| invites_throw(image, image.target(call))) {
        return plain;
    }
    let mut search = Search::new(image, QUICK);
    if is_program || !plain.arguments.is_empty() {
        search.add(plain.clone());
    } else {
        search.add_variants(&plain);
    }
    let mut regions = image.code_of(entry).map(|(_, instruction)| image.line(instruction).region);
    let has_handler = regions.any(|region| matches!(region, Region::Catch | Region::Except));

    let (mut best, mut best_score) = (plain, None::<Score>);
    while let Some(scenario) = search.next() {
        // More rules are worth it only to reach something that fewer could not.
        let is_enough = |score: Score| score.handler || !has_handler && score.cleanups > 0;
        if best_score.is_some_and(is_enough) && scenario.rules.len() > best.rules.len() {
            break;
        }
        let Some(trial) = search.run(&scenario) else { break };
        let score = Some(Score::of(&trial.moments));
        if score > best_score {
            (best, best_score) = (scenario.clone(), score);
        }
        if !scenario.raises() {
            let scenario = Scenario { outer_frame: true, ..scenario };
            search.add_rules(&scenario, &trial, |call| {
                if is_program {
                    invites_throw(image, Some(call.callee))
                } else {
                    call.undefined || call.site.unit == entry
                }
            });
        }
    }
    best
}

/// A missing function with a C name, or of `std`, is most likely a library's that the simulator
/// lacks. To make that throw would have a whole program do what it never does.
fn invites_throw(image: &Image, callee: Option<u32>) -> bool {
    let name = callee.filter(|&it| image.is_undefined(it)).and_then(|it| image.function_name(it));
    let qualified = name.and_then(|name| name.strip_prefix('?')?.split("@@").next());
    qualified.is_some_and(|name| !name.ends_with("@std"))
}

/// A scenario, as near to `given` as will do, in which the call is reached and raises something that
/// a handler takes, if one takes anything.
pub fn throwing_at(image: &Rc<Image>, given: &Scenario, site: Site) -> Option<Scenario> {
    let mut search = Search::new(image, THOROUGH);
    search.start_from(given, &[site.unit]);
    while let Some(scenario) = search.next() {
        let trial = search.run(&scenario)?;
        let Some(call) = trial.calls.iter().find(|call| call.site == site) else {
            search.add_rules(&scenario, &trial, |call| call.site.unit == site.unit);
            continue;
        };
        let mut outcomes = search.exceptions(call);
        if outcomes.is_empty() {
            // The compiler was promised that this call does not throw. It can still be made to.
            outcomes.push(Outcome::Throw(0));
        }
        let throwing = outcomes.into_iter().map(|outcome| {
            let scenario = scenario.with_rule(Rule { site, time: Some(call.time), outcome });
            (search.run(&scenario).map(|trial| Score::of(&trial.moments)), scenario)
        });
        return throwing
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .map(|it| it.1);
    }
    None
}

/// A scenario in which the switches of `given` change what happens, and how they do.
/// Finding none is no proof that there is none.
pub fn exposing(image: &Rc<Image>, given: &Scenario) -> Option<(Scenario, Parting)> {
    let mut units: Vec<u32> = given.switches.iter().map(|switch| switch.site.unit).collect();
    units.dedup();
    let mut search = Search::new(image, THOROUGH);
    search.start_from(given, &units);
    while let Some(scenario) = search.next() {
        let (plain, switched) = (search.run(&scenario.without_switches())?, search.run(&scenario)?);
        if let Comparison::Parts(parting) = compare(&plain.moments, &switched.moments) {
            return Some((scenario, parting));
        }
        search.add_rules(&scenario, &plain, |call| units.contains(&call.site.unit));
    }
    None
}

/// How instructive a run is, from the last exception that its scenario causes. Earlier fields count
/// for more.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Score {
    handler: bool,
    cleanups: usize,
    throws: bool,
    ends_well: bool,
}

impl Score {
    fn of(moments: &[Moment]) -> Self {
        let is_caused = |moment: &Moment| matches!(moment.event, Event::Raise { by: Some(_), .. });
        let caused = moments.iter().rposition(is_caused);
        let events = || moments[caused.unwrap_or(0)..].iter().map(|moment| moment.event);
        let ends_well = match events().next_back() {
            Some(Event::End(End::Terminated(Termination::Uncaught { .. }))) => false,
            Some(Event::End(End::Exited(_) | End::Returned { .. } | End::Terminated(_))) => true,
            // A fault of the code's own that nothing handles comes of a badly chosen argument.
            Some(Event::End(End::Escaped(exception))) => {
                exception.code() == code::CXX
                    || caused.is_some()
                    || events().any(Event::enters_cleanup)
            }
            _ => false,
        };
        Self {
            ends_well,
            handler: ends_well && events().any(Event::enters_handler),
            cleanups: events().filter(|event| ends_well && event.enters_cleanup()).count(),
            throws: events().any(Event::is_throw),
        }
    }
}

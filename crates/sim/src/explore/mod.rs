//! Searching for a scenario: one that is worth watching, one that throws from a given call, or one
//! that exposes a switch.
//!
//! A `trial` runs one scenario. Its `trace` follows the inputs, which come in at the `boundary`,
//! through a `shadow` of the machine as `terms`. `solve` finds other inputs that turn a branch, and
//! `search` decides what to try next.

mod boundary;
mod expose;
mod search;
mod shadow;
mod solve;
mod terms;
mod trace;
mod trial;

use std::rc::Rc;

pub use expose::{Exposure, exposing};
use search::Search;
use terms::Source;
use trylevel_x86::machine::Region;

use crate::event::{End, Event, Moment, Termination, code};
use crate::image::{Image, Site};
use crate::scenario::{Outcome, Scenario};

/// How many steps a search may take, all its trials together. Typing waits for the quick kind.
const QUICK: u32 = 300_000;
const THOROUGH: u32 = 2_000_000;

/// On the way to some place, a throw is a last resort: it costs as much as turning this many branches.
const COST_OF_A_DETOUR: u32 = 6;

/// `plain`, with a throw that shows as much as one can: a handler if any can be reached, and many
/// cleanups on the way. If the code throws by itself, it is left to. So is a whole program,
/// unless it calls a C++ function of its own that it only declares.
pub fn worth_watching(image: &Rc<Image>, plain: Scenario) -> Scenario {
    let entry = plain.entry;
    let is_program = image.unit(entry).name == "main";
    if is_program && !image.calls().any(|call| invites_throw(image, image.target(call))) {
        return plain;
    }
    let mut search = Search::new(image, QUICK, 1);
    let has_arguments = is_program || !plain.arguments.is_empty();
    if has_arguments {
        search.add(plain.clone());
    } else {
        search.add_variants(&plain);
    }
    let is_free = |source| match source {
        Source::Argument(_) => !has_arguments,
        Source::Result { callee, .. } if is_program => invites_throw(image, Some(callee)),
        Source::Result { callee, .. } => image.is_undefined(callee),
        Source::Read { .. } => !is_program,
    };
    let mut regions = image.code_of(entry).map(|(_, instruction)| image.line(instruction).region);
    let has_handler = regions.any(|region| matches!(region, Region::Catch | Region::Except));

    let (mut best, mut best_cost, mut best_score) = (plain, 0, None::<Score>);
    while let Some(attempt) = search.next() {
        // More rules are worth it only to reach something that fewer could not.
        let is_enough = |score: Score| score.handler || !has_handler && score.cleanups > 0;
        if best_score.is_some_and(is_enough) && attempt.cost > best_cost {
            break;
        }
        let Some(trial) = search.run(&attempt.scenario) else { break };
        let score = Some(Score::of(&trial.moments));
        if score > best_score {
            (best, best_cost, best_score) = (attempt.scenario.clone(), attempt.cost, score);
        }
        if !search.is_new(&trial) {
            continue;
        }
        search.add_mends(&attempt, &trial, is_free);
        if !attempt.scenario.raises() {
            search.add_throws(&attempt, &trial, |call| {
                if is_program {
                    invites_throw(image, Some(call.callee))
                } else {
                    call.undefined || call.site.unit == entry
                }
            });
            search.add_turns(&attempt, &trial, is_free);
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
/// a handler takes, if one takes anything. Finding none is no proof that there is none.
pub fn throwing_at(image: &Rc<Image>, given: &Scenario, site: Site) -> Option<Scenario> {
    let mut search = Search::new(image, THOROUGH, COST_OF_A_DETOUR);
    search.start_from(given, &[site.unit]);
    loop {
        let attempt = search.next()?;
        let trial = search.run(&attempt.scenario)?;
        // A call through a null pointer is not yet the call that was meant.
        let reached = trial.calls.iter().find(|it| it.site == site && image.is_callable(it.callee));
        if let Some(call) = reached {
            // Having got this far, it must not fail for want of steps.
            let mut search = Search::new(image, THOROUGH, COST_OF_A_DETOUR);
            let mut outcomes = search.exceptions(call);
            if outcomes.is_empty() {
                // The compiler was promised that this call does not throw. It can still be made to.
                outcomes.push(Outcome::Throw(0));
            }
            let throwing = outcomes.into_iter().map(|outcome| {
                without_crashes(&mut search, call.doing(outcome, &attempt.scenario))
            });
            let best = throwing.reduce(|best, next| if next.0 > best.0 { next } else { best });
            return best.map(|(_, scenario)| scenario);
        }
        if search.is_new(&trial) {
            search.add_mends(&attempt, &trial, |_| true);
            search.add_turns(&attempt, &trial, |_| true);
            search.add_throws(&attempt, &trial, |call| call.site.unit == site.unit);
        }
    }
}

/// Mends the null pointers that the run meets after its throw, as long as it still throws.
fn without_crashes(search: &mut Search, mut scenario: Scenario) -> (Option<Score>, Scenario) {
    const MOST_MENDS: usize = 8;
    let throws = scenario.rules.iter().filter(|rule| rule.outcome.raises()).count();
    let mut best = (None, scenario.clone());
    for _ in 0..MOST_MENDS {
        let Some(trial) = search.run(&scenario) else { break };
        if trial.moments.iter().filter(|moment| is_caused(moment)).count() < throws {
            break;
        }
        let score = Score::of(&trial.moments);
        best = (Some(score), scenario.clone());
        let Some(mend) = trial.mends.last().filter(|_| !score.ends_well) else { break };
        scenario = search.mended(&scenario, &trial, mend);
    }
    best
}

fn is_caused(moment: &Moment) -> bool {
    matches!(moment.event, Event::Raise { by: Some(_), .. })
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
        let caused = moments.iter().rposition(is_caused);
        let events = || moments[caused.unwrap_or(0)..].iter().map(|moment| moment.event);
        let ends_well = match events().next_back() {
            Some(Event::End(End::Terminated(Termination::Uncaught { .. }))) => false,
            Some(Event::End(End::Exited(_) | End::Returned { .. } | End::Terminated(_))) => true,
            // A fault of the code's own that nothing handles comes of a badly chosen argument.
            Some(Event::End(End::Escaped(exception))) => {
                let last_throw = moments.iter().rposition(|moment| moment.event.is_throw());
                exception.code() == code::CXX
                    || caused.is_some() && caused == last_throw
                    || caused.is_none() && events().any(Event::enters_cleanup)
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

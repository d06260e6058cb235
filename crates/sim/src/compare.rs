//! Where a run with switches parts from the same run without them.
//!
//! Only the runtime reads the state and the chain. So the two runs are the same, instruction for
//! instruction, until the runtime runs some other piece of the program, and only those events need
//! comparing.

use crate::event::{End, Event, Moment};
use crate::node::Record;

pub enum Comparison {
    Parts(Parting),
    Same(Reason),
}

/// The first thing that the two runs do differently.
#[derive(Clone, Copy)]
pub struct Parting {
    pub kind: Difference,
    /// What the run without switches does.
    pub expected: Moment,
    /// What the run with them does instead.
    pub actual: Moment,
    /// The last time before then that the runtime found a wrong state.
    pub misread: Option<Misread>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    CleanupSkipped,
    /// A cleanup runs for an object that is not alive.
    CleanupAdded,
    /// Another catch or `__except` block gets the exception, or none does.
    WrongHandler,
    /// The same cleanups and handlers run, but a filter that would have declined is not asked.
    FilterSkipped,
    /// Or one is asked that should not be, and declines.
    FilterAdded,
    DeadRecord,
    /// The state is not in the tables, or cannot be right for the catch that is running.
    BadState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misread {
    pub record: Record,
    pub found: i32,
    pub right: i32,
}

/// Why the switches make no difference to this run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    NeverReached,
    /// The state had the right value anyway.
    AlreadyRight,
    /// The state was wrong for a while, but no handler looked at it.
    NeverRead,
    /// A handler read a wrong state, which led to the same cleanups and handler.
    SameActions(Misread),
    /// A run stopped at a limit before they differed.
    CutShort,
}

/// Compares the events of a run without switches with those of one with them.
pub fn compare(plain: &[Moment], switched: &[Moment]) -> Comparison {
    let (mut expected, mut actual) = (actions(plain), actions(switched));
    while let (Some(wanted), Some(got)) = (expected.next(), actual.next()) {
        if [wanted, got].iter().any(|moment| matches!(moment.event, Event::End(End::Limit(_)))) {
            return Comparison::Same(Reason::CutShort);
        }
        if action(wanted.event) == action(got.event) {
            continue;
        }
        let kind = match got.event {
            Event::DeadRecord { .. } => Difference::DeadRecord,
            Event::End(End::BadState { .. } | End::StateOutsideCatch { .. }) => {
                Difference::BadState
            }
            event if event.enters_cleanup() => {
                let mut rest_of_unwind = expected.take_while(|later| later.event.enters_cleanup());
                let is_due = rest_of_unwind.any(|later| action(later.event) == action(event));
                if is_due && wanted.event.enters_cleanup() {
                    Difference::CleanupSkipped
                } else {
                    Difference::CleanupAdded
                }
            }
            _ if wanted.event.enters_cleanup() => Difference::CleanupSkipped,
            _ => Difference::WrongHandler,
        };
        return parting(kind, wanted, got, switched);
    }
    compare_filters(plain, switched).unwrap_or_else(|| Comparison::Same(reason(switched)))
}

/// A filter that declines is no handler. It is still code that runs, so it counts if nothing else does.
fn compare_filters(plain: &[Moment], switched: &[Moment]) -> Option<Comparison> {
    let is_filter = |moment: &Moment| matches!(moment.event, Event::Filter { .. });
    let deed = |moment: &Moment| action(moment.event).or(is_filter(moment).then_some(moment.event));
    let [expected, actual] =
        [plain, switched].map(|run| run.iter().filter(|it| deed(it).is_some()));
    let (wanted, got) = expected.zip(actual).find(|(wanted, got)| deed(wanted) != deed(got))?;
    let is_due = plain.iter().any(|later| later.step >= wanted.step && later.event == got.event);
    let is_added = is_filter(got) && !is_due;
    let kind = if is_added || !is_filter(wanted) {
        Difference::FilterAdded
    } else {
        Difference::FilterSkipped
    };
    Some(parting(kind, wanted, got, switched))
}

fn parting(
    kind: Difference,
    expected: &Moment,
    actual: &Moment,
    switched: &[Moment],
) -> Comparison {
    let until_then = &switched[..switched.partition_point(|moment| moment.step <= actual.step)];
    let (expected, actual) = (*expected, *actual);
    Comparison::Parts(Parting { kind, expected, actual, misread: misread(until_then) })
}

fn actions(moments: &[Moment]) -> impl Iterator<Item = &Moment> {
    moments.iter().filter(|moment| action(moment.event).is_some())
}

/// What the event means for the program, without the state that led to it.
fn action(event: Event) -> Option<Event> {
    Some(match event {
        Event::Clause { record, row, clause, accepts: true, .. } => {
            Event::Clause { record, state: 0, row, clause, accepts: true }
        }
        Event::Leave { record, funclet: funclet @ Some(_), .. } => {
            Event::Leave { record, state: 0, parent: 0, funclet }
        }
        Event::FilterResult { result: 0, .. } => return None,
        Event::FilterResult { .. }
        | Event::OuterAccepts
        | Event::EnterCatch { .. }
        | Event::EnterExcept { .. }
        | Event::Landed { .. }
        | Event::DeadRecord { .. }
        | Event::End(_) => event,
        _ => return None,
    })
}

fn reason(switched: &[Moment]) -> Reason {
    let mut reason = Reason::NeverReached;
    for moment in switched {
        if let Event::Store { new, written, switched: true, .. } = moment.event {
            if new != written {
                return misread(switched).map_or(Reason::NeverRead, Reason::SameActions);
            }
            reason = Reason::AlreadyRight;
        }
    }
    reason
}

/// The last time that a handler read a state which a switch had left wrong.
fn misread(switched: &[Moment]) -> Option<Misread> {
    let mut wrong = rustc_hash::FxHashMap::default();
    let mut last = None;
    for moment in switched {
        match moment.event {
            Event::Store { record, new, written, .. } if new != written => {
                wrong.insert(record.node, Misread { record, found: new, right: written });
            }
            Event::Store { record, .. }
            | Event::EnterCatch { record, .. }
            | Event::EnterExcept { record, .. } => {
                wrong.remove(&record.node);
            }
            Event::Clause { record, .. }
            | Event::Decline { record, .. }
            | Event::Filter { record, .. }
            | Event::PassFinally { record, .. }
            | Event::Leave { record, .. }
            | Event::End(End::BadState { record, .. } | End::StateOutsideCatch { record, .. }) => {
                last = wrong.get(&record.node).copied().or(last)
            }
            _ => {}
        }
    }
    last
}

//! "What if it were missing?": the run with switches against the same run without, in words.

use trylevel_protocol::WhatIf;
use trylevel_sim::compare::{Comparison, Difference, Misread, Parting, Reason, compare};
use trylevel_sim::explore::Exposure;
use trylevel_sim::{End, Event, Recording, Scenario, Termination, explore};

use crate::Loaded;
use crate::words::capitalised;

impl Loaded<'_> {
    pub(crate) fn what_if(&self, scenario: &Scenario, switched: &Recording) -> Option<WhatIf> {
        if scenario.switches.is_empty() {
            return None;
        }
        let plain = self.record_plainly(&scenario.without_switches());
        Some(match compare(plain.moments(), switched.moments()) {
            Comparison::Parts(parting) => WhatIf {
                verdict: self.verdict(parting),
                explanation: self.difference(parting),
                parts_at: Some(parting.actual.step),
                exposed_by: None,
            },
            Comparison::Same(_) if self.keeps_answers => WhatIf {
                verdict: "Nothing goes wrong".into(),
                explanation: "With your numbers, this run does what it should.".into(),
                parts_at: None,
                exposed_by: None,
            },
            Comparison::Same(reason) => {
                let (verdict, search, exposing) = match explore::exposing(&self.image, scenario, 1)
                {
                    Exposure::Shown(shown) => ("Nothing changes in this run", "", Some(shown.0)),
                    Exposure::NotReached => {
                        ("Not tested", " No way to it was found, though there may be one.", None)
                    }
                    Exposure::Harmless | Exposure::Unsettled => (
                        "Nothing changes in this run",
                        " Other throws were tried and showed no difference either, but one may exist.",
                        None,
                    ),
                };
                WhatIf {
                    verdict: verdict.into(),
                    explanation: self.sameness(reason, scenario) + search,
                    parts_at: None,
                    exposed_by: exposing.map(|it| (self.spell(&it), self.story(&it))),
                }
            }
        })
    }

    pub(crate) fn verdict(&self, parting: Parting) -> String {
        let cleanup = |event| match event {
            Event::Leave { record, state, funclet: Some(_), .. } => {
                self.cleanup(record.function, state)
            }
            _ => String::new(),
        };
        let kind_of = |action: String| match action {
            _ if action.starts_with("destroy") || action.contains("::~") => "destructor",
            _ if action.contains("__finally") => "`__finally`",
            _ => "cleanup",
        };
        match parting.kind {
            Difference::CleanupSkipped => {
                format!("A {} is skipped", kind_of(cleanup(parting.expected.event)))
            }
            Difference::CleanupAdded => {
                format!("A {} runs out of turn", kind_of(cleanup(parting.actual.event)))
            }
            Difference::WrongHandler if parting.actual.event.record().is_none() => {
                "The exception misses its handler".into()
            }
            Difference::WrongHandler => "The wrong handler gets the exception".into(),
            Difference::FilterSkipped => "A filter is not asked".into(),
            Difference::FilterAdded => "A filter is asked out of turn".into(),
            Difference::DeadRecord => "A dead record stays on the chain".into(),
            Difference::BadState => "The runtime cannot use the state".into(),
        }
    }

    pub(crate) fn difference(&self, parting: Parting) -> String {
        let Parting { kind, expected, actual, misread } = parting;
        let cause = misread.map_or(String::new(), |misread| {
            format!("{}. ", capitalised(&self.misreading(misread)))
        });
        let (expected, actual) = (expected.event, actual.event);
        cause
            + &match (kind, actual.record()) {
                (Difference::DeadRecord, Some(record)) => format!(
                    "{} returns, but `fs:[0]` still points into its frame. The next exception would be sent to whatever is on the stack there by then.",
                    self.owner(record)
                ),
                (Difference::BadState, _) => {
                    "The function's tables do not allow that number here, so the program ends."
                        .into()
                }
                (Difference::CleanupSkipped | Difference::FilterSkipped, _) => {
                    format!("It should {}, and never does.", self.action(expected))
                }
                (Difference::CleanupAdded | Difference::FilterAdded, _) => {
                    format!(
                        "So it will {}, although the program is not in that scope.",
                        self.action(actual)
                    )
                }
                _ => format!(
                    "It should {}, and will instead {}.",
                    self.action(expected),
                    self.action(actual)
                ),
            }
    }

    /// What the runtime does, to follow "to".
    fn action(&self, event: Event) -> String {
        let who = event.record().map(|record| self.owner(record)).unwrap_or_default();
        match event {
            Event::Leave { record, state, funclet: Some(_), .. } => {
                self.cleanup(record.function, state)
            }
            Event::Clause { record, row, clause, .. }
            | Event::EnterCatch { record, row, clause, .. } => {
                format!("give the exception to {} in {who}", self.catch_block(record, row, clause))
            }
            Event::Filter { record, state } => format!(
                "ask the filter of {} (state {state}) in {who}",
                self.except_block(record, state)
            ),
            Event::FilterResult { result: ..0, .. } => format!("resume, as a filter in {who} says"),
            Event::FilterResult { record, state, .. }
            | Event::EnterExcept { record, state, .. } => {
                format!("enter {} (state {state}) in {who}", self.except_block(record, state))
            }
            Event::OuterAccepts | Event::End(End::Escaped(_)) => {
                "let the exception escape to the outer frame".into()
            }
            Event::End(
                End::Unhandled(_)
                | End::EndedByFilter(_)
                | End::Terminated(Termination::Uncaught { .. }),
            ) => "leave the exception unhandled".into(),
            Event::Landed { .. } => "return from `setjmp`".into(),
            _ => "end the run".into(),
        }
    }

    fn misreading(&self, Misread { record, found, right }: Misread) -> String {
        let in_full = |state| {
            record.function.map_or(format!("state {state}"), |unit| self.state_in_full(unit, state))
        };
        let right = if self.keeps_answers {
            String::new()
        } else {
            format!(", where it should find {}", in_full(right))
        };
        format!(
            "the runtime finds {} in the record of {}{right}",
            in_full(found),
            self.owner(record)
        )
    }

    fn sameness(&self, reason: Reason, scenario: &Scenario) -> String {
        let is_unlink = |site| self.switchable_at(site).is_some_and(|it| it.state.is_none());
        match reason {
            Reason::NeverReached if scenario.switches.iter().all(|switch| is_unlink(switch.site)) => {
                "This run does not get to that unlink. When an exception leaves a function, the runtime takes the record off the chain itself.".into()
            }
            Reason::NeverReached => "This run does not get to what was switched off.".into(),
            Reason::AlreadyRight => "The record already holds the right state when the store comes.".into(),
            Reason::NeverRead => {
                "The state is wrong for a while. But it is read only when an exception reaches the function, and none does before the next store.".into()
            }
            Reason::SameActions(misread) => {
                format!("{}, but for this exception both lead to the same cleanups and the same handler.", capitalised(&self.misreading(misread)))
            }
            Reason::CutShort => "The two runs agree until a limit stops them.".into(),
        }
    }
}

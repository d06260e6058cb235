//! Notices a fault that goes astray, and finds the setting that would mend that.
//!
//! Whether the placement is to blame is found by trying: the same scenario is run with the state kept
//! true at every instruction, and the two runs are compared.

use trylevel_protocol::{Advice, Placement, Remedy};
use trylevel_sim::{End, Event, Exception, Moment, Process, Scenario, Site};
use trylevel_views::advice;

use crate::Loaded;

/// The faults of a run, and the filters, cleanups and handlers that the runtime started.
#[derive(Default)]
pub(crate) struct Course {
    turns: Vec<(Turn, Event)>,
}

/// An event without its addresses, which differ from one placement to another.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    /// Of the program's own instruction, or else of the library or the scenario.
    Fault(Option<Site>),
    Handling {
        unit: u32,
        state: i32,
    },
    End,
}

impl Loaded<'_> {
    pub(crate) fn follow(&self, course: &mut Course, moment: Moment) {
        const MOST_TURNS: usize = 10_000;
        let turn = match moment.event {
            _ if course.turns.len() == MOST_TURNS => None,
            Event::Raise { exception: Exception::Cxx { .. } | Exception::Rethrow, .. } => None,
            Event::Raise { .. } => {
                Some(Turn::Fault(self.image.instruction(moment.pc).and_then(|at| at.site())))
            }
            Event::Filter { record, state }
            | Event::Leave { record, state, funclet: Some(_), .. }
            | Event::EnterCatch { record, state, .. } => {
                record.function.map(|unit| Turn::Handling { unit, state })
            }
            Event::End(End::Limit(_)) => None,
            Event::End(_) => Some(Turn::End),
            _ => None,
        };
        course.turns.extend(turn.map(|turn| (turn, moment.event)));
    }

    pub(crate) fn advice(&self, scenario: &Scenario, course: &Course) -> Option<Advice> {
        let has_fault = course.turns.iter().any(|(turn, _)| matches!(turn, Turn::Fault(_)));
        if !has_fault || !scenario.switches.is_empty() {
            return None;
        }
        self.lost_to_compiler(course).or_else(|| self.lost_to_placement(scenario, course))
    }

    /// A fault that its own function does nothing about, although that has a `__try`.
    fn lost_to_compiler(&self, course: &Course) -> Option<Advice> {
        let mut unanswered =
            course.turns.windows(2).filter_map(|pair| match (pair[0].0, pair[1].0) {
                (Turn::Fault(Some(site)), Turn::Handling { unit, .. }) if unit == site.unit => None,
                (Turn::Fault(site), _) => site,
                _ => None,
            });
        let Site { unit, origin } = unanswered.next_back()?;
        let function = self.function_of(unit)?;
        let Advice { text, remedy, .. } = advice::for_function(&self.subject, function)?;
        Some(advice::at(&self.subject, function, Some(origin), text, remedy))
    }

    fn lost_to_placement(&self, scenario: &Scenario, course: &Course) -> Option<Advice> {
        let placement = self.subject.options.placement;
        if placement == Placement::Scopes {
            return None;
        }
        let mut subject = self.subject.clone();
        subject.options.placement = Placement::Scopes;
        // A scenario names functions by their places in the program.
        let scoped = Loaded::new(&subject)
            .ok()
            .filter(|it| it.image.units().len() == self.image.units().len())?;
        let mut right = Course::default();
        Process::new(scoped.image.clone(), scenario.clone())
            .run(|_, moment| scoped.follow(&mut right, moment));

        let parting = course.turns.iter().zip(&right.turns).position(|(a, b)| a.0 != b.0)?;
        let site = course.turns[..parting].iter().rev().find_map(|&(turn, _)| match turn {
            Turn::Fault(site) => Some(site),
            _ => None,
        })?;
        let place = site.map_or(String::new(), |site| format!(" in `{}`", self.name_of(site.unit)));
        let contrast =
            match (scoped.deed(right.turns[parting].1), self.deed(course.turns[parting].1)) {
                (Some(should), Some(does)) if should != does => {
                    format!("should {should}, but goes on to {does}")
                }
                (Some(should), _) => format!("should {should}, but does not"),
                (None, Some(does)) => format!("should not {does}, but does"),
                (None, None) => return None,
            };
        let text = format!(
            "After the fault{place}, the runtime {contrast}. The {} placement keeps the state true only \
             at calls that can throw. The Scopes placement keeps it true wherever a fault can occur.",
            placement.label()
        );
        let function =
            site.and_then(|site| self.function_of(site.unit)).unwrap_or(self.subject.function);
        Some(advice::at(
            &self.subject,
            function,
            site.map(|site| site.origin),
            text,
            Remedy::ScopesPlacement,
        ))
    }
}

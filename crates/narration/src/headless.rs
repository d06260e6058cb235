//! Runs that nobody steps through: for the command line, for lessons and for counting.

use trylevel_protocol::{Choices, RunSummary, Scenario, Unavailable, WhatIf};
use trylevel_session::Subject;
use trylevel_sim::{self as sim, End, Event, Process, Stream};

use crate::Loaded;
use crate::advice::Course;
use crate::scenario::Resolved;
use crate::words::capitalised;

/// A scenario that is ready to be run to its end.
pub struct Running<'a> {
    loaded: Loaded<'a>,
    scenario: sim::Scenario,
    /// The parts of the scenario that do not fit the module.
    pub faults: Vec<String>,
}

/// A piece of what a run has to say.
pub enum Transcript<'a> {
    Stdout(&'a [u8]),
    Stderr(&'a [u8]),
    Event { step: u32, phase: trylevel_protocol::Phase, sentence: &'a str },
}

pub fn run_summary(subject: &Subject, scenario: &Scenario) -> Result<RunSummary, Unavailable> {
    Ok(Running::prepare(subject, scenario)?.summary(false, |_| {}).0)
}

impl<'a> Running<'a> {
    pub fn prepare(subject: &Subject<'a>, scenario: &Scenario) -> Result<Self, Unavailable> {
        let mut loaded = Loaded::new(subject)?;
        let mut faults = loaded.name_bases(&scenario.bases);
        let Resolved { scenario, warnings, .. } = loaded.resolve(scenario)?;
        faults.extend(warnings);
        loaded.hide_library(scenario.entry);
        Ok(Running { loaded, scenario, faults })
    }

    pub fn limit_steps(&mut self, steps: u32) {
        self.scenario.step_limit = steps;
    }

    /// The scenario in words, unless it is just a program's `main` left to itself.
    pub fn story(&self) -> Option<String> {
        (self.scenario.outer_frame || !self.scenario.rules.is_empty())
            .then(|| self.loaded.story(&self.scenario))
    }

    pub fn warnings(&self) -> Vec<String> {
        self.loaded.uncompiled_callees(self.scenario.entry)
    }

    pub fn missing_function(&self) -> Option<String> {
        self.loaded.missing_function(&self.scenario)
    }

    pub fn choices(&self) -> Choices {
        self.loaded.choices(&self.scenario)
    }

    pub fn what_if(&self) -> Option<WhatIf> {
        let has_switches = !self.scenario.switches.is_empty();
        has_switches.then(|| {
            self.loaded.what_if(&self.scenario, &self.loaded.record_plainly(&self.scenario))
        })?
    }

    /// What becomes of the run's objects, in sentences.
    pub fn fates(&self) -> Vec<String> {
        self.loaded.fates(&self.loaded.follow_objects(&self.scenario, u32::MAX))
    }

    /// Runs to the end, passing on the output as it comes and, with `trace`, the events too. Also
    /// says whether the program ended by its own choice.
    pub fn summary(&self, trace: bool, mut listen: impl FnMut(Transcript)) -> (RunSummary, bool) {
        const MOST_ACTIONS: usize = 10_000;
        let loaded = &self.loaded;
        let mut process = Process::new(loaded.image.clone(), self.scenario.clone());
        let (mut output, mut actions, mut state_stores) = (Vec::new(), Vec::new(), 0);
        let (mut course, mut doubt) = (Course::default(), None);
        let end = process.run(|process, moment| {
            loaded.follow(&mut course, moment);
            doubt = doubt.take().or_else(|| loaded.doubt(&moment));
            match moment.event {
                Event::Output { stream: Stream::Stdout, .. } => {
                    listen(Transcript::Stdout(process.printed()))
                }
                Event::Output { stream: Stream::Stderr, .. } => {
                    listen(Transcript::Stderr(process.printed()))
                }
                Event::Store { .. } => state_stores += 1,
                event if actions.len() < MOST_ACTIONS && loaded.tells(event) => {
                    actions.extend(loaded.deed(event))
                }
                _ => {}
            }
            output.extend(process.printed());
            if trace && loaded.tells(moment.event) {
                let (phase, sentence) = (
                    crate::timeline::phase(moment.phase),
                    &loaded.sentence(moment, process.printed()),
                );
                listen(Transcript::Event { step: moment.step, phase, sentence });
            }
        });
        let summary = RunSummary {
            story: loaded.story(&self.scenario),
            output: String::from_utf8_lossy(&output).into(),
            actions,
            ending: capitalised(&loaded.ending(end)) + ".",
            status: end.status(),
            steps: process.steps(),
            state_stores,
            advice: loaded.advice(&self.scenario, &course),
            doubt,
        };
        (summary, matches!(end, End::Exited(_)))
    }
}

impl Loaded<'_> {
    /// The piece of the program that an event starts, in a few words.
    pub(crate) fn deed(&self, event: Event) -> Option<String> {
        Some(match event {
            Event::Leave { record, state, funclet: Some(_), .. } => {
                self.cleanup(record.function, state)
            }
            Event::Filter { record, state } => {
                format!("call `{}`", self.name_at(self.scope_row(record.function?, state)?.filter?))
            }
            Event::EnterCatch { record, row, clause, .. } => {
                format!("enter `{}`", self.catch_at(record, row, clause))
            }
            Event::EnterExcept { .. } => "enter the `__except` block".into(),
            _ => return None,
        })
    }
}

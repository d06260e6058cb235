//! Finding one's way in a run: its phases, its landmarks, and the events around a step.

use trylevel_protocol::{Landmark, LogEntry, Phase, Position, Timeline};
use trylevel_sim::{self as sim, End, Event, Moment, Recording};

use crate::{Loaded, Recorded};

const MOST_STRETCHES: usize = 240;
/// How many events the log has on either side of the present.
const LOG_REACH: usize = 40;

pub(crate) fn overview(recording: &Recording, parts_at: Option<u32>) -> Timeline {
    let moments = recording.moments();
    let count = moments.len().min(MOST_STRETCHES);
    let stretch = |index| {
        let share = &moments[moments.len() * index / count..moments.len() * (index + 1) / count];
        let eventful = share.iter().find(|moment| moment.phase != sim::Phase::Running);
        let landmark = share.iter().filter_map(|moment| landmark(moment, parts_at)).max();
        (eventful.map_or(Phase::Running, |moment| phase(moment.phase)), landmark)
    };
    Timeline {
        steps: recording.steps(),
        events: moments.len() as u32,
        prints: !recording.output().is_empty(),
        stretches: (0..count).map(stretch).collect(),
    }
}

pub(crate) fn phase(phase: sim::Phase) -> Phase {
    match phase {
        sim::Phase::Running => Phase::Running,
        sim::Phase::Searching => Phase::Searching,
        sim::Phase::Unwinding => Phase::Unwinding,
    }
}

fn landmark(moment: &Moment, parts_at: Option<u32>) -> Option<Landmark> {
    match moment.event {
        _ if parts_at == Some(moment.step) => Some(Landmark::Trouble),
        Event::End(End::Exited(_) | End::Returned { .. }) => None,
        Event::End(End::Escaped(_)) => Some(Landmark::Handler),
        Event::End(_) => Some(Landmark::Trouble),
        Event::LongJump { .. } => Some(Landmark::Throw),
        event if event.is_throw() => Some(Landmark::Throw),
        event if event.enters_handler() => Some(Landmark::Handler),
        event => event.enters_cleanup().then_some(Landmark::Cleanup),
    }
}

impl Recorded {
    pub(crate) fn step_at(&self, position: Position) -> u32 {
        let moments = self.recording.moments();
        match position {
            Position::Step(step) => step.min(self.recording.steps()),
            Position::Event(count) => {
                moments.iter().take(count as usize).next_back().map_or(0, |last| last.step)
            }
            Position::Opening => {
                let caused =
                    moments.iter().rfind(|it| matches!(it.event, Event::Raise { by: Some(_), .. }));
                let is_cut_short = matches!(self.recording.end(), End::Limit(_));
                let throw =
                    caused.or_else(|| moments.iter().find(|moment| moment.event.is_throw()));
                let cut = is_cut_short.then(|| self.recording.steps());
                self.parts_at().or(cut).or(throw.map(|throw| throw.step)).unwrap_or(0)
            }
        }
    }

    pub(crate) fn landmarks_around(&self, step: u32) -> (Option<u32>, Option<u32>) {
        let (past, future) =
            self.recording.moments().split_at(self.recording.moments_until(step).len());
        let stands_out =
            |moment: &&Moment| moment.step != step && landmark(moment, self.parts_at()).is_some();
        let step_of = |moment: &Moment| moment.step;
        (past.iter().rfind(stands_out).map(step_of), future.iter().find(stands_out).map(step_of))
    }
}

impl Loaded<'_> {
    /// The events around the point where `count` of them have happened.
    pub(crate) fn log(&self, recorded: &Recorded, count: usize) -> Vec<LogEntry> {
        let moments = recorded.recording.moments();
        let entry = |index: usize| LogEntry {
            step: moments[index].step,
            phase: phase(moments[index].phase),
            landmark: landmark(&moments[index], recorded.parts_at()),
            sentence: self.sentence_at(&recorded.recording, index),
        };
        (count.saturating_sub(LOG_REACH)..moments.len().min(count + LOG_REACH)).map(entry).collect()
    }
}

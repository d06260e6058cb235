//! A whole run, in which any step can be revisited.
//!
//! The events and the output are kept, but the process only at a few checkpoints. A step is reached
//! by replaying from the checkpoint before it. When the checkpoints grow too many or too large,
//! every other one is dropped and they are taken half as often.

use crate::event::{End, Event, Moment};
use crate::limits::{EVENTS, Limit};
use crate::process::Process;

const FIRST_INTERVAL: u64 = 4096;
const MOST_CHECKPOINTS: usize = 128;
const MOST_CHECKPOINT_BYTES: usize = 96 << 20;

pub struct Recording {
    moments: Vec<Moment>,
    output: Vec<u8>,
    /// In the order of the run, the first at step 0, each with the room that it takes.
    checkpoints: Vec<(Process, usize)>,
    last: Process,
}

impl Recording {
    /// Runs the process to its end.
    pub fn of(process: Process) -> Self {
        let checkpoints = vec![(process.clone(), 0)];
        let mut recording =
            Self { moments: Vec::new(), output: Vec::new(), checkpoints, last: process };
        let (mut interval, mut due) = (FIRST_INTERVAL, FIRST_INTERVAL);
        while recording.last.end().is_none() {
            if recording.last.work() >= due {
                recording.add_checkpoint(recording.last.clone());
                while recording.is_too_large() {
                    recording.thin_out();
                    interval *= 2;
                }
                due = recording.last.work() + interval;
            }
            recording.step();
        }
        recording
    }

    fn step(&mut self) {
        let pc = self.last.cpu().eip;
        let Some(mut event) = self.last.step() else { return };
        if self.moments.len() + 1 == EVENTS && self.last.end().is_none() {
            self.last.stop(End::Limit(Limit::Events));
            event = Event::End(End::Limit(Limit::Events));
        }
        self.output.extend(self.last.printed());
        self.moments.push(self.last.moment(pc, event));
    }

    fn add_checkpoint(&mut self, process: Process) {
        let size = self.checkpoints.last().map_or(0, |(earlier, _)| process.size_beyond(earlier));
        self.checkpoints.push((process, size));
    }

    fn is_too_large(&self) -> bool {
        self.checkpoints.len() > MOST_CHECKPOINTS || self.checkpoint_bytes() > MOST_CHECKPOINT_BYTES
    }

    fn thin_out(&mut self) {
        for (process, _) in std::mem::take(&mut self.checkpoints).into_iter().step_by(2) {
            self.add_checkpoint(process);
        }
    }

    /// Forgets the events that are not worth telling. Their steps can still be visited.
    pub fn retain(&mut self, is_told: impl FnMut(&Moment) -> bool) {
        self.moments.retain(is_told);
    }

    /// The room that going back in time costs.
    pub fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.iter().map(|(_, size)| size).sum()
    }

    /// The process after this many steps, or at its end.
    pub fn at(&self, step: u32) -> Process {
        if step >= self.steps() {
            return self.last.clone();
        }
        let mut process = self.checkpoint_before(step).clone();
        while process.steps() < step {
            process.step();
        }
        process
    }

    /// Where [`at`](Self::at) starts from.
    pub fn checkpoint_before(&self, step: u32) -> &Process {
        let later = self.checkpoints.partition_point(|(process, _)| process.steps() <= step);
        &self.checkpoints[later - 1].0
    }

    /// The process at its end.
    pub fn last(&self) -> &Process {
        &self.last
    }

    pub fn steps(&self) -> u32 {
        self.last.steps()
    }

    pub fn end(&self) -> End {
        self.last.end().expect("a recording is of a whole run")
    }

    /// The last is always the [`Event::End`].
    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// The events that have happened after this many steps.
    pub fn moments_until(&self, step: u32) -> &[Moment] {
        &self.moments[..self.moments.partition_point(|moment| moment.step <= step)]
    }

    /// Standard output and standard error, as they would appear in a terminal.
    pub fn output(&self) -> &[u8] {
        &self.output
    }
}

//! Names for the steps of a run that outlive changes in the code that we emit. Links hold them, so the
//! words are for ever.
//!
//! A step is named by the last event before it: `throw#1` is the first throw. One that lies between
//! events adds the line of the IR that is running: `call#2|14#3|1` is the second instruction of the third
//! visit to line 14 since the second call. What comes from no line counts as line 0.

use rustc_hash::FxHashMap;
use trylevel_sim::{Event, Moment, Recording};

use crate::Loaded;

/// Naming a step replays the run from the event before. A step further from it than this has no name.
const LONGEST_REPLAY: u32 = 100_000;
const START: &str = "start#1";

/// Where a step is between two events.
#[derive(Clone, Copy, PartialEq)]
struct Whereabouts {
    line: u32,
    visit: u32,
    instruction: u32,
}

impl Loaded<'_> {
    pub(crate) fn step_name(&self, recording: &Recording, step: u32) -> Option<String> {
        let mut named = named_events(recording.moments_until(step));
        let (event, since) = match named.next_back() {
            Some((kind, at)) => {
                let nth = 1 + named.filter(|(other, _)| *other == kind).count();
                (format!("{kind}#{nth}"), at)
            }
            None => (START.into(), 0),
        };
        if since == step {
            return Some(event);
        }
        let mut steps =
            (step - since <= LONGEST_REPLAY).then(|| self.replay(recording, since, step))?;
        let Whereabouts { line, visit, instruction } = steps.pop()?;
        Some(format!("{event}|{line}#{visit}|{instruction}"))
    }

    /// If the event is there but the instruction is not, this is the nearest step before it that is.
    pub(crate) fn step_named(&self, recording: &Recording, name: &str) -> Option<u32> {
        let (event, rest) = name.split_once('|').unwrap_or((name, ""));
        let (kind, nth) = event.split_once('#')?;
        let events = || named_events(recording.moments());
        let since = match event {
            START => 0,
            _ => {
                events()
                    .filter(|(other, _)| other == kind)
                    .nth(nth.parse::<usize>().ok()?.checked_sub(1)?)?
                    .1
            }
        };
        let numbers: Vec<u32> = rest.split(['#', '|']).map_while(|it| it.parse().ok()).collect();
        let [line, visit, instruction] = numbers[..] else { return Some(since) };
        let next = events().map(|(_, at)| at).find(|&at| at > since).unwrap_or(since + 1);
        let steps = self.replay(recording, since, (next - 1).min(since + LONGEST_REPLAY));
        let is_it = |it: &Whereabouts| {
            (it.line, it.visit) == (line, visit) && it.instruction <= instruction
        };
        Some(steps.iter().rposition(is_it).map_or(since, |index| since + 1 + index as u32))
    }

    /// Where each step after `from` is, up to and including `to`.
    fn replay(&self, recording: &Recording, from: u32, to: u32) -> Vec<Whereabouts> {
        let (explainer, mut process) = (self.explainer(), recording.at(from));
        let line_at = |address| {
            let site = self.image.instruction(address)?.site()?;
            explainer.anchor(self.function_of(site.unit)?, site.origin).input_line
        };
        let (mut lines, mut visits) = (FxHashMap::default(), FxHashMap::<u32, u32>::default());
        let mut steps: Vec<Whereabouts> = Vec::new();
        for _ in from..to {
            let address = process.cpu().eip;
            let line = *lines.entry(address).or_insert_with(|| line_at(address).unwrap_or(0));
            steps.push(match steps.last().filter(|last| last.line == line) {
                Some(&last) => Whereabouts { instruction: last.instruction + 1, ..last },
                None => {
                    let visit = *visits.entry(line).and_modify(|count| *count += 1).or_insert(1);
                    Whereabouts { line, visit, instruction: 0 }
                }
            });
            process.step();
        }
        steps
    }
}

/// The kind and the step of each event that has a name.
fn named_events(moments: &[Moment]) -> impl DoubleEndedIterator<Item = (String, u32)> {
    moments.iter().filter_map(|moment| Some((kind(moment.event)?, moment.step)))
}

/// The rarer moves of the runtime have no word, and are named like instructions.
fn kind(event: Event) -> Option<String> {
    let word = match event {
        Event::Store { written, .. } => return Some(format!("store {written}")),
        Event::Leave { state, .. } => return Some(format!("leave {state}")),
        Event::Call { .. } => "call",
        Event::StoodIn { .. } => "stand-in",
        Event::Output { .. } => "output",
        Event::Link { .. } => "link",
        Event::Unlink { .. } => "unlink",
        Event::Raise { .. } | Event::Rethrow { .. } => "throw",
        Event::Ask { .. } => "ask",
        Event::Clause { .. } => "compare",
        Event::Filter { .. } => "filter",
        Event::FilterResult { .. } => "filter-result",
        Event::Decline { .. } => "decline",
        Event::CatchObject { .. } => "catch-object",
        Event::Unwind { .. } => "unwind",
        Event::AskToUnwind { .. } => "ask-to-unwind",
        Event::Pop { .. } => "pop",
        Event::EnterCatch { .. } => "catch",
        Event::EnterExcept { .. } => "except",
        Event::DestroyException { .. } => "destroy-exception",
        Event::Continue { .. } => "continue",
        Event::SetJump { .. } => "setjmp",
        Event::LongJump { .. } => "longjmp",
        Event::Landed { .. } => "landed",
        Event::End(_) => "end",
        _ => return None,
    };
    Some(word.into())
}

//! The instruction of the moment, in its listing and in the IR.

use rustc_hash::FxHashMap;
use trylevel_ir::{InstId, Item};
use trylevel_protocol::{Code, CodeLine, Detail, Line};
use trylevel_sim::{Event, Process, Recording};
use trylevel_views::diff::{AsmPane, IrPane, Pane};
use trylevel_views::export::syntax;

use crate::Loaded;

/// How many lines are sent on either side of the marked one.
const REACH: usize = 40;

impl Loaded<'_> {
    /// `before` is the process one step earlier, and `event` is that step's.
    pub(crate) fn code(
        &self,
        recording: &Recording,
        before: &Process,
        now: &Process,
        event: Option<Event>,
    ) -> Option<Code> {
        let marked = self.marked(before, now, event).unwrap_or_else(|| {
            let start = (self.image.entry_of(now.scenario().entry), "Starts here");
            last_run(recording, now.steps()).map_or(start, |address| (address, "Ran last"))
        });
        let (address, status) = match marked {
            // Whoever goes instruction by instruction has asked to see the library's.
            (address, _) if event.is_some() && self.is_hidden_at(address) => {
                let is_own =
                    |&at: &u32| self.image.instruction(at).is_some() && !self.is_hidden_at(at);
                (
                    now.frames().rev().map(|frame| frame.pc).find(is_own)?,
                    "In the library, called here",
                )
            }
            marked => marked,
        };
        let instruction = self.image.instruction(address)?;
        let (unit, function) = (instruction.unit, self.function_of(instruction.unit)?);
        let units = [(function, self.image.units()[unit as usize].clone())];
        let pane = AsmPane::new(
            self.explainer(),
            &units,
            syntax(&self.subject.options),
            self.subject.options.detail,
        );

        let keys: FxHashMap<_, _> =
            self.switchables(unit).into_iter().map(|it| (it.site, it.key)).collect();
        let switchable =
            self.image.code_of(unit).filter(|(_, instruction)| instruction.is_switchable());
        let switches: FxHashMap<_, _> = switchable
            .filter_map(|(_, at)| Some((at.line as usize, keys.get(&at.site()?)?)))
            .collect();

        // Each line of code, with its place in the pane and in the unit.
        let code = pane
            .entries
            .iter()
            .enumerate()
            .filter_map(|(entry, it)| Some((entry, it.line.facts.index?)));
        let code: Vec<_> = code.collect();
        let marked = code.iter().position(|&(_, line)| line == instruction.line as usize)?;
        let first = marked.saturating_sub(REACH);
        let line = |&(entry, line): &(usize, usize)| CodeLine {
            line: pane.line(entry),
            switch: switches.get(&line).map(|&key| key.clone()),
        };
        Some(Code {
            function: self.name_of(unit),
            status: status.into(),
            lines: code[first..code.len().min(marked + REACH)].iter().map(line).collect(),
            marked: (marked - first) as u32,
            ir: instruction.origin.and_then(|origin| self.ir_line(function, origin)),
        })
    }

    /// The instruction that best goes with the step's sentence.
    fn marked(
        &self,
        before: &Process,
        now: &Process,
        event: Option<Event>,
    ) -> Option<(u32, &'static str)> {
        let in_program = |address| self.image.instruction(address).is_some();
        if now.steps() == 0 {
            return Some((self.image.entry_of(now.scenario().entry), "Starts here"));
        }
        if before.next_instruction().is_some() {
            let faulted = event.is_some_and(Event::is_throw);
            return Some((before.cpu().eip, if faulted { "Faulted here" } else { "Just ran" }));
        }
        if matches!(
            event,
            Some(Event::StoodIn { .. } | Event::Output { .. } | Event::SetJump { .. })
        ) && let Some(call) =
            before.frames().next_back().map(|callee| callee.call).filter(|&call| in_program(call))
        {
            return Some((call, "Just returned"));
        }
        if now.next_instruction().is_some()
            && now.end().is_none()
            && !matches!(event, Some(Event::Ask { .. } | Event::AskToUnwind { .. }))
        {
            return Some((now.cpu().eip, "Runs next"));
        }
        // The runtime is at work: show where the function that it is asking about was stopped.
        let node = event.and_then(Event::record).map_or(0, |record| record.node);
        let stopped = now.frames().rev().filter(|frame| frame.top > node);
        let places = stopped.flat_map(|frame| [frame.pc, frame.call]);
        let is_thrower =
            |address| matches!(event, Some(Event::Raise { by: Some(by), .. }) if by == address);
        let waiting =
            places.into_iter().find(|&address| in_program(address) && !is_thrower(address));
        waiting.map(|address| (address, "Stopped here"))
    }

    fn ir_line(&self, function: trylevel_ir::GlobalId, inst: InstId) -> Option<Line> {
        let items = [Item::Global(function)];
        let find = |detail| {
            let pane = IrPane::new(self.explainer(), &items, detail);
            let index = pane
                .entries
                .iter()
                .position(|entry| IrPane::inst(entry.key) == Some((function, inst)))?;
            Some(pane.line(index))
        };
        // The compact view has no row for the address of a field.
        find(self.subject.options.detail).or_else(|| find(Detail::Exact))
    }
}

/// The last of the program's own instructions before a step at which none of its frames is left.
fn last_run(recording: &Recording, step: u32) -> Option<u32> {
    /// The runtime takes only a few steps in a row to start a program or to end it.
    const LOOKED_BACK: u32 = 200;
    let (mut process, mut last) = (recording.at(step.saturating_sub(LOOKED_BACK)), None);
    while process.steps() < step && process.end().is_none() {
        last = process.next_instruction().map(|_| process.cpu().eip).or(last);
        process.step();
    }
    last
}

//! The diff between two snapshots of the module.

use trylevel_eh::Why;
use trylevel_ir::Item;
use trylevel_ir::print::{self, LineKey};
use trylevel_protocol::{Detail, Diff, DiffKind, DiffQuestion, Placement, Side, Unavailable};
use trylevel_session::{Snapshot, Step, Subject};

use super::align::{self, Pair};
use super::headings;
use super::ir_pane::{Entry, IrPane};
use super::sheet::{Pane, Sheet, Slot, Weight};
use crate::explain::Explainer;

pub struct Comparison<'a> {
    subject: &'a Subject<'a>,
    kind: DiffKind,
    step: Step<'a>,
    /// The placement on the left, when two are compared.
    rival: Option<Placement>,
}

/// What a line is aligned by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    line: LineKey,
    /// Two placements share no stores, so theirs go by how far they stand above a line that is shared.
    above: usize,
}

impl<'a> Comparison<'a> {
    pub fn new(subject: &'a Subject, kind: DiffKind) -> Result<Self, Unavailable> {
        let Subject { options, reading, pipeline, .. } = subject;
        let rival = options.compare_placement.filter(|_| kind == DiffKind::States);
        let (before, after) = match kind {
            DiffKind::Personality => (&reading.input, pipeline.switched()),
            DiffKind::Registration => (pipeline.switched(), pipeline.registered()),
            DiffKind::States => {
                let left = rival.map_or(pipeline.registered(), |rival| pipeline.stored(rival));
                (left, subject.stored())
            }
            DiffKind::Emscripten => (&reading.input, subject.lowered()?),
            DiffKind::Assembly => {
                return Err("This is not a diff of IR.".into());
            }
        };
        Ok(Comparison { subject, kind, step: Step { before, after }, rival })
    }

    pub fn snapshot(&self, side: Side) -> &'a Snapshot {
        self.step.side(side)
    }

    /// What one side shows of the function.
    pub fn items(&self, side: Side) -> Vec<Item> {
        match self.rival {
            Some(_) => {
                Step { before: self.subject.pipeline.registered(), after: self.snapshot(side) }
                    .excerpt(self.subject.function, Side::Right)
            }
            None => self.step.excerpt(self.subject.function, side),
        }
    }

    pub fn diff(&self, question: &DiffQuestion) -> Diff {
        let items = [Side::Left, Side::Right].map(|side| self.items(side));
        let pane =
            |side, items| IrPane::new(self.explainer(side), items, self.subject.options.detail);
        let (mut left, right) = (pane(Side::Left, &items[0]), pane(Side::Right, &items[1]));
        left.next_stage = Some(right.module());
        let noted = right.entries.iter().filter(|entry| !right.notes(entry).is_empty());
        left.noted_elsewhere = noted.map(|entry| entry.key).collect();
        let (left_keys, right_keys) = (self.keys(&left), self.keys(&right));
        let slot = |pair| {
            let (pane, index, differs) = match pair {
                Pair::Left(index) => (&left, index, false),
                Pair::Right(index) => (&right, index, false),
                Pair::Both(before, after) if right_keys[after].above > 0 => {
                    (&right, after, left.anchor(before).state != right.anchor(after).state)
                }
                Pair::Both(before, after) => {
                    (&right, after, left.entries[before].text != right.entries[after].text)
                }
            };
            Slot { pair, differs, weight: self.weight(pane, &pane.entries[index]) }
        };
        let slots: Vec<_> =
            align::by_key(left_keys.iter(), right_keys.iter()).into_iter().map(slot).collect();
        let headings = headings::of(self.subject, self.kind, slots.iter().any(Slot::is_change));
        let text = &self.subject.reading.input.module.source;
        Sheet { left: Box::new(left), right: Box::new(right), headings, slots, text }
            .answer(question)
    }

    fn explainer(&self, side: Side) -> Explainer<'a> {
        let pipeline = self.subject.pipeline;
        let plain = Explainer::new(self.subject.reading, &self.snapshot(side).module);
        match (self.kind, side, self.rival) {
            (DiffKind::Personality, ..) => plain.with_notes(pipeline),
            (DiffKind::States, Side::Right, _) => Explainer::of(self.subject),
            (DiffKind::States, Side::Left, Some(rival)) => {
                Explainer::placed(self.subject, rival).sharing_only(&pipeline.registered().module)
            }
            _ => plain,
        }
    }

    fn keys(&self, pane: &IrPane) -> Vec<Key> {
        let mut keys: Vec<_> =
            pane.entries.iter().map(|entry| Key { line: entry.key, above: 0 }).collect();
        if self.rival.is_some() {
            let shared = &self.subject.pipeline.registered().module;
            let is_new = |(function, inst)| {
                shared.body(function).is_some_and(|body| !body.insts.is_valid(inst))
            };
            for index in (1..keys.len()).rev() {
                if IrPane::inst(keys[index - 1].line).is_some_and(is_new) {
                    keys[index - 1] = Key { above: keys[index].above + 1, ..keys[index] };
                }
            }
        }
        keys
    }

    fn weight(&self, pane: &IrPane, entry: &Entry) -> Weight {
        let compact = self.subject.options.detail == Detail::Compact;
        let has_state = pane.op(entry.key).is_some_and(|op| op.is_pad() || op.as_call().is_some());
        let is_registration = self.kind == DiffKind::States
            && entry.origin.is_some_and(|origin| origin.reason.is_some());
        let is_thunk =
            |id| matches!(pane.module().globals[id].origin.reason_as(), Some(Why::Thunk { .. }));
        match entry.key.subject {
            print::Subject::Global(id)
            | print::Subject::Label(id, _)
            | print::Subject::Inst(id, _)
            | print::Subject::End(id)
                if compact && id != self.subject.function && is_thunk(id) =>
            {
                Weight::Aside("the handler's thunk")
            }
            print::Subject::Global(id) if pane.module().body(id).is_some() => Weight::Landmark,
            print::Subject::Global(_) if compact => Weight::Aside("declarations"),
            print::Subject::Type(_) if compact => Weight::Aside("types"),
            _ if !pane.notes(entry).is_empty() => Weight::Landmark,
            _ if self.kind == DiffKind::States && has_state && !is_registration => Weight::Landmark,
            _ => Weight::Ordinary,
        }
    }
}

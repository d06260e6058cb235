//! The diff between two snapshots of the module.

use trylevel_ir::print::Subject;
use trylevel_ir::{GlobalId, Item};
use trylevel_protocol::{Detail, Diff, DiffKind, DiffQuestion, Options, Side, Unavailable};

use super::align::{self, Pair};
use super::explain::Explainer;
use super::ir_pane::{Entry, IrPane};
use super::sheet::{Sheet, Slot, Weight};
use crate::Session;
use crate::overview::unavailable;
use crate::snapshot::{Snapshot, with_companions};

pub(crate) struct Comparison<'a> {
    session: &'a Session,
    options: &'a Options,
    kind: DiffKind,
    left: &'a Snapshot,
    right: &'a Snapshot,
}

impl<'a> Comparison<'a> {
    pub fn new(
        session: &'a Session,
        options: &'a Options,
        kind: DiffKind,
    ) -> Result<Self, Unavailable> {
        let pipeline = session.pipeline(options);
        let (left, right) = match kind {
            DiffKind::Personality => (&session.reading().input, pipeline.switched()),
            DiffKind::Registration | DiffKind::States => (pipeline.switched(), pipeline.switched()),
            DiffKind::Assembly | DiffKind::Emscripten => {
                return Err(unavailable("This is not a diff of IR."));
            }
        };
        Ok(Comparison { session, options, kind, left, right })
    }

    pub fn snapshot(&self, side: Side) -> &'a Snapshot {
        match side {
            Side::Left => self.left,
            Side::Right => self.right,
        }
    }

    /// What one side shows of a function.
    pub fn items(&self, function: GlobalId, side: Side) -> Vec<Item> {
        self.snapshot(side).excerpt(&with_companions(function, self.left, self.right))
    }

    pub fn diff(&self, function: GlobalId, question: &DiffQuestion) -> Diff {
        let items = [Side::Left, Side::Right].map(|side| self.items(function, side));
        let pane = |side, items| {
            IrPane::new(
                Explainer::new(self.session, &self.snapshot(side).module),
                items,
                self.options.detail,
            )
        };
        let (left, right) = (pane(Side::Left, &items[0]), pane(Side::Right, &items[1]));
        let keys = |pane: &IrPane| {
            pane.entries.iter().map(|entry| entry.key).collect::<Vec<_>>().into_iter()
        };
        let slot = |pair| match pair {
            Pair::Both(before, after) => {
                let differs = left.entries[before].text != right.entries[after].text;
                Slot { pair, differs, weight: self.weight(&right, &right.entries[after]) }
            }
            Pair::Left(index) => {
                Slot { pair, differs: false, weight: self.weight(&left, &left.entries[index]) }
            }
            Pair::Right(index) => {
                Slot { pair, differs: false, weight: self.weight(&right, &right.entries[index]) }
            }
        };
        let slots = align::by_key(keys(&left), keys(&right)).into_iter().map(slot).collect();
        let sheet = Sheet {
            left: Box::new(left),
            right: Box::new(right),
            left_label: "Before".into(),
            right_label: "After".into(),
            summary: String::new(),
            store_counts: Vec::new(),
            slots,
        };
        sheet.answer(question)
    }

    fn weight(&self, pane: &IrPane, entry: &Entry) -> Weight {
        let is_definition = |id| {
            self.right.module.globals.get(id).is_none() || self.right.module.body(id).is_some()
        };
        let compact = self.options.detail == Detail::Compact;
        let has_state = pane.op(entry.key).is_some_and(|op| op.is_pad() || op.as_call().is_some());
        match entry.key.subject {
            Subject::Global(id) if is_definition(id) => Weight::Landmark,
            Subject::Global(_) if compact => Weight::Aside("declarations"),
            Subject::Type(_) if compact => Weight::Aside("types"),
            _ if pane.has_notes(entry) || (self.kind == DiffKind::States && has_state) => {
                Weight::Landmark
            }
            _ => Weight::Ordinary,
        }
    }
}

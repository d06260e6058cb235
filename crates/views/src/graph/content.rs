//! What is written in each block of the graph: only what has to do with exceptions.

use std::rc::Rc;

use trylevel_eh::{self as eh, Code, Why};
use trylevel_ir::{BlockId, Body, GlobalId, InstId, Op, SecondaryMap};
use trylevel_protocol::{Anchor, Badge, BadgeRole, GraphLine, State};
use trylevel_session::Facts;

use crate::explain::describe::{Describer, call_name, is_intrinsic};
use crate::explain::{Explainer, badge};

const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 34;

pub(super) struct Content<'a> {
    explainer: &'a Explainer<'a>,
    function: GlobalId,
    body: &'a Body,
    lines: eh::Lines,
    facts: Option<Rc<Facts>>,
    on_entry: SecondaryMap<BlockId, Option<eh::State>>,
}

impl<'a> Content<'a> {
    pub fn new(explainer: &'a Explainer<'a>, function: GlobalId, body: &'a Body) -> Content<'a> {
        let facts = explainer.facts(function);
        let stored_by = |inst| {
            let is_store = matches!(body.op(inst), Op::Store { .. });
            Some(eh::State(is_store.then(|| explainer.state(function, inst))??.0))
        };
        let on_entry = facts
            .as_ref()
            .filter(|facts| facts.win64.is_none())
            .map(|facts| eh::states_on_entry(explainer.module, body, &facts.numbering, stored_by))
            .unwrap_or_default();
        let lines = eh::Lines::of(explainer.module, function);
        Content { explainer, function, body, lines, facts, on_entry }
    }

    /// `None` for the function's own code, and for a `catchswitch`, which is no code at all.
    pub fn funclet_title(&self, first: BlockId) -> Option<String> {
        let is_seh = self.facts.as_ref().is_some_and(|facts| facts.numbering.personality.is_seh());
        let deed = || {
            let facts = self.facts.as_ref().filter(|facts| facts.names.has_lines())?;
            facts.names.state(*facts.numbering.pad_states.get(&first)?).deed.as_ref()
        };
        match self.body.op(self.body.head(first)) {
            Op::CatchPad { .. } if is_seh => Some("__except".into()),
            Op::CatchPad { .. } => Some("catch".into()),
            Op::CleanupPad { .. } => {
                Some(deed().map_or("cleanup".into(), |deed| deed.replace('`', "")))
            }
            _ => None,
        }
    }

    /// Its lines in the source, or else its label.
    fn block_name(&self, block: BlockId) -> String {
        let label = &self.body.blocks[block];
        let anchors = label.insts.iter().map(|&inst| self.explainer.anchor(self.function, inst));
        let lines = anchors.filter_map(|anchor| anchor.source_line).map(|line| (line, line));
        match lines.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
            Some((first, last)) if first == last => format!("line {first}"),
            Some((first, last)) => format!("lines {first} to {last}"),
            None => label.name.to_string(),
        }
    }

    pub fn title(&self, block: BlockId) -> GraphLine {
        let label = &self.body.blocks[block];
        let state =
            self.on_entry[block].map(|state| State(state.0)).filter(|_| !self.body.is_pad(block));
        let first = self.explainer.anchor(self.function, label.insts[0]);
        let input_line = self.explainer.reading.line_of(label.origin.span()).or(first.input_line);
        GraphLine {
            text: shorten(format!("{}:", self.block_name(block))),
            badge: state.map(|state| Badge { state, role: BadgeRole::Call }),
            reason: state
                .map(|state| format!("Every path enters this block in state {}.", state.0)),
            anchor: Anchor { state, input_line, serves: None, ..first },
            is_call: false,
        }
    }

    /// `elsewhere` has the block's successors that are not drawn, each with the index of its part.
    pub fn lines(
        &self,
        block: BlockId,
        elsewhere: impl Iterator<Item = (BlockId, usize)>,
    ) -> Vec<GraphLine> {
        let remark = |text| GraphLine {
            text,
            badge: None,
            reason: None,
            anchor: Anchor::default(),
            is_call: false,
        };
        let insts = self.body.blocks[block].insts.iter();
        let mut lines: Vec<_> =
            insts.filter_map(|&inst| Some((Some(inst), self.text(block, inst)?))).collect();
        // Naming a block reads all of it, so only those that have room to be listed are named.
        let name = |(index, (to, part)): (usize, (BlockId, usize))| match index < MOST_LINES {
            true => (None, format!("to part {}: {}", part + 1, self.block_name(to))),
            false => (None, format!("to part {}", part + 1)),
        };
        lines.extend(elsewhere.enumerate().map(name));
        if lines.len() > MOST_LINES {
            let hidden = MOST_LINES - 3..lines.len() - 2;
            lines.splice(hidden.clone(), [(None, format!("… {} more", hidden.len()))]);
        }
        let line = |(inst, text): (Option<InstId>, String)| {
            let Some(inst) = inst else { return remark(shorten(text)) };
            let anchor = self.explainer.anchor(self.function, inst);
            let (badge, reason) =
                (badge(self.body.op(inst), &anchor), self.explainer.reason(self.function, inst));
            GraphLine {
                text: shorten(text),
                badge,
                reason,
                anchor,
                is_call: self.body.op(inst).as_call().is_some(),
            }
        };
        lines.into_iter().map(line).collect()
    }

    fn text(&self, block: BlockId, id: InstId) -> Option<String> {
        let (module, inst) = (self.explainer.module, &self.body.insts[id]);
        Some(match (&inst.op, inst.origin.reason_as::<Why>()) {
            (Op::Store { .. }, Some(Why::Link)) => "link the record".into(),
            (Op::Store { .. }, Some(Why::Unlink { .. })) => "unlink the record".into(),
            (Op::Store { .. }, _) => {
                format!("state = {}", self.explainer.state(self.function, id)?.0)
            }
            (Op::Call(call), _) if is_intrinsic(module, call) => return None,
            (Op::Call(_) | Op::Invoke { .. }, _) => call_name(module, self.body, &self.lines, id),
            (Op::CatchPad { .. }, _) => self.clause(block).unwrap_or_else(|| "catchpad".into()),
            (Op::CleanupRet { unwind: None, .. }, _) => "cleanupret, to the caller".into(),
            (Op::CatchSwitch { unwind: None, .. }, _) => "catchswitch, or caller".into(),
            (
                op @ (Op::Ret(_)
                | Op::Unreachable
                | Op::Resume(_)
                | Op::CatchRet { .. }
                | Op::CleanupRet { .. }),
                _,
            ) => op.opcode().into(),
            (op, _) => op.is_pad().then(|| op.opcode().into())?,
        })
    }

    fn clause(&self, pad: BlockId) -> Option<String> {
        let facts = self.facts.as_deref()?;
        let describer = Describer { module: self.explainer.module, body: self.body, facts };
        let state = *facts.numbering.pad_states.get(&facts.funclets.parent(pad)?)?;
        if let eh::Action::Except { filter, .. } = facts.numbering.row(state)?.action {
            return Some(format!("__except ({})", describer.global(filter?)));
        }
        let handler = facts
            .try_starting_at(state)?
            .handlers
            .iter()
            .find(|handler| handler.code == Code::Funclet(pad))?;
        Some(describer.clause(handler))
    }
}

fn shorten(text: String) -> String {
    trylevel_names::shortened(&text, LONGEST_LINE)
}

//! One side of a diff of IR: a function and its companions, as lines that know what they show.

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_eh::Prepared;
use trylevel_ir::print::{self, LineKey, Subject};
use trylevel_ir::{self as ir, Body, Change, GlobalId, InstId, Item, Module, Op, Origin, Traits};
use trylevel_protocol::{Anchor, Detail, Line, Note};

use super::ir_text::{self, Glossary};
use super::record_fields::RecordFields;
use super::sheet::Pane;
use crate::explain::describe::is_intrinsic;
use crate::explain::{Explainer, badge};
use crate::text::string_literal;

pub struct IrPane<'a> {
    explainer: Explainer<'a>,
    detail: Detail,
    pub entries: Vec<Entry<'a>>,
    /// Empty in the exact view.
    fields: FxHashMap<GlobalId, RecordFields>,
    /// On the left, the module of the right, which alone knows why it lacks a line.
    pub next_stage: Option<&'a Module>,
    /// On the left, the lines whose notes the right shows. It cannot for a line that it lacks.
    pub noted_elsewhere: FxHashSet<LineKey>,
}

/// What becomes one row. In the compact view that may be several lines of text.
pub struct Entry<'a> {
    pub key: LineKey,
    pub text: String,
    pub origin: Option<&'a Origin>,
    source_offset: Option<u32>,
}

impl<'a> IrPane<'a> {
    pub fn new(explainer: Explainer<'a>, items: &'a [Item], detail: Detail) -> IrPane<'a> {
        let module = explainer.module;
        let mut pane = IrPane {
            explainer,
            detail,
            entries: Vec::new(),
            fields: FxHashMap::default(),
            next_stage: None,
            noted_elsewhere: FxHashSet::default(),
        };
        if detail == Detail::Compact {
            let bodies = items.iter().filter_map(|item| match *item {
                Item::Global(id) => Some((id, RecordFields::new(module, module.body(id)?))),
                _ => None,
            });
            pane.fields = bodies.collect();
        }
        print::lines(module, items).into_iter().for_each(|line| pane.push(line));
        pane
    }

    fn push(&mut self, line: print::Line<'a>) {
        let print::Line { text, key, origin, source_offset, .. } = line;
        let is_blank = text.trim().is_empty();
        if (is_blank && self.entries.is_empty())
            || (self.detail == Detail::Compact && self.is_clutter(key, &text))
        {
            return;
        }
        let joins =
            self.detail == Detail::Compact && matches!(self.op(key), Some(Op::Invoke { .. }));
        match self.entries.last_mut() {
            Some(last)
                if joins
                    && key.row > 0
                    && last.key.subject == key.subject
                    && !last.text.contains(';') =>
            {
                last.text.push_str(&text);
            }
            _ => self.entries.push(Entry { key, text: text.into_owned(), origin, source_offset }),
        }
    }

    fn is_clutter(&self, key: LineKey, text: &str) -> bool {
        let text = text.trim_start();
        let module = self.explainer.module;
        let is_debug_call = self
            .op(key)
            .and_then(Op::as_call)
            .is_some_and(|call| module.calls_intrinsic(call, "dbg"));
        let is_folded = match key.subject {
            Subject::Inst(function, inst) => {
                self.fields.get(&function).is_some_and(|fields| fields.hides(inst))
            }
            _ => false,
        };
        let is_above_definition = key.row < 0 && matches!(key.subject, Subject::Global(_));
        text.is_empty()
            || text.starts_with("#dbg_")
            || is_above_definition
            || is_debug_call
            || is_folded
    }

    /// The instruction that a line is part of, as opposed to a comment above.
    pub fn inst(key: LineKey) -> Option<(GlobalId, InstId)> {
        match key.subject {
            Subject::Inst(function, inst) if key.row >= 0 => Some((function, inst)),
            _ => None,
        }
    }

    pub fn op(&self, key: LineKey) -> Option<&'a Op> {
        let (function, inst) = Self::inst(key)?;
        Some(self.explainer.module.body(function)?.op(inst))
    }

    pub fn module(&self) -> &'a Module {
        self.explainer.module
    }

    pub fn notes(&self, entry: &Entry) -> Vec<Note> {
        match entry.key.subject {
            _ if self.noted_elsewhere.contains(&entry.key) => Vec::new(),
            Subject::Inst(function, inst) if entry.key.row == 0 => {
                self.explainer.notes(function, Some(inst))
            }
            Subject::Global(function) if entry.key.row == 0 => self.explainer.notes(function, None),
            _ => Vec::new(),
        }
    }

    fn why_deleted(&self, key: LineKey) -> Option<String> {
        let (function, inst) = Self::inst(key)?;
        let origin = &self.next_stage?.body(function)?.insts.get(inst)?.origin;
        origin.reason_as::<Prepared>().filter(|&&why| why == Prepared::Deleted)?;
        self.explainer.explain(origin, None)
    }

    fn body(&self, subject: Subject) -> Option<(GlobalId, &'a Body)> {
        match subject {
            Subject::Inst(id, _)
            | Subject::Label(id, _)
            | Subject::Global(id)
            | Subject::End(id) => Some((id, self.explainer.module.body(id)?)),
            Subject::Type(_) | Subject::Other(_) => None,
        }
    }
}

impl Pane for IrPane<'_> {
    fn anchor(&self, index: usize) -> Anchor {
        let entry = &self.entries[index];
        let Some((function, inst)) = Self::inst(entry.key) else {
            let written =
                entry.origin.filter(|origin| origin.change != Change::Inserted).map(Origin::span);
            let span =
                written.or(entry.source_offset.map(|offset| ir::Span::new(offset, offset + 1)));
            return Anchor {
                input_line: span.and_then(|span| self.explainer.reading.line_of(span)),
                ..Anchor::default()
            };
        };
        let mut anchor = self.explainer.anchor(function, inst);
        if let (Some(fields), Some(op)) = (self.fields.get(&function), self.op(entry.key)) {
            anchor.insts.extend(
                fields.folded_into(op).filter_map(|inst| self.explainer.key(function, inst)),
            );
        }
        anchor
    }

    fn line(&self, index: usize) -> Line {
        let entry = &self.entries[index];
        let module = self.explainer.module;
        let body = self.body(entry.key.subject);
        let tokens = match self.detail {
            Detail::Exact => ir_text::exact(&entry.text),
            Detail::Compact => {
                let fields = body.and_then(|(function, _)| self.fields.get(&function));
                ir_text::compact(&entry.text, &Names { module, fields })
            }
        };
        let anchor = self.anchor(index);
        let op = self.op(entry.key);
        let badge = op.filter(|_| entry.key.row == 0).and_then(|op| badge(op, &anchor));
        let reason = match Self::inst(entry.key) {
            Some((function, inst)) => self.explainer.reason(function, inst),
            None => entry
                .origin
                .and_then(|origin| self.explainer.explain(origin, body.map(|(_, body)| body))),
        };
        let reason = reason.or_else(|| self.why_deleted(entry.key));
        let notes = self.notes(entry);
        let call = op.and_then(Op::as_call).filter(|call| !is_intrinsic(module, call));
        let is_call = entry.key.row == 0 && call.is_some();
        Line { tokens, badge, reason, notes, anchor, is_call }
    }
}

struct Names<'a> {
    module: &'a Module,
    fields: Option<&'a RecordFields>,
}

impl Glossary for Names<'_> {
    fn global(&self, token: &str) -> String {
        let name = ir::unescape(token[1..].trim_matches('"'));
        let name = String::from_utf8_lossy(&name);
        string_literal(self.module, &name)
            .unwrap_or_else(|| format!("@{}", trylevel_names::short(&name)))
    }

    fn field(&self, token: &str) -> Option<&str> {
        self.fields?.path(token)
    }

    fn is_nounwind(&self, token: &str) -> bool {
        let group = token[1..]
            .parse()
            .ok()
            .and_then(|number: u32| self.module.attribute_groups.get(&number));
        group.is_some_and(|group| group.has(Traits::NOUNWIND))
    }
}

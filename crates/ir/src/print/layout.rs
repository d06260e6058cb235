//! Decides what prints from the source and what from its fields, and where lines break.

use super::Subject;
use crate::{Body, Change, Extent, GlobalId, Item, Module, Origin, Span};
use std::borrow::Cow;
use std::hash::BuildHasher;

/// A run of output that belongs to one construct.
pub(super) struct Fragment<'a> {
    pub text: Cow<'a, str>,
    pub subject: Subject,
    pub part: Part,
    pub change: Change,
    pub origin: Option<&'a Origin>,
    pub source_offset: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Lead,
    Own,
    Trail,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grain {
    /// A fragment for each part.
    Fine,
    /// One for all of an untouched construct, when only the text is wanted.
    Coarse,
}

/// The items `before` are not printed. They only decide whether a line has to be ended first.
pub(super) fn lay_out<'a>(
    module: &'a Module,
    before: &'a [Item],
    items: &'a [Item],
    grain: Grain,
    sink: &mut dyn FnMut(Fragment<'a>),
) {
    let crlf = module.source.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    let newline = if crlf { "\r\n" } else { "\n" };
    let mut rehearsal = Printer { module, sink: &mut |_| {}, grain, newline, open_line: None };
    before.last().into_iter().for_each(|item| rehearsal.item(item, false));
    let mut printer = Printer { module, sink, grain, newline, open_line: rehearsal.open_line };

    let is_definition =
        |item: &Item| matches!(*item, Item::Global(id) if module.body(id).is_some());
    let mut last_was_definition = before.last().is_some_and(is_definition);
    for item in items {
        printer.item(item, is_definition(item) || last_was_definition);
        last_was_definition = is_definition(item);
    }
}

struct Printer<'a, 's> {
    module: &'a Module,
    sink: &'s mut dyn FnMut(Fragment<'a>),
    grain: Grain,
    newline: &'static str,
    /// Set while the last construct has not ended its line: which it was, and where it stopped.
    open_line: Option<(Subject, u32)>,
}

impl<'a> Printer<'a, '_> {
    fn item(&mut self, item: &'a Item, set_apart: bool) {
        let module = self.module;
        let gap = if set_apart { self.newline } else { "" };
        match item {
            Item::Type(ty, origin) => {
                self.construct(Subject::Type(*ty), origin, gap, || {
                    module.spell_type_definition(*ty)
                });
            }
            Item::Other { text, origin } => {
                let key = match origin.change {
                    Change::Inserted => rustc_hash::FxBuildHasher.hash_one(text) as u32,
                    _ => origin.span().start,
                };
                self.construct(Subject::Other(key), origin, gap, || text.to_string());
            }
            &Item::Global(id) => {
                let origin = &module.globals[id].origin;
                self.construct(Subject::Global(id), origin, gap, || module.spell_global(id));
                if let Some(body) = module.body(id) {
                    self.body(id, body);
                } else if let Some(extent) = module.function(id).and_then(|f| f.unreadable) {
                    self.written(Subject::End(id), extent, None, None);
                }
            }
        }
    }

    fn body(&mut self, id: GlobalId, body: &'a Body) {
        let module = self.module;
        for &block_id in &body.order {
            let block = &body.blocks[block_id];
            let gap = if block_id == body.entry() { "" } else { self.newline };
            let label = Subject::Label(id, block_id);
            self.construct(label, &block.origin, gap, || format!("{}:", block.name));
            for &inst in &block.insts {
                let origin = &body.insts[inst].origin;
                self.construct(Subject::Inst(id, inst), origin, "  ", || {
                    module.spell_inst(body, inst)
                });
            }
        }
        match body.close {
            Some(extent) => self.written(Subject::End(id), extent, None, None),
            None => self.inserted(Subject::End(id), None, "", "}".to_owned()),
        }
    }

    fn construct(
        &mut self,
        subject: Subject,
        origin: &'a Origin,
        lead: &'static str,
        spell: impl FnOnce() -> String,
    ) {
        let newline = self.newline;
        let spell = || if newline == "\n" { spell() } else { spell().replace('\n', newline) };
        match origin.change {
            Change::Untouched => self.written(subject, origin.extent, Some(origin), None),
            // A label that the text left out has no line of its own to be edited on.
            Change::Edited if !origin.span().range().is_empty() => {
                self.written(subject, origin.extent, Some(origin), Some(spell()));
            }
            _ => self.inserted(subject, Some(origin), lead, spell()),
        }
    }

    fn end_line(&mut self) {
        if let Some((subject, _)) = self.open_line.take() {
            self.emit(subject, Part::Trail, Change::Untouched, None, None, self.newline.into());
        }
    }

    fn written(
        &mut self,
        subject: Subject,
        extent: Extent,
        origin: Option<&'a Origin>,
        edited: Option<String>,
    ) {
        if extent.lead == extent.end {
            return;
        }
        if self.open_line.is_some_and(|(_, stopped)| stopped != extent.lead) {
            self.end_line();
        }
        let source: &'a str = &self.module.source;
        let Extent { lead, span, end } = extent;
        let slice = |start, end| Cow::Borrowed(Span::new(start, end).of(source));
        let same = Change::Untouched;
        let ends_line = matches!(source.as_bytes()[end as usize - 1], b'\n' | b'\r');
        self.open_line = (!ends_line).then_some((subject, end));
        if self.grain == Grain::Coarse && edited.is_none() {
            return self.emit(subject, Part::Own, same, origin, Some(lead), slice(lead, end));
        }
        self.emit(subject, Part::Lead, same, None, Some(lead), slice(lead, span.start));
        match edited {
            Some(text) => self.emit(subject, Part::Own, Change::Edited, origin, None, text.into()),
            None => {
                let text = slice(span.start, span.end);
                self.emit(subject, Part::Own, same, origin, Some(span.start), text);
            }
        }
        self.emit(subject, Part::Trail, same, None, Some(span.end), slice(span.end, end));
    }

    fn inserted(
        &mut self,
        subject: Subject,
        origin: Option<&'a Origin>,
        lead: &'a str,
        text: String,
    ) {
        self.end_line();
        self.emit(subject, Part::Lead, Change::Inserted, None, None, lead.into());
        self.emit(subject, Part::Own, Change::Inserted, origin, None, text.into());
        self.emit(subject, Part::Trail, Change::Inserted, None, None, self.newline.into());
    }

    fn emit(
        &mut self,
        subject: Subject,
        part: Part,
        change: Change,
        origin: Option<&'a Origin>,
        source_offset: Option<u32>,
        text: Cow<'a, str>,
    ) {
        if !text.is_empty() {
            (self.sink)(Fragment { text, subject, part, change, origin, source_offset });
        }
    }
}

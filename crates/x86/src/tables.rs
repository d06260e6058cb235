//! Writes the numbering out as the tables that the runtime reads. Every field is 32 bits.

use std::borrow::Cow;

use trylevel_eh::{Action, Code, Frame, Handler, Numbering, Personality, TryBlock, adjectives};
use trylevel_ir::{BlockId, SecondaryMap};

use crate::analysis::Facts;
use crate::frame::FrameBuilder;
use crate::machine::{Data, DataKind, Datum, Row, Section, Size, SymbolId, Value};
use crate::symbols::Symbols;

/// Says that FuncInfo has all the fields up to its flags.
const FUNC_INFO_MAGIC: i32 = 0x1993_0522;
/// In `_except_handler4`'s header: the frame has no buffer-overrun cookie.
const NO_COOKIE: i32 = -2;
/// What LLVM wrote for the guard's offset before it had a guard.
const NO_GUARD: i32 = 9999;

fn number(value: i32, label: impl Into<Cow<'static, str>>) -> Row {
    Row::new(Datum::Int(Size::Dword, value.into()), label)
}

fn pointer(symbol: Option<SymbolId>, label: &'static str) -> Row {
    symbol.map_or_else(
        || number(0, label),
        |symbol| Row::new(Datum::Address(Value::address(symbol)), label),
    )
}

/// `labels` are those of the blocks that have code.
pub fn exception_tables(
    facts: &Facts,
    layout: &FrameBuilder,
    labels: &SecondaryMap<BlockId, Option<SymbolId>>,
    symbols: &mut Symbols,
) -> Vec<Data> {
    let mut writer = Writer { facts, layout, labels, symbols, tables: Vec::new() };
    match &facts.exceptions.frame {
        Some(frame) if frame.personality().is_seh() => writer.scope_table(frame),
        Some(frame) => writer.func_info(&frame.numbering),
        None => {}
    }
    writer.tables
}

struct Writer<'a, 'b> {
    facts: &'b Facts<'b>,
    layout: &'b FrameBuilder<'b>,
    labels: &'b SecondaryMap<BlockId, Option<SymbolId>>,
    symbols: &'b mut Symbols<'a>,
    tables: Vec<Data>,
}

impl Writer<'_, '_> {
    fn scope_table(&mut self, frame: &Frame) {
        let mut rows = Vec::new();
        if frame.personality() == Personality::Seh4 {
            let guard = frame.guard.and_then(|guard| self.layout.variables.get(&guard).copied());
            rows.extend([
                number(NO_COOKIE, "GSCookieOffset: none"),
                number(0, "GSCookieXOROffset"),
                number(guard.unwrap_or(NO_GUARD), "EHCookieOffset: the guard"),
                number(0, "EHCookieXOROffset"),
            ]);
        }
        for (row, state) in frame.numbering.states.iter().zip(0..) {
            let parent =
                if row.parent.0 < 0 { frame.personality().base_state() } else { row.parent };
            let [filter, handler] = match row.action {
                Action::Except { filter, handler } => [
                    pointer(filter.map(|filter| self.symbols.global(filter)), "filter"),
                    pointer(self.entry_of(Code::Funclet(handler)), "__except"),
                ],
                action => [number(0, "no filter"), pointer(self.cleanup_of(action), "__finally")],
            };
            rows.extend(self.about(
                [number(parent.0, format!("state {state}: enclosed by")), filter, handler],
                row.pad,
                state,
            ));
        }
        let symbol = self.symbols.exception_table(self.facts.id);
        self.add_table(Some(symbol), DataKind::ScopeTable, rows);
    }

    fn func_info(&mut self, numbering: &Numbering) {
        let stem = self.symbols.stem(self.facts.id);
        let mut table = |name: &str, is_empty: bool| {
            (!is_empty).then(|| self.symbols.label(format!("${name}${stem}").into(), None))
        };
        let (unwind_map, try_map) = (
            table("stateUnwindMap", numbering.states.is_empty()),
            table("tryMap", numbering.tries.is_empty()),
        );
        let handler_maps: Vec<_> = (0..numbering.tries.len())
            .map(|row| table(&format!("handlerMap${row}"), false))
            .collect();

        let rows = vec![
            number(FUNC_INFO_MAGIC, "magic number"),
            number(numbering.states.len() as i32, "number of states"),
            pointer(unwind_map, "unwind map"),
            number(numbering.tries.len() as i32, "number of try blocks"),
            pointer(try_map, "try map"),
            number(0, "IP map entries: none on x86"),
            number(0, "IP map"),
            number(0, "exception specification"),
            match trylevel_eh::is_asynchronous(self.facts.module) {
                true => number(0, "flags: faults are seen too"),
                false => number(1, "flags: C++ exceptions only"),
            },
        ];
        let symbol = self.symbols.exception_table(self.facts.id);
        self.add_table(Some(symbol), DataKind::FuncInfo, rows);

        let mut rows = Vec::new();
        for (row, state) in numbering.states.iter().zip(0..) {
            let action = self.cleanup_of(row.action);
            let action = pointer(action, if action.is_some() { "action" } else { "no action" });
            rows.extend(self.about(
                [number(row.parent.0, format!("state {state}: unwinds to")), action],
                row.pad,
                state,
            ));
        }
        self.add_table(unwind_map, DataKind::UnwindMap, rows);

        let pad_of = |block: &TryBlock| {
            numbering.row(block.low).map_or(self.facts.body.entry(), |row| row.pad)
        };
        let pads: Vec<BlockId> = numbering.tries.iter().map(pad_of).collect();
        let mut rows = Vec::new();
        for ((block, &handlers), &pad) in numbering.tries.iter().zip(&handler_maps).zip(&pads) {
            let fields = [
                number(block.low.0, "TryLow"),
                number(block.high.0, "TryHigh"),
                number(block.catch_high.0, "CatchHigh"),
                number(block.handlers.len() as i32, "number of handlers"),
                pointer(handlers, "handler map"),
            ];
            rows.extend(self.about(fields, pad, block.low.0));
        }
        self.add_table(try_map, DataKind::TryMap, rows);

        for ((block, symbol), pad) in numbering.tries.iter().zip(handler_maps).zip(pads) {
            let rows = block
                .handlers
                .iter()
                .flat_map(|handler| self.handler(handler, pad, block.high.0 + 1))
                .collect();
            self.add_table(symbol, DataKind::HandlerMap, rows);
        }
    }

    fn handler(&mut self, handler: &Handler, try_pad: BlockId, state: i32) -> [Row; 4] {
        let object = handler.object.and_then(|local| self.layout.variables.get(&local).copied());
        let descriptor = handler.type_descriptor.map(|id| self.symbols.global(id));
        let fields = [
            number(handler.adjectives as i32, adjectives(handler.adjectives)),
            pointer(descriptor, if descriptor.is_some() { "type" } else { "type: any" }),
            number(
                object.unwrap_or(0),
                if object.is_some() { "catch object, from EBP" } else { "no catch object" },
            ),
            pointer(self.entry_of(handler.code), "handler"),
        ];
        self.about(fields, if let Code::Funclet(pad) = handler.code { pad } else { try_pad }, state)
    }

    fn cleanup_of(&mut self, action: Action) -> Option<SymbolId> {
        if let Action::Cleanup(code) = action { self.entry_of(code) } else { None }
    }

    /// A pad that nothing reaches has a state, but no code.
    fn entry_of(&mut self, code: Code) -> Option<SymbolId> {
        match code {
            Code::Funclet(block) => self.labels[block],
            Code::Outlined(function) => Some(self.symbols.global(function)),
        }
    }

    fn about<const N: usize>(&self, rows: [Row; N], pad: BlockId, state: i32) -> [Row; N] {
        let origin = self.facts.body.blocks.is_valid(pad).then(|| self.facts.body.head(pad));
        rows.map(|row| Row { origin, state: Some(state), ..row })
    }

    /// An empty table has no symbol, and is left out.
    fn add_table(&mut self, symbol: Option<SymbolId>, kind: DataKind, rows: Vec<Row>) {
        let Some(symbol) = symbol else { return };
        self.tables.push(Data { symbol, section: Section::ExceptionTables, align: 4, kind, rows });
    }
}

fn adjectives(bits: u32) -> String {
    let known = [
        (adjectives::CONST, "const"),
        (adjectives::VOLATILE, "volatile"),
        (adjectives::REFERENCE, "reference"),
        (adjectives::ELLIPSIS, "catch (...)"),
    ];
    let words: Vec<&str> =
        known.iter().filter(|(bit, _)| bits & bit != 0).map(|&(_, word)| word).collect();
    if words.is_empty() { "adjectives".into() } else { format!("adjectives: {}", words.join(" ")) }
}

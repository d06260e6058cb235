//! Lays one unit out as lines: sections, labels, code and data.

use std::fmt::Write;

use super::syntax::Writer;
use super::{Facts, LineKind, ListingLine, Piece, Syntax, comment};
use crate::machine::{Data, Datum, Item, Region, Role, Row, Section, Size, SymbolId, Unit};

/// Long strings are split, so that no line outgrows a screen.
const BYTES_PER_LINE: usize = 64;

pub(super) fn print(unit: &Unit, syntax: Syntax, sink: &mut dyn FnMut(&ListingLine)) {
    let is_thunk = unit.code.iter().any(|line| line.role == Role::Thunk);
    let line = ListingLine::default();
    let mut printer = Printer { unit, syntax, sink, line, exception_code: is_thunk };
    if unit.exported {
        printer.directive(".globl").symbol(SymbolId::OWN);
        printer.finish(Facts::default());
    }
    if !unit.code.is_empty() {
        printer.code();
    }
    printer.equates();
    let mut section = None;
    for data in &unit.data {
        printer.exception_code = is_thunk || data.kind.is_exception_table();
        if section.replace(&data.section) != Some(&data.section) {
            printer.data_section(data);
        }
        printer.data(data);
    }
    printer.exception_code = true;
    for &handler in &unit.safe_handlers {
        printer.directive(".safeseh").symbol(handler);
        printer.finish(Facts::default());
    }
}

struct Printer<'a> {
    unit: &'a Unit,
    syntax: Syntax,
    sink: &'a mut dyn FnMut(&ListingLine),
    /// The line being written. Its buffers are reused.
    line: ListingLine,
    /// All lines are exception code for now, whatever their own facts say.
    exception_code: bool,
}

impl Printer<'_> {
    fn code(&mut self) {
        let unit = self.unit;
        // Only a symbol that is typed as a function may be named by `.safeseh`.
        self.directive(".def").symbol(SymbolId::OWN);
        for (field, number) in [(".scl", if unit.exported { 2 } else { 3 }), (".type", 32)] {
            self.writer().punctuation("; ");
            self.directive(field).number(number);
        }
        self.writer().punctuation("; ");
        self.line.push(Piece::Directive, ".endef");
        self.finish(Facts::default());
        self.section(".text", "xr", true);
        for (index, line) in unit.code.iter().enumerate() {
            let kind = match &line.item {
                Item::Label(symbol) => {
                    self.label(*symbol);
                    LineKind::Label
                }
                Item::Inst(inst) => {
                    self.writer().instruction(inst);
                    comment::instruction(unit, inst, line.role, &mut self.line);
                    LineKind::Instruction
                }
            };
            self.finish(Facts {
                kind,
                origin: line.origin,
                index: Some(index),
                role: Some(line.role),
                state: line.role.state(),
                exception_code: line.role.is_exception_code() || line.region != Region::Body,
            });
        }
    }

    fn equates(&mut self) {
        for &(symbol, value) in &self.unit.equates {
            let mut writer = self.datum(".set");
            writer.symbol(symbol);
            writer.punctuation(", ");
            writer.value(value);
            comment::symbol(self.unit, symbol, &mut self.line);
            // A number is a frame offset, for a filter.
            let exception_code = symbol != SymbolId::OWN && value.symbol.is_none();
            self.finish(Facts { kind: LineKind::Data, exception_code, ..Facts::default() });
        }
    }

    fn data_section(&mut self, data: &Data) {
        let only_zeros = data.rows.iter().all(|row| matches!(row.datum, Datum::Zeros(_)));
        let (name, flags) = match &data.section {
            Section::Writable if only_zeros => (".bss", "bw"),
            Section::Writable => (".data", "dw"),
            Section::ReadOnly => (".rdata", "dr"),
            Section::ExceptionTables => (".xdata", "dr"),
            Section::ThreadLocal => (".tls$", "dw"),
            Section::Constructors(name) => (&**name, "dr"),
        };
        self.section(name, flags, data.symbol == SymbolId::OWN);
    }

    fn section(&mut self, name: &str, flags: &str, holds_own_symbol: bool) {
        self.directive(".section");
        self.line.push(Piece::Directive, name);
        self.writer().punctuation(",");
        self.line.text.extend(["\"", flags, "\""]);
        self.line.end_piece(Piece::String);
        if let Some(comdat) = self.unit.comdat {
            let choice = if comdat.leads && holds_own_symbol { "discard" } else { "associative" };
            self.writer().punctuation(",");
            self.line.push(Piece::Directive, choice);
            self.writer().punctuation(",");
            self.writer().symbol(comdat.key);
        }
        self.finish(Facts::default());
    }

    fn data(&mut self, data: &Data) {
        if data.align > 1 {
            self.directive(".p2align").number(data.align.ilog2().into());
            self.finish(Facts::default());
        }
        self.label(data.symbol);
        self.finish(Facts { kind: LineKind::Label, ..Facts::default() });
        data.rows.iter().for_each(|row| self.row(row));
    }

    fn row(&mut self, row: &Row) {
        let facts = Facts {
            kind: LineKind::Data,
            origin: row.origin,
            state: row.state,
            ..Facts::default()
        };
        self.line.remark(None, &row.label);
        match &row.datum {
            Datum::Int(size, number) => {
                let directive = match size {
                    Size::Byte => ".byte",
                    Size::Word => ".short",
                    Size::Dword => ".long",
                    Size::Qword => ".quad",
                };
                self.datum(directive).number_of_size(*size, *number);
            }
            Datum::Address(value) => {
                self.datum(".long").value(*value);
                comment::value(self.unit, *value, &mut self.line);
            }
            Datum::Zeros(count) => self.datum(".zero").number((*count).into()),
            Datum::Bytes(bytes) => {
                for chunk in bytes.chunks(BYTES_PER_LINE) {
                    self.string(chunk);
                    self.finish(facts);
                }
                return;
            }
        }
        self.finish(facts);
    }

    fn label(&mut self, symbol: SymbolId) {
        self.writer().symbol(symbol);
        self.writer().punctuation(":");
        comment::symbol(self.unit, symbol, &mut self.line);
    }

    fn string(&mut self, bytes: &[u8]) {
        let terminated = bytes.strip_suffix(&[0]);
        self.datum(if terminated.is_some() { ".asciz" } else { ".ascii" });
        let text = &mut self.line.text;
        text.push('"');
        for &byte in terminated.unwrap_or(bytes) {
            match byte {
                b'\n' => text.push_str("\\n"),
                b'"' | b'\\' => text.extend(['\\', char::from(byte)]),
                b' '..=b'~' => text.push(char::from(byte)),
                _ => _ = write!(text, "\\{byte:03o}"),
            }
        }
        self.line.push(Piece::String, "\"");
    }

    fn directive(&mut self, name: &str) -> Writer<'_> {
        self.line.push(Piece::Directive, name);
        self.line.push(Piece::Padding, " ");
        self.writer()
    }

    /// Starts a directive whose operand stands in a column, like an instruction's.
    fn datum(&mut self, name: &str) -> Writer<'_> {
        self.line.push(Piece::Directive, name);
        self.line.pad();
        self.writer()
    }

    fn writer(&mut self) -> Writer<'_> {
        Writer { unit: self.unit, syntax: self.syntax, out: &mut self.line }
    }

    fn finish(&mut self, facts: Facts) {
        self.line.facts =
            Facts { exception_code: facts.exception_code || self.exception_code, ..facts };
        (self.sink)(&self.line);
        self.line.clear();
    }
}

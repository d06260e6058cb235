//! Lays one unit out as lines: sections, labels, code and data.

use std::fmt::Write;

use super::comment::{self, Commenter};
use super::syntax::Writer;
use super::{Facts, LineKind, ListingLine, Syntax};
use crate::machine::{Data, Datum, Item, Region, Role, Row, Section, Size, SymbolId, Unit};

/// Long strings are split, so that no line outgrows a screen.
const BYTES_PER_LINE: usize = 64;

pub(super) fn print(
    unit: &Unit,
    syntax: Syntax,
    commenter: &mut Commenter,
    sink: &mut dyn FnMut(&ListingLine),
) {
    let is_thunk = unit.code.iter().any(|line| line.role == Role::Thunk);
    let line = ListingLine::default();
    let mut printer = Printer { unit, syntax, commenter, sink, line, exception_code: is_thunk };
    if unit.exported {
        printer.about_symbol(".globl ", SymbolId::OWN, "");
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
        printer.about_symbol(".safeseh ", handler, "");
    }
}

struct Printer<'a> {
    unit: &'a Unit,
    syntax: Syntax,
    commenter: &'a mut Commenter,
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
        let class =
            if unit.exported { "; .scl 2; .type 32; .endef" } else { "; .scl 3; .type 32; .endef" };
        self.about_symbol(".def ", SymbolId::OWN, class);
        self.section(".text", "xr", true);
        for (index, line) in unit.code.iter().enumerate() {
            let kind = match &line.item {
                Item::Label(symbol) => {
                    self.label(*symbol);
                    LineKind::Label
                }
                Item::Inst(inst) => {
                    self.writer().instruction(inst);
                    self.commenter.instruction(unit, inst, line.role, &mut self.line.comment);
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
            let mut writer = self.writer();
            writer.push(".set    ");
            writer.symbol(symbol);
            writer.push(", ");
            writer.value(value);
            self.commenter.symbol(self.unit, symbol, &mut self.line.comment);
            let exception_code = symbol != SymbolId::OWN;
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
        _ = write!(self.line.text, ".section {name},\"{flags}\"");
        if let Some(comdat) = self.unit.comdat {
            let mut writer = self.writer();
            writer.push(if comdat.leads && holds_own_symbol {
                ",discard,"
            } else {
                ",associative,"
            });
            writer.symbol(comdat.key);
        }
        self.finish(Facts::default());
    }

    fn data(&mut self, data: &Data) {
        if data.align > 1 {
            _ = write!(self.line.text, ".p2align {}", data.align.ilog2());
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
        comment::add(&mut self.line.comment, &row.label);
        let mut writer = self.writer();
        match &row.datum {
            Datum::Int(size, number) => {
                writer.push(match size {
                    Size::Byte => ".byte   ",
                    Size::Word => ".short  ",
                    Size::Dword => ".long   ",
                    Size::Qword => ".quad   ",
                });
                writer.number(*number);
            }
            Datum::Address(value) => {
                writer.push(".long   ");
                writer.value(*value);
                self.commenter.value(self.unit, *value, &mut self.line.comment);
            }
            Datum::Zeros(count) => {
                writer.push(".zero   ");
                writer.number((*count).into());
            }
            Datum::Bytes(bytes) => {
                for chunk in bytes.chunks(BYTES_PER_LINE) {
                    write_string(chunk, &mut self.line.text);
                    self.finish(facts);
                }
                return;
            }
        }
        self.finish(facts);
    }

    fn label(&mut self, symbol: SymbolId) {
        self.writer().symbol(symbol);
        self.line.text.push(':');
        self.commenter.symbol(self.unit, symbol, &mut self.line.comment);
    }

    fn about_symbol(&mut self, directive: &str, symbol: SymbolId, rest: &str) {
        let mut writer = self.writer();
        writer.push(directive);
        writer.symbol(symbol);
        writer.push(rest);
        self.finish(Facts::default());
    }

    fn writer(&mut self) -> Writer<'_> {
        Writer { unit: self.unit, syntax: self.syntax, out: &mut self.line.text }
    }

    fn finish(&mut self, facts: Facts) {
        self.line.facts =
            Facts { exception_code: facts.exception_code || self.exception_code, ..facts };
        (self.sink)(&self.line);
        self.line.text.clear();
        self.line.comment.clear();
    }
}

fn write_string(bytes: &[u8], out: &mut String) {
    let (directive, bytes) = match bytes.strip_suffix(&[0]) {
        Some(text) => (".asciz  \"", text),
        None => (".ascii  \"", bytes),
    };
    out.push_str(directive);
    for &byte in bytes {
        match byte {
            b'\n' => out.push_str("\\n"),
            b'"' | b'\\' => out.extend(['\\', char::from(byte)]),
            b' '..=b'~' => out.push(char::from(byte)),
            _ => _ = write!(out, "\\{byte:03o}"),
        }
    }
    out.push('"');
}

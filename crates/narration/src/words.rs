//! What things are called in sentences: functions, types, exceptions, catches and cleanups.

use trylevel_ir::Op;
use trylevel_sim::layout::UNKNOWN_METHOD;
use trylevel_sim::tables::{self, Clause, FuncInfo, ScopeRow, ScopeTable, ThrowInfo, TryRow};
use trylevel_sim::{Exception, Instruction, Memory, Record, code};
use trylevel_views::explain::Explainer;
use trylevel_views::text::{printable, readable, type_name};
use trylevel_x86::machine::Op as MachineOp;

use crate::Loaded;

impl Loaded<'_> {
    pub(crate) fn explainer(&self) -> Explainer<'_> {
        Explainer::of(&self.subject)
    }

    pub(crate) fn name_of(&self, unit: u32) -> String {
        readable(&self.image.unit(unit).name)
    }

    /// The function that an address lies in.
    pub(crate) fn name_at(&self, address: u32) -> String {
        match self.image.function_name(address) {
            Some(name) => readable(name),
            None if address == UNKNOWN_METHOD => "a virtual function".into(),
            None => format!("{address:08X}"),
        }
    }

    /// Whose record it is, ready for a sentence.
    pub(crate) fn owner(&self, record: Record) -> String {
        if self.hides_record(record) {
            return "the library".into();
        }
        record.function.map_or("the outer frame".into(), |unit| format!("`{}`", self.name_of(unit)))
    }

    pub(crate) fn throwable_name(&self, index: usize) -> String {
        type_name(&self.image.throwables()[index].mangled)
    }

    fn type_name(&self, descriptor: u32) -> String {
        let mangled = tables::type_name(self.image.memory(), descriptor).unwrap_or_default();
        type_name(&String::from_utf8_lossy(&mangled))
    }

    pub(crate) fn thrown_type(&self, info: u32) -> String {
        let memory = self.image.memory();
        let own = ThrowInfo::read(memory, info).and_then(|info| info.catchable(memory, 0));
        own.map_or("an unknown type".into(), |own| self.type_name(own.descriptor))
    }

    /// `` `int` `` or `an access violation`.
    pub(crate) fn kind_of(&self, exception: Exception) -> String {
        match exception {
            Exception::Cxx { info, .. } => format!("`{}`", self.thrown_type(info)),
            Exception::Rethrow => "a `throw;` with no object".into(),
            _ => fault_name(exception.code()),
        }
    }

    /// The same as a label: with the value of a thrown number, and with no article.
    pub(crate) fn exception(&self, exception: Exception, memory: &Memory) -> String {
        match exception {
            Exception::Cxx { object, info } if self.thrown_type(info) == "int" => {
                format!("`int` {}", memory.word(object).unwrap_or_default() as i32)
            }
            _ => self.bare_kind_of(exception),
        }
    }

    /// `` `int` `` or `access violation`.
    pub(crate) fn bare_kind_of(&self, exception: Exception) -> String {
        let kind = self.kind_of(exception);
        kind.strip_prefix("a ").or(kind.strip_prefix("an ")).unwrap_or(&kind).into()
    }

    pub(crate) fn func_info(&self, unit: u32) -> Option<FuncInfo> {
        let is_cxx = self.image.personality(unit)? == trylevel_sim::Personality::Cxx;
        FuncInfo::read(self.image.memory(), self.image.table_of(unit).filter(|_| is_cxx)?).ok()
    }

    pub(crate) fn scope_table(&self, unit: u32) -> Option<ScopeTable> {
        self.image.scope_table(unit, self.image.table_of(unit)?)
    }

    pub(crate) fn scope_row(&self, unit: u32, state: i32) -> Option<ScopeRow> {
        let table = self.scope_table(unit).filter(|table| (state as u32) < table.states)?;
        table.row(self.image.memory(), state as u32).ok()
    }

    pub(crate) fn try_rows(&self, unit: u32) -> impl Iterator<Item = TryRow> {
        let rows = move |info: FuncInfo| {
            (0..info.try_rows).map_while(move |row| info.try_row(self.image.memory(), row).ok())
        };
        self.func_info(unit).into_iter().flat_map(rows)
    }

    pub(crate) fn clause(&self, record: Record, row: u32, clause: u32) -> Option<(TryRow, Clause)> {
        let row = self.func_info(record.function?)?.try_row(self.image.memory(), row).ok()?;
        Some((row, row.clause(self.image.memory(), clause).ok()?))
    }

    /// `catch (const Error&)`.
    pub(crate) fn catch_name(&self, clause: Clause) -> String {
        let Some(descriptor) = clause.descriptor else { return "catch (...)".into() };
        let has = |adjective, word| if clause.adjectives & adjective != 0 { word } else { "" };
        format!(
            "catch ({}{}{})",
            has(Clause::CONST, "const "),
            self.type_name(descriptor),
            has(Clause::REFERENCE, "&")
        )
    }

    pub(crate) fn catch_at(&self, record: Record, row: u32, clause: u32) -> String {
        self.clause(record, row, clause)
            .map_or("catch".into(), |(_, clause)| self.catch_name(clause))
    }

    /// What a cleanup funclet does, to follow "to": ``destroy `inner` ``.
    pub(crate) fn cleanup(&self, funclet: u32) -> String {
        let mut calls = self.calls_in(funclet);
        let Some((call, symbol)) =
            calls.next().and_then(|call| Some((call, self.callee_of(call)?)))
        else {
            return "run its cleanup code".into();
        };
        let (callee, symbol) = (readable(symbol), symbol.trim_start_matches('\u{1}'));
        let is_destructor = symbol.starts_with("??1") || symbol.starts_with("??_D");
        let first = match self.object_of(call).filter(|_| is_destructor) {
            Some(variable) => format!("destroy `{variable}`"),
            None if symbol.starts_with("?fin$") => "run the `__finally` block".into(),
            None if symbol == "__std_terminate" => "call `std::terminate`".into(),
            None => format!("call `{callee}`"),
        };
        if calls.next().is_some() { first + ", and more" } else { first }
    }

    /// The calls of a funclet, as far as its first way out.
    pub(crate) fn calls_in(&self, funclet: u32) -> impl Iterator<Item = &Instruction> {
        let mut has_left = false;
        let code = self.image.code_from(funclet).map(|(_, instruction)| instruction);
        let own = code.take_while(move |instruction| {
            let is_tail_call = instruction.op() == MachineOp::Jmp && instruction.call.is_some();
            let leaves =
                is_tail_call || matches!(instruction.op(), MachineOp::Ret | MachineOp::Int3);
            !std::mem::replace(&mut has_left, leaves)
        });
        own.filter(|instruction| instruction.call.is_some())
    }

    /// The variable that a destructor is called on, if the IR has kept its name.
    fn object_of(&self, call: &Instruction) -> Option<String> {
        let body = self.body_of(call.unit)?;
        let object = &body.op(call.origin?).as_call()?.args.first()?.operand.value;
        let is_variable = matches!(body.op(body.definition(object)?), Op::Alloca { .. });
        let name = body.locals[object.as_local()?].name.text().filter(|_| is_variable)?;
        Some(printable(name).into())
    }

    /// What being in a state means, to follow a colon.
    pub(crate) fn meaning(&self, unit: u32, state: i32) -> Option<String> {
        if state == self.image.personality(unit)?.base_state().0 {
            return Some(
                "an exception from here on finds nothing to catch or clean up in this frame".into(),
            );
        }
        if let Some(row) = self.scope_row(unit, state) {
            return Some(match row.filter {
                None if !self.cleanup(row.handler).contains("__finally") => self.must(row.handler),
                None => "what follows is inside a `__try` that has a `__finally`".into(),
                Some(_) => "what follows is inside a `__try` that has an `__except`".into(),
            });
        }
        let info = self.func_info(unit).filter(|info| (state as u32) < info.states)?;
        if let Some(cleanup) = info.unwind_row(self.image.memory(), state as u32).ok()?.cleanup {
            return Some(self.must(cleanup));
        }
        let row = self.try_rows(unit).find(|row| row.low == state || row.catch_state() == state)?;
        let catch = self.catch_name(row.clause(self.image.memory(), 0).ok()?);
        Some(if row.low == state {
            format!("what follows is inside the try block of `{catch}`")
        } else {
            "what follows is inside a catch".into()
        })
    }

    fn must(&self, cleanup: u32) -> String {
        format!("an exception from here on has to {}", self.cleanup(cleanup))
    }
}

pub(crate) fn fault_name(code: u32) -> String {
    match code {
        code::ACCESS_VIOLATION => "an access violation".into(),
        code::DIVIDE_BY_ZERO => "a division by zero".into(),
        code::INTEGER_OVERFLOW => "an integer overflow".into(),
        code::GUARD_PAGE => "a guard page violation".into(),
        code::BREAKPOINT => "a breakpoint".into(),
        code::ILLEGAL_INSTRUCTION => "an illegal instruction".into(),
        code::UNWIND => "a bare unwind".into(),
        _ => format!("exception 0x{code:08X}"),
    }
}

/// `1–2`, or `1`.
pub(crate) fn span_of(row: TryRow) -> String {
    if row.low == row.high { row.low.to_string() } else { format!("{}–{}", row.low, row.high) }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

//! What things are called in sentences: functions, types, exceptions, catches and cleanups.

use std::rc::Rc;

use trylevel_eh::{Action, Code, State, StateName, adjectives};
use trylevel_session::Facts;
use trylevel_sim::layout::UNKNOWN_METHOD;
use trylevel_sim::tables::{self, Clause, FuncInfo, ScopeRow, ScopeTable, ThrowInfo, TryRow};
use trylevel_sim::{Exception, Instruction, Memory, Record, Site, code};
use trylevel_views::explain::Explainer;
use trylevel_views::text::{mention, quotable, type_name};
use trylevel_x86::machine::Op as MachineOp;

use crate::Loaded;

/// The type that a scenario throws to get past every typed catch.
const UNRELATED: &str = "Unrelated";
/// A program may have a type of that name itself.
const UNRELATED_DESCRIPTOR: &str = "??_R0?AUUnrelated@@@8";

impl Loaded<'_> {
    pub(crate) fn explainer(&self) -> Explainer<'_> {
        Explainer::of(&self.subject)
    }

    pub(crate) fn name_of(&self, unit: u32) -> String {
        quotable(&self.image.unit(unit).name)
    }

    /// The function that an address lies in.
    pub(crate) fn name_at(&self, address: u32) -> String {
        match self.image.function_name(address) {
            Some(name) => quotable(name),
            None if address == UNKNOWN_METHOD => "a virtual function".into(),
            None => format!("{address:08X}"),
        }
    }

    /// The same, ready for a sentence.
    pub(crate) fn mention_at(&self, address: u32) -> String {
        let symbol = self.image.function_name(address);
        symbol.map_or_else(|| format!("`{}`", self.name_at(address)), mention)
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
        let name = || {
            let info = ThrowInfo::read(memory, info).ok()?;
            let qualifier = if info.qualifiers & adjectives::CONST == 0 { "" } else { "const " };
            Some(format!(
                "{qualifier}{}",
                self.type_name(info.catchable(memory, 0).ok()?.descriptor)
            ))
        };
        name().unwrap_or_else(|| "an unknown type".into())
    }

    /// `` `int` ``, or words for the type that the simulator makes up.
    pub(crate) fn type_in_words(&self, info: u32) -> String {
        match self.thrown_type(info) {
            name if name == UNRELATED
                && self.module.global_named(UNRELATED_DESCRIPTOR).is_none() =>
            {
                "a type that no catch block names".into()
            }
            name => format!("`{name}`"),
        }
    }

    /// The same, to follow "throws".
    pub(crate) fn thrown(&self, exception: Exception) -> String {
        match (exception, self.kind_of(exception)) {
            (Exception::Cxx { .. }, kind) if !kind.starts_with('`') => {
                format!("an object of {kind}")
            }
            (_, kind) => kind,
        }
    }

    /// `` `int` `` or `an access violation`.
    pub(crate) fn kind_of(&self, exception: Exception) -> String {
        match exception {
            Exception::Cxx { info, .. } => self.type_in_words(info),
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
        if matches!(exception, Exception::Cxx { .. }) && !kind.starts_with('`') {
            return "object".into();
        }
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
        let caught = clause.descriptor.map(|descriptor| self.type_name(descriptor));
        adjectives::spell_catch(clause.adjectives, caught.as_deref())
    }

    pub(crate) fn catch_at(&self, record: Record, row: u32, clause: u32) -> String {
        self.clause(record, row, clause)
            .map_or("catch".into(), |(_, clause)| self.catch_name(clause))
    }

    /// "the `catch (int)` on line 9" or, with no line information, just "`catch (int)`".
    pub(crate) fn catch_block(&self, record: Record, row: u32, clause: u32) -> String {
        let in_source = record.function.and_then(|unit| self.catch_in_source(unit, row, clause));
        in_source.unwrap_or_else(|| format!("`{}`", self.catch_at(record, row, clause)))
    }

    /// Only the source can say `const` of a reference, since clang leaves that out of the table.
    pub(crate) fn catch_in_source(&self, unit: u32, row: u32, clause: u32) -> Option<String> {
        let facts = self.facts_of(unit).filter(|it| it.names.has_lines())?;
        let handler = facts.numbering.tries.get(row as usize)?.handlers.get(clause as usize)?;
        let Code::Funclet(pad) = handler.code else { return None };
        Some(facts.names.handler(pad)?.name.clone())
    }

    /// "the `__except` on line 9", for the state of its `__try`.
    pub(crate) fn except_block(&self, record: Record, state: i32) -> String {
        let in_source = || {
            let facts = self.facts_of(record.function?).filter(|it| it.names.has_lines())?;
            let Action::Except { handler, .. } = facts.numbering.row(State(state))?.action else {
                return None;
            };
            Some(facts.names.handler(handler)?.name.clone())
        };
        in_source().unwrap_or_else(|| "the `__except` block".into())
    }

    /// "on line 9" for the code of a catch block, and "to destroy `inner`" for that of a cleanup.
    pub(crate) fn funclet_in_source(&self, address: u32) -> Option<String> {
        let Site { unit, origin } = self.image.instruction(address)?.site()?;
        let facts = self.facts_of(unit).filter(|it| it.names.has_lines())?;
        let (block, _) = self.body_of(unit)?.walk().find(|&(_, inst)| inst == origin)?;
        let pad = facts.funclets.owner(block)?;
        match facts.names.handler(pad) {
            Some(handler) => Some(format!("on line {}", handler.first_line?)),
            None => {
                let deed = facts.names.state(*facts.numbering.pad_states.get(&pad)?).deed.as_ref();
                Some(format!("to {}", deed?))
            }
        }
    }

    /// What a state means, if the source can say.
    pub(crate) fn meaning_in_source(&self, unit: u32, state: i32) -> Option<String> {
        self.facts_of(unit).filter(|it| it.names.has_lines())?;
        Some(self.state_name(unit, state)?.meaning)
    }

    fn facts_of(&self, unit: u32) -> Option<Rc<Facts>> {
        self.subject.pipeline.facts(self.function_of(unit)?, self.subject.options.placement)
    }

    /// `None` for a number that is none of the function's states.
    pub(crate) fn state_name(&self, unit: u32, state: i32) -> Option<StateName> {
        let (facts, state) = (self.facts_of(unit)?, State(state));
        let Facts { numbering, names, .. } = &*facts;
        let is_known =
            numbering.row(state).is_some() || state == numbering.personality.base_state();
        is_known.then(|| names.state(state).clone())
    }

    /// "state 2 (`inner` is alive)".
    pub(crate) fn state_in_full(&self, unit: u32, state: i32) -> String {
        match self.state_name(unit, state) {
            Some(name) => format!("state {state} ({})", name.meaning),
            None => format!("state {state}"),
        }
    }

    /// What the cleanup of a state does, to follow "to": ``destroy `inner` ``.
    pub(crate) fn cleanup(&self, unit: Option<u32>, state: i32) -> String {
        let deed = unit.and_then(|unit| self.state_name(unit, state)?.deed);
        deed.unwrap_or_else(|| "run its cleanup code".into())
    }

    /// "line 12" of the source or, with no line information, of the IR.
    pub(crate) fn place_of(&self, site: Site) -> Option<String> {
        match trylevel_eh::Lines::of(self.module, self.function_of(site.unit)?).are_known() {
            true => self.source_place(site),
            false => self.line_of(site).map(|line| format!("line {line}")),
        }
    }

    /// The source line of an instruction, or of the one that it was inserted to serve.
    pub(crate) fn source_place(&self, site: Site) -> Option<String> {
        let (function, body) = (self.function_of(site.unit)?, self.body_of(site.unit)?);
        let lines = trylevel_eh::Lines::of(self.module, function);
        let served = body.insts[site.origin].origin.reason.as_ref().and_then(|it| it.serves());
        let mut insts = served.into_iter().chain([site.origin]);
        Some(lines.spell(insts.find_map(|inst| lines.of_inst(self.module, body, inst))?))
    }

    /// " on line 12" for the instruction at an address, or nothing if the source is not known.
    pub(crate) fn on_line(&self, address: u32) -> String {
        let site = self.image.instruction(address).and_then(Instruction::site);
        let place = site.filter(|it| !self.is_hidden(it.unit)).and_then(|it| self.source_place(it));
        place.map_or(String::new(), |place| format!(" on {place}"))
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

/// `states 1–2`, or `state 1`.
pub(crate) fn states_of(TryRow { low, high, .. }: TryRow) -> String {
    if low == high { format!("state {low}") } else { format!("states {low}–{high}") }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

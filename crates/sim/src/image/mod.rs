//! A machine program, linked and laid out in memory.

mod link;
mod reads;
mod throwable;

use std::ops::Range;
use std::rc::Rc;

pub use link::LoadError;
pub use reads::Read;
pub use throwable::Throwable;
use trylevel_win32::Personality;
use trylevel_x86::machine::{
    Call, Inst, InstId, Item, Line, Mem, Op, Operand, Role, SymbolId, Unit,
};

use crate::layout::{IMAGE, INSTRUCTION_SIZE, UNDEFINED};
use crate::library;
use crate::memory::{Memory, PAGE_SIZE};
use crate::tables::{FuncInfo, ScopeTable};

pub struct Image {
    units: Vec<Rc<Unit>>,
    code: Vec<Instruction>,
    /// The addresses of each unit's code.
    extents: Vec<Range<u32>>,
    /// The exception tables of each unit that has any.
    tables: Vec<Option<Tables>>,
    /// The symbols that nothing defines, in the order of their addresses.
    undefined: Vec<(u32, SymbolId)>,
    /// Sorted.
    safe_handlers: Vec<u32>,
    throwables: Vec<Throwable>,
    pub(crate) constructors: Vec<u32>,
    memory: Memory,
}

#[derive(Clone)]
struct Tables {
    personality: Personality,
    /// The FuncInfo or the scope table.
    root: Range<u32>,
}

/// An instruction of the IR: a call, a state store, an unlink, or one that reads memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// An index into [`Image::units`].
    pub unit: u32,
    pub origin: InstId,
}

pub struct Instruction {
    /// With every symbol replaced by its address.
    pub(crate) inst: Inst,
    pub unit: u32,
    /// An index into [`Unit::code`].
    pub line: u32,
    pub role: Role,
    pub origin: Option<InstId>,
    /// It makes one of the IR's calls, perhaps by a jump.
    pub call: Option<Call>,
    read_place: Option<u8>,
    /// It loads the vftable for a virtual call.
    pub reads_vftable: bool,
}

impl Instruction {
    pub fn op(&self) -> Op {
        self.inst.op
    }

    pub fn site(&self) -> Option<Site> {
        Some(Site { unit: self.unit, origin: self.origin? })
    }

    /// A [`Switch`](crate::Switch) can act on it: it writes the state, or unlinks.
    pub fn is_switchable(&self) -> bool {
        self.role.state().is_some() || self.role == Role::Unlink && self.writes_chain_head()
    }

    pub(crate) fn writes_chain_head(&self) -> bool {
        self.inst.op == Op::Mov && matches!(self.inst.dst, Operand::Mem(mem) if mem.fs)
    }
}

impl Image {
    pub fn load(units: Vec<Rc<Unit>>) -> Result<Self, LoadError> {
        link::link(units)
    }

    pub fn units(&self) -> &[Rc<Unit>] {
        &self.units
    }

    pub fn unit(&self, index: u32) -> &Unit {
        &self.units[index as usize]
    }

    /// The unit of the function with this IR name.
    pub fn function(&self, name: &str) -> Option<u32> {
        let is_it = |unit: &Rc<Unit>| unit.name == name && !unit.code.is_empty();
        self.units().iter().position(is_it).map(|index| index as u32)
    }

    pub fn entry_of(&self, unit: u32) -> u32 {
        self.extents[unit as usize].start
    }

    /// The instructions of a unit, with their addresses.
    pub fn code_of(&self, unit: u32) -> impl Iterator<Item = (u32, &Instruction)> {
        self.code_in(self.extents[unit as usize].clone())
    }

    /// The instructions from an address to the end of its unit.
    pub fn code_from(&self, address: u32) -> impl Iterator<Item = (u32, &Instruction)> {
        let end =
            self.instruction(address).map_or(0, |first| self.extents[first.unit as usize].end);
        self.code_in(address..end)
    }

    fn code_in(&self, addresses: Range<u32>) -> impl Iterator<Item = (u32, &Instruction)> {
        let addresses = addresses.step_by(INSTRUCTION_SIZE as usize);
        addresses.filter_map(|address| Some((address, self.instruction(address)?)))
    }

    pub fn instruction(&self, address: u32) -> Option<&Instruction> {
        let offset = address.wrapping_sub(IMAGE);
        let index = offset.is_multiple_of(INSTRUCTION_SIZE).then_some(offset / INSTRUCTION_SIZE)?;
        self.code.get(index as usize)
    }

    pub(crate) fn is_code(&self, address: u32) -> bool {
        self.instruction(address - address % INSTRUCTION_SIZE).is_some()
    }

    pub(crate) fn is_callable(&self, address: u32) -> bool {
        self.is_code(address) || self.is_undefined(address) || library::at(address).is_some()
    }

    /// Where to go on when a handler has set EIP to `wanted`. Handlers step over the instruction
    /// that faulted by adding its length, which is known here for `int3` and `ud2` only.
    pub(crate) fn resumption(&self, faulted: u32, wanted: u32) -> Option<u32> {
        const LONGEST_INSTRUCTION: u32 = 15;
        let has_label = |at: &Instruction| {
            let before = &self.unit(at.unit).code[..at.line as usize];
            before.last().is_some_and(|line| matches!(line.item, Item::Label(_)))
        };
        match (self.instruction(faulted).map(Instruction::op), wanted.wrapping_sub(faulted)) {
            (Some(Op::Int3), 1) | (Some(Op::Ud2), 2) => Some(faulted + INSTRUCTION_SIZE),
            (Some(_), 1..=LONGEST_INSTRUCTION) => {
                self.instruction(wanted).is_some_and(has_label).then_some(wanted)
            }
            _ => Some(wanted),
        }
    }

    /// Every instruction that makes one of the IR's calls.
    pub fn calls(&self) -> impl Iterator<Item = &Instruction> {
        self.code.iter().filter(|instruction| instruction.call.is_some())
    }

    pub fn line(&self, instruction: &Instruction) -> &Line {
        &self.unit(instruction.unit).code[instruction.line as usize]
    }

    /// Where the instruction calls or jumps to, if it names the place.
    pub fn target(&self, instruction: &Instruction) -> Option<u32> {
        match instruction.inst.src {
            Operand::Imm(value) => Some(value.offset as u32),
            // A call through the cell that the loader fills for a `dllimport`.
            Operand::Mem(cell) if cell.base.or(cell.index).is_none() => {
                self.memory.word(cell.displacement.offset as u32).ok().filter(|&to| to != 0)
            }
            _ => None,
        }
    }

    /// Where a jump through a table can lead. The table's end is not marked, so the rows of a
    /// table that follows it may be among them.
    pub(crate) fn cases(&self, table: Mem) -> impl Iterator<Item = u32> {
        const MOST_CASES: i32 = 1024;
        let row = move |case| self.memory.field(table.displacement.offset as u32, 4 * case).ok();
        (0..MOST_CASES).map_while(move |case| row(case).filter(|&to| self.is_code(to)))
    }

    /// The IR name of the function that the address lies in, be it defined, declared or the runtime's.
    pub fn function_name(&self, address: u32) -> Option<&str> {
        if let Some(instruction) = self.instruction(address) {
            return Some(&self.unit(instruction.unit).name);
        }
        if let Some(function) = library::at(address) {
            return Some(function.name);
        }
        Some(self.name_of(*self.undefined.get(undefined_index(address)?)?))
    }

    /// The IR names of the functions and variables that nothing defines.
    pub fn undefined_names(&self) -> impl Iterator<Item = &str> {
        self.undefined.iter().map(|&symbol| self.name_of(symbol))
    }

    fn name_of(&self, (unit, symbol): (u32, SymbolId)) -> &str {
        let symbol = self.unit(unit).symbol(symbol);
        symbol.ir_name.as_ref().unwrap_or(&symbol.name)
    }

    /// Whether the simulator has to stand in for what is at the address.
    pub fn is_undefined(&self, address: u32) -> bool {
        address == crate::layout::UNKNOWN_METHOD
            || undefined_index(address).is_some_and(|index| index < self.undefined.len())
    }

    /// Whether it is one of the runtime's own functions for raising, handling or jumping.
    pub(crate) fn is_exception_routine(&self, address: u32) -> bool {
        const PREFIXES: [&str; 5] = ["_Cxx", "__Cxx", "Raise", "_setjmp", "longjmp"];
        library::at(address)
            .is_some_and(|function| PREFIXES.iter().any(|start| function.name.starts_with(start)))
    }

    /// Whether a routine of the runtime is one such as `qsort`, which has no part in exceptions.
    pub fn is_in_c_library(&self, routine: &str) -> bool {
        library::find(&format!("_{routine}")).is_some()
            && !crate::runtime::ROUTINES.iter().any(|function| function.name == routine)
    }

    /// The kind of record that the function has.
    pub fn personality(&self, unit: u32) -> Option<Personality> {
        self.tables[unit as usize].as_ref().map(|tables| tables.personality)
    }

    /// The address of the function's FuncInfo or scope table.
    pub fn table_of(&self, unit: u32) -> Option<u32> {
        self.tables[unit as usize].as_ref().map(|tables| tables.root.start)
    }

    /// Whether the function is C++ that was compiled with /EHs.
    pub(crate) fn ignores_faults(&self, unit: u32) -> bool {
        let info = self.table_of(unit).and_then(|table| FuncInfo::read(&self.memory, table).ok());
        self.personality(unit) == Some(Personality::Cxx) && info.is_some_and(|info| info.cxx_only)
    }

    /// The function's scope table, if that is what lies at `address`.
    pub fn scope_table(&self, unit: u32, address: u32) -> Option<ScopeTable> {
        let Tables { personality, root } = self.tables.get(unit as usize)?.as_ref()?;
        let header = match personality {
            _ if root.start != address => return None,
            Personality::Cxx => return None,
            Personality::Seh3 => 0,
            Personality::Seh4 => 16,
        };
        let first_row = address + header;
        Some(ScopeTable {
            first_row,
            states: (root.end - first_row) / 12,
            base: personality.base_state().0,
        })
    }

    /// The types that a scenario can throw: those that the program catches, those that it throws,
    /// and last of all one that it has never heard of.
    pub fn throwables(&self) -> &[Throwable] {
        &self.throwables
    }

    /// Memory as every run finds it. The tables never change, so they can be read from here.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    pub(crate) fn is_safe_handler(&self, address: u32) -> bool {
        library::at(address).is_some() || self.safe_handlers.binary_search(&address).is_ok()
    }
}

/// Nothing says whether an undefined symbol is a function or a variable, so each gets a page of
/// zeros that can also be called.
fn undefined_index(address: u32) -> Option<usize> {
    (UNDEFINED.contains(&address) && address.is_multiple_of(PAGE_SIZE))
        .then(|| ((address - UNDEFINED.start) / PAGE_SIZE) as usize)
}

//! The work of the assembler, the linker and the loader: give every symbol an address, and fill
//! memory and instructions with them.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use trylevel_win32::Personality;
use trylevel_x86::machine::{
    Data, DataKind, Datum, Inst, Item, Op, Operand, Section, SymbolId, Unit, Value,
};

use super::{Image, Instruction, Tables, reads, throwable};
use crate::layout::*;
use crate::library;
use crate::limits::{GLOBAL_BYTES, STACK_BYTES};
use crate::memory::{Access, Memory, PAGE_SIZE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadError {
    /// More than [`GLOBAL_BYTES`] of code and variables.
    TooLarge,
    TooManyUndefined,
}

pub(super) fn link(units: Vec<Rc<Unit>>) -> Result<Image, LoadError> {
    let mut linker = Linker {
        units: &units,
        addresses: FxHashMap::default(),
        undefined: Vec::new(),
        thread_locals: 0,
        space: Space { memory: Memory::new(), next: IMAGE },
    };
    let extents = linker.place_code();
    let constants = linker.place_data(|section| !is_writable(section))?;
    linker.space.reserve(0, PAGE_SIZE)?;
    let constants_end = linker.space.next;
    linker.place_data(|section| *section == Section::Writable)?;
    linker.place_thread_locals()?;
    let symbols = linker.resolve_symbols()?;
    let Linker { undefined, thread_locals, mut space, .. } = linker;

    let (mut code, mut tables, mut safe_handlers) = (Vec::new(), Vec::new(), Vec::new());
    let mut constructors = Vec::new();
    for (index, (unit, addresses)) in units.iter().zip(&symbols).enumerate() {
        let unit = Resolved { unit, addresses, thread_locals };
        unit.append_code(index as u32, &extents[index], &mut code);
        unit.write_data(&mut space.memory, &mut constructors);
        tables.push(unit.tables());
        safe_handlers.extend(unit.unit.safe_handlers.iter().map(|&handler| unit.address(handler)));
    }
    safe_handlers.sort_unstable();
    let constructors = constructors.into_iter().map(|(_, function)| function).collect();

    let thrown = units.iter().zip(&symbols).filter(|(unit, _)| is_throw_info(unit));
    let thrown: Vec<u32> = thrown.map(|(_, addresses)| addresses[0]).collect();
    let throwables = throwable::collect(&mut space, &tables, &thrown)?;

    let mut memory = space.memory;
    memory.protect(constants, constants_end - constants, Access::Read);
    memory.protect(STACK.start, STACK_BYTES, Access::Write);
    library::initialise(&mut memory, thread_locals);
    Ok(Image {
        units,
        code,
        extents,
        tables,
        undefined,
        safe_handlers,
        throwables,
        constructors,
        memory,
    })
}

fn is_writable(section: &Section) -> bool {
    matches!(section, Section::Writable | Section::ThreadLocal)
}

fn is_throw_info(unit: &Unit) -> bool {
    unit.name.starts_with("_TI") && !unit.data.is_empty()
}

fn size_of_data(data: &Data) -> u32 {
    data.rows.iter().fold(0, |size, row| size.saturating_add(row.datum.size()))
}

/// The image's part of memory, which grows upwards.
pub(super) struct Space {
    pub memory: Memory,
    next: u32,
}

impl Space {
    pub fn reserve(&mut self, size: u32, align: u32) -> Result<u32, LoadError> {
        let start = self.next.checked_next_multiple_of(align.max(1)).ok_or(LoadError::TooLarge)?;
        let end = start.checked_add(size).filter(|&end| end <= IMAGE + GLOBAL_BYTES);
        self.next = end.ok_or(LoadError::TooLarge)?;
        self.memory.protect(start, size, Access::Write);
        Ok(start)
    }

    pub fn add(&mut self, words: &[u32], bytes: &[u8]) -> Result<u32, LoadError> {
        let words = words.iter().flat_map(|word| word.to_le_bytes());
        let contents: Vec<u8> = words.chain(bytes.iter().copied()).collect();
        let address = self.reserve(contents.len() as u32, 4)?;
        self.memory.write(address, &contents).expect("just reserved");
        Ok(address)
    }
}

struct Linker<'a> {
    units: &'a [Rc<Unit>],
    addresses: FxHashMap<&'a str, u32>,
    undefined: Vec<(u32, SymbolId)>,
    /// The start of the one thread's block.
    thread_locals: u32,
    space: Space,
}

impl<'a> Linker<'a> {
    fn place_code(&mut self) -> Vec<Range<u32>> {
        let place = |unit: &'a Rc<Unit>| {
            let start = self.space.next;
            for line in &unit.code {
                match line.item {
                    Item::Label(label) => {
                        self.addresses.insert(&unit.symbol(label).name, self.space.next);
                    }
                    Item::Inst(_) => self.space.next += INSTRUCTION_SIZE,
                }
            }
            start..self.space.next
        };
        self.units.iter().map(place).collect()
    }

    /// Places some sections on pages of their own, and returns where they start.
    fn place_data(&mut self, chosen: fn(&Section) -> bool) -> Result<u32, LoadError> {
        let start = self.space.reserve(0, PAGE_SIZE)?;
        for unit in self.units {
            for data in unit.data.iter().filter(|data| chosen(&data.section)) {
                let address = self.space.reserve(size_of_data(data).max(1), data.align)?;
                self.addresses.insert(&unit.symbol(data.symbol).name, address);
            }
        }
        Ok(start)
    }

    fn place_thread_locals(&mut self) -> Result<(), LoadError> {
        self.thread_locals = self.place_data(|section| *section == Section::ThreadLocal)?;
        Ok(())
    }

    /// The address of every symbol of every unit.
    fn resolve_symbols(&mut self) -> Result<Vec<Vec<u32>>, LoadError> {
        let mut equates = FxHashMap::default();
        for (index, unit) in self.units.iter().enumerate() {
            let named = |&(symbol, value)| (unit.symbol(symbol).name.as_str(), (index, value));
            equates.extend(unit.equates.iter().map(named));
        }
        let mut all = Vec::new();
        for (index, unit) in self.units.iter().enumerate() {
            let symbols = (0..unit.symbols.len() as u32).map(SymbolId);
            let addresses = symbols.map(|symbol| self.resolve(index, symbol, &equates));
            all.push(addresses.collect::<Result<_, _>>()?);
        }
        Ok(all)
    }

    fn resolve(
        &mut self,
        mut unit: usize,
        mut symbol: SymbolId,
        equates: &FxHashMap<&str, (usize, Value)>,
    ) -> Result<u32, LoadError> {
        const LONGEST_CHAIN_OF_ALIASES: usize = 64;
        let mut offset = 0u32;
        for _ in 0..LONGEST_CHAIN_OF_ALIASES {
            let name = self.units[unit].symbol(symbol).name.as_str();
            let Some(&(defining_unit, value)) = equates.get(name) else { break };
            offset = offset.wrapping_add_signed(value.offset);
            let Some(target) = value.symbol else { return Ok(offset) };
            (unit, symbol) = (defining_unit, target);
        }
        let name = self.units[unit].symbol(symbol).name.as_str();
        let address = match name.strip_prefix("__imp_") {
            Some(imported) if !self.addresses.contains_key(name) => {
                let function = self.address_of(imported, unit, symbol)?;
                let cell = self.space.add(&[function], &[])?;
                *self.addresses.entry(name).or_insert(cell)
            }
            _ => self.address_of(name, unit, symbol)?,
        };
        Ok(address.wrapping_add(offset))
    }

    /// The program's own definition comes first, then the runtime's.
    fn address_of(&mut self, name: &'a str, unit: usize, id: SymbolId) -> Result<u32, LoadError> {
        if let Some(&address) = self.addresses.get(name) {
            return Ok(address);
        }
        let is_label = name.starts_with('L') && self.units[unit].symbol(id).ir_name.is_none();
        let address = match library::find(name) {
            Some(address) => address,
            // The back end names some labels that it turns out not to need.
            None if is_label => return Ok(0),
            None => {
                let pages = UNDEFINED.step_by(PAGE_SIZE as usize).nth(self.undefined.len());
                let address = pages.ok_or(LoadError::TooManyUndefined)?;
                self.space.memory.protect(address, PAGE_SIZE, Access::Write);
                self.undefined.push((unit as u32, id));
                address
            }
        };
        Ok(*self.addresses.entry(name).or_insert(address))
    }
}

/// A unit whose symbols all have addresses.
struct Resolved<'a> {
    unit: &'a Unit,
    addresses: &'a [u32],
    thread_locals: u32,
}

impl<'a> Resolved<'a> {
    fn address(&self, symbol: SymbolId) -> u32 {
        self.addresses[symbol.0 as usize]
    }

    fn value(&self, value: Value) -> u32 {
        let address = value.symbol.map_or(0, |symbol| self.address(symbol));
        let origin = if value.section_relative { self.thread_locals } else { 0 };
        address.wrapping_sub(origin).wrapping_add_signed(value.offset)
    }

    fn operand(&self, mut operand: Operand) -> Operand {
        match &mut operand {
            Operand::Imm(value) => *value = Value::number(self.value(*value) as i32),
            Operand::Mem(mem) => {
                mem.displacement = Value::number(self.value(mem.displacement) as i32)
            }
            Operand::None | Operand::Reg(_) => {}
        }
        operand
    }

    fn append_code(&self, unit: u32, extent: &Range<u32>, code: &mut Vec<Instruction>) {
        let calls: FxHashMap<_, _> =
            self.unit.calls.iter().map(|call| (call.origin, call)).collect();
        let (start, mut previous_call) = (code.len(), None::<usize>);
        for (index, line) in self.unit.code.iter().enumerate() {
            let Item::Inst(inst) = line.item else {
                previous_call = None;
                continue;
            };
            let inst = Inst { dst: self.operand(inst.dst), src: self.operand(inst.src), ..inst };
            let is_branch = |to: i32| (extent.start + 1..extent.end).contains(&(to as u32));
            let leaves = inst.op == Op::Call
                || inst.op == Op::Jmp && !inst.src.as_number().is_some_and(is_branch);
            let call = line.origin.filter(|_| leaves).and_then(|origin| calls.get(&origin));
            if call.is_some() {
                // Helpers that prepare the arguments, such as `memcpy`, come before the call itself.
                let previous = previous_call.replace(code.len()).map(|at| &mut code[at]);
                if let Some(helper) = previous.filter(|previous| previous.origin == line.origin) {
                    helper.call = None;
                }
            }
            let (role, origin, call) = (line.role, line.origin, call.map(|&&call| call));
            code.push(Instruction {
                inst,
                unit,
                line: index as u32,
                role,
                origin,
                call,
                read_place: None,
                reads_vftable: false,
            });
        }
        reads::mark(&mut code[start..], &self.unit.frame);
    }

    fn write_data(&self, memory: &mut Memory, constructors: &mut Vec<(&'a str, u32)>) {
        for data in &self.unit.data {
            let mut address = self.address(data.symbol);
            for row in &data.rows {
                let written = match &row.datum {
                    Datum::Int(size, value) => {
                        memory.write(address, &value.to_le_bytes()[..size.bytes() as usize])
                    }
                    Datum::Address(value) => {
                        if let Section::Constructors(section) = &data.section {
                            let place = constructors.partition_point(|known| *known.0 <= **section);
                            constructors.insert(place, (section, self.value(*value)));
                        }
                        memory.set_word(address, self.value(*value))
                    }
                    Datum::Bytes(bytes) => memory.write(address, bytes),
                    Datum::Zeros(_) => Ok(()),
                };
                debug_assert!(written.is_ok(), "every datum was given room");
                address = address.wrapping_add(row.datum.size());
            }
        }
    }

    fn tables(&self) -> Option<Tables> {
        let is_root = |data: &&Data| matches!(data.kind, DataKind::FuncInfo | DataKind::ScopeTable);
        let root = self.unit.data.iter().find(is_root)?;
        let uses = |name| self.unit.symbols.iter().any(|symbol| symbol.name == name);
        let personality = match root.kind {
            DataKind::FuncInfo => Personality::Cxx,
            _ if uses("__except_handler4") => Personality::Seh4,
            _ => Personality::Seh3,
        };
        let start = self.address(root.symbol);
        Some(Tables { personality, root: start..start + size_of_data(root) })
    }
}

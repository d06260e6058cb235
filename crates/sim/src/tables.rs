//! The exception tables, read from simulated memory as the runtime reads them.
//!
//! Every field is a 32-bit word, and every pointer is absolute.

use crate::memory::{Memory, Violation};
use trylevel_win32::adjectives;

type Read<T> = Result<T, Violation>;

fn row<const N: usize>(memory: &Memory, table: u32, index: u32) -> Read<[u32; N]> {
    memory.words(table.wrapping_add(index.wrapping_mul(4 * N as u32)))
}

fn non_null(address: u32) -> Option<u32> {
    (address != 0).then_some(address)
}

/// The root of a C++ function's tables, which its thunk passes in EAX.
#[derive(Clone, Copy)]
pub struct FuncInfo {
    pub states: u32,
    unwind_map: u32,
    pub try_rows: u32,
    try_map: u32,
    /// Compiled with /EHs: the function takes no notice of faults.
    pub cxx_only: bool,
}

pub struct UnwindRow {
    pub parent: i32,
    pub cleanup: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct TryRow {
    pub low: i32,
    pub high: i32,
    pub catch_high: i32,
    pub clauses: u32,
    handler_map: u32,
}

/// A row of a handler map: one `catch`.
#[derive(Clone, Copy)]
pub struct Clause {
    pub adjectives: u32,
    /// The TypeDescriptor. `catch (...)` has none.
    pub descriptor: Option<u32>,
    /// Of the catch's variable, from EBP. Zero if it has none.
    pub offset: i32,
    pub funclet: u32,
}

impl FuncInfo {
    pub fn read(memory: &Memory, address: u32) -> Read<Self> {
        let [_magic, states, unwind_map, try_rows, try_map, .., flags] =
            memory.words::<9>(address)?;
        Ok(Self { states, unwind_map, try_rows, try_map, cxx_only: flags & 1 != 0 })
    }

    pub fn unwind_row(&self, memory: &Memory, state: u32) -> Read<UnwindRow> {
        let [parent, cleanup] = row(memory, self.unwind_map, state)?;
        Ok(UnwindRow { parent: parent as i32, cleanup: non_null(cleanup) })
    }

    pub fn try_row(&self, memory: &Memory, index: u32) -> Read<TryRow> {
        let [low, high, catch_high, clauses, handler_map] = row(memory, self.try_map, index)?;
        let [low, high, catch_high] = [low, high, catch_high].map(u32::cast_signed);
        Ok(TryRow { low, high, catch_high, clauses, handler_map })
    }
}

impl TryRow {
    pub fn clause(&self, memory: &Memory, index: u32) -> Read<Clause> {
        let [adjectives, descriptor, offset, funclet] = row(memory, self.handler_map, index)?;
        Ok(Clause { adjectives, descriptor: non_null(descriptor), offset: offset as i32, funclet })
    }

    /// Whether the state belongs to one of its catches.
    pub(crate) fn has_in_catch(&self, state: i32) -> bool {
        (self.catch_state()..=self.catch_high).contains(&state)
    }

    /// The state in which its catches run.
    pub fn catch_state(&self) -> i32 {
        self.high.wrapping_add(1)
    }
}

/// The rows of an SEH function. In memory they have no count: it is the image that knows where they end.
#[derive(Clone, Copy)]
pub struct ScopeTable {
    pub(crate) first_row: u32,
    pub states: u32,
    /// The state outside every `__try`: -1, or -2 under `_except_handler4`.
    pub base: i32,
}

pub struct ScopeRow {
    pub parent: i32,
    /// A `__finally` has none.
    pub filter: Option<u32>,
    pub handler: u32,
}

impl ScopeTable {
    pub fn row(&self, memory: &Memory, state: u32) -> Read<ScopeRow> {
        let [parent, filter, handler] = row(memory, self.first_row, state)?;
        Ok(ScopeRow { parent: parent as i32, filter: non_null(filter), handler })
    }
}

/// Describes a thrown type.
#[derive(Clone, Copy)]
pub struct ThrowInfo {
    /// The `const` and `volatile` of what a thrown pointer points at, as in a [`Clause`].
    pub qualifiers: u32,
    pub destructor: Option<u32>,
    catchable_array: u32,
}

/// One of the types that an exception can be caught as: its own, a base class, or `void *`.
#[derive(Clone, Copy)]
pub struct Catchable {
    pub(crate) flags: u32,
    pub descriptor: u32,
    pub(crate) displacement: Displacement,
    pub size: u32,
    pub(crate) copy_constructor: Option<u32>,
}

impl Catchable {
    pub(crate) const SCALAR: u32 = 1;
    pub(crate) const HAS_VIRTUAL_BASE: u32 = 4;
}

impl ThrowInfo {
    pub fn read(memory: &Memory, address: u32) -> Read<Self> {
        let [flags, destructor, _, catchable_array] = memory.words(address)?;
        let qualifiers = flags & (adjectives::CONST | adjectives::VOLATILE);
        Ok(Self { qualifiers, destructor: non_null(destructor), catchable_array })
    }

    pub fn catchable_count(&self, memory: &Memory) -> Read<u32> {
        memory.word(self.catchable_array)
    }

    /// The thrown type itself comes first.
    pub fn catchable(&self, memory: &Memory, index: u32) -> Read<Catchable> {
        let [address] = row(memory, self.catchable_array, index + 1)?;
        let [flags, descriptor, member, vbptr, vbtable, size, copy] = memory.words(address)?;
        let displacement = Displacement([member, vbptr, vbtable]);
        Ok(Catchable { flags, descriptor, displacement, size, copy_constructor: non_null(copy) })
    }
}

/// The way from an object to one of its bases: the base's offset, then, if it lies in a virtual
/// base, the offset of the vbptr and that of the entry in the vbtable.
#[derive(Clone, Copy)]
pub(crate) struct Displacement(pub [u32; 3]);

impl Displacement {
    pub fn apply(self, memory: &Memory, object: u32) -> Read<u32> {
        let [member, vbptr, entry] = self.0.map(u32::cast_signed);
        if object == 0 {
            return Ok(0);
        }
        let virtual_base = match vbptr {
            ..0 => 0,
            _ => memory.field(memory.field(object, vbptr)?, entry)?.wrapping_add_signed(vbptr),
        };
        Ok(object.wrapping_add(virtual_base).wrapping_add_signed(member))
    }
}

/// The mangled name in a TypeDescriptor, such as `.H`. Types with equal names are the same type.
pub fn type_name(memory: &Memory, descriptor: u32) -> Read<Vec<u8>> {
    const LONGEST: u32 = 4096;
    memory.string(descriptor.wrapping_add(8), LONGEST)
}

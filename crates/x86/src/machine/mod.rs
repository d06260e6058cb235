//! The machine program: what the listing prints and the simulator runs.
//!
//! A [`Program`] is a list of [`Unit`]s, one for each function or variable of the IR. A unit stands
//! alone, so that one function can be compiled without the rest. It numbers the symbols that it
//! mentions by itself, and units are joined by symbol *name*, as an assembler and linker join them.
//! A name that no unit defines belongs to the runtime or to another object file.

mod data;
mod frame;
mod inst;
mod operand;
mod role;
mod signature;

pub use data::{Data, DataKind, Datum, Row, Section};
pub use frame::{Frame, Slot, SlotKind};
pub use inst::{Cond, Count, Inst, Op, Size};
pub use operand::{Mem, Operand, Reg, Value};
pub use role::Role;
pub use signature::{Call, Parameter, ParameterKind, Place, Returns};
use smol_str::SmolStr;
use trylevel_ir::GlobalId;
pub use trylevel_ir::InstId;

/// A whole module.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub units: Vec<Unit>,
}

/// All that one function, variable or alias of the IR turns into.
#[derive(Clone, Debug, Default)]
pub struct Unit {
    /// The name in the IR, without its `@`.
    pub name: SmolStr,
    /// Indexed by [`SymbolId`]. The first is the unit's own.
    pub symbols: Vec<Symbol>,
    /// Other object files can see the unit's own symbol.
    pub exported: bool,
    pub comdat: Option<Comdat>,
    /// The function, followed by its funclets. Empty for a variable.
    pub code: Vec<Line>,
    pub frame: Frame,
    /// Where a caller must put each parameter of the IR function.
    pub parameters: Vec<Parameter>,
    /// The IR's calls and invokes, other than those of intrinsics.
    pub calls: Vec<Call>,
    /// A variable's contents, or a function's exception tables, jump tables and constants.
    pub data: Vec<Data>,
    /// Symbols defined by `.set`: aliases, and the frame offsets that filters use.
    pub equates: Vec<(SymbolId, Value)>,
    /// Handlers to list in the image's table of safe exception handlers.
    pub safe_handlers: Vec<SymbolId>,
    /// Globals whose units must be in the same file, as this one names what no linker can see:
    /// their labels, tables or frame offsets, a private variable, or the key of its comdat.
    pub needs: Vec<GlobalId>,
    /// IR instructions without code of their own, each with the one whose operand it became.
    pub folded: Vec<(InstId, InstId)>,
}

impl Unit {
    pub fn symbol(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id.0 as usize]
    }

    /// Replaces the chosen instructions by `nop`, to show what goes wrong without them.
    /// Every line keeps its index. Returns how many were replaced.
    pub fn switch_off(&mut self, mut chosen: impl FnMut(&Line) -> bool) -> usize {
        let mut count = 0;
        for line in &mut self.code {
            if matches!(line.item, Item::Inst(_)) && chosen(line) {
                line.item = Item::Inst(Inst::nullary(Op::Nop));
                line.role = Role::SwitchedOff;
                count += 1;
            }
        }
        count
    }
}

/// A group of sections of which the linker keeps one copy, as for an inline function and its tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comdat {
    pub key: SymbolId,
    /// This unit defines the key. The others of the group are kept or dropped with it.
    pub leads: bool,
}

/// An index into [`Unit::symbols`]. Packed, so that an optional one takes five bytes rather than eight:
/// operands are copied all the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed)]
pub struct SymbolId(pub u32);

impl SymbolId {
    /// The function, variable or alias that the unit defines.
    pub const OWN: SymbolId = SymbolId(0);
}

#[derive(Clone, Debug)]
pub struct Symbol {
    /// As the linker sees it: `_printf`, `__CxxThrowException@8`, `LBB2_5`. Unique in the program.
    pub name: SmolStr,
    /// The function or variable of the IR that this stands for, if any: `printf`.
    pub ir_name: Option<SmolStr>,
    /// What a reader should know that no name tells: a string's text, a label's block, a constant's value.
    pub note: Option<SmolStr>,
}

/// A label or an instruction, with where it came from and why it is there.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub item: Item,
    /// An instruction of the unit's function. A block's label has the block's first.
    pub origin: Option<InstId>,
    pub role: Role,
    pub region: Region,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    /// Defines the symbol as the address of the next instruction.
    Label(SymbolId),
    Inst(Inst),
}

/// Which piece of a function a line belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Body,
    /// A C++ catch funclet: called by the runtime, and returns where to continue in EAX.
    Catch,
    /// A destructor or `__finally` funclet: called by the runtime while it unwinds.
    Cleanup,
    /// An `__except` block: jumped to by the runtime.
    Except,
}

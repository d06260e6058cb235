//! The three runtime routines that can stand behind a record.

use crate::State;
use trylevel_ir::{GlobalId, Module};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Personality {
    /// `__CxxFrameHandler3`: `try`, `catch` and destructors.
    Cxx,
    /// `_except_handler3`: `__try`, `__except` and `__finally`.
    Seh3,
    /// `_except_handler4`: the same, with a cookie against forged records.
    Seh4,
}

impl Personality {
    pub const ALL: [Personality; 3] = [Personality::Cxx, Personality::Seh3, Personality::Seh4];

    pub fn symbol(self) -> &'static str {
        match self {
            Personality::Cxx => "__CxxFrameHandler3",
            Personality::Seh3 => "_except_handler3",
            Personality::Seh4 => "_except_handler4",
        }
    }

    pub fn of(module: &Module, function: GlobalId) -> Option<Personality> {
        let name = module.globals[Personality::routine(module, function)?].name.text()?;
        Personality::ALL.into_iter().find(|personality| personality.symbol() == name)
    }

    /// For a function of x64 Windows, the personality whose numbering it follows. There,
    /// `__C_specific_handler` does the work of `_except_handler3`.
    pub fn of_x64(module: &Module, function: GlobalId) -> Option<Personality> {
        match module.globals[Personality::routine(module, function)?].name.text()? {
            "__CxxFrameHandler3" => Some(Personality::Cxx),
            "__C_specific_handler" => Some(Personality::Seh3),
            _ => None,
        }
    }

    pub fn is_seh(self) -> bool {
        self != Personality::Cxx
    }

    /// The state in which no scope is live.
    pub fn base_state(self) -> State {
        State(if self == Personality::Seh4 { -2 } else { -1 })
    }

    /// The function named after `personality`. LLVM does not look through an alias here.
    pub fn routine(module: &Module, function: GlobalId) -> Option<GlobalId> {
        let routine = module.function(function)?.personality.as_ref()?.value.as_global()?;
        module.function(routine).map(|_| routine)
    }
}

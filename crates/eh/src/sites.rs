//! Which calls need the state to be right, and which state that is.

use crate::{Funclets, Numbering, Personality, State};
use trylevel_ir::{BlockId, Body, Call, InstId, Module, Op, Traits};

/// Why a call needs no state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harmless {
    /// C++: it promises not to throw.
    NoUnwind,
    /// SEH: it touches no memory, so LLVM takes it that it cannot fault.
    NoMemory,
    /// It is only a note to the compiler. LLVM stores for it all the same; `fewest` does not.
    NoCode,
    /// The 2015 form: it is an intrinsic.
    Intrinsic,
}

/// Mirrors LLVM's `isStateStoreNeeded`. C++ handlers see only what is thrown, so a promise not to
/// throw is enough; SEH handlers see faults too, which any access to memory can raise.
pub(crate) fn harmless(module: &Module, personality: Personality, call: &Call) -> Option<Harmless> {
    if ["seh.scope.begin", "seh.scope.end"]
        .iter()
        .any(|marker| module.calls_intrinsic(call, marker))
    {
        return None;
    }
    let traits = module.call_traits(call);
    match personality {
        Personality::Cxx => traits.contains(Traits::NOUNWIND).then_some(Harmless::NoUnwind),
        _ => traits.contains(Traits::NO_MEMORY).then_some(Harmless::NoMemory),
    }
}

/// Whether the call is to an intrinsic that leaves no trace in the machine code.
pub fn emits_no_code(module: &Module, call: &Call) -> bool {
    const MARKERS: [&str; 8] = [
        "lifetime",
        "assume",
        "dbg",
        "donothing",
        "localescape",
        "invariant",
        "experimental.noalias.scope.decl",
        "sideeffect",
    ];
    // A misspelt one, such as `llvm.lifetime.strat`, is an unknown call that may throw.
    MARKERS.iter().any(|marker| module.calls_intrinsic(call, marker))
        && module.call_traits(call).contains(Traits::NOUNWIND)
}

/// Whether the call is one of the markers with which, under /EHa, clang begins a scope.
pub(crate) fn begins_scope(module: &Module, call: &Call) -> bool {
    ["seh.scope.begin", "seh.try.begin"].iter().any(|marker| module.calls_intrinsic(call, marker))
}

pub(crate) fn ends_scope(module: &Module, call: &Call) -> bool {
    ["seh.scope.end", "seh.try.end"].iter().any(|marker| module.calls_intrinsic(call, marker))
}

impl Numbering {
    /// The state of code that is in no scope of its own funclet.
    pub fn base_state_in(&self, funclets: &Funclets, block: BlockId) -> State {
        let catch = funclets.owner(block).filter(|_| self.personality == Personality::Cxx);
        let state = catch.and_then(|pad| self.handler_states.get(&pad));
        state.copied().unwrap_or(self.personality.base_state())
    }

    /// The state in which a call or invoke has to run. Mirrors LLVM's `getStateForCall`.
    pub fn state_of_call(
        &self,
        module: &Module,
        body: &Body,
        funclets: &Funclets,
        block: BlockId,
        inst: InstId,
    ) -> State {
        let Op::Invoke { call, normal, unwind } = body.op(inst) else {
            return self.base_state_in(funclets, block);
        };
        if module.calls_intrinsic(call, "seh.scope.end") {
            return self.base_state_in(funclets, *normal);
        }
        self.state_of_invoke(funclets, block, *unwind)
    }

    /// The state from which an exception in `block` goes to `unwind`.
    pub fn state_of_invoke(&self, funclets: &Funclets, block: BlockId, unwind: BlockId) -> State {
        let base = self.base_state_in(funclets, block);
        // Unwinding straight out of a catch must pass through the catch's own state.
        let in_catch = base != self.personality.base_state();
        let funclet_exit = funclets.owner(block).and_then(|pad| funclets.unwind_destination(pad));
        if in_catch && funclet_exit == Some(unwind) {
            return base;
        }
        self.pad_states.get(&unwind).copied().unwrap_or(base)
    }
}

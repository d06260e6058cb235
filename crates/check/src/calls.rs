//! Which calls can raise an exception, and which state each of them needs.

use crate::Function;
use trylevel_eh::State;
use trylevel_ir::{BlockId, Call, InstId, Op, Traits};

/// These leave no instruction that could fault: at most, a copy of ESP.
const CANNOT_FAULT: [&str; 11] = [
    "assume",
    "dbg",
    "donothing",
    "experimental.noalias.scope.decl",
    "invariant",
    "lifetime",
    "localescape",
    "sideeffect",
    "stacksave",
    "x86.seh.ehguard",
    "x86.seh.ehregnode",
];

impl Function<'_> {
    /// The state that `inst` must run in, if it is a call that can raise.
    pub(crate) fn needs(&self, block: BlockId, inst: InstId) -> Option<State> {
        let op = self.body.op(inst);
        let call = op.as_call().filter(|call| self.can_raise(call))?;
        let &Op::Invoke { normal, unwind, .. } = op else {
            return Some(self.outside_scopes(block));
        };
        if self.module.calls_intrinsic(call, "seh.scope.end") {
            return Some(self.outside_scopes(normal));
        }
        // A catch has a state of its own, and what leaves the catch is unwound from there.
        if let Some((catch, state)) = self.enclosing_catch(block)
            && self.frame.funclets.unwind_destination(catch) == Some(unwind)
        {
            return Some(state);
        }
        self.frame.numbering.pad_states.get(&unwind).copied()
    }

    /// Whether the call is right in `state` too. LLVM's rule is a poor one for what /EHa adds, so a
    /// placement that follows the markers may part from it there.
    pub(crate) fn tolerates(&self, inst: InstId, state: State) -> bool {
        let numbering = &self.frame.numbering;
        match self.body.op(inst) {
            // The marker stands between the scope that it names and the one around that.
            Op::Invoke { call, unwind, .. } => {
                let is_end = ["seh.scope.end", "seh.try.end"]
                    .iter()
                    .any(|it| self.module.calls_intrinsic(call, it));
                let scope = numbering.pad_states.get(unwind).copied();
                let around = scope.and_then(|scope| Some(numbering.row(scope)?.parent));
                is_end && [scope, around].contains(&Some(state))
            }
            // Clang leaves a `nounwind` call a plain one inside a scope too, so no edge says which.
            Op::Call(call) => {
                self.module.call_traits(call).contains(Traits::NOUNWIND)
                    && trylevel_eh::is_asynchronous(self.module)
                    && numbering.row(state).is_some()
            }
            _ => false,
        }
    }

    /// The markers of /EHa raise nothing, but stand for the faults of the code after them.
    fn can_raise(&self, call: &Call) -> bool {
        let is = |stem: &str| self.module.calls_intrinsic(call, stem);
        let traits = self.module.call_traits(call);
        if is("seh.scope") {
            true
        } else if self.frame.personality().is_seh() {
            !traits.contains(Traits::NO_MEMORY) && !CANNOT_FAULT.into_iter().any(is)
        } else {
            !traits.contains(Traits::NOUNWIND)
        }
    }

    /// The C++ catch funclet that holds `block`, and its state. An `__except` block is no funclet.
    fn enclosing_catch(&self, block: BlockId) -> Option<(BlockId, State)> {
        let pad =
            self.frame.funclets.owner(block).filter(|_| !self.frame.personality().is_seh())?;
        Some((pad, *self.frame.numbering.handler_states.get(&pad)?))
    }

    fn outside_scopes(&self, block: BlockId) -> State {
        self.enclosing_catch(block)
            .map_or(self.frame.personality().base_state(), |(_, state)| state)
    }

    /// How a message refers to the call.
    pub(crate) fn name_of_call(&self, inst: InstId) -> String {
        let callee = self.body.op(inst).as_call().and_then(|call| self.module.callee_name(call));
        let of =
            callee.map_or(String::new(), |name| format!(" of `{}`", trylevel_names::short(name)));
        self.on_line(inst)
            .map_or(format!("this call{of}"), |on_line| format!("the call{of} {on_line}"))
    }
}

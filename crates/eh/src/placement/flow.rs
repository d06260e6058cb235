//! What the state field really holds at each point, given a set of stores.
//!
//! This knows more than LLVM's placement does: it follows loops, and it knows what the runtime stores
//! on its way into a handler.

use super::{Function, Store};
use crate::State;
use rustc_hash::FxHashMap;
use trylevel_ir::{BlockId, InstId, SecondaryMap, Traits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Held {
    /// No path has been found to lead here.
    #[default]
    Unreached,
    Known(State, Writer),
    /// It depends on the path taken.
    Varies,
}

/// Who wrote a known state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Writer {
    Prologue,
    Runtime,
    /// The store in front of this instruction.
    StoreBefore(InstId),
    Several,
}

/// By the instruction that each stands in front of.
pub(super) type Stores = FxHashMap<InstId, Store>;

impl Held {
    pub fn state(self) -> Option<State> {
        match self {
            Held::Known(state, _) => Some(state),
            _ => None,
        }
    }

    fn join(self, other: Held) -> Held {
        match (self, other) {
            (Held::Unreached, any) | (any, Held::Unreached) => any,
            _ if self == other => self,
            (Held::Known(a, _), Held::Known(b, _)) if a == b => Held::Known(a, Writer::Several),
            _ => Held::Varies,
        }
    }
}

pub(super) struct Flow<'a> {
    function: &'a Function<'a>,
    stores: &'a Stores,
    on_entry: SecondaryMap<BlockId, Held>,
    pub on_exit: SecondaryMap<BlockId, Held>,
}

impl<'a> Flow<'a> {
    pub fn new(function: &'a Function<'a>, initial: State, stores: &'a Stores) -> Flow<'a> {
        let Function { body, cfg, analysis, .. } = function;
        let mut flow =
            Flow { function, stores, on_entry: SecondaryMap::new(), on_exit: SecondaryMap::new() };
        flow.on_entry[body.entry()] = Held::Known(initial, Writer::Prologue);
        for &pad in &analysis.funclets.pads.all {
            let stored = analysis.numbering.handler_states.get(&pad);
            flow.on_entry[pad] =
                stored.map_or(Held::Varies, |&state| Held::Known(state, Writer::Runtime));
        }

        let starts = cfg.reverse_postorder.iter().rev().copied();
        let mut pending: Vec<BlockId> =
            starts.filter(|&b| flow.on_entry[b] != Held::Unreached).collect();
        while let Some(block) = pending.pop() {
            let exit = flow.walk(block, |_, _, _| {});
            if std::mem::replace(&mut flow.on_exit[block], exit) == exit {
                continue;
            }
            for &next in cfg.successors[block].iter().filter(|&&next| !body.is_pad(next)) {
                let joined = flow.on_entry[next].join(exit);
                if std::mem::replace(&mut flow.on_entry[next], joined) != joined {
                    pending.push(next);
                }
            }
        }
        flow
    }

    /// Gives `visit` each instruction with what is held before and after any store in front of it.
    pub fn walk(&self, block: BlockId, mut visit: impl FnMut(InstId, Held, Held)) -> Held {
        let Function { module, body, .. } = self.function;
        let mut held = self.on_entry[block];
        for inst in self.function.own_insts(block) {
            let before = held;
            if let Some(store) = self.stores.get(&inst) {
                held = Held::Known(store.state, Writer::StoreBefore(inst));
            }
            visit(inst, before, held);
            // `setjmp` returns a second time, after `longjmp` has been at the record.
            let call = body.op(inst).as_call();
            if call.is_some_and(|call| module.call_traits(call).contains(Traits::RETURNS_TWICE)) {
                held = Held::Varies;
            }
        }
        held
    }
}

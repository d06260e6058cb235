//! What the state field really holds at each point, given a set of stores.
//!
//! This knows more than LLVM's placement does: it follows loops, and it knows what the runtime stores
//! on its way into a handler.

use crate::{Numbering, State};
use trylevel_ir::cfg::Cfg;
use trylevel_ir::{BlockId, Body, InstId, Module, SecondaryMap, Traits, side_table};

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

/// The state in which each block is entered, in a function that has its stores, whoever placed them.
/// `None` where the paths disagree, or where the record is not in the function's hands.
pub fn states_on_entry(
    module: &Module,
    body: &Body,
    numbering: &Numbering,
    stored_by: impl Fn(InstId) -> Option<State>,
) -> SecondaryMap<BlockId, Option<State>> {
    let stores = body.walk().filter_map(|(_, inst)| Some((inst, stored_by(inst)?)));
    let flow = Flow::new(module, body, &Cfg::new(body), numbering, Held::Varies, stores);
    flow.on_entry.iter().map(|(block, held)| (block, held.state())).collect()
}

pub(super) struct Flow<'a> {
    module: &'a Module,
    body: &'a Body,
    /// The state that is stored in front of each instruction.
    stores: SecondaryMap<InstId, Option<State>>,
    on_entry: SecondaryMap<BlockId, Held>,
    pub on_exit: SecondaryMap<BlockId, Held>,
}

impl<'a> Flow<'a> {
    pub fn new(
        module: &'a Module,
        body: &'a Body,
        cfg: &Cfg,
        numbering: &Numbering,
        initial: Held,
        stores: impl Iterator<Item = (InstId, State)>,
    ) -> Flow<'a> {
        let (on_entry, on_exit) = (side_table(body.blocks.len()), side_table(body.blocks.len()));
        let stores = stores.map(|(before, state)| (before, Some(state))).collect();
        let mut flow = Flow { module, body, stores, on_entry, on_exit };
        flow.on_entry[body.entry()] = initial;
        for &pad in body.order.iter().filter(|&&block| body.is_pad(block)) {
            let stored = numbering.handler_states.get(&pad);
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
        let Flow { module, body, .. } = self;
        let mut held = self.on_entry[block];
        for &inst in &body.blocks[block].insts {
            let before = held;
            if let Some(state) = self.stores[inst] {
                held = Held::Known(state, Writer::StoreBefore(inst));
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

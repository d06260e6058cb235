//! For each call: the state that it runs in, and why it has a store or none.

use super::flow::{Held, Writer};
use super::{Function, Placed, StoreCause, Stores};
use crate::{Analysis, Harmless, Names, Placement, State, emits_no_code, sites};
use rustc_hash::FxHashMap;
use trylevel_ir::{BlockId, Body, InstId, Module};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallFact {
    pub inst: InstId,
    /// What the record holds during the call; `None` if that depends on the path taken.
    pub state: Option<State>,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A store stands in front of it.
    Stored,
    /// Every path to it has stored that state.
    AlreadyInState,
    /// Nothing has changed the state since the prologue stored it.
    SetByPrologue,
    /// The runtime stored it on its way into the handler.
    SetByRuntime,
    /// Its store stands at the end of this earlier block.
    Hoisted(BlockId),
    CannotRaise(Harmless),
    InsideCleanup,
    Unreachable,
}

pub(crate) fn call_facts(
    module: &Module,
    body: &Body,
    analysis: &Analysis,
    placed: &Placed,
) -> Vec<CallFact> {
    let function = Function::new(module, body, analysis, placed.placement);
    let stores: Stores = placed.stores.iter().map(|store| (store.before, *store)).collect();
    let flow = function.flow(placed.initial.unwrap_or(function.base_state()), &stores);
    let sites = function.sites.values().flatten();
    let needed: FxHashMap<InstId, State> = sites.map(|site| (site.inst, site.state)).collect();
    let mut facts = Vec::new();
    for &block in &body.order {
        flow.walk(block, |inst, _, held| {
            let Some(call) = body.op(inst).as_call().filter(|_| function.is_own(inst)) else {
                return;
            };
            let needless = placed.placement == Placement::Fewest && emits_no_code(module, call);
            let harmless = sites::harmless(module, analysis.personality(), call);
            let (state, verdict) = match (analysis.funclets.owner(block), needed.get(&inst)) {
                (None, _) => (None, Verdict::Unreachable),
                // The runtime moves to the parent state before it calls a cleanup.
                (Some(pad), _) if analysis.funclets.is_in_cleanup(body, block) => {
                    let row = analysis
                        .numbering
                        .pad_states
                        .get(&pad)
                        .and_then(|&s| analysis.numbering.row(s));
                    (row.map(|row| row.parent), Verdict::InsideCleanup)
                }
                (_, None) => {
                    (held.state(), Verdict::CannotRaise(harmless.unwrap_or(Harmless::NoCode)))
                }
                _ if stores.contains_key(&inst) => (held.state(), Verdict::Stored),
                _ if needless => (held.state(), Verdict::CannotRaise(Harmless::NoCode)),
                (_, Some(&state)) => (Some(state), why_no_store(held, inst, &stores)),
            };
            facts.push(CallFact { inst, state, verdict });
        });
    }
    facts
}

fn why_no_store(held: Held, call: InstId, stores: &Stores) -> Verdict {
    match held {
        Held::Known(_, Writer::Prologue) => Verdict::SetByPrologue,
        Held::Known(_, Writer::Runtime) => Verdict::SetByRuntime,
        Held::Known(_, Writer::StoreBefore(inst)) if inst != call => match stores[&inst].cause {
            StoreCause::Hoisted | StoreCause::LeavesLoop => Verdict::Hoisted(stores[&inst].block),
            _ => Verdict::AlreadyInState,
        },
        _ => Verdict::AlreadyInState,
    }
}

impl CallFact {
    /// Plain words, with code in backquotes.
    pub fn explain(&self, module: &Module, body: &Body, names: &Names) -> String {
        let runs = match self.state {
            // Such a state may be left over from a scope that has ended.
            Some(state) if matches!(self.verdict, Verdict::CannotRaise(_)) => {
                format!("This call runs in state {state}, but any state would do.")
            }
            Some(state) => format!("This call runs in {}.", names.state_in_full(state)),
            None => "The state during this call depends on how the code got here.".into(),
        };
        let why = match self.verdict {
            Verdict::Unreachable => {
                return "This call can never run, so it needs no state store.".into();
            }
            Verdict::Stored => return format!("{runs} That state is stored just before it."),
            Verdict::Hoisted(block) => {
                let place = names.end_of(module, body, block);
                return format!("{runs} That state was stored earlier, at the end of {place}.");
            }
            Verdict::AlreadyInState => {
                "the record already holds that state, however the code got here"
            }
            Verdict::SetByPrologue => "the record has held that state since the function began",
            Verdict::SetByRuntime => "the runtime stored that state when it caught the exception",
            Verdict::CannotRaise(Harmless::NoUnwind) => "it cannot throw (`nounwind`)",
            Verdict::CannotRaise(Harmless::NoMemory) => {
                "it touches no memory, so LLVM assumes that it cannot fault"
            }
            Verdict::CannotRaise(Harmless::NoCode) => {
                "it produces no machine code, so it cannot throw or fault"
            }
            Verdict::CannotRaise(Harmless::Intrinsic) => {
                "it is an intrinsic, and in 2015 LLVM assumed that none could throw"
            }
            Verdict::InsideCleanup => {
                "it is in a cleanup, and the runtime updates the state itself as it unwinds"
            }
        };
        format!("{runs} It needs no state store, because {why}.")
    }
}

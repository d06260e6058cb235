//! Our own placement: LLVM's, with the waste taken out.
//!
//! It starts from LLVM's stores and makes only three kinds of change, none of which an *observer*
//! (a call that can raise or, where faults are caught, an instruction that can fault) can notice:
//!
//! - remove a store whose value no observer sees;
//! - remove a store of the value that is there already;
//! - add a store where no observer would see it, in the hope that it makes others removable.
//!
//! So on every path each observer sees just what it sees under LLVM's placement. Additions are kept
//! only if the total has not grown.

use super::flow::Flow;
use super::{Function, Store, StoreCause, Stores, observers};
use crate::State;
use rustc_hash::FxHashMap;
use trylevel_ir::{BlockId, InstId, SecondaryMap};

/// Each round can lift a store out of one more loop.
const ROUNDS: usize = 4;
/// These two bound the search, so that its cost stays in step with the size of the function.
const BLOCKS_CLIMBED: usize = 16;
const FIRST_STATES_TRIED: usize = 4;

#[derive(Clone)]
struct Plan {
    initial: State,
    stores: Stores,
}

struct Search<'a> {
    function: &'a Function<'a>,
    observers: SecondaryMap<InstId, bool>,
    /// Each block's place in reverse postorder. An edge to an earlier block closes a loop.
    rank: SecondaryMap<BlockId, usize>,
}

/// What a block does first.
#[derive(Clone, Copy, Default, PartialEq)]
enum Opening {
    #[default]
    Nothing,
    Observes,
    Stores(InstId),
}

/// Where the state's present value can still be seen.
struct Liveness {
    opening: SecondaryMap<BlockId, Opening>,
    on_entry: SecondaryMap<BlockId, bool>,
    on_exit: SecondaryMap<BlockId, bool>,
}

pub(super) fn improve(function: &Function, stores: Vec<Store>) -> (State, Vec<Store>) {
    let mut search =
        Search { function, observers: observers::find(function), rank: SecondaryMap::new() };
    for (rank, &block) in function.cfg.reverse_postorder.iter().enumerate() {
        search.rank[block] = rank;
    }
    let stores = stores.into_iter().map(|store| (store.before, store)).collect();
    let mut plan = Plan { initial: function.base_state(), stores };
    search.remove_unseen(&mut plan);
    plan = search.choose_first_state(search.pruned(plan));
    for _ in 0..ROUNDS {
        let Some(moved) = search.move_upwards(&plan) else { break };
        plan = search.choose_first_state(moved);
    }
    (plan.initial, search.explained(&plan))
}

impl Search<'_> {
    fn pruned(&self, mut plan: Plan) -> Plan {
        self.remove_repeated(&mut plan);
        self.remove_unseen(&mut plan);
        self.remove_repeated(&mut plan);
        plan
    }

    fn remove_repeated(&self, plan: &mut Plan) {
        let flow = self.function.flow(plan.initial, &plan.stores);
        let mut repeated = Vec::new();
        for block in self.function.storing_blocks() {
            flow.walk(block, |inst, before, after| {
                if before != after && before.state() == after.state() {
                    repeated.push(inst);
                }
            });
        }
        for inst in repeated {
            plan.stores.remove(&inst);
        }
    }

    fn remove_unseen(&self, plan: &mut Plan) {
        let liveness = self.liveness(plan);
        for block in self.function.storing_blocks() {
            let mut seen = liveness.on_exit[block];
            for &inst in self.function.body.blocks[block].insts.iter().rev() {
                seen |= self.observers[inst];
                if plan.stores.contains_key(&inst) && !std::mem::take(&mut seen) {
                    plan.stores.remove(&inst);
                }
            }
        }
    }

    fn liveness(&self, plan: &Plan) -> Liveness {
        let Function { body, cfg, .. } = self.function;
        let (opening, on_entry, on_exit) = Default::default();
        let mut live = Liveness { opening, on_entry, on_exit };
        let mut pending = Vec::new();
        for block in self.function.storing_blocks() {
            let first = body.blocks[block].insts.iter().find_map(|&inst| {
                let stores = plan.stores.contains_key(&inst).then_some(Opening::Stores(inst));
                stores.or(self.observers[inst].then_some(Opening::Observes))
            });
            live.opening[block] = first.unwrap_or_default();
            pending.extend((first == Some(Opening::Observes)).then_some(block));
        }
        while let Some(block) = pending.pop() {
            // The runtime stores a state of its own on the way into a pad.
            if std::mem::replace(&mut live.on_entry[block], true) || body.is_pad(block) {
                continue;
            }
            for &from in &cfg.predecessors[block] {
                live.on_exit[from] = true;
                pending.extend((live.opening[from] == Opening::Nothing).then_some(from));
            }
        }
        live
    }

    /// The prologue stores something anyway. If nobody sees it, it may as well be of use.
    fn choose_first_state(&self, plan: Plan) -> Plan {
        if self.liveness(&plan).on_entry[self.function.body.entry()] {
            return plan;
        }
        let mut candidates: Vec<State> = Vec::new();
        for store in self.in_order(&plan) {
            if candidates.len() < FIRST_STATES_TRIED && !candidates.contains(&store.state) {
                candidates.push(store.state);
            }
        }
        let trials =
            candidates.into_iter().map(|initial| self.pruned(Plan { initial, ..plan.clone() }));
        let best = trials.min_by_key(|trial| trial.stores.len());
        best.filter(|best| best.stores.len() < plan.stores.len()).unwrap_or(plan)
    }

    /// Tries one store in place of several below a branch, or ahead of a loop in place of one in it.
    fn move_upwards(&self, plan: &Plan) -> Option<Plan> {
        let Function { body, cfg, .. } = self.function;
        let live = self.liveness(plan);
        let flow = self.function.flow(plan.initial, &plan.stores);
        let can_end_with_store = |block: BlockId| {
            let last = body.terminator(block);
            let taken = self.observers[last] || plan.stores.contains_key(&last);
            !taken
                && !live.on_exit[block]
                && !self.function.analysis.funclets.is_in_cleanup(body, block)
        };

        let mut trial = plan.clone();
        let mut add = |block, like: &Store, cause| {
            let before = body.terminator(block);
            trial.stores.entry(before).or_insert(Store { block, before, cause, ..*like });
        };
        let mut claims = FxHashMap::<(BlockId, State), u32>::default();
        let mut loops_tried = FxHashMap::default();
        for start in self.function.storing_blocks() {
            let Opening::Stores(inst) = live.opening[start] else { continue };
            let store = &plan.stores[&inst];
            let mut block = start;
            for _ in 0..BLOCKS_CLIMBED {
                if body.is_pad(block) {
                    break;
                }
                let [from] = cfg.predecessors[block][..] else {
                    let entry =
                        loops_tried.entry(block).or_insert_with(|| self.loop_entry(block, &flow));
                    if let Some((ahead, state)) = *entry
                        && state == store.state
                        && can_end_with_store(ahead)
                    {
                        add(ahead, store, StoreCause::LeavesLoop);
                    }
                    break;
                };
                if !can_end_with_store(from) {
                    break;
                }
                let count = claims.entry((from, store.state)).or_default();
                *count += 1;
                if *count == 2 {
                    add(from, store, StoreCause::Hoisted);
                }
                if live.opening[from] != Opening::Nothing || *count >= 2 {
                    break;
                }
                block = from;
            }
        }
        if trial.stores.len() == plan.stores.len() {
            return None;
        }
        Some(self.pruned(trial)).filter(|trial| trial.stores.len() <= plan.stores.len())
    }

    /// If `header` heads a loop with one way in, and no way round it brings two different known
    /// states: the block ahead of the loop, and that state.
    fn loop_entry(&self, header: BlockId, flow: &Flow) -> Option<(BlockId, State)> {
        let cfg = &self.function.cfg;
        let reachable =
            cfg.predecessors[header].iter().copied().filter(|&from| cfg.is_reachable(from));
        let (around, ahead): (Vec<_>, Vec<_>) =
            reachable.partition(|&from| self.rank[from] >= self.rank[header]);
        let [ahead] = ahead[..] else { return None };
        let mut known = around.iter().filter_map(|&from| flow.on_exit[from].state());
        let state = known.next()?;
        known.all(|other| other == state).then_some((ahead, state))
    }

    fn in_order<'p>(&self, plan: &'p Plan) -> impl Iterator<Item = &'p Store> {
        let insts = self
            .function
            .storing_blocks()
            .flat_map(|block| &self.function.body.blocks[block].insts);
        insts.filter_map(|inst| plan.stores.get(inst))
    }

    /// The stores in order, with causes that speak of this placement rather than of LLVM's.
    fn explained(&self, plan: &Plan) -> Vec<Store> {
        let flow = self.function.flow(plan.initial, &plan.stores);
        let mut stores = Vec::new();
        for block in self.function.storing_blocks() {
            flow.walk(block, |inst, before, _| {
                let Some(&store) = plan.stores.get(&inst) else { return };
                let cause = match (store.cause, before.state()) {
                    (StoreCause::Hoisted | StoreCause::LeavesLoop, _) => store.cause,
                    _ if !self.observers[inst] => StoreCause::AtMarker,
                    (_, Some(from)) => StoreCause::Changes { from },
                    (_, None) => StoreCause::PathsDisagree,
                };
                stores.push(Store { cause, ..store });
            });
        }
        stores
    }
}

//! LLVM's placement. Mirrors `WinEHStatePass::addStateStores`, waste and all.

use super::{Function, Store, StoreCause};
use crate::State;
use trylevel_ir::{BlockId, Op, SecondaryMap};

/// The states that each block is known to begin and end in.
struct Known<'a> {
    function: &'a Function<'a>,
    first: SecondaryMap<BlockId, Option<State>>,
    last: SecondaryMap<BlockId, Option<State>>,
}

pub(super) fn stores(function: &Function) -> Vec<Store> {
    let mut known = Known { function, first: SecondaryMap::new(), last: SecondaryMap::new() };
    known.note_sites();
    known.carry_through_quiet_blocks();
    known.hoist();
    known.emit()
}

impl Known<'_> {
    fn ends_in_catchret(&self, block: BlockId) -> bool {
        let body = self.function.body;
        matches!(body.op(body.terminator(block)), Op::CatchRet { .. })
    }

    /// The state on entry to `block`, or why it is unknown.
    fn incoming(&self, block: BlockId) -> Result<State, StoreCause> {
        let Function { body, cfg, .. } = self.function;
        let predecessors = &cfg.predecessors[block];
        if block == body.entry() {
            Ok(self.function.base_state())
        } else if body.is_pad(block) || predecessors.iter().any(|&from| self.ends_in_catchret(from))
        {
            Err(StoreCause::AfterRuntime)
        } else {
            common(predecessors.iter().map(|&from| self.last[from]))
                .ok_or(StoreCause::PathsDisagree)
        }
    }

    fn note_sites(&mut self) {
        for &block in &self.function.cfg.reverse_postorder {
            let prologue =
                (block == self.function.body.entry()).then(|| self.function.base_state());
            let sites = &self.function.sites[block];
            self.first[block] = prologue.or(sites.first().map(|site| site.state));
            self.last[block] = sites.last().map(|site| site.state).or(prologue);
        }
    }

    /// A block without sites ends as it began. It waits until all its predecessors are known, so a
    /// cycle of such blocks stays unknown.
    fn carry_through_quiet_blocks(&mut self) {
        let cfg = &self.function.cfg;
        let mut known_edges = SecondaryMap::<BlockId, usize>::new();
        let mut settled = cfg.reverse_postorder.clone();
        settled.retain(|&block| self.last[block].is_some());
        while let Some(from) = settled.pop() {
            for &block in &cfg.successors[from] {
                known_edges[block] += 1;
                if known_edges[block] == cfg.predecessors[block].len()
                    && self.first[block].is_none()
                    && let Ok(state) = self.incoming(block)
                {
                    (self.first[block], self.last[block]) = (Some(state), Some(state));
                    settled.push(block);
                }
            }
        }
    }

    /// A block that ends in an unknown state stores the one that all its successors start with.
    fn hoist(&mut self) {
        let Function { body, cfg, .. } = self.function;
        for &block in &cfg.reverse_postorder {
            if self.last[block].is_none() && !self.ends_in_catchret(block) {
                let wanted = |&to: &BlockId| self.first[to].filter(|_| !body.is_pad(to));
                self.last[block] = common(cfg.successors[block].iter().map(wanted));
            }
        }
    }

    fn emit(&self) -> Vec<Store> {
        let Function { body, cfg, sites, .. } = self.function;
        let mut stores = Vec::new();
        for block in self.function.storing_blocks() {
            let mut current = self.incoming(block);
            for site in &sites[block] {
                if current != Ok(site.state) {
                    let cause = current.map_or_else(|why| why, |from| StoreCause::Changes { from });
                    stores.push(site.store(block, cause));
                    current = Ok(site.state);
                }
            }
            if let Some(state) = self.last[block].filter(|&last| current != Ok(last)) {
                let next = cfg.successors[block].iter().find_map(|&to| sites[to].first());
                let (before, serves) = (body.terminator(block), next.map(|site| site.inst));
                stores.push(Store { block, before, state, serves, cause: StoreCause::Hoisted });
            }
        }
        stores
    }
}

/// The state that all of them are, if there is one.
fn common(mut states: impl Iterator<Item = Option<State>>) -> Option<State> {
    let first = states.next()??;
    states.all(|state| state == Some(first)).then_some(first)
}

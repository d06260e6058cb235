//! Where the state stores go. A placement only chooses; it changes nothing.

mod facts;
mod fewest;
mod flow;
mod llvm;
mod observers;
mod scopes;

pub(crate) use facts::call_facts;
pub use facts::{CallFact, Verdict};
pub use flow::states_on_entry;
pub(crate) use scopes::doubts;

use crate::{Analysis, State, sites};
use flow::{Flow, Held, Writer};
use rustc_hash::FxHashMap;
use trylevel_ir::cfg::Cfg;
use trylevel_ir::{BlockId, Body, Change, InstId, Module, SecondaryMap};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Placement {
    /// A store before every call that needs a state, as the pass was first written.
    EveryCall,
    /// LLVM's: a store only where the state may differ from the one needed.
    #[default]
    Llvm,
    /// LLVM's, less every store that can be shown to be needless.
    Fewest,
    /// The state is true at every instruction that can fault, and not only at calls.
    Scopes,
}

impl Placement {
    pub const ALL: [Placement; 4] =
        [Placement::EveryCall, Placement::Llvm, Placement::Fewest, Placement::Scopes];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placed {
    pub placement: Placement,
    /// What the prologue stores. An outlined handler of 2015 has no prologue.
    pub initial: Option<State>,
    /// All the others.
    pub stores: Vec<Store>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Store {
    pub block: BlockId,
    /// The instruction that it goes in front of.
    pub before: InstId,
    pub state: State,
    /// An instruction that needs it.
    pub serves: Option<InstId>,
    pub cause: StoreCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreCause {
    Changes {
        from: State,
    },
    /// The paths to here do not all bring one known state.
    PathsDisagree,
    /// This is the start of a handler, or where one returns to.
    AfterRuntime,
    EveryCall,
    /// Every successor starts by needing this state.
    Hoisted,
    /// Moved out of a loop that needs this state throughout.
    LeavesLoop,
    /// LLVM put it in front of a marker that cannot raise, but what comes later relies on it.
    AtMarker,
}

impl Placed {
    /// How many stores there are, the prologue's included.
    pub fn count(&self) -> usize {
        self.stores.len() + usize::from(self.initial.is_some())
    }
}

/// By the instruction that each stands in front of.
type Stores = FxHashMap<InstId, Store>;

/// An instruction that needs a state. For all placements but `scopes`, it is a call.
#[derive(Clone, Copy)]
struct Site {
    inst: InstId,
    state: State,
}

/// What every placement works from.
struct Function<'a> {
    module: &'a Module,
    body: &'a Body,
    analysis: &'a Analysis,
    cfg: Cfg,
    sites: SecondaryMap<BlockId, Vec<Site>>,
}

impl<'a> Function<'a> {
    fn new(
        module: &'a Module,
        body: &'a Body,
        analysis: &'a Analysis,
        placement: Placement,
    ) -> Function<'a> {
        let function = Function::without_sites(module, body, analysis);
        let sites = match placement {
            Placement::Scopes if function.sees_faults() => scopes::sites(&function),
            _ => function.calls_that_need_a_state(),
        };
        Function { sites, ..function }
    }

    fn without_sites(module: &'a Module, body: &'a Body, analysis: &'a Analysis) -> Function<'a> {
        Function { module, body, analysis, cfg: Cfg::new(body), sites: SecondaryMap::new() }
    }

    fn calls_that_need_a_state(&self) -> SecondaryMap<BlockId, Vec<Site>> {
        let Function { module, body, analysis, .. } = *self;
        let Analysis { numbering, funclets, .. } = analysis;
        let mut sites = SecondaryMap::<BlockId, Vec<Site>>::new();
        for &block in &self.cfg.reverse_postorder {
            for inst in self.own_insts(block) {
                let Some(call) = body.op(inst).as_call() else { continue };
                if sites::harmless(module, analysis.personality(), call).is_none() {
                    let state = numbering.state_of_call(module, body, funclets, block, inst);
                    sites[block].push(Site { inst, state });
                }
            }
        }
        sites
    }

    /// Without /EHa, the C++ personality lets a hardware fault pass whatever the state is.
    fn sees_faults(&self) -> bool {
        self.analysis.personality().is_seh() || crate::is_asynchronous(self.module)
    }

    /// The block's instructions without those of the registration, which need no state.
    fn own_insts(&self, block: BlockId) -> impl Iterator<Item = InstId> {
        self.body.blocks[block].insts.iter().copied().filter(|&inst| self.is_own(inst))
    }

    fn is_own(&self, inst: InstId) -> bool {
        let origin = &self.body.insts[inst].origin;
        origin.change != Change::Inserted || origin.reason_as::<crate::Why>().is_none()
    }

    /// The reachable blocks that may hold stores. A cleanup may not: the runtime is in the middle of
    /// unwinding by the state, and keeps it up to date itself.
    fn storing_blocks(&self) -> impl Iterator<Item = BlockId> {
        let blocks = self.cfg.reverse_postorder.iter().copied();
        blocks.filter(|&block| !self.analysis.funclets.is_in_cleanup(self.body, block))
    }

    fn flow(&self, initial: State, stores: &Stores) -> Flow<'a> {
        let stores = stores.iter().map(|(&before, store)| (before, store.state));
        let initial = Held::Known(initial, Writer::Prologue);
        Flow::new(self.module, self.body, &self.cfg, &self.analysis.numbering, initial, stores)
    }

    fn base_state(&self) -> State {
        self.analysis.personality().base_state()
    }
}

pub(crate) fn place(
    module: &Module,
    body: &Body,
    analysis: &Analysis,
    placement: Placement,
) -> Placed {
    let function = Function::new(module, body, analysis, placement);
    let (initial, stores) = match placement {
        Placement::EveryCall => (function.base_state(), before_every_call(&function)),
        Placement::Llvm | Placement::Scopes => (function.base_state(), llvm::stores(&function)),
        Placement::Fewest => fewest::improve(&function, llvm::stores(&function)),
    };
    Placed { placement, initial: Some(initial), stores }
}

fn before_every_call(function: &Function) -> Vec<Store> {
    let in_block = |block| {
        function.sites[block].iter().map(move |site| site.store(block, StoreCause::EveryCall))
    };
    function.storing_blocks().flat_map(in_block).collect()
}

impl Site {
    fn store(self, block: BlockId, cause: StoreCause) -> Store {
        Store { block, before: self.inst, state: self.state, serves: Some(self.inst), cause }
    }
}

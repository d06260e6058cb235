//! The two stages, run over a whole module under the rules of its form.

use crate::record::Record;
use crate::{
    CallFact, Funclets, LeftAlone, Numbering, Personality, Placed, Placement, form2015, today,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use trylevel_ir::{Body, Diagnostic, GlobalId, InstId, Module};

/// The first stage. Every function with a body must have passed the verifier.
pub fn register(module: &mut Module) -> Lowering {
    if form2015::applies(module) { form2015::register(module) } else { today::register(module) }
}

/// What the first stage did, and what the second needs.
#[derive(Clone, Debug)]
pub struct Lowering {
    /// One for each function that had a readable body, in text order.
    pub outcomes: Vec<(GlobalId, Outcome)>,
    pub diagnostics: Vec<Diagnostic>,
    positions: FxHashMap<GlobalId, usize>,
    rules: Arc<dyn StoreRules>,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Transformed(Box<Analysis>),
    LeftAlone(LeftAlone),
    /// It has an error, which is among the diagnostics.
    Faulty,
}

#[derive(Clone, Debug)]
pub struct Analysis {
    pub numbering: Numbering,
    pub funclets: Funclets,
    /// The handler that the node names: this function's thunk, or the SEH personality.
    pub handler: GlobalId,
    pub(crate) record: Record,
    /// The prologue's store of the base state, for a placement that may change it.
    pub(crate) first_store: Option<InstId>,
}

/// The second stage of one form of the pass.
pub(crate) trait StoreRules: std::fmt::Debug + Send + Sync {
    fn place(
        &self,
        module: &Module,
        id: GlobalId,
        body: &Body,
        analysis: &Analysis,
        placement: Placement,
    ) -> Placed;
    fn call_facts(
        &self,
        module: &Module,
        body: &Body,
        analysis: &Analysis,
        placed: &Placed,
    ) -> Vec<CallFact>;
    fn store_states(
        &self,
        module: &mut Module,
        functions: &[(GlobalId, &Analysis)],
        placement: Placement,
    );
}

impl Lowering {
    pub(crate) fn new(
        outcomes: Vec<(GlobalId, Outcome)>,
        diagnostics: Vec<Diagnostic>,
        rules: Arc<dyn StoreRules>,
    ) -> Lowering {
        let positions = outcomes.iter().zip(0..).map(|((id, _), at)| (*id, at)).collect();
        Lowering { outcomes, diagnostics, positions, rules }
    }

    pub fn outcome(&self, id: GlobalId) -> Option<&Outcome> {
        Some(&self.outcomes[*self.positions.get(&id)?].1)
    }

    pub fn analysis(&self, id: GlobalId) -> Option<&Analysis> {
        match self.outcome(id)? {
            Outcome::Transformed(analysis) => Some(analysis),
            _ => None,
        }
    }

    /// Where the stores of one function would go. `module` is as [`register`] left it.
    pub fn place(&self, module: &Module, id: GlobalId, placement: Placement) -> Option<Placed> {
        let analysis = self.analysis(id)?;
        Some(self.rules.place(module, id, module.body(id)?, analysis, placement))
    }

    /// One fact for each of the user's calls and invokes in a function, in text order. `module` is
    /// as [`register`] left it.
    pub fn call_facts(
        &self,
        module: &Module,
        id: GlobalId,
        placement: Placement,
    ) -> Option<Vec<CallFact>> {
        let placed = self.place(module, id, placement)?;
        Some(self.rules.call_facts(module, module.body(id)?, self.analysis(id)?, &placed))
    }

    /// The second stage, on the module as [`register`] left it, or a clone of that.
    pub fn store_states(&self, module: &mut Module, placement: Placement) {
        let transformed = |(id, _)| Some((id, self.analysis(id)?));
        let functions: Vec<_> = module.bodies().filter_map(transformed).collect();
        self.rules.store_states(module, &functions, placement);
    }
}

impl Analysis {
    pub fn personality(&self) -> Personality {
        self.numbering.personality
    }
}

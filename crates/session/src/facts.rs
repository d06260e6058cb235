//! What the analysis knows of one function that has states.

use rustc_hash::FxHashMap;
use trylevel_eh::{
    CallFact, Frame, Funclets, LeftAlone, Lowering, Names, Numbering, Outcome, Placement, Role,
    State, TryBlock,
};
use trylevel_ir::{BlockId, GlobalId, InstId, Module, Op, SecondaryMap};
use trylevel_targets::win64;

pub struct Facts {
    pub numbering: Numbering,
    pub funclets: Funclets,
    /// For x64 Windows, the ranges of code that take the place of the record and the stores.
    pub win64: Option<win64::Tables>,
    /// What people call its states and places.
    pub names: Names,
    /// The blocks of each funclet, in the order of the text.
    pub members: SecondaryMap<BlockId, Vec<BlockId>>,
    tries_by_low: FxHashMap<State, usize>,
    /// The state of each pad and each call, and of each store that came with the text.
    states: FxHashMap<InstId, State>,
    /// Empty if the function came with its record, since we placed no stores in it.
    calls: FxHashMap<InstId, CallFact>,
}

impl Facts {
    /// `module` is as registration left it. Instructions keep their ids in the next stage.
    pub fn of(
        module: &Module,
        lowering: &Lowering,
        function: GlobalId,
        placement: Placement,
    ) -> Option<Facts> {
        let body = module.body(function)?;
        if let Some(analysis) = lowering.analysis(function) {
            let (numbering, funclets) = (analysis.numbering.clone(), analysis.funclets.clone());
            let mut facts = Facts::new(module, function, numbering, funclets)?;
            for call in lowering.call_facts(module, function, placement)? {
                facts.states.extend(call.state.map(|state| (call.inst, state)));
                facts.calls.insert(call.inst, call);
            }
            return Some(facts);
        }

        if let Some(Outcome::LeftAlone(LeftAlone::X64)) = lowering.outcome(function) {
            let tables = win64::Tables::of(module, function)?;
            let mut facts =
                Facts::new(module, function, tables.numbering.clone(), tables.funclets.clone())?;
            for range in &tables.ranges {
                let calls = range.sites.iter().filter(|&&inst| body.op(inst).as_call().is_some());
                facts.states.extend(calls.map(|&inst| (inst, range.state)));
            }
            return Some(Facts { win64: Some(tables), ..facts });
        }

        let Frame { numbering, funclets, roles, .. } = Frame::of(module, function).ok()??;
        let mut facts = Facts::new(module, function, numbering, funclets)?;
        for (block, inst) in body.walk() {
            let state = match (body.op(inst), roles[inst]) {
                (Op::Store { .. }, Some(Role::StoresState(state))) => state,
                (Op::Invoke { .. }, _) => {
                    Some(facts.numbering.state_of_call(module, body, &facts.funclets, block, inst))
                }
                _ => None,
            };
            facts.states.extend(state.map(|state| (inst, state)));
        }
        Some(facts)
    }

    fn new(
        module: &Module,
        function: GlobalId,
        numbering: Numbering,
        funclets: Funclets,
    ) -> Option<Facts> {
        let body = module.body(function)?;
        let mut members: SecondaryMap<BlockId, Vec<BlockId>> = SecondaryMap::new();
        let mut states = FxHashMap::default();
        for &block in &body.order {
            if let Some(funclet) = funclets.owner(block) {
                members[funclet].push(block);
            }
            // An `__except` block has no state of its own: it runs in that of the enclosing scope.
            let of_catch =
                || numbering.handler_states.get(&block).filter(|_| !numbering.personality.is_seh());
            states.extend(
                numbering
                    .pad_states
                    .get(&block)
                    .or_else(of_catch)
                    .map(|&state| (body.head(block), state)),
            );
        }
        let tries_by_low = numbering.tries.iter().map(|block| block.low).zip(0..).collect();
        let (names, calls) =
            (Names::of(module, function, &numbering, &funclets), Default::default());
        Some(Facts {
            numbering,
            funclets,
            win64: None,
            names,
            members,
            tries_by_low,
            states,
            calls,
        })
    }

    pub fn state(&self, inst: InstId) -> Option<State> {
        self.states.get(&inst).copied()
    }

    pub fn try_starting_at(&self, state: State) -> Option<&TryBlock> {
        Some(&self.numbering.tries[*self.tries_by_low.get(&state)?])
    }

    pub fn call(&self, inst: InstId) -> Option<&CallFact> {
        self.calls.get(&inst)
    }
}

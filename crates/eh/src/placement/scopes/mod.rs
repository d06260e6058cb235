//! The placement that keeps the state true wherever a hardware fault can occur.
//!
//! LLVM gives a state only to calls, and takes it from where they unwind to. A load has no unwind
//! edge, so this works out which scope each instruction lies in, from the [clues](Clue) before it.
//! Every instruction that can fault then becomes a site, and LLVM's algorithm places the stores.
//!
//! Clang marks where a C++ `try` begins but not where it ends, nor where a jump leaves a `__try`.
//! What helps is that no jump leads *into* a scope: where paths join, the code is only in the scopes
//! that all of them are in. A `try` has therefore ended where its handlers come back.

mod clues;
mod doubts;
mod tree;

pub(crate) use doubts::doubts;

use super::{Function, Site, observers};
use crate::{State, sites};
use clues::{Clue, Clues};
use trylevel_ir::{BlockId, InstId, Op, SecondaryMap, Traits};

/// The instructions of one block from one clue to the next, which all lie in the same scope.
#[derive(Clone)]
struct Stretch {
    /// The state in which it begins.
    state: State,
    /// Those of its instructions that can fault.
    exposed: Vec<InstId>,
    /// What ends it, unless the end of the block does.
    clue: Option<(InstId, Clue)>,
}

struct Scopes<'a> {
    function: &'a Function<'a>,
    clues: Clues<'a>,
    stretches: SecondaryMap<BlockId, Vec<Stretch>>,
}

pub(super) fn sites(function: &Function) -> SecondaryMap<BlockId, Vec<Site>> {
    let scopes = Scopes::of(function);
    let mut sites = SecondaryMap::<BlockId, Vec<Site>>::new();
    for block in function.storing_blocks() {
        for stretch in &scopes.stretches[block] {
            let state = scopes.leads_into(stretch).unwrap_or(stretch.state);
            sites[block].extend(stretch.exposed.iter().map(|&inst| Site { inst, state }));
            let of_clue = |(inst, clue)| Site { inst, state: scopes.clues.during(clue) };
            sites[block].extend(stretch.clue.map(of_clue));
        }
    }
    sites
}

impl<'a> Scopes<'a> {
    fn of(function: &'a Function<'a>) -> Scopes<'a> {
        let clues = Clues::of(function);
        let mut scopes = Scopes { function, clues, stretches: SecondaryMap::new() };
        let mut on_exit = SecondaryMap::new();
        // The second sweep hears from the ends of loops as well.
        for _ in 0..2 {
            for block in function.storing_blocks() {
                let Some(state) = scopes.on_entry(block, &on_exit) else { continue };
                on_exit[block] = Some(scopes.read(block, state));
            }
        }
        scopes
    }

    /// `None` for a catchswitch, which holds no code.
    fn on_entry(
        &self,
        block: BlockId,
        on_exit: &SecondaryMap<BlockId, Option<State>>,
    ) -> Option<State> {
        let Function { body, cfg, analysis, .. } = self.function;
        if block == body.entry() {
            Some(self.function.base_state())
        } else if body.is_pad(block) {
            analysis.numbering.handler_states.get(&block).copied()
        } else {
            let arriving = cfg.predecessors[block].iter().filter_map(|&from| on_exit[from]);
            arriving.reduce(|a, b| self.clues.tree.around_both(a, b))
        }
    }

    /// Cuts the block into stretches, and returns the state in which its successors begin.
    fn read(&mut self, block: BlockId, mut state: State) -> State {
        let (mut stretches, mut exposed) = (Vec::new(), Vec::new());
        for inst in self.function.own_insts(block) {
            match self.clues.at(block, inst) {
                Some(clue) => {
                    let exposed = std::mem::take(&mut exposed);
                    stretches.push(Stretch { state, exposed, clue: Some((inst, clue)) });
                    state = self.clues.after(clue).unwrap_or(state);
                }
                None if self.can_fault(inst) => exposed.push(inst),
                None => {}
            }
        }
        stretches.push(Stretch { state, exposed, clue: None });
        self.stretches[block] = stretches;
        self.after_handler(block).unwrap_or(state)
    }

    /// A `catchret` goes on in the scope around the `try`.
    fn after_handler(&self, block: BlockId) -> Option<State> {
        let Function { body, analysis, .. } = self.function;
        let Op::CatchRet { pad, .. } = body.op(body.terminator(block)) else { return None };
        let switch = analysis.funclets.parent(analysis.funclets.pads.named_by(pad)?)?;
        Some(self.clues.tree.parent(analysis.numbering.pad_states[&switch]))
    }

    /// A scope without markers first shows at an invoke, and began somewhere before it. The code just
    /// ahead of that invoke is taken to be inside: a fault is likelier to be expected there than not.
    fn leads_into(&self, stretch: &Stretch) -> Option<State> {
        let next = self.clues.before(stretch.clue?.1)?;
        self.clues.begins_unmarked(stretch.state, next).then_some(next)
    }

    fn can_fault(&self, inst: InstId) -> bool {
        let Function { module, body, analysis, .. } = self.function;
        let op = body.op(inst);
        let only_computes = op.as_call().is_some_and(|call| {
            call.callee.as_global().is_some_and(|callee| module.globals[callee].is_intrinsic())
                && module.call_traits(call).contains(Traits::NO_MEMORY)
                && sites::harmless(module, analysis.personality(), call).is_some()
        });
        observers::can_fault(module, body, op) && !only_computes
    }
}

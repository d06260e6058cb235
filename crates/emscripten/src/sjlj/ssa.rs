//! Restoring SSA form after edges were added.
//!
//! A longjmp's edge enters the function in the middle, so a definition may no longer dominate its
//! uses. Each such value is treated as a variable, and gets the phis that the textbook
//! construction gives it: on its iterated dominance frontier, wherever it is live.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::cfg::{Cfg, Dominators};
use trylevel_ir::{BlockId, Body, InstId, LocalId, Op, Origin, SecondaryMap, Value};

use crate::Why;
use crate::rewriter::Rewriter;

/// One place where a value is used.
#[derive(Clone)]
struct Use {
    user: InstId,
    /// Where the value is needed. For a phi, that is at the end of the block of an entry.
    block: BlockId,
    phi_entry: Option<usize>,
}

/// Gives every use that its definition no longer dominates the value that reaches it.
pub(super) fn repair(edit: &mut Rewriter) {
    edit.settle();
    let flow = Flow::new(edit.body);
    let homes = edit.body.blocks_of_insts();
    let stranded = stranded_uses(edit.body, &flow, &homes);
    for (local, uses) in stranded.iter().filter(|(_, uses)| !uses.is_empty()) {
        let definitions = [(available_from(edit.body, local, &homes), Value::Local(local))];
        let needed_in = uses.iter().map(|place| place.block);
        let mut variable = flow.variable(edit, local, &definitions, needed_in, Value::Undef);
        for &Use { user, block, phi_entry } in uses {
            let inst = &mut edit.body.insts[user];
            match (&mut inst.op, phi_entry) {
                (Op::Phi { incoming, .. }, Some(entry)) => {
                    let value = variable.at_end(block);
                    if std::mem::replace(&mut incoming[entry].0, value.clone()) == value {
                        continue;
                    }
                }
                (op, _) => op.for_each_value_mut(|value| {
                    if *value == Value::Local(local) {
                        *value = variable.at_start(block);
                    }
                }),
            }
            if inst.origin.reason.is_none() {
                inst.origin.edit(Arc::new(Why::RepairSsa));
            }
        }
    }
}

/// The block that defines `local`. The result of an invoke exists only on its normal edge.
fn available_from(
    body: &Body,
    local: LocalId,
    homes: &SecondaryMap<InstId, Option<BlockId>>,
) -> BlockId {
    let inst = body.definition(&Value::Local(local));
    match inst.map(|inst| (body.op(inst), homes[inst])) {
        Some((Op::Invoke { normal, .. }, _)) => *normal,
        Some((_, Some(home))) => home,
        _ => body.entry(),
    }
}

fn stranded_uses(
    body: &Body,
    flow: &Flow,
    homes: &SecondaryMap<InstId, Option<BlockId>>,
) -> SecondaryMap<LocalId, Vec<Use>> {
    let mut stranded: SecondaryMap<LocalId, Vec<Use>> = SecondaryMap::new();
    for (block, user) in body.walk().filter(|&(block, _)| flow.cfg.is_reachable(block)) {
        let mut check = |value: &Value, place: Use| {
            let (Some(local), Some(inst)) = (value.as_local(), body.definition(value)) else {
                return;
            };
            let source = available_from(body, local, homes);
            let in_loop_of_its_own = place.phi_entry.is_some() && homes[inst] == Some(block);
            let is_fine = homes[inst] == Some(place.block)
                || flow.dominators.dominates(source, block) && !in_loop_of_its_own;
            if !is_fine {
                stranded[local].push(place);
            }
        };
        match body.op(user) {
            Op::Phi { incoming, .. } => {
                for (entry, (value, from)) in incoming.iter().enumerate() {
                    check(value, Use { user, block: *from, phi_entry: Some(entry) });
                }
            }
            op => op.for_each_value(|value| check(value, Use { user, block, phi_entry: None })),
        }
    }
    stranded
}

/// Gives the phis of existing pads an entry for each new edge, which is a block and its pad. The
/// entry is whichever of the phi's other values was computed last on the way to that block.
pub(super) fn extend_phis(edit: &mut Rewriter, new_edges: &[(BlockId, BlockId)]) {
    edit.settle();
    let flow = Flow::new(edit.body);
    let homes = edit.body.blocks_of_insts();
    let mut sources: SecondaryMap<BlockId, Vec<BlockId>> = SecondaryMap::new();
    new_edges.iter().for_each(|&(from, pad)| sources[pad].push(from));
    let work: Vec<_> = sources
        .iter()
        .filter(|(_, from)| !from.is_empty())
        .map(|(pad, from)| (edit.phis(pad), from))
        .collect();
    for (phis, sources) in work {
        for phi in phis {
            let inst = &edit.body.insts[phi];
            let (Op::Phi { incoming, .. }, Some(result)) = (&inst.op, inst.result) else {
                continue;
            };
            let defined =
                |(value, from): &(Value, BlockId)| match (value, edit.body.definition(value)) {
                    (&Value::Local(local), Some(_)) => {
                        (available_from(edit.body, local, &homes), value.clone())
                    }
                    _ => (*from, value.clone()),
                };
            let definitions: Vec<_> = incoming.iter().map(defined).collect();
            let defining: FxHashSet<BlockId> =
                definitions.iter().map(|&(block, _)| block).collect();
            let lacking: Vec<_> =
                sources.iter().copied().filter(|from| !defining.contains(from)).collect();
            let mut variable =
                flow.variable(edit, result, &definitions, lacking.into_iter(), Value::Poison);
            let result = edit.body.operand(result);
            for &from in sources {
                edit.add_incoming(&result, variable.at_end(from), from);
            }
            edit.body.insts[phi].origin.edit(Arc::new(Why::PhiFollowsEdge));
        }
    }
}

struct Flow {
    cfg: Cfg,
    dominators: Dominators,
    /// For each block, where its dominance ends.
    frontiers: SecondaryMap<BlockId, Vec<BlockId>>,
}

impl Flow {
    fn new(body: &Body) -> Flow {
        let cfg = Cfg::new(body);
        let dominators = Dominators::new(&cfg);
        let mut frontiers: SecondaryMap<BlockId, Vec<BlockId>> = SecondaryMap::new();
        for &join in &cfg.reverse_postorder {
            for &from in cfg.predecessors[join].iter().filter(|&&from| cfg.is_reachable(from)) {
                for block in std::iter::successors(Some(from), |&block| dominators.immediate(block))
                {
                    if Some(block) == dominators.immediate(join)
                        || frontiers[block].last() == Some(&join)
                    {
                        break;
                    }
                    frontiers[block].push(join);
                }
            }
        }
        Flow { cfg, dominators, frontiers }
    }

    /// Inserts the phis that carry `definitions`, each of which holds at the end of its block, to
    /// the blocks `needed_in`. They are named and typed after `model`.
    fn variable(
        &self,
        edit: &mut Rewriter,
        model: LocalId,
        definitions: &[(BlockId, Value)],
        needed_in: impl Iterator<Item = BlockId>,
        undefined: Value,
    ) -> Variable<'_> {
        let joins = self.joins(definitions.iter().map(|&(block, _)| block).collect(), needed_in);
        let at_ends = definitions.iter().cloned().collect();
        let mut variable =
            Variable { flow: self, at_ends, at_starts: FxHashMap::default(), undefined };

        let model = edit.body.locals[model].clone();
        let hint = format!("{}.carried", model.name.text().unwrap_or("value"));
        let mut phis = Vec::new();
        for &join in &joins {
            let op = Op::Phi { ty: model.ty, incoming: Vec::new() };
            let phi = edit.body.add_inst(op, Origin::inserted(Arc::new(Why::RepairSsa)));
            edit.body.insts[phi].metadata = edit.location_of(edit.body.blocks[join].insts[0]);
            edit.body.blocks[join].insts.insert(0, phi);
            let result = edit.body.add_result(phi, &hint, model.ty);
            variable.at_starts.insert(join, result.value.clone());
            phis.push(result);
        }
        for (&join, phi) in joins.iter().zip(&phis) {
            for &from in &self.cfg.predecessors[join] {
                edit.add_incoming(phi, variable.at_end(from), from);
            }
        }
        variable
    }

    /// The blocks that need a phi.
    fn joins(
        &self,
        defining: Vec<BlockId>,
        needed_in: impl Iterator<Item = BlockId>,
    ) -> Vec<BlockId> {
        let is_defining: FxHashSet<BlockId> = defining.iter().copied().collect();
        let mut live = FxHashSet::default();
        let mut to_visit: Vec<BlockId> = needed_in.collect();
        while let Some(block) = to_visit.pop() {
            if live.insert(block) {
                let before = self.cfg.predecessors[block].iter();
                to_visit.extend(before.filter(|from| !is_defining.contains(from)));
            }
        }
        let mut joins = Vec::new();
        to_visit.extend(defining);
        while let Some(block) = to_visit.pop() {
            let reached = self.frontiers[block].iter().filter(|join| live.remove(join));
            let known = joins.len();
            joins.extend(reached);
            to_visit.extend(&joins[known..]);
        }
        joins
    }
}

/// A variable whose phis are in place, so that its value anywhere is that of a dominator.
struct Variable<'a> {
    flow: &'a Flow,
    at_ends: FxHashMap<BlockId, Value>,
    /// Its phis, and the answers found so far.
    at_starts: FxHashMap<BlockId, Value>,
    undefined: Value,
}

impl Variable<'_> {
    fn at_end(&mut self, block: BlockId) -> Value {
        self.at_ends.get(&block).cloned().unwrap_or_else(|| self.at_start(block))
    }

    fn at_start(&mut self, mut block: BlockId) -> Value {
        let mut path = Vec::new();
        let value = loop {
            if let Some(value) = self.at_starts.get(&block) {
                break value;
            }
            path.push(block);
            let Some(above) = self.flow.dominators.immediate(block) else { break &self.undefined };
            if let Some(value) = self.at_ends.get(&above) {
                break value;
            }
            block = above;
        }
        .clone();
        self.at_starts.extend(path.into_iter().map(|block| (block, value.clone())));
        value
    }
}

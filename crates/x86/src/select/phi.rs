//! Phis become copies on the edges that lead to them.
//!
//! An unwind edge has nowhere to put code, so its copies go before the call. They reach the handler
//! because whatever is live at a pad lives in the frame.

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::{self as ir, BlockId, LocalId, SecondaryMap};

use super::Selector;
use super::scalar::{Part, Scalars};
use crate::problem::{Result, unsupported};
use crate::shape;
use crate::vcode::VReg;

#[derive(Default)]
pub struct Phis<'a> {
    /// What each edge, as (from, to), gives to the phis at its end.
    incoming: FxHashMap<(BlockId, BlockId), Vec<(LocalId, &'a ir::Value)>>,
    /// Some are reached by unwinding.
    pub at_pads: bool,
}

/// Copies that are to happen as if all at once.
pub type Copies = Vec<(VReg, Part)>;

impl Selector<'_, '_> {
    /// Gives every phi its registers, since edges are selected before the blocks they lead to.
    pub(super) fn prepare_phis(&mut self) -> Result<()> {
        for &block in &self.cfg.reverse_postorder {
            for &inst in &self.body.blocks[block].insts {
                let (ir::Op::Phi { ty, incoming }, Some(phi)) =
                    (self.body.op(inst), self.body.insts[inst].result)
                else {
                    break;
                };
                self.origin = Some(inst);
                let fields = shape::fields(&self.module.types, *ty)?;
                let scalars = fields.iter().map(|field| self.new_scalar(field.kind)).collect();
                self.define(phi, scalars);
                self.check_growth()?;
                self.phis.at_pads |= self.body.is_pad(block)
                    || incoming.iter().any(|&(_, from)| self.never_runs(from));
                for (value, from) in incoming {
                    let edge = self.phis.incoming.entry((*from, block)).or_default();
                    // A block is listed once for each of its edges, with the same value.
                    if edge.last().is_none_or(|&(last, _)| last != phi) {
                        edge.push((phi, value));
                    }
                }
            }
        }
        self.origin = None;
        if self.phis.at_pads { self.check_copies_to_pads() } else { Ok(()) }
    }

    /// Each invoke writes the phis of all the `try`s around it, so deep nesting multiplies the code.
    fn check_copies_to_pads(&self) -> Result<()> {
        const ALLOWANCE: usize = 100_000;
        const MAX_GROWTH: usize = 20;
        // The phis and blocks that `copies_to_pad` passes from each block on.
        let mut steps: SecondaryMap<BlockId, usize> = SecondaryMap::new();
        for &block in self.cfg.reverse_postorder.iter().rev() {
            let insts = self.body.blocks[block].insts.iter();
            steps[block] = 1 + insts.take_while(|&&inst| self.body.op(inst).is_phi()).count();
            if self.never_runs(block) {
                let onwards = self.cfg.successors[block].iter().map(|&next| steps[next]);
                steps[block] = onwards.fold(steps[block], usize::saturating_add);
            }
        }
        let running = self.cfg.reverse_postorder.iter().filter(|&&block| !self.never_runs(block));
        let targets = running.flat_map(|&block| &self.cfg.successors[block]);
        let pads = targets.filter(|&&target| self.body.is_pad(target));
        let total = pads.map(|&pad| steps[pad]).fold(0, usize::saturating_add);
        if total > ALLOWANCE + MAX_GROWTH * self.facts.usage.size {
            return unsupported(format_args!(
                "pads with phis nested so deeply that they would make this function {MAX_GROWTH} times as large"
            ));
        }
        Ok(())
    }

    /// The copies for the edge from the current block.
    pub(super) fn copies_to(&mut self, target: BlockId) -> Result<Copies> {
        let mut copies = Copies::new();
        for (phi, value) in
            self.phis.incoming.get(&(self.block, target)).cloned().unwrap_or_default()
        {
            let value = self.typed_value(self.body.locals[phi].ty, value)?;
            self.add_copies(phi, &value, &mut copies);
        }
        Ok(copies)
    }

    /// The copies for unwinding to `pad`. A `catchswitch` has no code either, so they include those
    /// for its own edges, and for those of any that it unwinds to in turn.
    pub(super) fn copies_to_pad(&mut self, pad: BlockId) -> Result<Copies> {
        let mut copies = Copies::new();
        if !self.phis.at_pads {
            return Ok(copies);
        }
        // What the phis passed so far would hold, had their blocks been run.
        let mut passed: FxHashMap<LocalId, Scalars> = FxHashMap::default();
        let mut seen = FxHashSet::default();
        let mut edges = vec![(self.block, pad)];
        while let Some((from, to)) = edges.pop() {
            if !seen.insert(to) {
                continue;
            }
            let mut reached = Vec::new();
            for (phi, value) in self.phis.incoming.get(&(from, to)).cloned().unwrap_or_default() {
                let value = match value.as_local().and_then(|local| passed.get(&local)) {
                    Some(earlier) => earlier.clone(),
                    None => self.typed_value(self.body.locals[phi].ty, value)?,
                };
                self.add_copies(phi, &value, &mut copies);
                reached.push((phi, value));
            }
            passed.extend(reached);
            if self.never_runs(to) {
                edges.extend(self.cfg.successors[to].iter().map(|&next| (to, next)));
            }
        }
        Ok(copies)
    }

    fn never_runs(&self, block: BlockId) -> bool {
        matches!(
            self.body.op(self.body.head(block)),
            ir::Op::CatchSwitch { .. } | ir::Op::LandingPad { .. }
        )
    }

    fn add_copies(&self, phi: LocalId, value: &Scalars, copies: &mut Copies) {
        let targets = self.values[phi].iter().flatten().flat_map(|scalar| &scalar.parts);
        for (&to, &from) in targets.zip(value.iter().flat_map(|scalar| &scalar.parts)) {
            if let (Part::Reg(reg), true) = (to, to != from) {
                copies.push((reg, from));
            }
        }
    }

    pub(super) fn emit_copies(&mut self, mut copies: Copies) {
        if copies.len() > 1 {
            let overwritten: FxHashSet<VReg> = copies.iter().map(|&(to, _)| to).collect();
            for (to, from) in &mut copies {
                let sources = match *from {
                    Part::Reg(reg) => [Some(reg), None],
                    Part::Address(mem) => [mem.base, mem.index],
                    _ => [None, None],
                };
                if sources.into_iter().flatten().any(|reg| reg != *to && overwritten.contains(&reg))
                {
                    *from = Part::Reg(self.copy(*from));
                }
            }
        }
        copies.into_iter().for_each(|(to, from)| self.move_to(to, from));
    }
}

//! The rules of SSA form: phis list their block's predecessors, and definitions dominate uses.

use super::{Report, Verdict, Verifier, fault};
use crate::cfg::{Cfg, Dominators};
use crate::{
    BlockId, Diagnostic, InstId, LocalDef, LocalId, Op, SecondaryMap, TypeId, Value, side_table,
};
use rustc_hash::FxHashMap;

/// Where a value is used: before the instruction at `index`, or as `block` is left for `towards`.
#[derive(Clone, Copy)]
struct Point {
    block: BlockId,
    index: usize,
    towards: Option<BlockId>,
}

struct Dominance<'a> {
    verifier: Verifier<'a>,
    tree: Dominators,
    places: SecondaryMap<InstId, Option<(BlockId, u32)>>,
    /// How many edges enter each block from blocks that it does not dominate.
    entrances: SecondaryMap<BlockId, u32>,
}

impl Verifier<'_> {
    pub(super) fn flow(&self, cfg: &Cfg, check_tokens: bool, report: &mut Report) {
        let body = self.body;
        report.check(|| self.entry_block(cfg));
        let dominance = Dominance::new(*self, cfg);
        for &block in &body.order {
            let mut past_phis = false;
            for (index, &inst) in body.blocks[block].insts.iter().enumerate() {
                report.check(|| match body.op(inst) {
                    Op::Phi { .. } if past_phis => {
                        let message = "a `phi` must come before all else in its block".into();
                        fault(self.span(inst), message, "move it up to just below the label")
                    }
                    Op::Phi { incoming, .. } => {
                        self.phi(inst, incoming, block, &cfg.predecessors[block])?;
                        incoming.iter().try_for_each(|(value, from)| {
                            let point =
                                Point { block: *from, index: usize::MAX, towards: Some(block) };
                            dominance.check(inst, value, point)
                        })
                    }
                    op => {
                        past_phis = true;
                        let (point, mut verdict) = (Point { block, index, towards: None }, Ok(()));
                        op.for_each_typed_value(|ty, value| {
                            if verdict.is_ok() && (check_tokens || ty != TypeId::TOKEN) {
                                verdict = dominance.check(inst, value, point);
                            }
                        });
                        verdict
                    }
                });
            }
        }
    }

    fn entry_block(&self, cfg: &Cfg) -> Verdict {
        let entry = self.body.entry();
        let Some(&from) = cfg.predecessors[entry].first() else { return Ok(()) };
        let name = self.label(entry);
        fault(
            self.span_of_edge(self.body.terminator(from), entry),
            format!("nothing may branch to `%{name}`, as it is the entry block"),
            format!("put a new block above it that holds only `br label %{name}`"),
        )
    }

    fn phi(
        &self,
        phi: InstId,
        incoming: &[(Value, BlockId)],
        block: BlockId,
        predecessors: &[BlockId],
    ) -> Verdict {
        // For each block, how many of its edges have no entry yet, and the value of those that do.
        let mut edges: FxHashMap<BlockId, (u32, Option<&Value>)> = FxHashMap::default();
        predecessors.iter().for_each(|&from| edges.entry(from).or_default().0 += 1);
        for (value, from) in incoming {
            let (unlisted, earlier) = edges.entry(*from).or_default();
            let (name, here) = (self.label(*from), self.label(block));
            if earlier.is_some_and(|earlier| earlier != value) {
                let message = format!("this `phi` has two values for `%{name}`");
                return fault(self.span_of_edge(phi, *from), message, "keep one of them");
            } else if *unlisted == 0 {
                let so_often = if earlier.is_some() { " that often" } else { "" };
                let message = format!("`%{name}` does not branch to `%{here}`{so_often}");
                let help = "a `phi` has one entry for each edge into its block, and no other";
                return fault(self.span_of_edge(phi, *from), message, help);
            }
            (*unlisted, *earlier) = (*unlisted - 1, Some(value));
        }
        let Some(&from) = predecessors.iter().find(|from| edges[from].0 > 0) else { return Ok(()) };
        let from = self.label(from);
        let message = format!("this `phi` has no value for an edge from `%{from}`");
        fault(self.span(phi), message, format!("add `[ VALUE, %{from} ]`"))
    }
}

impl<'a> Dominance<'a> {
    fn new(verifier: Verifier<'a>, cfg: &Cfg) -> Dominance<'a> {
        let (body, tree) = (verifier.body, Dominators::new(cfg));
        let mut places = side_table(body.insts.len());
        let mut entrances = side_table(body.blocks.len());
        for &block in &body.order {
            for (index, &inst) in body.blocks[block].insts.iter().enumerate() {
                places[inst] = Some((block, index as u32));
            }
            let outside =
                cfg.predecessors[block].iter().filter(|&&from| !tree.dominates(block, from));
            entrances[block] = outside.count() as u32;
        }
        Dominance { verifier, tree, places, entrances }
    }

    fn check(&self, user: InstId, value: &Value, point: Point) -> Verdict {
        let body = self.verifier.body;
        let Value::Local(local) = *value else { return Ok(()) };
        let LocalDef::Inst(definition) = body.locals[local].def else { return Ok(()) };
        let is_dead = point.block != body.entry() && self.tree.immediate(point.block).is_none();
        let holds = |(block, index): (BlockId, u32)| match *body.op(definition) {
            // The result exists only once the call has returned, on the edge to `normal`.
            Op::Invoke { normal, .. } => {
                (point.block == block && point.towards == Some(normal))
                    || (self.entrances[normal] == 1
                        && self.tree.immediate(normal) == Some(block)
                        && self.tree.dominates(normal, point.block))
            }
            _ if block == point.block => (index as usize) < point.index,
            _ => self.tree.dominates(block, point.block),
        };
        if self.places[definition].is_some_and(|place| is_dead || holds(place)) {
            return Ok(());
        }
        Err(Box::new(self.explain(user, local, definition, point)))
    }

    #[cold]
    fn explain(
        &self,
        user: InstId,
        local: LocalId,
        definition: InstId,
        point: Point,
    ) -> Diagnostic {
        let Verifier { body, .. } = self.verifier;
        let (name, place) = (&body.locals[local].name, self.verifier.label(point.block));
        let home = self.places[definition].map(|(block, _)| block);
        let (message, help) = match body.op(definition) {
            _ if definition == user && point.towards.is_none() => (
                format!("`%{name}` is computed from itself"),
                "a value is set only once: use a new name, and a `phi` to carry it round a loop",
            ),
            Op::Invoke { .. } => (
                format!("`%{place}` can be reached without the `invoke` of `%{name}` returning"),
                "its result exists only on the way to its normal label; use a `phi` where paths meet",
            ),
            _ if home == Some(point.block) => {
                (format!("`%{name}` is used before it is defined"), "move the definition up")
            }
            op => (
                format!("`%{place}` can be reached without passing the definition of `%{name}`"),
                if op.is_pad() {
                    "a pad's token can be used only by the code that the pad leads to"
                } else {
                    "define it in a block that every path to here passes, or merge values with a `phi`"
                },
            ),
        };
        Diagnostic::error(self.verifier.span_of_use(user, name), message)
            .with_help(help)
            .with_related(self.verifier.span(definition), "defined here")
    }
}

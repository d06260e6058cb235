//! How a function's pads nest, and where each unwinds to.

use crate::{BlockId, Body, LocalId, Op, SecondaryMap, Value, side_table};

/// A pad goes by the block that it heads.
#[derive(Clone, Debug)]
pub struct Pads {
    /// In text order.
    pub all: Vec<BlockId>,
    by_token: SecondaryMap<LocalId, Option<BlockId>>,
    parents: SecondaryMap<BlockId, Option<BlockId>>,
    destinations: SecondaryMap<BlockId, Option<BlockId>>,
}

impl Pads {
    pub fn of(body: &Body) -> Pads {
        let (mut all, mut by_token) = (Vec::new(), side_table(body.locals.len()));
        for &block in &body.order {
            let head = &body.insts[body.head(block)];
            if head.op.is_pad() {
                all.push(block);
                head.result.into_iter().for_each(|token| by_token[token] = Some(block));
            }
        }
        let parents = side_table(body.blocks.len());
        let mut pads = Pads { all, by_token, destinations: parents.clone(), parents };

        for &block in &body.order {
            match body.op(body.terminator(block)) {
                Op::CatchSwitch { handlers, unwind, .. } => {
                    for &pad in handlers.iter().chain([&block]) {
                        pads.destinations[pad] = *unwind;
                    }
                }
                Op::CleanupRet { pad, unwind } => {
                    if let Some(pad) = pads.named_by(pad) {
                        pads.destinations[pad] = *unwind;
                    }
                }
                _ => {}
            }
            if let Op::CatchSwitch { parent, .. }
            | Op::CleanupPad { parent, .. }
            | Op::CatchPad { switch: parent, .. } = body.op(body.head(block))
            {
                pads.parents[block] = pads.named_by(parent);
            }
        }
        pads
    }

    /// The pad whose token this is.
    pub fn named_by(&self, token: &Value) -> Option<BlockId> {
        self.by_token[token.as_local()?]
    }

    /// What follows `within`. A catchpad's parent is its catchswitch.
    pub fn parent(&self, pad: BlockId) -> Option<BlockId> {
        self.parents[pad]
    }

    /// Where an exception goes that leaves the pad; `None` is the caller. A cleanup without a
    /// `cleanupret` counts as unwinding to the caller.
    pub fn destination(&self, pad: BlockId) -> Option<BlockId> {
        self.destinations[pad]
    }
}

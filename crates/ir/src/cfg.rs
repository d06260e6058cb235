//! The control-flow graph of a function. Unwind edges count like any other.

pub use crate::dominators::Dominators;
use crate::{BlockId, Body, side_table};
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

pub type Edges = SecondaryMap<BlockId, SmallVec<[BlockId; 4]>>;

/// Edges are listed once each, so a `switch` with two cases for one block lists it twice.
#[derive(Clone, Debug)]
pub struct Cfg {
    pub successors: Edges,
    /// In text order, unreachable ones included.
    pub predecessors: Edges,
    /// The reachable blocks, each before its successors except along a loop's back edge.
    pub reverse_postorder: Vec<BlockId>,
    reachable: SecondaryMap<BlockId, bool>,
}

impl Cfg {
    pub fn new(body: &Body) -> Cfg {
        let mut successors: Edges = side_table(body.blocks.len());
        let mut predecessors = successors.clone();
        for &block in &body.order {
            body.op(body.terminator(block)).for_each_successor(|successor| {
                successors[block].push(successor);
                predecessors[successor].push(block);
            });
        }

        let mut reachable = side_table(body.blocks.len());
        let mut postorder = Vec::with_capacity(body.order.len());
        let mut path = vec![(body.entry(), 0)];
        reachable[body.entry()] = true;
        while let Some((block, next)) = path.pop() {
            let Some(&successor) = successors[block].get(next) else {
                postorder.push(block);
                continue;
            };
            path.push((block, next + 1));
            if !std::mem::replace(&mut reachable[successor], true) {
                path.push((successor, 0));
            }
        }
        postorder.reverse();
        Cfg { successors, predecessors, reverse_postorder: postorder, reachable }
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.reachable[block]
    }
}

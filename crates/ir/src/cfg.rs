//! The control-flow graph of a function. Unwind edges count like any other.

pub use crate::dominators::Dominators;
use crate::{BlockId, Body, Groups, side_table};
use cranelift_entity::SecondaryMap;

/// Edges are listed once each, so a `switch` with two cases for one block lists it twice.
#[derive(Clone, Debug)]
pub struct Cfg {
    pub successors: Groups<BlockId>,
    /// In text order, unreachable ones included.
    pub predecessors: Groups<BlockId>,
    /// The reachable blocks, each before its successors except along a loop's back edge.
    pub reverse_postorder: Vec<BlockId>,
    reachable: SecondaryMap<BlockId, bool>,
}

impl Cfg {
    pub fn new(body: &Body) -> Cfg {
        let (mut leaving, mut entering) = (Vec::new(), Vec::new());
        for &from in &body.order {
            body.op(body.terminator(from)).for_each_successor(|to| {
                leaving.push((from.as_u32(), to));
                entering.push((to.as_u32(), from));
            });
        }
        let successors = Groups::new(body.blocks.len(), &leaving);
        let predecessors = Groups::new(body.blocks.len(), &entering);

        let mut reachable = side_table(body.blocks.len());
        let mut postorder = Vec::with_capacity(body.order.len());
        let mut path = Vec::with_capacity(body.order.len());
        path.push((body.entry(), successors[body.entry()].iter()));
        reachable[body.entry()] = true;
        while let Some((block, unvisited)) = path.last_mut() {
            match unvisited.find(|&&next| !std::mem::replace(&mut reachable[next], true)) {
                Some(&next) => path.push((next, successors[next].iter())),
                None => {
                    postorder.push(*block);
                    path.pop();
                }
            }
        }
        postorder.reverse();
        Cfg { successors, predecessors, reverse_postorder: postorder, reachable }
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.reachable[block]
    }
}

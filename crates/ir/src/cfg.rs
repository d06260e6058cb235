//! The control-flow graph of a function. Unwind edges count like any other.

pub use crate::dominators::Dominators;
use crate::{BlockId, Body, side_table};
use cranelift_entity::SecondaryMap;
use std::ops::Index;

/// For each block, those at the other end of its edges. They all lie in one list.
#[derive(Clone, Debug)]
pub struct Edges {
    runs: SecondaryMap<BlockId, (u32, u32)>,
    ends: Vec<BlockId>,
}

impl Index<BlockId> for Edges {
    type Output = [BlockId];

    fn index(&self, block: BlockId) -> &[BlockId] {
        let (start, end) = self.runs[block];
        &self.ends[start as usize..end as usize]
    }
}

impl Edges {
    fn leaving(body: &Body) -> Edges {
        let mut runs = side_table(body.blocks.len());
        let mut ends = Vec::with_capacity(2 * body.order.len());
        for &block in &body.order {
            let start = ends.len() as u32;
            body.op(body.terminator(block)).for_each_successor(|successor| ends.push(successor));
            runs[block] = (start, ends.len() as u32);
        }
        Edges { runs, ends }
    }

    /// A counting sort, so each block's new list is in text order.
    fn reversed(&self, body: &Body) -> Edges {
        let mut runs: SecondaryMap<BlockId, (u32, u32)> = side_table(body.blocks.len());
        self.ends.iter().for_each(|&to| runs[to].1 += 1);
        let mut start = 0;
        for run in runs.values_mut() {
            (*run, start) = ((start, start), start + run.1);
        }
        let mut ends = self.ends.clone();
        for &from in &body.order {
            for &to in &self[from] {
                ends[runs[to].1 as usize] = from;
                runs[to].1 += 1;
            }
        }
        Edges { runs, ends }
    }
}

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
        let successors = Edges::leaving(body);
        let predecessors = successors.reversed(body);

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

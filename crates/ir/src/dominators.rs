//! Which blocks lie on every path from the entry to another, by Lengauer and Tarjan's method.
//!
//! Blocks are handled by their numbers in a depth-first walk, and nothing recurses.

use crate::BlockId;
use crate::cfg::Cfg;
use cranelift_entity::SecondaryMap;

const NONE: usize = usize::MAX;

/// The dominator tree of the reachable blocks.
#[derive(Clone, Debug)]
pub struct Dominators {
    numbers: SecondaryMap<BlockId, usize>,
    blocks: Vec<BlockId>,
    immediate: Vec<usize>,
    /// A block's descendants in the tree have the places `first..first + size`.
    first: Vec<usize>,
    size: Vec<usize>,
}

impl Dominators {
    pub fn new(cfg: &Cfg) -> Dominators {
        let mut numbers = SecondaryMap::with_default(NONE);
        let count = cfg.reverse_postorder.len();
        numbers.resize(count);
        let (mut blocks, mut parents) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut to_visit = vec![(cfg.reverse_postorder[0], 0)];
        while let Some((block, parent)) = to_visit.pop() {
            if numbers[block] == NONE {
                numbers[block] = blocks.len();
                to_visit.extend(cfg.successors[block].iter().map(|&next| (next, blocks.len())));
                blocks.push(block);
                parents.push(parent);
            }
        }
        let predecessors = |node: usize| {
            cfg.predecessors[blocks[node]]
                .iter()
                .map(|&block| numbers[block])
                .filter(|&n| n != NONE)
        };
        let immediate = immediate_dominators(&parents, predecessors);

        // A dominator has a lower number than what it dominates, so one sweep each way will do.
        let mut size = vec![1; blocks.len()];
        for node in (1..blocks.len()).rev() {
            size[immediate[node]] += size[node];
        }
        let (mut first, mut used) = (vec![0; blocks.len()], vec![1; blocks.len()]);
        for node in 1..blocks.len() {
            first[node] = first[immediate[node]] + used[immediate[node]];
            used[immediate[node]] += size[node];
        }
        Dominators { numbers, blocks, immediate, first, size }
    }

    /// A block dominates itself, and every block dominates one that cannot be reached.
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        match (self.numbers[dominator], self.numbers[block]) {
            (_, NONE) => true,
            (NONE, _) => false,
            (a, b) => (self.first[a]..self.first[a] + self.size[a]).contains(&self.first[b]),
        }
    }

    /// The closest other block that dominates this one; `None` for the entry or an unreachable one.
    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        let node = Some(self.numbers[block]).filter(|&node| node != NONE && node != 0)?;
        Some(self.blocks[self.immediate[node]])
    }
}

fn immediate_dominators<P: Iterator<Item = usize>>(
    parents: &[usize],
    predecessors: impl Fn(usize) -> P,
) -> Vec<usize> {
    let count = parents.len();
    let mut forest = Forest {
        semi: (0..count).collect(),
        best: (0..count).collect(),
        ancestor: vec![NONE; count],
        path: Vec::new(),
    };
    let mut immediate = vec![0; count];
    // For each node, a linked list of those that it semidominates.
    let (mut waiting, mut next_waiting) = (vec![NONE; count], vec![NONE; count]);
    for node in (1..count).rev() {
        for predecessor in predecessors(node) {
            let best = forest.best_above(predecessor);
            forest.semi[node] = forest.semi[node].min(forest.semi[best]);
        }
        next_waiting[node] = std::mem::replace(&mut waiting[forest.semi[node]], node);
        let parent = parents[node];
        forest.ancestor[node] = parent;
        let mut waiter = std::mem::replace(&mut waiting[parent], NONE);
        while waiter != NONE {
            let best = forest.best_above(waiter);
            immediate[waiter] = if forest.semi[best] < forest.semi[waiter] { best } else { parent };
            waiter = next_waiting[waiter];
        }
    }
    for node in 1..count {
        if immediate[node] != forest.semi[node] {
            immediate[node] = immediate[immediate[node]];
        }
    }
    immediate
}

/// The part of the depth-first tree that has been dealt with.
struct Forest {
    semi: Vec<usize>,
    best: Vec<usize>,
    ancestor: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The node with the lowest semidominator between `node` and its root. Shortens that path.
    fn best_above(&mut self, node: usize) -> usize {
        let mut top = node;
        while self.ancestor[top] != NONE && self.ancestor[self.ancestor[top]] != NONE {
            self.path.push(top);
            top = self.ancestor[top];
        }
        while let Some(lower) = self.path.pop() {
            let upper = self.ancestor[lower];
            if self.semi[self.best[upper]] < self.semi[self.best[lower]] {
                self.best[lower] = self.best[upper];
            }
            self.ancestor[lower] = self.ancestor[upper];
        }
        self.best[node]
    }
}

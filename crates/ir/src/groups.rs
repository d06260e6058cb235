//! Many short lists that lie in one long one, such as the predecessors of each block.

use crate::{BlockId, EntityRef};
use std::ops::Index;

/// The values that go with each key, in the order in which they were given.
#[derive(Clone, Debug)]
pub struct Groups<V> {
    /// Where each key's values start, and then where the last one's end.
    starts: Vec<u32>,
    values: Vec<V>,
}

impl<V: Copy> Groups<V> {
    /// A counting sort of `pairs` by their keys, which are all less than `key_count`.
    pub fn new(key_count: usize, pairs: &[(u32, V)]) -> Groups<V> {
        // Each entry starts as the end of its key's run, and moves down as the run is filled.
        let mut starts = vec![0; key_count + 1];
        pairs.iter().for_each(|&(key, _)| starts[key as usize] += 1);
        (0..key_count).for_each(|key| starts[key + 1] += starts[key]);
        let mut values: Vec<V> = pairs.iter().map(|&(_, value)| value).collect();
        for &(key, value) in pairs.iter().rev() {
            starts[key as usize] -= 1;
            values[starts[key as usize] as usize] = value;
        }
        Groups { starts, values }
    }
}

impl<V> Index<usize> for Groups<V> {
    type Output = [V];

    fn index(&self, key: usize) -> &[V] {
        &self.values[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}

impl<V> Index<BlockId> for Groups<V> {
    type Output = [V];

    fn index(&self, block: BlockId) -> &[V] {
        &self[block.index()]
    }
}

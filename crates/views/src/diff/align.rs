//! Pairs the lines of two listings.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The index of a line on each side, or on one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    Both(usize, usize),
    Left(usize),
    Right(usize),
}

/// Pairs lines that have the same key, which no two lines of one side share. A line that moved shows
/// as removed and added; as few as possible are taken to have moved.
pub fn by_key<K: Hash + Eq>(
    left: impl Iterator<Item = K>,
    right: impl Iterator<Item = K>,
) -> Vec<Pair> {
    let mut left_count = 0;
    let on_left: FxHashMap<K, usize> = left.inspect(|_| left_count += 1).zip(0..).collect();
    let mut right_count = 0;
    let right = right.inspect(|_| right_count += 1).enumerate();
    let matches: Vec<_> =
        right.filter_map(|(index, key)| Some((*on_left.get(&key)?, index))).collect();
    fill_gaps(longest_in_order(&matches), left_count, right_count)
}

/// The longest run of `matches`, which rise on the right, that rises on the left too.
fn longest_in_order(matches: &[(usize, usize)]) -> Vec<(usize, usize)> {
    // `ends[n]` is the match that ends the best run of length `n + 1` so far.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = Vec::with_capacity(matches.len());
    for (index, &(left, _)) in matches.iter().enumerate() {
        let length = ends.partition_point(|&end| matches[end].0 < left);
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |&index| before[index]);
    let mut run: Vec<_> = backwards.map(|index| matches[index]).collect();
    run.reverse();
    run
}

fn fill_gaps(matches: Vec<(usize, usize)>, left_count: usize, right_count: usize) -> Vec<Pair> {
    let mut pairs = Vec::with_capacity(left_count + right_count - matches.len());
    let (mut next_left, mut next_right) = (0, 0);
    for (left, right) in matches {
        pairs.extend((next_left..left).map(Pair::Left));
        pairs.extend((next_right..right).map(Pair::Right));
        pairs.push(Pair::Both(left, right));
        (next_left, next_right) = (left + 1, right + 1);
    }
    pairs.extend((next_left..left_count).map(Pair::Left));
    pairs.extend((next_right..right_count).map(Pair::Right));
    pairs
}

#[cfg(test)]
mod tests {
    use super::Pair::{Both, Left, Right};
    use super::*;

    #[test]
    fn a_line_that_moved_far_leaves_the_others_paired() {
        let pairs = by_key("abcd".chars(), "dabxc".chars());
        assert_eq!(pairs, [Right(0), Both(0, 1), Both(1, 2), Right(3), Both(2, 4), Left(3)]);
    }
}

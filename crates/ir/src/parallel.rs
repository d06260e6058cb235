//! Shares work out among the cores, where there are threads.

use crate::{Body, GlobalId, Module};

impl Module {
    /// What `work` makes of each function that has a readable body, in text order.
    pub fn map_bodies<R: Send>(&self, work: impl Fn(GlobalId, &Body) -> R + Sync) -> Vec<R> {
        let bodies: Vec<_> = self.bodies().collect();
        let of_share = |share: &[(GlobalId, &Body)]| -> Vec<R> {
            share.iter().map(|&(id, body)| work(id, body)).collect()
        };
        in_shares(&bodies, |(_, body)| body.insts.len(), of_share).flatten().collect()
    }
}

/// Cuts `items` into runs of about equal cost, and yields what `work` makes of each, in order.
#[cfg(not(target_family = "wasm"))]
pub fn in_shares<T: Sync, R: Send>(
    items: &[T],
    cost: impl Fn(&T) -> usize,
    work: impl Fn(&[T]) -> R + Sync,
) -> impl Iterator<Item = R> {
    use rayon::prelude::*;
    /// Less work than this is done sooner than it is handed over. The unit is an IR instruction.
    const MIN_SHARE: usize = 4000;
    /// Several, so that a core which is slow to wake holds nothing up.
    const SHARES_PER_CORE: usize = 8;

    let total: usize = items.iter().map(&cost).sum();
    if total <= MIN_SHARE {
        return vec![work(items)].into_iter();
    }
    let share = total.div_ceil(SHARES_PER_CORE * rayon::current_num_threads()).max(MIN_SHARE);
    let mut spent = 0;
    let ends_share = |item: &T| {
        spent = spent % share + cost(item);
        spent >= share
    };
    let shares: Vec<&[T]> = items.split_inclusive(ends_share).collect();
    shares.into_par_iter().with_max_len(1).map(&work).collect::<Vec<R>>().into_iter()
}

#[cfg(target_family = "wasm")]
pub fn in_shares<T, R>(
    items: &[T],
    _: impl Fn(&T) -> usize,
    work: impl Fn(&[T]) -> R,
) -> impl Iterator<Item = R> {
    std::iter::once(work(items))
}

//! Shares work out among the cores, where there are threads.

/// Less work than this is done sooner than a thread is started. The unit is an IR instruction.
#[cfg(not(target_family = "wasm"))]
const MIN_SHARE: usize = 4000;

/// Cuts `items` into runs of about equal cost, and returns what `work` makes of each, in order.
#[cfg(not(target_family = "wasm"))]
pub fn in_shares<T: Sync, R: Send>(
    items: &[T],
    cost: impl Fn(&T) -> usize,
    work: impl Fn(&[T]) -> R + Sync,
) -> Vec<R> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let share = items.iter().map(&cost).sum::<usize>().div_ceil(cores).max(MIN_SHARE);
    let mut spent = 0;
    let mut runs = items.split_inclusive(|item| {
        spent = spent % share + cost(item);
        spent >= share
    });
    std::thread::scope(|scope| {
        let own = runs.next().unwrap_or_default();
        let work = &work;
        let others: Vec<_> = runs.map(|run| scope.spawn(move || work(run))).collect();
        let joined = others
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        std::iter::once(work(own)).chain(joined).collect()
    })
}

#[cfg(target_family = "wasm")]
pub fn in_shares<T, R>(items: &[T], _: impl Fn(&T) -> usize, work: impl Fn(&[T]) -> R) -> Vec<R> {
    vec![work(items)]
}

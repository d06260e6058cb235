//! Spreading a test's cases over the machine's cores.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use crate::Outcome;

const FAILURES_SHOWN_IN_FULL: usize = 3;

/// `items.iter().map(f)`, on every core. Results keep their order.
pub fn par_map<T: Sync, R: Send>(items: &[T], f: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let work = || {
        std::iter::from_fn(|| {
            let index = next.fetch_add(1, Ordering::Relaxed);
            items.get(index).map(|item| (index, f(item)))
        })
        .collect::<Vec<_>>()
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|w| w.join().unwrap_or_else(|e| resume_unwind(e))).collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Checks every case in parallel, then panics naming each one that failed or panicked.
/// Having no cases is a failure too.
#[track_caller]
pub fn check_all<T: Display + Sync>(
    cases: impl IntoIterator<Item = T>,
    check: impl Fn(&T) -> Outcome + Sync,
) {
    let cases: Vec<T> = cases.into_iter().collect();
    assert!(!cases.is_empty(), "there are no cases to check");
    let outcomes = par_map(&cases, |case| {
        catch_unwind(AssertUnwindSafe(|| check(case)))
            .unwrap_or_else(|_| Err("panicked (see above)".to_owned()))
    });
    let failures: Vec<(String, String)> = (cases.iter().zip(outcomes))
        .filter_map(|(case, outcome)| Some((case.to_string(), outcome.err()?)))
        .collect();
    if failures.is_empty() {
        return;
    }
    let details: String = (failures.iter().take(FAILURES_SHOWN_IN_FULL))
        .map(|(case, why)| format!("\n--- {case}\n{why}\n"))
        .collect();
    let names: Vec<&str> = failures.iter().map(|(case, _)| case.as_str()).collect();
    panic!("{details}\n{} of {} failed: {}", names.len(), cases.len(), names.join(", "));
}

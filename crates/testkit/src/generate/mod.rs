//! Seeded generators of test input. The same seed always gives the same text.

mod bench;
mod funclets;
mod graph;
mod programs;
mod scramble;
mod shapes;
mod torture;

use std::ops::Range;

pub use bench::bench_module;
pub use funclets::{Personality, funclet_module, unprepared_module};
pub use programs::{cxx_program, fault_program, seh_program, setjmp_program};
pub use scramble::scramble;
pub use shapes::{Shape, shape};
pub use torture::torture_program;

/// The seeds that a test should try: `0..usual`, unless `TRYLEVEL_SEEDS` gives a count (`500`)
/// or a range (`100..200`).
pub fn seeds(usual: u64) -> Range<u64> {
    let Ok(setting) = std::env::var("TRYLEVEL_SEEDS") else { return 0..usual };
    let (start, end) = setting.split_once("..").unwrap_or(("0", &setting));
    let number = |text: &str| text.parse().expect("TRYLEVEL_SEEDS should be like 500 or 100..200");
    number(start)..number(end)
}

/// A source of choices. It draws only fixed-width numbers, so every platform chooses alike.
struct Dice(fastrand::Rng);

impl Dice {
    fn new(seed: u64) -> Self {
        Dice(fastrand::Rng::with_seed(seed))
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.0.u32(..limit)
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize].clone()
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

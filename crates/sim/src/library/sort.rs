//! `qsort`: a library function that calls back, so that an exception can pass through its frame.
//!
//! It is Shell's sort, which needs only three numbers to be picked up after each comparison.

use trylevel_x86::machine::Reg;

use super::Reply;
use crate::process::{Process, Trap};
use crate::runtime::Task;

#[derive(Clone, Copy)]
pub(crate) struct Sort {
    base: u32,
    count: u32,
    size: u32,
    compare: u32,
    gap: u32,
    /// The index that the element being inserted came from, and the one where it is now.
    from: u32,
    at: u32,
}

impl Sort {
    /// The addresses of the element being inserted and of the one a gap before it.
    fn pair(self) -> [u32; 2] {
        [self.at - self.gap, self.at]
            .map(|index| self.base.wrapping_add(index.wrapping_mul(self.size)))
    }
}

impl Process {
    pub(super) fn qsort(&mut self) -> Result<Reply, Trap> {
        let [base, count, size, compare] = self.arguments()?;
        self.begin_routine("qsort")?;
        self.schedule(&[Task::Return { result: 0, pops: 0 }]);
        let gap = count / 2;
        self.ask_order(Sort { base, count, size, compare, gap, from: gap, at: gap })?;
        Ok(Reply::Later)
    }

    /// The comparison function has returned.
    pub(crate) fn sort(&mut self, mut sort: Sort) -> Result<(), Trap> {
        let out_of_order = self.cpu.get(Reg::Eax) as i32 > 0;
        if out_of_order {
            let [left, right] = sort.pair();
            let kept = self.read_bytes(left, sort.size)?;
            self.copy_bytes(left, right, sort.size)?;
            self.memory.write(right, &kept)?;
            sort.at -= sort.gap;
        }
        if !out_of_order || sort.at < sort.gap {
            sort.from += 1;
            if sort.from == sort.count {
                sort.gap /= 2;
                sort.from = sort.gap;
            }
            sort.at = sort.from;
        }
        self.ask_order(sort)
    }

    fn ask_order(&mut self, sort: Sort) -> Result<(), Trap> {
        if sort.gap == 0 {
            return Ok(());
        }
        self.schedule(&[Task::Sort(sort)]);
        self.call(sort.compare, &sort.pair())
    }
}

//! Arithmetic that the processor has no instruction for.

use super::Reply;
use crate::event::{Exception, code};
use crate::process::{Process, Trap};

impl Process {
    pub(super) fn divide_pairs(&mut self, divide: fn(u64, u64) -> u64) -> Result<Reply, Trap> {
        match (self.pair(0)?, self.pair(2)?) {
            (_, 0) => Err(Trap::Fault(Exception::Other { code: code::DIVIDE_BY_ZERO })),
            (dividend, divisor) => Ok(Reply::Pair(divide(dividend, divisor))),
        }
    }

    pub(super) fn apply(&mut self, function: fn(f64) -> f64) -> Result<Reply, Trap> {
        Ok(Reply::Float(function(self.double(0)?)))
    }

    /// The same sequence as Microsoft's library gives.
    pub(super) fn rand(&mut self) -> Result<Reply, Trap> {
        let seed = self.library.random_seed.get_or_insert(1);
        *seed = seed.wrapping_mul(214_013).wrapping_add(2_531_011);
        Ok(Reply::Word(*seed >> 16 & 0x7FFF))
    }

    pub(super) fn srand(&mut self) -> Result<Reply, Trap> {
        self.library.random_seed = Some(self.argument(0)?);
        Ok(Reply::Nothing)
    }

    /// The argument that starts at word `index`.
    pub(super) fn double(&self, index: i32) -> Result<f64, Trap> {
        self.pair(index).map(f64::from_bits)
    }

    fn pair(&self, index: i32) -> Result<u64, Trap> {
        Ok(u64::from(self.argument(index + 1)?) << 32 | u64::from(self.argument(index)?))
    }
}

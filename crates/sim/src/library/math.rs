//! Arithmetic that the processor has no instruction for.

use super::errno::{EDOM, ERANGE};
use super::{ERRNO, Reply};
use crate::event::{Exception, code};
use crate::process::{Process, Trap};

/// The NaN that an x86 makes of an invalid operation.
pub(super) const INDEFINITE: u64 = 0xFFF8 << 48;

impl Process {
    pub(super) fn divide_pairs(&mut self, divide: fn(u64, u64) -> u64) -> Result<Reply, Trap> {
        match (self.pair(0)?, self.pair(2)?) {
            (_, 0) => Err(Trap::Fault(Exception::Other { code: code::DIVIDE_BY_ZERO })),
            (dividend, divisor) => Ok(Reply::Pair(divide(dividend, divisor))),
        }
    }

    pub(super) fn apply(&mut self, function: fn(f64) -> f64) -> Result<Reply, Trap> {
        let x = self.double(0)?;
        self.checked(function(x), [x, x])
    }

    pub(super) fn apply_to_two(&mut self, function: fn(f64, f64) -> f64) -> Result<Reply, Trap> {
        let [x, y] = [self.double(0)?, self.double(2)?];
        self.checked(function(x, y), [x, y])
    }

    pub(super) fn apply_to_floats(
        &mut self,
        count: i32,
        function: fn(f32, f32) -> f32,
    ) -> Result<Reply, Trap> {
        let [x, y] = [self.argument(0)?, self.argument(count - 1)?].map(f32::from_bits);
        self.checked(function(x, y).into(), [x.into(), y.into()])
    }

    /// Mathematics raises no exception. It sets `errno`, and returns infinity or a NaN.
    fn checked(&mut self, result: f64, arguments: [f64; 2]) -> Result<Reply, Trap> {
        if result.is_finite() || !arguments.iter().all(|x| x.is_finite()) {
            return Ok(Reply::Float(result));
        }
        self.memory.set_word(ERRNO, if result.is_nan() { EDOM } else { ERANGE })?;
        Ok(Reply::Float(if result.is_nan() { f64::from_bits(INDEFINITE) } else { result }))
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

    pub(super) fn pair(&self, index: i32) -> Result<u64, Trap> {
        Ok(u64::from(self.argument(index + 1)?) << 32 | u64::from(self.argument(index)?))
    }
}

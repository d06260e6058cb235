//! Minimum and maximum, and arithmetic that reports or clamps overflow.

use trylevel_ir::BinaryOp::{self, AShr, Add, LShr, Mul, Shl, Sub, Xor};
use trylevel_ir::IntPredicate::{self, Ne, Sgt, Slt, Ugt, Ult};

use crate::machine::{Cond, Op};
use crate::select::Selector;
use crate::select::scalar::{Part, Scalar};
use crate::shape::Kind;

impl Selector<'_, '_> {
    /// `None` if there is no such intrinsic for these arguments.
    pub(super) fn integer_intrinsic(
        &mut self,
        stem: &str,
        args: &[Scalar],
        result: Kind,
    ) -> Option<Scalar> {
        Some(match (stem, args) {
            ("abs", [a, ..]) => {
                let negated = self.arithmetic(Sub, &Scalar::zero(a.kind), a);
                let cond = self.compare_integers(Slt, a, &Scalar::zero(a.kind));
                self.choose(cond, &negated, a)
            }
            ("ctlz" | "cttz" | "ctpop" | "bswap" | "bitreverse", [a, ..]) => {
                self.bit_intrinsic(stem, a)?
            }
            (_, [a, b, ..]) if a.kind != b.kind => return None,
            ("fshl" | "fshr", [a, b, amount]) if amount.kind == a.kind => {
                self.funnel_shift(stem == "fshl", a, b, amount)?
            }
            ("smax", [a, b]) => self.first_if(Sgt, a, b),
            ("smin", [a, b]) => self.first_if(Slt, a, b),
            ("umax", [a, b]) => self.first_if(Ugt, a, b),
            ("umin", [a, b]) => self.first_if(Ult, a, b),
            ("scmp" | "ucmp", [a, b]) => {
                let [above, below] =
                    if stem == "scmp" { [Sgt, Slt] } else { [Ugt, Ult] }.map(|predicate| {
                        let flag = self.holds(predicate, a, b);
                        self.resize(&flag, result.bits(), false)
                    });
                self.arithmetic(Sub, &above, &below)
            }
            (_, [a, _]) => {
                let operation = stem.strip_suffix(".sat")?;
                let (value, overflow) = self.with_overflow(operation, args)?;
                let limit = match operation {
                    "uadd" | "ushl" => Scalar::int(a.bits(), -1),
                    "usub" => Scalar::zero(a.kind),
                    // A signed result overflows on the side of the first operand.
                    _ => {
                        let sign = self.with_constant(AShr, a, (a.bits() - 1).into());
                        let largest = self.largest_signed(a.bits());
                        self.arithmetic(Xor, &sign, &largest)
                    }
                };
                self.choose_by(&overflow, &limit, &value)
            }
            _ => return None,
        })
    }

    fn largest_signed(&mut self, bits: u32) -> Scalar {
        let mut largest = Scalar::int(bits, -1);
        let top = largest.parts.len() - 1;
        largest.parts[top] = Part::number(i32::MAX >> (31 - (bits - 1) % 32));
        largest
    }

    /// `a` if the predicate holds of `a` and `b`, else `b`.
    pub(in crate::select) fn first_if(
        &mut self,
        predicate: IntPredicate,
        a: &Scalar,
        b: &Scalar,
    ) -> Scalar {
        let cond = self.compare_integers(predicate, a, b);
        self.choose(cond, a, b)
    }

    /// The wrapped result of `sadd`, `umul` or the like, and whether it overflowed.
    pub(super) fn with_overflow(
        &mut self,
        operation: &str,
        args: &[Scalar],
    ) -> Option<(Scalar, Scalar)> {
        let [a, b] = args else { return None };
        let (sign, name) = operation.split_at_checked(1).filter(|_| a.kind == b.kind)?;
        let (signed, op) = (sign == "s", BinaryOp::from_keyword(name)?);
        let cond = if signed { Cond::Overflow } else { Cond::Below };
        let value = match (op, a.bits() % 32) {
            (Add, 0) => self.with_carry(Op::Add, Op::Adc, a, b),
            (Sub, 0) => self.with_carry(Op::Sub, Op::Sbb, a, b),
            (Mul, _) if a.bits() == 32 && !signed => {
                Scalar::word(self.wide_product(a.low(), b.low())[0])
            }
            (Mul, _) if a.bits() == 32 => {
                let factor = Part::Reg(self.reg(b.low()));
                Scalar::word(self.combine(Op::Imul, a.low(), factor))
            }
            (Shl, _) => {
                let value = self.arithmetic(Shl, a, b);
                let back = self.arithmetic(if signed { AShr } else { LShr }, &value, b);
                return Some((value, self.holds(Ne, &back, a)));
            }
            // Compute with room to spare, and see whether the result survives being cut down.
            (Add | Sub | Mul, _) => {
                let bits = if op == Mul { 2 * a.bits() } else { a.bits() + 1 }.next_multiple_of(32);
                let (wide_a, wide_b) = (self.resize(a, bits, signed), self.resize(b, bits, signed));
                let exact = self.arithmetic(op, &wide_a, &wide_b);
                let value = self.resize(&exact, a.bits(), signed);
                let back = self.resize(&value, bits, signed);
                return Some((value, self.holds(Ne, &back, &exact)));
            }
            _ => return None,
        };
        Some((value, self.flag(cond)))
    }
}

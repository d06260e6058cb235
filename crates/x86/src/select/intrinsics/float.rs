//! Intrinsics on floats.

use trylevel_ir::BinaryOp::{And, FAdd, FMul, Or, Sub};
use trylevel_ir::FloatPredicate::{self, Oge, Ogt, Olt, Ueq, Uno};
use trylevel_ir::IntPredicate;

use crate::machine::{Op, Size};
use crate::problem::Result;
use crate::select::Selector;
use crate::select::scalar::Scalar;
use crate::shape::Kind;

/// Have the name of the C library's function, and only floats for arguments.
const LIBRARY: [&str; 23] = [
    "floor",
    "ceil",
    "trunc",
    "round",
    "rint",
    "nearbyint",
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "atan2",
    "sinh",
    "cosh",
    "tanh",
    "exp",
    "exp2",
    "log",
    "log2",
    "log10",
    "pow",
    "fma",
];

impl Selector<'_, '_> {
    /// `None` if there is no such intrinsic for these arguments.
    pub(super) fn float_intrinsic(
        &mut self,
        stem: &str,
        args: &[Scalar],
        result: Kind,
    ) -> Result<Option<Scalar>> {
        let (kind, size) = (args[0].kind, args[0].kind.float().unwrap_or(Size::Qword));
        Ok(Some(match (stem, args) {
            ("is.fpclass", [a, classes]) => match classes.low().as_number() {
                Some(classes) => self.is_in_classes(a, classes),
                None => return Ok(None),
            },
            ("powi", [a, exponent @ Scalar { kind: Kind::Int(_), .. }]) => {
                let exponent = self.integer_to_float(exponent, true, Size::Qword)?;
                self.call_math("pow", &[a.clone(), exponent])
            }
            ("ldexp", [_, Scalar { kind: Kind::WORD, .. }]) => self.call_math(stem, args),
            _ if args.iter().any(|arg| arg.kind != kind) => return Ok(None),
            ("fptosi.sat" | "fptoui.sat", [a]) => {
                self.saturating_conversion(a, size, stem == "fptosi.sat", result.bits())?
            }
            ("fabs", [a]) => self.magnitude(a),
            ("sqrt", [a]) => self.float_from(Op::SqrtFloat, size, a.low()),
            ("fmuladd", [a, b, c]) => {
                let product = self.float_arithmetic(FMul, a, b);
                self.float_arithmetic(FAdd, &product, c)
            }
            // Going through a double would round twice.
            ("fma", [_, _, _]) if size == Size::Dword => {
                self.call_library("_fmaf", args, Some(kind)).remove(0)
            }
            ("copysign", [a, b]) => {
                let (magnitude, sign) = (
                    self.magnitude(a),
                    self.float_bitwise(Op::AndFloat, b, &Scalar::float(size, -0.0)),
                );
                self.float_bitwise(Op::OrFloat, &magnitude, &sign)
            }
            // These prefer a number to a NaN.
            ("minnum" | "maxnum", [a, b]) => {
                let ordered =
                    self.choose_if(if stem == "minnum" { Olt } else { Ogt }, [a, b], [a, b])?;
                self.choose_if(Uno, [b, b], [a, &ordered])?
            }
            // These order -0 below +0, and the first two pass a NaN on.
            ("minimum" | "maximum" | "minimumnum" | "maximumnum", [a, b]) => {
                let (predicate, merge) =
                    if stem.starts_with("min") { (Olt, Op::OrFloat) } else { (Ogt, Op::AndFloat) };
                let (ordered, merged) =
                    (self.choose_if(predicate, [a, b], [a, b])?, self.float_bitwise(merge, a, b));
                let number = self.choose_if(Ueq, [a, b], [&merged, &ordered])?;
                let [if_a_is_nan, if_b_is_nan] =
                    if stem.ends_with("num") { [b, a] } else { [a, b] };
                let unless_a = self.choose_if(Uno, [b, b], [if_b_is_nan, &number])?;
                self.choose_if(Uno, [a, a], [if_a_is_nan, &unless_a])?
            }
            _ if LIBRARY.contains(&stem) => self.call_math(stem, args),
            _ => return Ok(None),
        }))
    }

    fn choose_if(
        &mut self,
        predicate: FloatPredicate,
        [a, b]: [&Scalar; 2],
        [then, otherwise]: [&Scalar; 2],
    ) -> Result<Scalar> {
        let cond = self.compare_floats(predicate, a, b)?;
        Ok(self.choose(cond, then, otherwise))
    }

    /// Rust's `as`: out of range gives the nearest integer, and NaN gives zero.
    fn saturating_conversion(
        &mut self,
        a: &Scalar,
        size: Size,
        signed: bool,
        bits: u32,
    ) -> Result<Scalar> {
        let converted = self.float_to_integer(a, signed, bits)?;
        let end = 1i128 << (bits - u32::from(signed));
        let start = if signed { -end } else { 0 };
        let [float_start, float_end] = [start, end].map(|limit| Scalar::float(size, limit as f64));
        let clamped =
            self.choose_if(Olt, [a, &float_start], [&Scalar::int(bits, start), &converted])?;
        let clamped =
            self.choose_if(Oge, [a, &float_end], [&Scalar::int(bits, end - 1), &clamped])?;
        self.choose_if(Uno, [a, a], [&Scalar::int(bits, 0), &clamped])
    }

    /// Each class is a range of the float's bits, taken as an unsigned number.
    fn is_in_classes(&mut self, a: &Scalar, classes: i32) -> Scalar {
        let bits = self.bits_of(a);
        let (sign, smallest_normal) =
            (1i128 << (a.bits() - 1), 1i128 << if a.bits() == 64 { 52 } else { 23 });
        let infinity = sign - smallest_normal;
        let quiet = infinity + smallest_normal / 2;
        // Each range of magnitudes, with the mask's bits for it when negative and when positive.
        let ranges = [
            (0, 1, 5, 6),
            (1, smallest_normal, 4, 7),
            (smallest_normal, infinity, 3, 8),
            (infinity, infinity + 1, 2, 9),
            (infinity + 1, quiet, 0, 0),
            (quiet, sign, 1, 1),
        ];
        let magnitude = self.with_constant(And, &bits, sign - 1);
        let mut found = Scalar::int(1, 0);
        for (start, end, negative, positive) in ranges {
            let (tested, offset) = match (classes >> negative & 1, classes >> positive & 1) {
                (0, 0) => continue,
                (1, 1) => (&magnitude, 0),
                (negative, _) => (&bits, sign * i128::from(negative)),
            };
            let distance = self.with_constant(Sub, tested, start + offset);
            let inside =
                self.holds(IntPredicate::Ult, &distance, &Scalar::int(a.bits(), end - start));
            found = self.arithmetic(Or, &found, &inside);
        }
        found
    }
}

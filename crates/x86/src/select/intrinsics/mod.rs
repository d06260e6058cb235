//! Intrinsics. Those of the stack, the frame and memory are here; arithmetic has files of its own.

mod bits;
mod float;
mod integer;

use smallvec::smallvec;
use trylevel_ir::{self as ir, BinaryOp, Call, GlobalId};

use super::Selector;
use super::memory::address_of;
use super::scalar::{Part, Scalar, Scalars};
use crate::analysis::Fate;
use crate::analysis::intrinsics::is_marker;
use crate::machine::{Mem, Op, Operand, Size, Value};
use crate::problem::{Result, invalid, unsupported};
use crate::shape::{self, Kind};
use crate::vcode::{EBP, ESP, VItem};

/// Longer copies and fills call the C library.
const MAX_INLINE_COPY: i32 = 16;
const MAX_INLINE_FILL: i32 = 32;

impl Selector<'_, '_> {
    pub(super) fn intrinsic(&mut self, stem: &str, call: &Call) -> Result<Scalars> {
        if is_marker(stem) {
            return Ok(Scalars::new());
        }
        let result = self
            .module
            .types
            .signature(call.signature)
            .map_or(ir::TypeId::VOID, |signature| signature.result);
        let fields = shape::fields(&self.module.types, result)?;
        let args: Vec<&ir::Operand> = call.args.iter().map(|arg| &arg.operand).collect();
        let constant =
            |number| fields.iter().map(|field| Scalar::int(field.kind.bits(), number)).collect();
        let word = match (stem, &args[..]) {
            (
                "expect"
                | "expect.with.probability"
                | "threadlocal.address"
                | "ssa.copy"
                | "annotation"
                | "ptr.annotation"
                | "launder.invariant.group"
                | "strip.invariant.group"
                | "canonicalize",
                [value, ..],
            ) => {
                return self.value(value);
            }
            ("is.constant" | "invariant.start", _) => return Ok(constant(0)),
            ("objectsize", [_, minimum, ..]) => {
                return Ok(constant(if minimum.value.as_int() == Some(0) { -1 } else { 0 }));
            }
            ("ptrmask", [pointer, mask]) => {
                let (pointer, mask) = (self.word(pointer, false)?, self.word(mask, false)?);
                self.arithmetic(BinaryOp::And, &Scalar::word(pointer), &Scalar::word(mask)).low()
            }

            ("stacksave", [])
                if self.origin.is_some_and(|inst| self.facts.usage.fates[inst] == Fate::Waits) =>
            {
                Part::Reg(ESP)
            }
            ("stacksave", []) => Part::Reg(self.copy(Part::Reg(ESP))),
            ("frameaddress", [depth]) => self.frame_address(depth)?,
            ("localaddress", []) => Part::FRAME,
            ("addressofreturnaddress", []) => Part::Address(self.entry.arguments().plus(-4)),
            ("returnaddress", [depth]) if depth.value.as_int() == Some(0) => {
                Part::Loaded(self.entry.arguments().plus(-4), Size::Dword)
            }
            ("x86.seh.lsda", [function]) => {
                Part::Imm(Value::address(self.symbols.exception_table(named_function(function)?)))
            }
            // What the runtime passes is the function's own EBP already.
            ("eh.recoverfp" | "x86.seh.recoverfp", [_, frame]) => self.word(frame, false)?,
            ("localrecover", [function, frame, index]) => self.recover(function, frame, index)?,
            _ if fields.is_empty() && self.effect(stem, &args)? => return Ok(Scalars::new()),
            _ => return self.computation(stem, &args, &fields),
        };
        Ok(smallvec![Scalar::word(word)])
    }

    /// Whether this is one of the intrinsics that have no result.
    fn effect(&mut self, stem: &str, args: &[&ir::Operand]) -> Result<bool> {
        match (stem, args) {
            ("memcpy" | "memcpy.inline", [to, from, length, ..]) => {
                self.copy_memory("_memcpy", to, from, length)?
            }
            ("memmove", [to, from, length, ..]) => {
                self.copy_memory("_memmove", to, from, length)?
            }
            ("memset" | "memset.inline", [to, byte, length, ..]) => {
                self.fill_memory(to, byte, length)?
            }
            ("stackrestore", [saved]) => {
                let saved = self.word(saved, false)?;
                self.move_to(ESP, saved);
            }
            ("x86.seh.restoreframe", []) => self.reload_esp()?,
            ("va_start", [list]) => {
                let (list, first) = (
                    self.memory_at(list)?,
                    self.entry.arguments().plus(self.facts.convention.stack_bytes as i32),
                );
                self.store_scalar(&Scalar::word(Part::Address(first)), list);
            }
            ("va_copy", [to, from]) => {
                self.copy_memory("_memcpy", to, from, &ir::Operand::i32(4))?
            }
            ("localescape", _) => {
                for (index, variable) in args.iter().enumerate() {
                    let Some(offset) = self.frame_offset(variable) else {
                        return invalid(
                            "`llvm.localescape` takes fixed-size allocas of the entry block",
                        );
                    };
                    let symbol = self.symbols.escaped_offset(self.facts.id, index as i64);
                    self.symbols.annotate(symbol, self.frame.name_at(offset));
                    self.out.equates.push((symbol, Value::number(offset)));
                }
            }
            ("trap" | "ubsantrap", _) => {
                self.emit(Op::Ud2, Operand::None, Operand::None);
                self.has_left = true;
                self.push(VItem::DeadEnd);
            }
            ("debugtrap", []) => self.emit(Op::Int3, Operand::None, Operand::None),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The intrinsics that compute something, lane by lane.
    fn computation(
        &mut self,
        stem: &str,
        args: &[&ir::Operand],
        result: &[shape::Field],
    ) -> Result<Scalars> {
        let unknown = || {
            unsupported(format_args!(
                "the intrinsic `llvm.{}`, or not with these types",
                stem.escape_default()
            ))
        };
        let mut values: Vec<Scalars> = Vec::new();
        for arg in args {
            let Ok(mut value) = self.value(arg) else { return unknown() };
            value.iter_mut().for_each(|lane| self.settle(lane));
            values.push(value);
        }
        let (Some(lanes), Some(result)) = (values.first().map(Scalars::len), result.first()) else {
            return unknown();
        };
        if values.iter().any(|value| value.is_empty()) {
            return unknown();
        }
        if let Some(operation) = stem.strip_prefix("vector.reduce.") {
            return self
                .reduce(operation, &values.into_iter().flatten().collect::<Vec<_>>())?
                .map_or_else(unknown, |total| Ok(smallvec![total]));
        }
        let (mut results, mut overflows) = (Scalars::new(), Scalars::new());
        for lane in 0..lanes {
            let args: Vec<Scalar> =
                values.iter().map(|value| value[lane % value.len()].clone()).collect();
            let computed = match (stem.strip_suffix(".with.overflow"), args[0].kind) {
                (Some(operation), Kind::Int(_)) => {
                    self.with_overflow(operation, &args).map(|(value, overflow)| {
                        overflows.push(overflow);
                        value
                    })
                }
                (_, Kind::Int(_)) => self.integer_intrinsic(stem, &args, result.kind),
                (_, Kind::Float(_)) => self.float_intrinsic(stem, &args, result.kind)?,
            };
            let Some(computed) = computed else { return unknown() };
            results.push(computed);
        }
        results.extend(overflows);
        Ok(results)
    }

    /// Folds the lanes from first to last. A starting value counts as the first lane.
    fn reduce(&mut self, operation: &str, lanes: &[Scalar]) -> Result<Option<Scalar>> {
        use BinaryOp::*;
        let mut total = lanes[0].clone();
        for lane in &lanes[1..] {
            let (kind, pair) = (lane.kind, [total.clone(), lane.clone()]);
            let next = match (BinaryOp::from_keyword(operation), kind) {
                _ if total.kind != kind => None,
                (Some(op @ (Add | Mul | And | Or | Xor)), Kind::Int(_)) => {
                    Some(self.arithmetic(op, &total, lane))
                }
                (Some(op @ (FAdd | FMul)), Kind::Float(_)) => {
                    Some(self.float_arithmetic(op, &total, lane))
                }
                (_, Kind::Int(_)) => self.integer_intrinsic(operation, &pair, kind),
                (_, Kind::Float(_)) => {
                    let pairwise = if operation == "fmax" {
                        "maxnum"
                    } else if operation == "fmin" {
                        "minnum"
                    } else {
                        operation.trim_start_matches('f')
                    };
                    self.float_intrinsic(pairwise, &pair, kind)?
                }
            };
            let Some(next) = next else { return Ok(None) };
            total = next;
        }
        Ok(Some(total))
    }

    /// In a filter, depth 1 is the EBP that the runtime passed: its parent's.
    fn frame_address(&mut self, depth: &ir::Operand) -> Result<Part> {
        let mut saved_ebp = if self.frame.is_realigned() {
            self.entry.arguments().plus(-8)
        } else {
            Mem::at(EBP, 0)
        };
        let depth = match depth.value.as_int() {
            Some(0) => return Ok(Part::FRAME),
            Some(depth @ 1..=64) => depth,
            _ => return unsupported("this depth for `llvm.frameaddress`"),
        };
        for _ in 0..depth {
            saved_ebp = Mem::at(self.reg(Part::Loaded(saved_ebp, Size::Dword)), 0);
        }
        Ok(address_of(saved_ebp))
    }

    /// The offset is a symbol that the parent defines, so each function compiles without the other.
    fn recover(
        &mut self,
        function: &ir::Operand,
        frame: &ir::Operand,
        index: &ir::Operand,
    ) -> Result<Part> {
        let Some(index @ 0..) = index.value.as_int() else {
            return invalid("the index must be a constant");
        };
        let offset = self.symbols.escaped_offset(named_function(function)?, index);
        // Clang names the result after the variable.
        let result = self.origin.and_then(|inst| self.body.insts[inst].result);
        if let Some(name) = result.and_then(|local| self.body.locals[local].name.text()) {
            self.symbols.annotate(offset, format!("the parent's {name}").into());
        }
        let frame = self.word(frame, false)?;
        Ok(Part::Address(Mem {
            displacement: Value::address(offset),
            ..Mem::at(self.reg(frame), 0)
        }))
    }

    fn copy_memory(
        &mut self,
        routine: &str,
        to: &ir::Operand,
        from: &ir::Operand,
        length: &ir::Operand,
    ) -> Result<()> {
        let length = self.word(length, false)?;
        match length.as_number() {
            Some(0) => {}
            Some(bytes @ 1..=MAX_INLINE_COPY) => {
                let (to, from) = (self.memory_at(to)?, self.memory_at(from)?);
                let mut contents = self.load_later(Kind::Int(8 * bytes as u32), from);
                if routine == "_memmove" {
                    self.settle(&mut contents);
                }
                self.store_scalar(&contents, to);
            }
            _ => {
                let args = [self.word(to, false)?, self.word(from, false)?, length];
                self.call_library(routine, &args.map(Scalar::word), None);
            }
        }
        Ok(())
    }

    fn fill_memory(
        &mut self,
        to: &ir::Operand,
        byte: &ir::Operand,
        length: &ir::Operand,
    ) -> Result<()> {
        let (byte, length) = (self.word(byte, false)?, self.word(length, false)?);
        match (byte.as_number(), length.as_number()) {
            (_, Some(0)) => {}
            (Some(byte), Some(bytes @ 1..=MAX_INLINE_FILL)) => {
                let (to, kind) = (self.memory_at(to)?, Kind::Int(8 * bytes as u32));
                let parts =
                    smallvec![Part::number(byte.wrapping_mul(0x0101_0101)); kind.words() as usize];
                self.store_scalar(&Scalar { kind, parts }, to);
            }
            _ => {
                let args = [self.word(to, false)?, byte, length];
                self.call_library("_memset", &args.map(Scalar::word), None);
            }
        }
        Ok(())
    }
}

fn named_function(operand: &ir::Operand) -> Result<GlobalId> {
    operand.value.as_global().map_or_else(|| invalid("the first argument must name a function"), Ok)
}

//! Questions that can be asked of any instruction: its kind, its operands, its successors.

use crate::{BlockId, Call, Op, TypeId, Value};

/// One body for the reading and the editing walk, which differ only in how they borrow.
macro_rules! walk_values {
    ($op:expr, $visit:ident, $($borrow:tt)+) => {{
        macro_rules! each {
            ($operands:expr) => {
                for operand in $operands {
                    $visit(operand.ty, $($borrow)+ operand.value);
                }
            };
        }
        match $op {
            Op::Binary { lhs: a, rhs: b, .. }
            | Op::ICmp { lhs: a, rhs: b, .. }
            | Op::FCmp { lhs: a, rhs: b, .. }
            | Op::Store { value: a, address: b, .. }
            | Op::AtomicRmw { address: a, value: b, .. }
            | Op::InsertValue { aggregate: a, value: b, .. }
            | Op::ExtractElement { vector: a, index: b } => each!([a, b]),
            Op::FNeg(a)
            | Op::Freeze(a)
            | Op::Resume(a)
            | Op::Ret(Some(a))
            | Op::Alloca { count: Some(a), .. }
            | Op::Cast { value: a, .. }
            | Op::Load { address: a, .. }
            | Op::VaArg { list: a, .. }
            | Op::ExtractValue { aggregate: a, .. }
            | Op::CondBr { condition: a, .. }
            | Op::Switch { value: a, .. }
            | Op::IndirectBr { address: a, .. } => each!([a]),
            Op::Select { condition: a, then: b, otherwise: c }
            | Op::CmpXchg { address: a, expected: b, new: c, .. }
            | Op::InsertElement { vector: a, value: b, index: c }
            | Op::ShuffleVector { lhs: a, rhs: b, mask: c } => each!([a, b, c]),
            Op::Gep { base, indices, .. } => each!(std::iter::once(base).chain(indices)),
            Op::Phi { ty, incoming } => {
                for (value, _) in incoming {
                    $visit(*ty, value);
                }
            }
            Op::Call(call) | Op::Invoke { call, .. } | Op::CallBr { call, .. } => {
                $visit(TypeId::PTR, $($borrow)+ call.callee);
                for arg in $($borrow)+ call.args {
                    $visit(arg.operand.ty, $($borrow)+ arg.operand.value);
                }
                for bundle in $($borrow)+ call.bundles {
                    each!($($borrow)+ bundle.operands);
                }
            }
            Op::CatchSwitch { parent: token, .. }
            | Op::CatchRet { pad: token, .. }
            | Op::CleanupRet { pad: token, .. } => $visit(TypeId::TOKEN, token),
            Op::CatchPad { switch: token, args } | Op::CleanupPad { parent: token, args } => {
                $visit(TypeId::TOKEN, token);
                each!(args);
            }
            Op::LandingPad { clauses: args, .. } | Op::ChainedCatchPad { args, .. } => each!(args),
            Op::Ret(None)
            | Op::Alloca { count: None, .. }
            | Op::Fence(_)
            | Op::Br(_)
            | Op::Unreachable
            | Op::CatchEndPad { .. } => {}
        }
    }};
}

macro_rules! walk_successors {
    ($op:expr, $visit:ident) => {
        match $op {
            Op::Br(target) | Op::CatchRet { target, .. } => $visit(target),
            Op::CondBr { then: a, otherwise: b, .. }
            | Op::Invoke { normal: a, unwind: b, .. }
            | Op::ChainedCatchPad { normal: a, next: b, .. } => [a, b].into_iter().for_each($visit),
            Op::Switch { default, cases, .. } => {
                $visit(default);
                for (_, target) in cases {
                    $visit(target);
                }
            }
            Op::CallBr { normal, indirect, .. } => {
                std::iter::once(normal).chain(indirect).for_each($visit);
            }
            Op::IndirectBr { targets, .. } => IntoIterator::into_iter(targets).for_each($visit),
            Op::CatchSwitch { handlers, unwind, .. } => {
                IntoIterator::into_iter(unwind).chain(handlers).for_each($visit);
            }
            Op::CleanupRet { unwind, .. } | Op::CatchEndPad { unwind } => {
                IntoIterator::into_iter(unwind).for_each($visit);
            }
            _ => {}
        }
    };
}

impl Op {
    pub fn for_each_value<'a>(&'a self, mut visit: impl FnMut(&'a Value)) {
        self.for_each_typed_value(|_, value| visit(value));
    }

    /// Each value with the type that the instruction takes it to have. A callee's is `ptr`.
    pub fn for_each_typed_value<'a>(&'a self, mut visit: impl FnMut(TypeId, &'a Value)) {
        walk_values!(self, visit, &);
    }

    pub fn for_each_value_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        let mut visit = |_, value: &mut Value| visit(value);
        walk_values!(self, visit, &mut);
    }

    /// Visits every edge, unwind edges included, so a block may come up more than once.
    pub fn for_each_successor(&self, mut visit: impl FnMut(BlockId)) {
        let mut visit = |block: &BlockId| visit(*block);
        walk_successors!(self, visit);
    }

    pub fn for_each_successor_mut(&mut self, mut visit: impl FnMut(&mut BlockId)) {
        walk_successors!(self, visit);
    }

    pub fn as_call(&self) -> Option<&Call> {
        match self {
            Op::Call(call) | Op::Invoke { call, .. } | Op::CallBr { call, .. } => Some(call),
            _ => None,
        }
    }

    pub fn as_call_mut(&mut self) -> Option<&mut Call> {
        match self {
            Op::Call(call) | Op::Invoke { call, .. } | Op::CallBr { call, .. } => Some(call),
            _ => None,
        }
    }

    pub fn is_phi(&self) -> bool {
        matches!(self, Op::Phi { .. })
    }

    /// Whether this can only be reached by an exception.
    pub fn is_pad(&self) -> bool {
        matches!(
            self,
            Op::CatchSwitch { .. }
                | Op::CatchPad { .. }
                | Op::CleanupPad { .. }
                | Op::LandingPad { .. }
                | Op::ChainedCatchPad { .. }
                | Op::CatchEndPad { .. }
        )
    }

    pub fn is_terminator(&self) -> bool {
        matches!(
            self,
            Op::Ret(_)
                | Op::Br(_)
                | Op::CondBr { .. }
                | Op::Switch { .. }
                | Op::IndirectBr { .. }
                | Op::Unreachable
                | Op::Invoke { .. }
                | Op::CallBr { .. }
                | Op::CatchSwitch { .. }
                | Op::CatchRet { .. }
                | Op::CleanupRet { .. }
                | Op::Resume(_)
                | Op::ChainedCatchPad { .. }
                | Op::CatchEndPad { .. }
        )
    }

    pub fn opcode(&self) -> &'static str {
        match self {
            Op::Binary { op, .. } => op.keyword(),
            Op::Cast { op, .. } => op.keyword(),
            Op::FNeg(_) => "fneg",
            Op::ICmp { .. } => "icmp",
            Op::FCmp { .. } => "fcmp",
            Op::Select { .. } => "select",
            Op::Freeze(_) => "freeze",
            Op::Phi { .. } => "phi",
            Op::Alloca { .. } => "alloca",
            Op::Load { .. } => "load",
            Op::Store { .. } => "store",
            Op::Gep { .. } => "getelementptr",
            Op::AtomicRmw { .. } => "atomicrmw",
            Op::CmpXchg { .. } => "cmpxchg",
            Op::Fence(_) => "fence",
            Op::VaArg { .. } => "va_arg",
            Op::ExtractValue { .. } => "extractvalue",
            Op::InsertValue { .. } => "insertvalue",
            Op::ExtractElement { .. } => "extractelement",
            Op::InsertElement { .. } => "insertelement",
            Op::ShuffleVector { .. } => "shufflevector",
            Op::Call(_) => "call",
            Op::Invoke { .. } => "invoke",
            Op::CallBr { .. } => "callbr",
            Op::Ret(_) => "ret",
            Op::Br(_) | Op::CondBr { .. } => "br",
            Op::Switch { .. } => "switch",
            Op::IndirectBr { .. } => "indirectbr",
            Op::Unreachable => "unreachable",
            Op::CatchSwitch { .. } => "catchswitch",
            Op::CatchPad { .. } | Op::ChainedCatchPad { .. } => "catchpad",
            Op::CleanupPad { .. } => "cleanuppad",
            Op::CatchRet { .. } => "catchret",
            Op::CleanupRet { .. } => "cleanupret",
            Op::LandingPad { .. } => "landingpad",
            Op::Resume(_) => "resume",
            Op::CatchEndPad { .. } => "catchendpad",
        }
    }
}

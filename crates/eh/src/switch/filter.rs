//! Writes the filter that stands in for a C++ `try`'s list of handlers.

use super::Rewrite;
use crate::registration::define_helper;
use crate::runtime::Routine;
use std::sync::Arc;
use trylevel_ir::{
    BlockId, Body, Builder, Function, GlobalId, IntPredicate, Module, Op, Operand, Origin, TypeId,
    Value,
};

/// From the EBP that a filter is entered with to the record's ExceptionPointers.
const EXCEPTION_POINTERS: i32 = -20;

/// One `catch` clause. Variables go by their place in the parent's `llvm.localescape`.
pub(super) struct Clause {
    pub type_descriptor: Option<GlobalId>,
    pub adjectives: u32,
    pub object: Option<usize>,
}

/// With a `winner` variable, the filter leaves in it the index of the clause that matched.
pub(super) fn define(
    module: &mut Module,
    parent: GlobalId,
    number: usize,
    clauses: &[Clause],
    winner: Option<usize>,
) -> GlobalId {
    let mut body = Body::default();
    let origin = Origin::inserted(Arc::new(Rewrite::Filter));
    let mut writer = Writer {
        builder: Builder::new(module, &mut body, Rewrite::Filter),
        parent,
        ebp: None,
        frame: None,
    };
    writer.write(clauses, winner, &origin);
    let signature = module.types.function(TypeId::I32, &[], false);
    let function = Function::new(&module.types, signature);
    define_helper(module, parent, &format!("__filter{number}$"), function, body, origin)
}

struct Writer<'a> {
    builder: Builder<'a>,
    parent: GlobalId,
    /// Each is computed on first need. The clauses form a chain, so that dominates later needs.
    ebp: Option<Operand>,
    frame: Option<Operand>,
}

impl Writer<'_> {
    fn write(&mut self, clauses: &[Clause], winner: Option<usize>, origin: &Origin) {
        let mut block = self.builder.body.add_block("entry", origin.clone());
        let mut accept = None;
        let mut pointers = None;
        let winner = winner.map(|index| {
            let slot = self.variable("winner", index);
            self.builder.pointer_cast("winner", slot, TypeId::I32)
        });
        for (index, clause) in clauses.iter().enumerate() {
            if let Some(winner) = &winner {
                self.builder
                    .because(Rewrite::FilterRecordsWinner)
                    .store(Operand::i32(index as i32), winner.clone());
            }
            let Some(descriptor) = clause.type_descriptor else {
                self.finish(block, Rewrite::FilterAcceptsAll, Op::Ret(Some(Operand::i32(1))));
                break;
            };
            let pointers = pointers.get_or_insert_with(|| self.exception_pointers()).clone();
            let verdict = self.try_clause(pointers, descriptor, clause);
            if index + 1 == clauses.len() {
                self.finish(block, Rewrite::FilterReturnsVerdict, Op::Ret(Some(verdict)));
                break;
            }
            let test = Op::ICmp { predicate: IntPredicate::Ne, lhs: verdict, rhs: Operand::i32(0) };
            let condition = self.builder.value("matched", TypeId::I1, test);
            let body = &mut *self.builder.body;
            let then = *accept.get_or_insert_with(|| body.add_block("accept", origin.clone()));
            let otherwise = body.add_block("next", origin.clone());
            self.finish(block, Rewrite::FilterMatches, Op::CondBr { condition, then, otherwise });
            block = otherwise;
        }
        if let Some(accept) = accept {
            self.finish(accept, Rewrite::FilterReturnsVerdict, Op::Ret(Some(Operand::i32(1))));
        }
    }

    fn finish(&mut self, block: BlockId, why: Rewrite, terminator: Op) {
        self.builder.because(why).effect(terminator);
        self.builder.body.blocks[block].insts = self.builder.take();
        self.builder.body.order.push(block);
    }

    fn try_clause(&mut self, pointers: Operand, descriptor: GlobalId, clause: &Clause) -> Operand {
        let object = match clause.object {
            Some(index) => self.variable("caught", index),
            None => Operand::new(pointers.ty, Value::Null),
        };
        let descriptor = self.builder.module.address_as(descriptor, TypeId::I8);
        let args = vec![pointers, descriptor, Operand::i32(clause.adjectives as i32), object];
        Routine::CxxExceptionFilter.call(
            self.builder.because(Rewrite::FilterMatches),
            "verdict",
            args,
        )
    }

    fn ebp(&mut self) -> Operand {
        let read = || Routine::FrameAddress.call(&mut self.builder, "ebp", vec![Operand::i32(1)]);
        self.ebp.get_or_insert_with(read).clone()
    }

    fn exception_pointers(&mut self) -> Operand {
        self.builder.because(Rewrite::FilterFindsException);
        let (base, indices) = (self.ebp(), vec![Operand::i32(EXCEPTION_POINTERS)]);
        let pointer = base.ty;
        let field =
            self.builder.value("field", pointer, Op::Gep { source: TypeId::I8, base, indices });
        let field = self.builder.pointer_cast("field", field, pointer);
        self.builder.load("exception", pointer, field)
    }

    fn variable(&mut self, hint: &str, index: usize) -> Operand {
        self.builder.because(Rewrite::FilterFindsVariable);
        let (parent, ebp) = (self.builder.module.address_as(self.parent, TypeId::I8), self.ebp());
        let find =
            || Routine::RecoverFrame.call(&mut self.builder, "frame", vec![parent.clone(), ebp]);
        let frame = self.frame.get_or_insert_with(find).clone();
        Routine::LocalRecover.call(
            &mut self.builder,
            hint,
            vec![parent, frame, Operand::i32(index as i32)],
        )
    }
}

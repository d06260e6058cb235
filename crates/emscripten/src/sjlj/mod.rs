//! `setjmp` and `longjmp`.
//!
//! WebAssembly cannot save and restore its own stack, so a longjmp is a throw, and a function that
//! calls `setjmp` catches it. Each `setjmp` has a label; the catcher looks the label up in the
//! buffer and branches to the place after that `setjmp`. The two schemes differ only in how they
//! catch: `flag` tests `__THREW__` after each call, and `wasm` adds a real handler.

mod flag;
mod longjmp;
mod ssa;
mod wasm;

pub use longjmp::{merge_spellings, replace_longjmp};

use std::sync::Arc;

use rustc_hash::FxHashMap;
use trylevel_ir::{
    BlockId, CastOp, GlobalId, InstId, LocalDef, Module, Op, Operand, Origin, TypeId, Value,
};

use crate::callees::{calls_setjmp, is_setjmp};
use crate::rewriter::Rewriter;
use crate::runtime::Routine;
use crate::{Sjlj, Why, invokes};

/// A function whose `setjmp`s have labels, but which nothing yet jumps back into.
struct Labelled {
    /// The address that identifies this call of the function.
    invocation: Operand,
    /// What used to be the entry block, less its stack slots.
    start: BlockId,
    /// For label 1 and up: the block after that `setjmp`, and the phi that is its result.
    landings: Vec<(BlockId, Operand)>,
}

impl Labelled {
    /// Ends the current block by going to the landing with this label, or else to `default`.
    fn switch(&self, edit: &mut Rewriter, label: Operand, value: &Operand, default: BlockId) {
        let from = edit.current();
        let mut cases = Vec::new();
        for (number, (block, result)) in (1..).zip(&self.landings) {
            cases.push((Operand::i32(number), *block));
            edit.add_incoming(result, value.value.clone(), from);
        }
        edit.effect(Op::Switch { value: label, default, cases });
    }
}

pub fn lower_setjmp(module: &mut Module, function: GlobalId, scheme: Sjlj, exceptions: bool) {
    if scheme == Sjlj::Wasm {
        wasm::give_personality(module, function);
    }
    Rewriter::edit(module, function, |edit| {
        invokes::demote(edit, |module, call| is_setjmp(module, &call.callee));
        let entry = edit.body.entry();
        let first = edit.body.blocks[entry].insts[0];
        let labelled = label_setjmps(edit, first);
        edit.locate_at(first);
        edit.enter(entry);
        edit.because(Why::SplitEntry);
        match scheme {
            Sjlj::Emscripten => flag::catch_longjmps(edit, &labelled, exceptions),
            Sjlj::Wasm => wasm::catch_longjmps(edit, &labelled),
        }
        ssa::repair(edit);
    });
}

/// Cuts the function after its stack slots and after each `setjmp`. The entry block is left
/// without a terminator.
fn label_setjmps(edit: &mut Rewriter, first: InstId) -> Labelled {
    let entry = edit.body.entry();
    let slots = gather_slots(edit, entry);
    let mut following = FxHashMap::default();
    for &block in &edit.body.order {
        let pairs = edit.body.blocks[block].insts.windows(2);
        let after_setjmp = pairs.filter(|pair| calls_setjmp(edit.module, edit.body.op(pair[0])));
        following.extend(after_setjmp.map(|pair| (pair[0], pair[1])));
    }
    let first_of_rest = edit.body.blocks[entry].insts[slots];
    let start = edit.detached_block("start", Why::SplitEntry);

    let (mut invocation, mut landings) = (None, Vec::new());
    edit.rebuild(|edit, inst| {
        if inst == first_of_rest {
            edit.locate_at(first);
            invocation = Some(edit.because(Why::InvocationId).alloca("invocation", TypeId::I32));
            edit.cut(start);
            edit.locate_at(inst);
        }
        match (following.get(&inst), &invocation) {
            (Some(&next), Some(invocation)) => {
                let label = landings.len() as u32 + 1;
                landings.push(label_setjmp(edit, inst, next, label, invocation.clone()));
            }
            _ => edit.keep(inst),
        }
    });
    Labelled { invocation: invocation.expect("the entry block has a terminator"), start, landings }
}

/// Moves the fixed-size allocas of the entry block to its top, and returns how many there are.
fn gather_slots(edit: &mut Rewriter, entry: BlockId) -> usize {
    let (mut slots, mut rest) = (Vec::new(), Vec::new());
    let mut moved = FxHashMap::default();
    for inst in std::mem::take(&mut edit.body.blocks[entry].insts) {
        let (op, result) = (edit.body.op(inst), edit.body.insts[inst].result);
        let is_slot = matches!(op, Op::Alloca { count, inalloca: false, .. }
            if count.as_ref().is_none_or(|count| count.value.as_int().is_some()));
        match result {
            _ if is_slot && rest.is_empty() => slots.push(inst),
            Some(old) if is_slot && !edit.must_stay_in_place(old) => {
                // A copy with a name, since numbered values have to stay in order.
                let original = edit.body.insts[inst].clone();
                let origin = Origin::inserted(Arc::new(Why::KeptInEntry));
                let copy = edit.body.add_inst(original.op, origin);
                edit.body.insts[copy].metadata = original.metadata;
                let slot = &mut edit.body.locals[old];
                if slot.name.text().is_some() {
                    slot.def = LocalDef::Inst(copy);
                    edit.body.insts[copy].result = Some(old);
                } else {
                    let ty = slot.ty;
                    moved.insert(old, edit.body.add_result(copy, "slot", ty).value);
                }
                slots.push(copy);
            }
            _ => rest.push(inst),
        }
    }
    let count = slots.len();
    edit.body.blocks[entry].insts = [slots, rest].concat();
    edit.replace_uses(&moved, Why::KeptInEntry);
    count
}

fn label_setjmp(
    edit: &mut Rewriter,
    call: InstId,
    next: InstId,
    label: u32,
    invocation: Operand,
) -> (BlockId, Operand) {
    edit.because(Why::Setjmp { call, label });
    let buffer = edit.body.op(call).as_call().expect("this calls setjmp").args[0].operand.clone();
    let args = vec![edit.as_bytes(buffer), Operand::i32(label as i32), edit.as_bytes(invocation)];
    let replacement = Routine::Setjmp.call(edit.module, args);
    let result = edit.body.insts[call].result.take();
    edit.keep_as(call, Op::Call(Box::new(replacement)));

    edit.locate_at(next);
    edit.because(Why::SetjmpResult(call));
    let before = edit.current();
    let landing = edit.detached_block(&format!("setjmp{label}.returns"), Why::SetjmpResult(call));
    edit.jump(landing);
    edit.cut(landing);
    let phi = edit.effect(Op::Phi { ty: TypeId::I32, incoming: vec![(Value::Int(0), before)] });
    let Some(result) = result else {
        return (landing, edit.body.add_result(phi, "setjmp.result", TypeId::I32));
    };
    // The phi takes over the call's result, so the lines that use it stay as they are.
    edit.body.insts[phi].result = Some(result);
    edit.body.locals[result].def = LocalDef::Inst(phi);
    (landing, edit.body.operand(result))
}

/// For a function in which nothing can longjmp: `setjmp` returns only once, with 0.
pub fn delete_setjmp(edit: &mut Rewriter) {
    invokes::demote(edit, |module, call| is_setjmp(module, &call.callee));
    let mut zeros = FxHashMap::default();
    edit.rebuild(|edit, inst| match edit.body.insts[inst].result {
        _ if !calls_setjmp(edit.module, edit.body.op(inst)) => edit.keep(inst),
        Some(result) => {
            zeros.insert(result, Value::Int(0));
            if edit.must_stay_in_place(result) {
                edit.because(Why::SetjmpDeleted);
                let (value, to) = (Operand::i32(0), TypeId::I32);
                edit.keep_as(inst, Op::Cast { op: CastOp::Bitcast, value, to });
            }
        }
        None => {}
    });
    edit.replace_uses(&zeros, Why::SetjmpDeleted);
}

//! Catching a longjmp with WebAssembly's own exceptions: one handler for the whole function, and
//! nothing to test after a call that returns.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use trylevel_ir::{
    Access, BlockId, Body, Bundle, Call, GlobalId, InstId, IntPredicate, Module, Op, Operand,
    StructBody, Traits, Type, TypeId, Value,
};

use super::{Labelled, ssa};
use crate::rewriter::Rewriter;
use crate::runtime::{self, Routine};
use crate::{Sjlj, Why, callees};

/// The tag that a longjmp is thrown with. C++ exceptions have 0.
const LONGJMP_TAG: i32 = 1;

pub(super) fn give_personality(module: &mut Module, function: GlobalId) {
    if module.function(function).is_some_and(|function| function.personality.is_some()) {
        return;
    }
    let (routine, _) = Routine::WasmPersonality.declare(module);
    let personality = module.address_as(routine, TypeId::I8);
    let global = &mut module.globals[function];
    global.origin.edit(Arc::new(Why::Personality));
    global.as_function_mut().expect("only functions are lowered").personality = Some(personality);
}

/// Starts in the entry block, which it ends.
pub(super) fn catch_longjmps(edit: &mut Rewriter, labelled: &Labelled) {
    let (entry, first) = (edit.current(), edit.body.blocks[edit.current()].insts[0]);
    let dispatch = edit.detached_block("setjmp.dispatch", Why::Dispatch);
    let handler = edit.detached_block("longjmp.handler", Why::CatchLongjmp);
    edit.jump(dispatch);

    let new_edges = make_invokes(edit, handler);
    unwind_to(edit.body, handler);

    edit.locate_at(first);
    edit.body.order.insert(1, dispatch);
    edit.body.order.push(handler);
    edit.enter(handler);
    let (found, value) = write_handler(edit, labelled, dispatch);
    let caught = edit.current();
    edit.enter(dispatch);
    edit.because(Why::Dispatch);
    let label =
        edit.phi("label", TypeId::I32, vec![(found.value, caught), (Value::Int(-1), entry)]);
    labelled.switch(edit, label, &value, labelled.start);

    ssa::extend_phis(edit, &new_edges);
}

/// Turns each call that may longjmp into an invoke. Returns the new edges: a block and its pad.
fn make_invokes(edit: &mut Rewriter, handler: BlockId) -> Vec<(BlockId, BlockId)> {
    edit.settle();
    let mut exits = FuncletExits::new(edit.body);
    let mut new_edges = Vec::new();
    edit.rebuild(|edit, inst| match edit.body.op(inst) {
        Op::Call(call) if callees::may_longjmp(edit.module, call, Sjlj::Wasm) => {
            let mut call = Box::new(Call { tail: None, ..(**call).clone() });
            allow_unwinding(edit.module, &mut call);
            // A cleanup or catch further out must still get its turn.
            let pad = call.funclet().and_then(|token| edit.body.definition(token));
            let unwind = pad.and_then(|pad| exits.of(edit.body, pad)).unwrap_or(handler);
            new_edges.push((edit.current(), unwind));
            edit.because(Why::BecomesInvoke(inst));
            let normal = edit.detached_block("after.call", Why::AfterCall(inst));
            edit.keep_as(inst, Op::Invoke { call, normal, unwind });
            edit.cut(normal);
        }
        _ => edit.keep(inst),
    });
    new_edges
}

fn allow_unwinding(module: &mut Module, call: &mut Call) {
    if call.attrs.has(Traits::NOUNWIND) {
        call.attrs = module.without_attribute(&call.attrs, "nounwind");
    }
    let Value::Global(id) = call.callee else { return };
    let Some(callee) = module.function(id).filter(|f| f.attrs.has(Traits::NOUNWIND)) else {
        return;
    };
    let attrs = module.without_attribute(&callee.attrs, "nounwind");
    let global = &mut module.globals[id];
    global.origin.edit(Arc::new(Why::LosesNounwind));
    global.as_function_mut().expect("it was a function just now").attrs = attrs;
}

/// Where an exception goes when it leaves each pad's funclet. `None` is the caller.
struct FuncletExits(FxHashMap<InstId, Option<BlockId>>);

impl FuncletExits {
    fn new(body: &Body) -> FuncletExits {
        let exit = |(_, inst)| match body.op(inst) {
            Op::CleanupRet { pad, unwind: Some(to) } => Some((body.definition(pad)?, Some(*to))),
            Op::CatchSwitch { unwind, .. } => Some((inst, *unwind)),
            _ => None,
        };
        FuncletExits(body.walk().filter_map(exit).collect())
    }

    /// A catch leaves as its catchswitch does, and a cleanup that names no pad as its parent does.
    fn of(&mut self, body: &Body, pad: InstId) -> Option<BlockId> {
        let (mut path, mut next) = (Vec::new(), Some(pad));
        let exit = loop {
            let Some(pad) = next else { break None };
            if let Some(&exit) = self.0.get(&pad) {
                break exit;
            }
            self.0.insert(pad, None);
            path.push(pad);
            next = match body.op(pad) {
                Op::CatchPad { switch: parent, .. } | Op::CleanupPad { parent, .. } => {
                    body.definition(parent)
                }
                _ => None,
            };
        };
        self.0.extend(path.into_iter().map(|pad| (pad, exit)));
        exit
    }
}

/// Sends to `handler` whatever the function's own pads let out.
fn unwind_to(body: &mut Body, handler: BlockId) {
    for inst in body.insts.values_mut() {
        if let Op::CatchSwitch { unwind: to @ None, .. }
        | Op::CleanupRet { unwind: to @ None, .. } = &mut inst.op
        {
            *to = Some(handler);
            inst.origin.edit(Arc::new(Why::UnwindsToHandler));
        }
    }
}

/// Returns the label and the longjmp's value, and ends in the block that goes to `dispatch`.
fn write_handler(
    edit: &mut Rewriter,
    labelled: &Labelled,
    dispatch: BlockId,
) -> (Operand, Operand) {
    let catch = edit.last_block("longjmp.catch", Why::CatchLongjmp);
    let foreign = edit.last_block("rethrow.longjmp", Why::PassOnLongjmp);
    let ours = edit.last_block("longjmp.ours", Why::ReturnToDispatch);
    edit.because(Why::CatchLongjmp);
    let switch = Op::CatchSwitch { parent: Value::None, handlers: vec![catch], unwind: None };
    let switch = edit.value("longjmp.switch", TypeId::TOKEN, switch).value;

    edit.enter(catch);
    let pad =
        edit.value("longjmp.pad", TypeId::TOKEN, Op::CatchPad { switch, args: Vec::new() }).value;
    let (buffer, value) = read_thrown(edit);
    let call_inside = |edit: &mut Rewriter, hint, routine: Routine, args| {
        let mut call = routine.call(edit.module, args);
        call.bundles.extend(pad.as_local().map(Bundle::funclet));
        edit.call(hint, call)
    };
    edit.because(Why::LookUpCaught);
    let invocation = edit.as_bytes(labelled.invocation.clone());
    let found = call_inside(edit, "found", Routine::SetjmpTest, vec![buffer.clone(), invocation]);
    let is_foreign = edit.compare("is.foreign", &found, IntPredicate::Eq, 0);
    edit.branch(is_foreign, foreign, ours);

    edit.enter(foreign);
    edit.because(Why::PassOnLongjmp);
    call_inside(edit, "", Routine::WasmLongjmp, vec![buffer, value.clone()]);
    edit.effect(Op::Unreachable);

    edit.enter(ours);
    edit.because(Why::ReturnToDispatch).effect(Op::CatchRet { pad, target: dispatch });
    (found, value)
}

/// The two arguments of `longjmp`, which are thrown as the address of a struct.
fn read_thrown(edit: &mut Rewriter) -> (Operand, Operand) {
    let pointer = edit.module.pointer_to(TypeId::I8);
    let fields = [pointer, TypeId::I32];
    let source = edit
        .module
        .types
        .intern(Type::Struct(StructBody { fields: fields.to_vec(), packed: false }));
    let thrown = edit.call_runtime("thrown", Routine::WasmCatch, &[&Operand::i32(LONGJMP_TAG)]);
    let base = edit.pointer_cast("arguments", thrown, source);
    let [buffer, value] = [(0, "buffer.field"), (1, "value.field")].map(|(index, hint)| {
        let ty = edit.module.pointer_to(fields[index as usize]);
        let indices = vec![Operand::i32(0), Operand::i32(index)];
        edit.value(hint, ty, Op::Gep { source, base: base.clone(), indices })
    });
    // Spelled out, since a text that has a triple may lack the data layout that goes with it.
    let align = edit.module.types.int_bits(runtime::word(edit.module)).map(|bits| bits / 8);
    let access = Access { align, ..Access::default() };
    let buffer = edit.value("buffer", pointer, Op::Load { ty: pointer, address: buffer, access });
    (buffer, edit.load("value", TypeId::I32, value))
}

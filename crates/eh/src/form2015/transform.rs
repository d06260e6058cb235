//! The first stage in 2015: the record, and the means for outlined handlers to reach it.

use super::{Family, Why2015, parent_of, place, quirks};
use crate::escapes::Escapes;
use crate::pass::Rules;
use crate::record::Record;
use crate::runtime::Routine;
use crate::scope::{self, Refusal};
use crate::{
    Action, Analysis, Funclets, LeftAlone, Lowering, Numbering, Personality, State, Why,
    registration,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;
use trylevel_ir::{BlockId, Body, Builder, Diagnostic, GlobalId, Module, Op, Operand, TypeId};

type Results = FxHashMap<GlobalId, Result<Analysis, Refusal>>;

pub(crate) fn register(module: &mut Module) -> Lowering {
    module.dialect.implied_alignment = true;
    let functions: Vec<GlobalId> = module.bodies().map(|(id, _)| id).collect();
    // Handlers are passed over in their turn, and instrumented along with their parent.
    let mut results = Results::default();
    for &id in &functions {
        if !results.contains_key(&id) && parent_of(module, id).is_none() {
            let result = register_family(module, id, &mut results);
            results.insert(id, result);
        }
    }
    let mut lowering = Lowering::default();
    for id in functions {
        let outlined = || Err(LeftAlone::OutlinedFrom(parent_of(module, id).unwrap_or(id)).into());
        let result = results.remove(&id).unwrap_or_else(outlined);
        let notes = result.as_ref().ok().and_then(|analysis| notes(module, id, analysis));
        lowering.add(module, id, result, notes.unwrap_or_default());
    }
    lowering
}

/// Unlike today, a function gets a record even if it has no pads.
fn register_family(
    module: &mut Module,
    id: GlobalId,
    results: &mut Results,
) -> Result<Analysis, Refusal> {
    let personality = scope::personality(module, id)?;
    let family = Family::of(module, id, personality)?;

    keep_frame_pointer(module, id);
    let handler = registration::declare_handler(module, id, personality);
    let (record, escape_index) = module.edit_body(id, |module, body| {
        let builder = &mut Builder::new(module, body, Why::Record(personality));
        let record = build_record(builder, id, personality, handler);
        let escape_index = escape(builder.because(Why2015::EscapesRecord), &record);
        restore_frames(builder.because(Why2015::RestoresFrame), &family.numbering);
        (record, escape_index)
    });

    let analysis = |module: &Module, id, numbering, record, base| {
        let funclets = Funclets::none(module.body(id).expect("it has just been edited"));
        Analysis { numbering, funclets, handler, record, rules: Rules::Of2015 { base } }
    };
    for &(outlined, base) in &family.handler_bases {
        if module.body(outlined).is_some() && !results.contains_key(&outlined) {
            let record = recover_record(module, outlined, id, &record, escape_index);
            let numbering = seen_from(module, outlined, &family);
            results.insert(outlined, Ok(analysis(module, outlined, numbering, record, base)));
        }
    }
    Ok(analysis(module, id, family.numbering, record, State(-1)))
}

fn notes(module: &Module, id: GlobalId, analysis: &Analysis) -> Option<Vec<Diagnostic>> {
    let (body, Rules::Of2015 { base }) = (module.body(id)?, analysis.rules) else { return None };
    let stores = place(module, body, analysis, base).stores;
    Some(quirks::notes(module, body, &analysis.numbering, &stores))
}

fn keep_frame_pointer(module: &mut Module, id: GlobalId) {
    let reason = Arc::new(Why2015::KeepsFramePointer);
    let contrary = "\"no-frame-pointer-elim\"=\"false\"";
    let attrs = module.function(id).map(|function| &function.attrs);
    let attrs = attrs.filter(|attrs| module.attributes(attrs).contains(&contrary));
    if let Some(attrs) = attrs.map(|attrs| module.without_attribute(attrs, contrary))
        && let Some(function) = module.globals[id].as_function_mut()
    {
        function.attrs = attrs;
        module.globals[id].origin.edit(reason.clone());
    }
    module.add_attribute(id, "\"no-frame-pointer-elim\"=\"true\"", reason);
}

/// Today's prologue and unlinks, without the markers, the guard and the refreshing of SavedESP.
fn build_record(
    builder: &mut Builder,
    id: GlobalId,
    personality: Personality,
    handler: GlobalId,
) -> Record {
    let record = Record::allocate(builder, personality);
    registration::fill(builder, &record, id);
    registration::link(builder, &record, handler);
    let prologue = builder.take();
    registration::unlink_before_returns(builder, &record);
    let entry = builder.body.entry();
    builder.body.blocks[entry].insts.splice(0..0, prologue);
    record
}

/// Publishes the record, and returns its place among the escaped variables.
fn escape(builder: &mut Builder, record: &Record) -> usize {
    let mut escapes = Escapes::of(builder.module, builder.body);
    let index = escapes.index_of(record.address.value.as_local().expect("the record is an alloca"));
    if let Some(call) = escapes.publish(builder) {
        let entry = builder.body.entry();
        let insts = &mut builder.body.blocks[entry].insts;
        insts.insert(insts.len() - 1, call);
    }
    index
}

/// Starts each block that the runtime jumps to with `llvm.x86.seh.restoreframe`.
fn restore_frames(builder: &mut Builder, numbering: &Numbering) {
    let body = &*builder.body;
    let excepts = numbering.states.iter().filter_map(|row| match row.action {
        Action::Except { handler, .. } => Some(handler),
        _ => None,
    });
    let continuations =
        body.order.iter().filter_map(|&block| match body.op(body.terminator(block)) {
            &Op::CatchRet { target, .. } => Some(target),
            _ => None,
        });
    let mut seen = FxHashSet::default();
    let blocks: Vec<BlockId> =
        excepts.chain(continuations).filter(|&block| seen.insert(block)).collect();
    for block in blocks {
        let head = builder.body.head(block);
        let restores = |call| builder.module.calls_intrinsic(call, "x86.seh.restoreframe");
        if !builder.body.op(head).as_call().is_some_and(restores) {
            Routine::RestoreFrame.call(builder, "", Vec::new());
            let call = builder.take();
            let insts = &mut builder.body.blocks[block].insts;
            let at = insts.iter().position(|&inst| inst == head).unwrap_or_default();
            insts.splice(at..at, call);
        }
    }
}

/// Starts an outlined catch handler with the code that finds its parent's record.
fn recover_record(
    module: &mut Module,
    handler: GlobalId,
    parent: GlobalId,
    record: &Record,
    index: usize,
) -> Record {
    Routine::FrameAddress.declare_as(module, "llvm.frameaddress");
    module.edit_body(handler, |module, body| {
        let parent = module.address_as(parent, TypeId::I8);
        let builder = &mut Builder::new(module, body, Why2015::RecoversRecord);
        let frame = Routine::FrameAddress.call(builder, "eh.frame", vec![Operand::i32(1)]);
        let bytes = Routine::LocalRecover.call(
            builder,
            "eh.bytes",
            vec![parent, frame, Operand::i32(index as i32)],
        );
        let address = builder.pointer_cast("eh.record", bytes, record.ty);
        let recovery = builder.take();
        let entry = body.entry();
        body.blocks[entry].insts.splice(0..0, recovery);
        Record { address, ..record.clone() }
    })
}

/// The family's numbering with the pads of one handler, as block ids mean nothing across functions.
fn seen_from(module: &Module, handler: GlobalId, family: &Family) -> Numbering {
    let entry = module.body(handler).map(Body::entry).expect("it has just been edited");
    let pad_states = family.handler_pads.get(&handler).cloned().unwrap_or_default();
    let mut numbering =
        Numbering { pad_states, handler_states: FxHashMap::default(), ..family.numbering.clone() };
    let own_pads: FxHashMap<State, BlockId> =
        numbering.pad_states.iter().map(|(&pad, &state)| (state, pad)).collect();
    for (state, row) in (0..).map(State).zip(&mut numbering.states) {
        row.pad = own_pads.get(&state).copied().unwrap_or(entry);
    }
    for clause in numbering.tries.iter_mut().flat_map(|block| &mut block.handlers) {
        clause.object = None;
    }
    numbering
}

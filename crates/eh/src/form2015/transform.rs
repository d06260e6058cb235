//! The first stage in 2015: the record, and the means for outlined handlers to reach it.

use super::{Family, Rules, Why2015, parent_of, quirks};
use crate::escapes::Escapes;
use crate::record::Record;
use crate::runtime::Routine;
use crate::{
    Action, Analysis, Funclets, LeftAlone, Lowering, Numbering, Outcome, Personality, State, Why,
    frame, registration, scope,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;
use trylevel_ir::{BlockId, Body, Builder, Diagnostic, GlobalId, Module, Op, Operand, TypeId};

pub(crate) fn register(module: &mut Module) -> Lowering {
    module.dialect.implied_alignment = true;
    let functions: Vec<GlobalId> = module.bodies().map(|(id, _)| id).collect();
    let mut pass = Pass {
        module,
        outcomes: FxHashMap::default(),
        rules: Rules::default(),
        diagnostics: Vec::new(),
    };
    // Handlers are passed over in their turn, and instrumented along with their parent.
    for &id in &functions {
        if !pass.outcomes.contains_key(&id) && parent_of(pass.module, id).is_none() {
            let outcome = pass.parent(id).unwrap_or_else(|error| {
                pass.diagnostics.push(error.in_function(id));
                Outcome::Faulty
            });
            pass.outcomes.insert(id, outcome);
        }
    }
    let Pass { module, mut outcomes, rules, diagnostics } = pass;
    let outcome = |id| {
        let outlined =
            || Outcome::LeftAlone(LeftAlone::OutlinedFrom(parent_of(module, id).unwrap_or(id)));
        (id, outcomes.remove(&id).unwrap_or_else(outlined))
    };
    Lowering::new(functions.into_iter().map(outcome).collect(), diagnostics, Arc::new(rules))
}

struct Pass<'a> {
    module: &'a mut Module,
    outcomes: FxHashMap<GlobalId, Outcome>,
    rules: Rules,
    diagnostics: Vec<Diagnostic>,
}

impl Pass<'_> {
    /// Unlike today, a function gets a record even if it has no pads.
    fn parent(&mut self, id: GlobalId) -> Result<Outcome, Diagnostic> {
        let personality = match scope::personality(self.module, id)? {
            Ok(personality) => personality,
            Err(why) => return Ok(Outcome::LeftAlone(why)),
        };
        if self.module.body(id).is_some_and(|body| frame::has_record(self.module, body)) {
            self.diagnostics.extend(
                scope::surprise(self.module, id, &LeftAlone::AlreadyLowered)
                    .map(|d| d.in_function(id)),
            );
            return Ok(Outcome::LeftAlone(LeftAlone::AlreadyLowered));
        }
        let family = Family::of(self.module, id, personality)?;

        keep_frame_pointer(self.module, id);
        let handler = registration::declare_handler(self.module, id, personality);
        let (record, escape_index) = self.module.edit_body(id, |module, body| {
            let builder = &mut Builder::new(module, body, Why::Record(personality));
            let record = build_record(builder, id, personality, handler);
            let escape_index = escape(builder.because(Why2015::EscapesRecord), &record);
            restore_frames(builder.because(Why2015::RestoresFrame), &family.numbering);
            (record, escape_index)
        });

        for &(outlined, base) in &family.handler_bases {
            if self.module.body(outlined).is_some() && !self.outcomes.contains_key(&outlined) {
                let record = recover_record(self.module, outlined, id, &record, escape_index);
                let numbering = seen_from(self.module, outlined, &family);
                let outcome = self.transformed(outlined, base, numbering, handler, record);
                self.outcomes.insert(outlined, outcome);
            }
        }
        Ok(self.transformed(id, State(-1), family.numbering, handler, record))
    }

    fn transformed(
        &mut self,
        id: GlobalId,
        base: State,
        numbering: Numbering,
        handler: GlobalId,
        record: Record,
    ) -> Outcome {
        let body = self.module.body(id).expect("it has just been edited");
        self.rules.bases.insert(id, base);
        let analysis = Analysis {
            numbering,
            funclets: Funclets::none(body),
            handler,
            record,
            first_store: None,
        };
        let stores = self.rules.stores(self.module, id, body, &analysis);
        let notes = quirks::notes(self.module, body, &analysis.numbering, &stores);
        self.diagnostics.extend(notes.into_iter().map(|note| note.in_function(id)));
        Outcome::Transformed(Box::new(analysis))
    }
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

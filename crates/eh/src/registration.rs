//! The first stage: build the record, link it into the list at `fs:[0]`, and unlink it again.

use crate::record::Record;
use crate::runtime::{Routine, cookie_address, tables_of};
use crate::{Personality, Why};
use std::sync::Arc;
use trylevel_ir::{
    Attrs, BinaryOp, BlockId, Body, Builder, CastOp, Function, Global, GlobalId, GlobalKind,
    InstId, Linkage, Module, Op, Operand, Origin, Tail, TypeId,
};

/// Returns the record and the prologue's store to its state field.
pub(crate) fn insert(
    module: &mut Module,
    id: GlobalId,
    personality: Personality,
    handler: GlobalId,
) -> (Record, InstId) {
    module.edit_body(id, |module, body| {
        let builder = &mut Builder::new(module, body, Why::Record(personality));
        let record = Record::allocate(builder, personality);
        mark(builder, Routine::MarkRecord, Why::MarksRecord, &record.address);
        let guard = (personality == Personality::Seh4).then(|| {
            let slot = builder.because(Why::GuardSlot).alloca("eh.guard", TypeId::I32);
            mark(builder, Routine::MarkGuard, Why::GuardSlot, &slot);
            slot
        });

        let first_store = fill(builder, &record, id);
        if let Some(slot) = guard {
            set_guard(builder, slot);
        }
        link(builder, &record, handler);
        let prologue = builder.take_before(builder.body.head(builder.body.entry()));

        refresh_saved_esp(builder, &record);
        unlink_before_returns(builder, &record);
        let entry = body.entry();
        body.blocks[entry].insts.splice(0..0, prologue);
        (record, first_store)
    })
}

fn mark(builder: &mut Builder, marker: Routine, why: Why, slot: &Operand) {
    let slot = builder.because(why).pointer_cast("eh.bytes", slot.clone(), TypeId::I8);
    marker.call(builder, "", vec![slot]);
}

/// Sets every field but the node's, so that the record is sound by the time it is linked.
pub(crate) fn fill(builder: &mut Builder, record: &Record, id: GlobalId) -> InstId {
    let personality = record.personality;
    save_esp(builder.because(Why::SavesEsp), record);
    let base = personality.base_state();
    let first_store = record.store_state(builder.because(Why::BaseState(base)), base);
    if personality.is_seh() {
        let table = tables_of(builder.because(Why::ScopeTable(personality)), id);
        let mut table = builder.cast("eh.table_bits", CastOp::PtrToInt, table, TypeId::I32);
        if personality == Personality::Seh4 {
            let cookie = load_cookie(builder);
            table = builder.binary("eh.table_masked", BinaryOp::Xor, table, cookie);
        }
        let field = record.scope_table(builder);
        builder.store(table, field);
    }
    first_store
}

fn load_cookie(builder: &mut Builder) -> Operand {
    let cookie = cookie_address(builder.module);
    builder.load("eh.cookie", TypeId::I32, cookie)
}

fn set_guard(builder: &mut Builder, slot: Operand) {
    let cookie = load_cookie(builder.because(Why::Guard));
    let frame = Routine::FrameAddress.call(builder, "eh.ebp", vec![Operand::i32(0)]);
    let frame = builder.cast("eh.ebp_bits", CastOp::PtrToInt, frame, TypeId::I32);
    let guard = builder.binary("eh.ebp_masked", BinaryOp::Xor, frame, cookie);
    builder.store(guard, slot);
}

fn save_esp(builder: &mut Builder, record: &Record) {
    let esp = Routine::StackSave.call(builder, "eh.esp", Vec::new());
    let field = record.saved_esp(builder);
    builder.store(esp, field);
}

/// `node.Handler = handler; node.Next = fs:[0]; fs:[0] = &node`
pub(crate) fn link(builder: &mut Builder, record: &Record, handler: GlobalId) {
    let node = record.node(builder.because(Why::Node));
    let handler = builder.module.address_as(handler, TypeId::I8);
    let field = record.handler(builder.because(Why::Handler(record.personality)), node.clone());
    builder.store(handler, field);

    let head = record.list_head(builder.because(Why::KeepsOldHead));
    let older = builder.load("eh.older", node.ty, head.clone());
    let field = record.next(builder, node.clone());
    builder.store(older, field);
    builder.because(Why::Link).store(node, head);
}

/// `fs:[0] = node.Next`. When an exception leaves the function, the runtime does this itself.
pub(crate) fn unlink_before_returns(builder: &mut Builder, record: &Record) {
    for at in 0..builder.body.order.len() {
        let block = builder.body.order[at];
        if !matches!(builder.body.op(builder.body.terminator(block)), Op::Ret(_)) {
            continue;
        }
        let tail_call = musttail_position(builder.body, block);
        let node = record.node(builder.because(Why::Unlink { tail_call: tail_call.is_some() }));
        let field = record.next(builder, node.clone());
        let older = builder.load("eh.older", node.ty, field);
        let head = record.list_head(builder);
        builder.store(older, head);

        let at = tail_call.unwrap_or(builder.body.blocks[block].insts.len() - 1);
        let unlink = builder.take_before(builder.body.blocks[block].insts[at]);
        builder.body.blocks[block].insts.splice(at..at, unlink);
    }
}

fn musttail_position(body: &Body, block: BlockId) -> Option<usize> {
    let is_musttail =
        |&inst: &InstId| body.op(inst).as_call().is_some_and(|c| c.tail == Some(Tail::Must));
    body.blocks[block].insts.iter().rposition(is_musttail)
}

/// The runtime resumes the function with ESP = SavedESP, so that must follow every move of ESP.
fn refresh_saved_esp(builder: &mut Builder, record: &Record) {
    for at in 0..builder.body.order.len() {
        let block = builder.body.order[at];
        for inst in std::mem::take(&mut builder.body.blocks[block].insts) {
            let refresh = builder.take_before(inst);
            builder.body.blocks[block].insts.extend(refresh.into_iter().chain([inst]));
            if builder.module.moves_esp(builder.body, block, inst) {
                save_esp(builder.because(Why::RefreshesEsp { after: inst }), record);
            }
        }
    }
}

/// The routine that goes in the node. Windows refuses one that the image does not list as safe.
pub(crate) fn declare_handler(
    module: &mut Module,
    id: GlobalId,
    personality: Personality,
) -> GlobalId {
    let mut routine = Personality::routine(module, id).expect("the personality was recognised");
    if module.globals[routine].assumed {
        let signature = module.types.function(TypeId::I32, &[], true);
        let reason = Arc::new(Why::DeclaresPersonality);
        routine = module.declare_function(personality.symbol(), signature, reason);
    }
    if personality.is_seh() {
        module.add_attribute(routine, "\"safeseh\"", Arc::new(Why::SafeSeh));
        routine
    } else {
        define_thunk(module, id, routine)
    }
}

/// The C++ record has no field for the tables. Instead each function gets a handler of its own,
/// which puts their address in EAX and jumps to the personality.
fn define_thunk(module: &mut Module, parent: GlobalId, personality: GlobalId) -> GlobalId {
    let pointer = module.pointer_to(TypeId::I8);
    let mut body = Body::default();
    let params = ["exception", "node", "context", "dispatcher"].map(|p| body.add_param(p, pointer));

    let builder = &mut Builder::new(module, &mut body, Why::ThunkFindsTables);
    let args = std::iter::once(tables_of(builder, parent)).chain(params).collect();
    let with_tables = builder.module.types.function(TypeId::I32, &[pointer; 5], false);
    let mut call = builder.module.call_to(personality, with_tables, args);
    call.tail = Some(Tail::May);
    call.args[0].attrs = Attrs::of("inreg");
    let verdict = builder.because(Why::ThunkJumps).call("verdict", call);
    builder.effect(Op::Ret(Some(verdict)));
    let insts = builder.take();

    let origin = Origin::inserted(Arc::new(Why::Thunk { parent }));
    let entry = body.add_block("entry", origin.clone());
    body.blocks[entry].insts = insts;
    body.order.push(entry);
    let signature = module.types.function(TypeId::I32, &[pointer; 4], false);
    let thunk =
        Function { attrs: Attrs::of("\"safeseh\""), ..Function::new(&module.types, signature) };
    define_helper(module, parent, "__ehhandler$", thunk, body, origin)
}

/// Adds an internal function named after `parent`, which the linker keeps or drops along with it.
pub(crate) fn define_helper(
    module: &mut Module,
    parent: GlobalId,
    prefix: &str,
    mut function: Function,
    body: Body,
    origin: Origin,
) -> GlobalId {
    let parent = &module.globals[parent];
    let stem = parent.name.text().unwrap_or_default();
    let name = module
        .fresh_global_name(&format!("{prefix}{}", stem.strip_prefix('\u{1}').unwrap_or(stem)));
    let comdat = parent.comdat.clone();
    if let Some(comdat) = &comdat {
        function.placement = format!("comdat(${comdat})").into();
    }
    function.body = Some(Arc::new(body));
    let global = Global::new(name, GlobalKind::Function(function), origin);
    module.add_global(Global {
        linkage: Linkage::Internal,
        qualifiers: "internal".into(),
        comdat,
        ..global
    })
}

//! Tells `_setjmp3` how to unwind this frame.
//!
//! On Windows, `longjmp` runs the destructors and `__finally` blocks that it jumps out of. For the
//! frame that it lands in, it needs a routine to do that and the state at which to stop.

use crate::runtime::{cookie_address, tables_of};
use crate::{Analysis, Personality, Why, stores};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use trylevel_ir::{
    Arg, Body, Builder, CallConv, Function, GlobalId, GlobalKind, Module, Operand, TypeId,
};

/// Mirrors LLVM's `rewriteSetJmpCall`.
pub(crate) fn rewrite(module: &mut Module, body: &mut Body, id: GlobalId, analysis: &Analysis) {
    let Some(setjmp) = module.global_named("_setjmp3") else { return };
    let (personality, funclets) = (analysis.personality(), &analysis.funclets);
    let calls: Vec<_> = (body.walk())
        .filter(|&(block, _)| funclets.owner(block).is_some())
        .filter(|&(_, inst)| {
            let call = body.op(inst).as_call();
            call.is_some_and(|call| call.callee.as_global() == Some(setjmp) && call.args.len() == 2)
        })
        .collect();

    let mut insertions = FxHashMap::default();
    for (block, inst) in calls {
        let in_cleanup = funclets.is_in_cleanup(body, block);
        let state = analysis.numbering.state_of_call(module, body, funclets, block, inst);
        let builder = &mut Builder::new(module, body, Why::SetjmpArgument { call: inst });
        // A cleanup stores no states, so only the record knows which one it runs in.
        let state = if in_cleanup {
            let field = analysis.record.state(builder);
            builder.load("eh.current", TypeId::I32, field)
        } else {
            Operand::i32(state.0)
        };
        let mut extra = vec![unwind_routine(builder.module, personality), state];
        match personality {
            Personality::Cxx => extra.push(tables_of(builder, id)),
            Personality::Seh3 => {}
            Personality::Seh4 => extra.push(cookie_address(builder.module)),
        }
        insertions.insert(inst, builder.take_before(inst));

        let inst = &mut body.insts[inst];
        inst.origin.edit(Arc::new(Why::Setjmp(personality)));
        let Some(call) = inst.op.as_call_mut() else { continue };
        call.signature =
            module.types.function(TypeId::I32, &[call.args[0].operand.ty, TypeId::I32], true);
        call.callee = module.address_as(setjmp, call.signature).value;
        call.args[1].operand = Operand::i32(extra.len() as i32);
        call.args.extend(extra.into_iter().map(Arg::from));
    }
    stores::insert_before(body, insertions);
}

fn unwind_routine(module: &mut Module, personality: Personality) -> Operand {
    let name = match personality {
        Personality::Cxx => "__CxxLongjmpUnwind",
        Personality::Seh3 => "_seh_longjmp_unwind",
        Personality::Seh4 => "_seh_longjmp_unwind4",
    };
    let buffer = module.pointer_to(TypeId::I8);
    let signature = module.types.function(TypeId::VOID, &[buffer], false);
    let function = Function { conv: CallConv::StdCall, ..Function::new(&module.types, signature) };
    let routine =
        module.declare(name, GlobalKind::Function(function), Arc::new(Why::DeclaresLongjmpUnwind));
    module.address_of(routine)
}

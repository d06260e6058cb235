//! Catching a longjmp the Emscripten way: wrap every call that may longjmp, then test the flag.

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::{BinaryOp, BlockId, CastOp, InstId, IntPredicate, Op, Operand, TypeId, Value};

use super::Labelled;
use crate::rewriter::Rewriter;
use crate::runtime::{self, Routine};
use crate::{Sjlj, Why, callees, wrapper};

/// A wrapped call, after which its block has been cut.
struct Site {
    call: InstId,
    threw: Operand,
    /// The block that ends with the call, and has no terminator yet.
    block: BlockId,
    /// Where the code that followed the call now is.
    next: BlockId,
    /// Whether the wrapper may also catch an exception that nothing here handles.
    lets_exceptions_out: bool,
}

/// The blocks that all sites share, made when first needed.
#[derive(Default)]
struct Exits {
    exception: Option<BlockId>,
    /// With its phis for the buffer and the value.
    longjmp: Option<(BlockId, Operand, Operand)>,
}

/// Starts in the entry block, which it ends.
pub(super) fn catch_longjmps(edit: &mut Rewriter, labelled: &Labelled, exceptions: bool) {
    edit.jump(labelled.start);
    let sites = wrap_calls(edit, exceptions);
    let mut exits = Exits::default();
    for site in sites.iter().flatten() {
        edit.enter(site.block);
        edit.locate_at(site.call);
        if site.lets_exceptions_out {
            test_for_exception(edit, site, &mut exits);
        }
        test_for_longjmp(edit, site, labelled, &mut exits);
    }
}

/// The first site of every block, then the second of every block, and so on: LLVM's order.
fn wrap_calls(edit: &mut Rewriter, exceptions: bool) -> Vec<Vec<Site>> {
    edit.settle();
    let wrapped = already_wrapped(edit);
    let wrapper_calls: FxHashSet<InstId> = wrapped.values().map(|&(call, _)| call).collect();
    let mut sites: Vec<Vec<Site>> = Vec::new();
    let (mut rank, mut last_cut) = (0, None);
    edit.rebuild(|edit, inst| {
        let (call, threw, lets_exceptions_out) = match (wrapped.get(&inst), edit.body.op(inst)) {
            (Some((call, threw)), _) => {
                edit.keep(inst);
                (*call, threw.clone(), false)
            }
            (None, Op::Call(call))
                if !wrapper_calls.contains(&inst)
                    && callees::may_longjmp(edit.module, call, Sjlj::Emscripten) =>
            {
                let call = call.clone();
                let may_throw = exceptions && callees::may_throw(edit.module, &call);
                (inst, wrapper::wrap(edit, inst, &call), may_throw)
            }
            _ => return edit.keep(inst),
        };
        let block = edit.current();
        rank = if last_cut == Some(block) { rank + 1 } else { 0 };
        let next = edit.detached_block("after.call", Why::AfterCall(call));
        edit.cut(next);
        last_cut = Some(next);
        sites.resize_with(sites.len().max(rank + 1), Vec::new);
        sites[rank].push(Site { call, threw, block, next, lets_exceptions_out });
    });
    sites
}

/// The calls that were wrapped to catch exceptions, and what each read from the flag. They are
/// listed under the store that ends the sequence.
fn already_wrapped(edit: &Rewriter) -> FxHashMap<InstId, (InstId, Operand)> {
    let (module, body) = (&*edit.module, &*edit.body);
    let flag = module.global_named(runtime::THREW);
    let is_flag = |address: &Operand| flag.is_some() && address.value.as_global() == flag;
    let recognise = |insts: &[InstId]| match [0, 1, 2].map(|index| body.op(insts[index])) {
        [Op::Call(call), Op::Load { address: read, .. }, Op::Store { address: reset, .. }]
            if module.callee_name(call)?.starts_with(wrapper::PREFIX)
                && is_flag(read)
                && is_flag(reset) =>
        {
            Some((insts[2], (insts[0], body.operand(body.insts[insts[1]].result?))))
        }
        _ => None,
    };
    body.order
        .iter()
        .flat_map(|&block| body.blocks[block].insts.windows(3))
        .filter_map(recognise)
        .collect()
}

fn test_for_exception(edit: &mut Rewriter, site: &Site, exits: &mut Exits) {
    let exit = *exits.exception.get_or_insert_with(|| {
        edit.because(Why::PassOnThrow);
        let exit = edit.last_block("rethrow.exception", Why::PassOnThrow);
        edit.enter(exit);
        edit.locate_nowhere();
        let exception = edit.call_runtime("exception", Routine::FindMatchingCatch(0), &[]);
        edit.call_runtime("", Routine::ResumeException, &[&exception]);
        edit.effect(Op::Unreachable);
        edit.enter(site.block);
        edit.locate_at(site.call);
        exit
    });
    edit.because(Why::TestForEscapingThrow(site.call));
    let thrown = edit.compare("thrown", &site.threw, IntPredicate::Eq, 1);
    let not_thrown = edit.last_block("not.thrown", Why::TestForLongjmp(site.call));
    edit.branch(thrown, exit, not_thrown);
    edit.enter(not_thrown);
}

fn test_for_longjmp(edit: &mut Rewriter, site: &Site, labelled: &Labelled, exits: &mut Exits) {
    let Site { call, ref threw, .. } = *site;
    edit.because(Why::TestForLongjmp(call));
    let has_buffer = edit.compare("has.buffer", threw, IntPredicate::Ne, 0);
    let address = runtime::threw_value(edit.module);
    let value = edit.load("value", TypeId::I32, address);
    let has_value = edit.compare("has.value", &value, IntPredicate::Ne, 0);
    let is_longjmp = edit.binary("is.longjmp", BinaryOp::And, has_buffer, has_value);
    let jumped = edit.last_block("longjmp.caught", Why::LookUpLabel(call));
    let returned = edit.last_block("longjmp.none", Why::NoLongjmp(call));
    let dispatch = edit.last_block("longjmp.dispatch", Why::JumpToLabel(call));
    edit.branch(is_longjmp, jumped, returned);

    let (exit, exit_buffer, exit_value) =
        &*exits.longjmp.get_or_insert_with(|| longjmp_exit(edit, threw.ty));
    edit.add_incoming(exit_buffer, threw.value.clone(), jumped);
    edit.add_incoming(exit_value, value.value.clone(), jumped);

    edit.enter(jumped);
    let ours = edit.last_block("longjmp.ours", Why::CarryValue(call));
    let pointer = edit.module.pointer_to(TypeId::I8);
    let buffer = edit.because(Why::LookUpLabel(call)).cast(
        "buffer",
        CastOp::IntToPtr,
        threw.clone(),
        pointer,
    );
    let found = edit.call_runtime("found", Routine::SetjmpTest, &[&buffer, &labelled.invocation]);
    let is_foreign = edit.compare("is.foreign", &found, IntPredicate::Eq, 0);
    edit.branch(is_foreign, *exit, ours);

    edit.enter(ours);
    edit.because(Why::CarryValue(call));
    edit.call_runtime("", Routine::SetTempRet, &[&value]);
    edit.jump(dispatch);

    edit.enter(returned);
    edit.because(Why::NoLongjmp(call));
    edit.jump(dispatch);

    edit.enter(dispatch);
    edit.because(Why::JumpToLabel(call));
    let label =
        edit.phi("label", TypeId::I32, vec![(found.value, ours), (Value::Int(-1), returned)]);
    let result = edit.call_runtime("longjmp.value", Routine::GetTempRet, &[]);
    labelled.switch(edit, label, &result, site.next);
}

fn longjmp_exit(edit: &mut Rewriter, word: TypeId) -> (BlockId, Operand, Operand) {
    edit.because(Why::PassOnLongjmp);
    let exit = edit.last_block("rethrow.longjmp", Why::PassOnLongjmp);
    edit.enter(exit);
    let buffer = edit.phi("foreign.buffer", word, Vec::new());
    let value = edit.phi("foreign.value", TypeId::I32, Vec::new());
    edit.call_runtime("", Routine::EmscriptenLongjmp, &[&buffer, &value]);
    edit.effect(Op::Unreachable);
    (exit, buffer, value)
}

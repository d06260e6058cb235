//! C++ exceptions as calls and branches: nothing is left that needs an unwinder.

use trylevel_ir::{
    BinaryOp, BlockId, Call, Constant, GlobalId, InstId, IntPredicate, Module, Op, Operand, Type,
    TypeId, Value,
};

use crate::rewriter::Rewriter;
use crate::runtime::{self, Routine};
use crate::{Sjlj, Why, callees, invokes, wrapper};

/// Whether the function holds anything that [`lower`] would change.
pub fn has_any(module: &Module, function: GlobalId) -> bool {
    module.body(function).is_some_and(|body| {
        body.walk().any(|(_, inst)| match body.op(inst) {
            Op::Call(call) => asks_for_type_id(module, call),
            op => matches!(op, Op::Invoke { .. } | Op::LandingPad { .. } | Op::Resume(_)),
        })
    })
}

pub fn lower(edit: &mut Rewriter, passes_on_longjmps: bool) {
    invokes::demote(edit, |module, call| !callees::may_throw(module, call));
    let mut longjmp_exit = None;
    edit.rebuild(|edit, inst| match edit.body.op(inst).clone() {
        Op::Invoke { call, normal, unwind } => {
            let threw = wrapper::wrap(edit, inst, &call);
            if passes_on_longjmps && callees::may_longjmp(edit.module, &call, Sjlj::Emscripten) {
                let exit = longjmp_exit.get_or_insert_with(|| LongjmpExit::new(edit, threw.ty));
                exit.test(edit, inst, &threw);
            }
            edit.because(Why::TestForThrow(inst));
            let thrown = edit.compare("thrown", &threw, IntPredicate::Eq, 1);
            edit.branch(thrown, unwind, normal);
        }
        Op::LandingPad { ty, clauses, .. } => landing_pad(edit, inst, ty, &clauses),
        Op::Resume(pair) => resume(edit, inst, pair),
        Op::Call(call) if asks_for_type_id(edit.module, &call) => {
            edit.because(Why::TypeId);
            let ty = edit.as_bytes(call.args[0].operand.clone());
            let call = Routine::TypeIdFor.call(edit.module, vec![ty]);
            edit.keep_as(inst, Op::Call(Box::new(call)));
        }
        _ => edit.keep(inst),
    });
}

fn asks_for_type_id(module: &Module, call: &Call) -> bool {
    module.calls_intrinsic(call, "eh.typeid.for") && call.args.len() == 1
}

fn landing_pad(edit: &mut Rewriter, inst: InstId, pair: TypeId, clauses: &[Operand]) {
    // A clause of array type is an exception specification, which Emscripten ignores.
    let is_catch = |clause: &&Operand| !matches!(edit.module.types[clause.ty], Type::Array { .. });
    let caught: Vec<&Operand> = clauses.iter().filter(is_catch).collect();

    edit.because(Why::FindCatch(inst));
    let value = edit.call_runtime("exception", Routine::FindMatchingCatch(caught.len()), &caught);
    let aggregate = Operand::new(pair, Value::Poison);
    let aggregate =
        edit.value("pair", pair, Op::InsertValue { aggregate, value, indices: vec![0] });

    edit.because(Why::Selector(inst));
    let value = edit.call_runtime("selector", Routine::GetTempRet, &[]);
    edit.keep_as(inst, Op::InsertValue { aggregate, value, indices: vec![1] });
}

fn resume(edit: &mut Rewriter, inst: InstId, pair: Operand) {
    edit.because(Why::Resume(inst));
    let ty = edit.module.types.member(pair.ty, 0).expect("the survey saw a pair");
    let exception = match (&pair.value, pair.value.as_constant()) {
        (Value::Undef | Value::Poison | Value::Zero, _) => Operand::new(ty, pair.value),
        (_, Some(Constant::Aggregate(members))) if !members.is_empty() => members[0].clone(),
        _ => edit.value("exception", ty, Op::ExtractValue { aggregate: pair, indices: vec![0] }),
    };
    edit.call_runtime("", Routine::ResumeException, &[&exception]);
    edit.keep_as(inst, Op::Unreachable);
}

/// The block that sends on a longjmp which a wrapper caught while waiting for an exception.
struct LongjmpExit {
    block: BlockId,
    buffer: Operand,
}

impl LongjmpExit {
    fn new(edit: &mut Rewriter, word: TypeId) -> LongjmpExit {
        let resume_in = edit.current();
        edit.because(Why::PassOnLongjmp);
        let block = edit.last_block("rethrow.longjmp", Why::PassOnLongjmp);
        edit.enter(block);
        let buffer = edit.phi("buffer", word, Vec::new());
        let address = runtime::threw_value(edit.module);
        let value = edit.load("value", TypeId::I32, address);
        edit.call_runtime("", Routine::EmscriptenLongjmp, &[&buffer, &value]);
        edit.effect(Op::Unreachable);
        edit.enter(resume_in);
        LongjmpExit { block, buffer }
    }

    /// Leaves unless the flag is 0 or 1, and goes on in a new block.
    fn test(&self, edit: &mut Rewriter, call: InstId, threw: &Operand) {
        edit.because(Why::TestForForeignLongjmp(call));
        let is_throw = edit.compare("is.throw", threw, IntPredicate::Eq, 1);
        let is_return = edit.compare("is.return", threw, IntPredicate::Eq, 0);
        let not_longjmp = edit.binary("not.longjmp", BinaryOp::Or, is_return, is_throw);
        let (from, next) = (edit.current(), edit.last_block("no.longjmp", Why::TestForThrow(call)));
        edit.branch(not_longjmp, next, self.block);
        edit.add_incoming(&self.buffer, threw.value.clone(), from);
        edit.enter(next);
    }
}

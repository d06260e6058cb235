//! What a landing pad's own code does with an exception, read from the IR that follows the pad.

use rustc_hash::FxHashSet;
use trylevel_ir::{BlockId, Body, GlobalId, InstId, IntPredicate, Module, Op, Operand};

use crate::is_real_call;

/// Far more than clang writes between a pad and its last catch block.
const MOST_BLOCKS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Calls a destructor, or something else that tidies up.
    Cleanup(InstId),
    /// Goes to a catch block if the runtime has matched this type.
    Test(GlobalId),
    /// Enters a catch block without a test.
    Catch,
    Terminate,
}

/// The steps of an exception that fails every test, in order. Where a cleanup is conditional, those
/// of both branches are listed.
pub fn steps_from(module: &Module, body: &Body, pad: BlockId) -> Vec<Step> {
    let (mut seen, mut postorder) = (FxHashSet::from_iter([pad]), Vec::new());
    let mut path = vec![read(module, body, pad)];
    while let Some((_, next)) = path.last_mut() {
        match next.pop() {
            Some(block) if seen.len() < MOST_BLOCKS && seen.insert(block) => {
                path.push(read(module, body, block))
            }
            Some(_) => {}
            None => postorder.extend(path.pop().map(|(steps, _)| steps)),
        }
    }
    postorder.into_iter().rev().flatten().collect()
}

/// The steps in one block, and the blocks that may come after them.
fn read(module: &Module, body: &Body, block: BlockId) -> (Vec<Step>, Vec<BlockId>) {
    let (mut steps, mut next) = (Vec::new(), Vec::new());
    for &inst in &body.blocks[block].insts {
        let op = body.op(inst);
        let last = match op.as_call().and_then(|call| module.callee_name(call)) {
            Some("__cxa_begin_catch") => Some(Step::Catch),
            Some("__clang_call_terminate" | "_ZSt9terminatev") => Some(Step::Terminate),
            // The first is where a `throw(...)` specification leads. The second starts a catch by value.
            Some("__cxa_call_unexpected") => None,
            Some("__cxa_get_exception_ptr") => Some(Step::Catch),
            _ => {
                steps.extend(is_real_call(module, op).then_some(Step::Cleanup(inst)));
                continue;
            }
        };
        steps.extend(last);
        return (steps, next);
    }
    match body.op(body.terminator(block)) {
        &Op::Invoke { normal, .. } => next.push(normal),
        Op::CondBr { condition, then, otherwise }
            if let Some((ty, if_equal)) = tested_type(module, body, condition) =>
        {
            steps.push(Step::Test(ty));
            next.push(if if_equal { *otherwise } else { *then });
        }
        op => op.for_each_successor(|block| next.push(block)),
    }
    (steps, next)
}

/// The type whose number a condition compares with the runtime's answer, and whether it holds when
/// the two are equal.
fn tested_type(module: &Module, body: &Body, condition: &Operand) -> Option<(GlobalId, bool)> {
    let Op::ICmp { predicate, lhs, rhs } = body.op(body.definition(&condition.value)?) else {
        return None;
    };
    let type_of = |operand: &Operand| {
        let call = body.op(body.definition(&operand.value)?).as_call()?;
        let asked = call.args.first().filter(|_| module.calls_intrinsic(call, "eh.typeid.for"))?;
        asked.operand.value.as_global()
    };
    Some((type_of(rhs).or_else(|| type_of(lhs))?, *predicate == IntPredicate::Eq))
}

//! Reads the list of actions that follows a landing pad.

use trylevel_ir::{BlockId, Body, Call, Constant, Diagnostic, GlobalId, Module, Op, Traits, Value};
use trylevel_win32::adjectives;

/// Bounds both an action list and the handlers of one function, which are walked recursively.
pub(super) const MAX_HANDLERS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// A destructor or a `__finally`.
    Cleanup(GlobalId),
    /// A C++ `catch`. `object` is the caught variable's place in `llvm.localescape`.
    Catch { selector: Option<GlobalId>, object: Option<usize>, handler: GlobalId },
    /// An `__except`, whose block stays in the parent.
    Except { filter: Option<GlobalId>, block: trylevel_ir::Name },
}

impl Action {
    /// The outlined function, by which actions are told apart.
    pub fn function(&self) -> Option<GlobalId> {
        match *self {
            Action::Cleanup(function) | Action::Catch { handler: function, .. } => Some(function),
            Action::Except { .. } => None,
        }
    }
}

pub(super) fn fault(body: &Body, pad: BlockId, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(body.insts[body.head(pad)].origin.span(), message)
}

fn actions_call<'a>(module: &Module, body: &'a Body, pad: BlockId) -> Option<&'a Call> {
    let mut insts = body.blocks[pad].insts.iter().map(|&inst| body.op(inst));
    insts.find(|op| matches!(op, Op::LandingPad { .. }))?;
    insts.next()?.as_call().filter(|call| module.calls_intrinsic(call, "eh.actions"))
}

/// Innermost first. Empty if the pad has no list.
pub fn actions_of(module: &Module, body: &Body, pad: BlockId) -> Result<Vec<Action>, Diagnostic> {
    let Some(call) = actions_call(module, body, pad) else { return Ok(Vec::new()) };
    let mut operands = call.args.iter().map(|arg| &arg.operand.value);
    let mut actions = Vec::new();
    while let Some(kind) = operands.next() {
        actions.push(read_action(module, kind, &mut operands).ok_or_else(|| {
            fault(
                body,
                pad,
                format!(
                    "action {} of this pad's `llvm.eh.actions` is malformed",
                    actions.len() + 1
                ),
            )
            .with_help(
                "a cleanup is `i32 0, function`; a catch is `i32 1, selector, i32 object, handler`",
            )
        })?);
        if actions.len() > MAX_HANDLERS {
            return Err(fault(body, pad, format!("a pad may list at most {MAX_HANDLERS} actions")));
        }
    }
    Ok(actions)
}

fn read_action<'a>(
    module: &Module,
    kind: &Value,
    operands: &mut impl Iterator<Item = &'a Value>,
) -> Option<Action> {
    let function = |value: &Value| value.as_global().filter(|&id| module.function(id).is_some());
    match kind.as_int()? {
        0 => return function(operands.next()?).map(Action::Cleanup),
        1 => {}
        _ => return None,
    }
    let (selector, object, handler) = (operands.next()?, operands.next()?, operands.next()?);
    let (selector, object) = (selector.as_global(), usize::try_from(object.as_int()?).ok());
    Some(match handler.strip_casts().as_constant() {
        Some(Constant::BlockAddress { block, .. }) => {
            Action::Except { filter: selector, block: block.clone() }
        }
        _ => Action::Catch { selector, object, handler: function(handler)? },
    })
}

/// The adjectives and type descriptor behind a selector, which is a global holding the two.
pub(super) fn caught_type(module: &Module, selector: Option<GlobalId>) -> (u32, Option<GlobalId>) {
    let Some(selector) = selector else { return (adjectives::ELLIPSIS, None) };
    let initializer = module.globals[selector].as_variable().and_then(|v| v.initializer.as_ref());
    match initializer.and_then(Value::as_constant) {
        Some(Constant::Aggregate(pair)) if pair.len() == 2 => {
            (pair[0].value.as_int().unwrap_or(0) as u32, pair[1].value.as_global())
        }
        // Tests of the time often name the descriptor itself.
        _ => (0, Some(selector)),
    }
}

/// The rule for a plain call under C++. Every intrinsic counted as unable to throw.
pub(super) fn may_throw(module: &Module, call: &Call) -> bool {
    !is_intrinsic(module, call) && !module.call_traits(call).contains(Traits::NOUNWIND)
}

pub(super) fn is_intrinsic(module: &Module, call: &Call) -> bool {
    matches!(call.callee, Value::Global(id) if module.globals[id].is_intrinsic())
}

/// The pass ran after WinEHPrepare, which outlines handlers. Most IR of the time is from before it.
pub(super) fn check_outlined(module: &Module, id: GlobalId, body: &Body) -> Result<(), Diagnostic> {
    let is_landing_pad =
        |&block: &BlockId| matches!(body.op(body.head(block)), Op::LandingPad { .. });
    let mut pads = body.order.iter().copied().filter(is_landing_pad).peekable();
    let Some(&first) = pads.peek() else { return Ok(()) };
    let attrs = module.function(id).map(|function| &function.attrs);
    let is_marked =
        attrs.is_some_and(|attrs| module.string_attribute(attrs, "wineh-parent").is_some());
    let begins_catch = |(_, inst)| {
        body.op(inst).as_call().is_some_and(|c| module.calls_intrinsic(c, "eh.begincatch"))
    };
    if body.walk().any(begins_catch)
        || !is_marked && pads.all(|pad| actions_call(module, body, pad).is_none())
    {
        return Err(fault(body, first, "this function's handlers have not been outlined yet").with_help(
            "in 2015 the pass ran after WinEHPrepare, which moves each handler into a function of its \
             own and lists them in `llvm.eh.actions`; paste the output of that revision's \
             `opt -winehprepare`",
        ));
    }
    Ok(())
}

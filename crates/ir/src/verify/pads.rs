//! Where pads stand, what they name, and which edges may reach them.

use super::{Report, Verdict, Verifier, fault};
use crate::{BlockId, InstId, Op, TypeId, Value};

pub(super) fn opens_funclet(op: &Op) -> bool {
    matches!(op, Op::CatchPad { .. } | Op::CleanupPad { .. })
}

impl Verifier<'_> {
    pub(super) fn pads(&self, report: &mut Report) {
        let body = self.body;
        let (mut sound, mut first_pad, mut is_of_2015) = (true, None, false);
        for &block in &body.order {
            let head = body.head(block);
            for &inst in &body.blocks[block].insts {
                let op = body.op(inst);
                if op.is_pad() || matches!(op, Op::Resume(_)) {
                    first_pad.get_or_insert(inst);
                    is_of_2015 |= matches!(op, Op::ChainedCatchPad { .. } | Op::CatchEndPad { .. });
                }
                if op.is_pad() {
                    sound &= report.check(|| self.placement(block, head, inst));
                }
                if op.is_pad() || op.is_terminator() {
                    sound &= report.check(|| self.tokens(inst).and_then(|()| self.edges(inst)));
                }
            }
        }
        let Some(first_pad) = first_pad else { return };
        report.check(|| self.personality(first_pad));
        // The rules of nesting mean something only once every token names a pad of the right kind.
        if sound && !is_of_2015 {
            self.unwinding(report);
        }
    }

    /// Whether `value` is the result of such an instruction, or of one that could not be read.
    pub(super) fn names(&self, value: &Value, wanted: impl Fn(&Op) -> bool) -> bool {
        value.as_local().is_some_and(|local| self.body.locals[local].ty == TypeId::VOID)
            || self.body.definition(value).is_some_and(|inst| wanted(self.body.op(inst)))
    }

    fn personality(&self, pad: InstId) -> Verdict {
        if self.module.function(self.function).is_some_and(|f| f.personality.is_some()) {
            return Ok(());
        }
        fault(
            self.module.globals[self.function].origin.span(),
            format!("a function with a `{}` needs a personality", self.body.op(pad).opcode()),
            "write `personality ptr @__CxxFrameHandler3` or `@_except_handler3` before the `{`",
        )
    }

    fn placement(&self, block: BlockId, head: InstId, pad: InstId) -> Verdict {
        let opcode = self.body.op(pad).opcode();
        let (message, help) = if block == self.body.entry() {
            (
                format!("a `{opcode}` cannot be in the entry block"),
                "give it a block of its own, and name that after the `unwind` of an `invoke`",
            )
        } else if pad != head {
            (
                format!("a `{opcode}` must be the first instruction of its block"),
                "only a `phi` may come before it",
            )
        } else {
            return Ok(());
        };
        fault(self.span(pad), message, help)
    }

    fn tokens(&self, inst: InstId) -> Verdict {
        let op = self.body.op(inst);
        let (token, wanted, is_wanted): (_, _, fn(&Op) -> bool) = match op {
            Op::CatchSwitch { parent: Value::None, .. }
            | Op::CleanupPad { parent: Value::None, .. } => {
                return Ok(());
            }
            Op::CatchSwitch { parent, .. } | Op::CleanupPad { parent, .. } => {
                (parent, "the enclosing `catchpad` or `cleanuppad`, or `none`", opens_funclet)
            }
            Op::CatchPad { switch, .. } => {
                (switch, "its `catchswitch`", |op| matches!(op, Op::CatchSwitch { .. }))
            }
            Op::CatchRet { pad, .. } => (pad, "the `catchpad` that it leaves", |op| {
                matches!(op, Op::CatchPad { .. } | Op::ChainedCatchPad { .. })
            }),
            Op::CleanupRet { pad, .. } => {
                (pad, "the `cleanuppad` that it leaves", |op| matches!(op, Op::CleanupPad { .. }))
            }
            _ => return Ok(()),
        };
        if self.names(token, is_wanted) {
            return Ok(());
        }
        let name = token.as_local().map(|local| &self.body.locals[local].name);
        let span = name.map_or(self.span(inst), |name| self.span_of_use(inst, name));
        let help = match (op, self.body.definition(token).map(|named| self.body.op(named))) {
            (Op::CatchRet { .. }, Some(Op::CleanupPad { .. })) => {
                "a cleanup ends with `cleanupret from %pad unwind to caller`".to_owned()
            }
            (Op::CleanupRet { .. }, Some(Op::CatchPad { .. })) => {
                "a catch ends with `catchret from %pad to label %next`".to_owned()
            }
            (_, Some(named)) => format!("this is the result of a `{}`", named.opcode()),
            (_, None) => "write the name that stands before that pad's `=`".to_owned(),
        };
        fault(span, format!("a `{}` must name {wanted}", op.opcode()), help)
    }

    fn edges(&self, inst: InstId) -> Verdict {
        match *self.body.op(inst) {
            Op::Invoke { normal, unwind, .. }
            | Op::ChainedCatchPad { normal, next: unwind, .. } => {
                self.ordinary_edge(inst, normal)?;
                self.unwind_edge(inst, unwind)
            }
            Op::CleanupRet { unwind, .. } | Op::CatchEndPad { unwind } => {
                unwind.map_or(Ok(()), |unwind| self.unwind_edge(inst, unwind))
            }
            Op::CatchSwitch { ref handlers, unwind, .. } => {
                if handlers.is_empty() {
                    let message = "a `catchswitch` needs at least one handler".into();
                    return fault(self.span(inst), message, "list one: `[label %handler]`");
                }
                handlers.iter().try_for_each(|&handler| self.handler_edge(inst, handler))?;
                unwind.map_or(Ok(()), |unwind| self.unwind_edge(inst, unwind))
            }
            ref op => {
                let mut verdict = Ok(());
                op.for_each_successor(|target| {
                    if verdict.is_ok() {
                        verdict = self.ordinary_edge(inst, target);
                    }
                });
                verdict
            }
        }
    }

    fn ordinary_edge(&self, from: InstId, to: BlockId) -> Verdict {
        let head = self.body.op(self.body.head(to));
        if !head.is_pad() {
            return Ok(());
        }
        fault(
            self.span_of_edge(from, to),
            format!(
                "`%{}` starts with a `{}`, so only an exception can enter it",
                self.label(to),
                head.opcode()
            ),
            "branch to an ordinary block; a pad is named after `unwind`, or by its `catchswitch`",
        )
    }

    fn unwind_edge(&self, from: InstId, to: BlockId) -> Verdict {
        let (body, name) = (self.body, self.label(to));
        let (message, help) = match body.op(body.head(to)) {
            Op::CatchPad { .. } => (
                format!("nothing can unwind straight to the `catchpad` in `%{name}`"),
                "unwind to the block of its `catchswitch`, which chooses among the handlers",
            ),
            Op::LandingPad { .. } if !matches!(body.op(from), Op::Invoke { .. }) => (
                format!("only an `invoke` can unwind to the `landingpad` in `%{name}`"),
                "unwind to a `catchswitch` or a `cleanuppad`",
            ),
            head if head.is_pad() || self.has_misplaced_pad(to) => return Ok(()),
            _ => (
                format!("`%{name}` is unwound to, but does not start with a pad"),
                "begin it with `%pad = cleanuppad within none []`, or with a `catchswitch`",
            ),
        };
        fault(self.span_of_edge(from, to), message, help)
    }

    /// That has a message of its own, and is the thing to mend.
    fn has_misplaced_pad(&self, block: BlockId) -> bool {
        const NEAR_THE_TOP: usize = 8;
        let mut insts = self.body.blocks[block].insts.iter().take(NEAR_THE_TOP);
        insts.any(|&inst| self.body.op(inst).is_pad())
    }

    fn handler_edge(&self, switch: InstId, handler: BlockId) -> Verdict {
        let (body, name) = (self.body, self.label(handler));
        let message = match body.op(body.head(handler)) {
            Op::CatchPad { switch: named, .. } => {
                let is_another =
                    |inst| inst != switch && matches!(body.op(inst), Op::CatchSwitch { .. });
                if !body.definition(named).is_some_and(is_another) {
                    return Ok(());
                }
                format!("the `catchpad` in `%{name}` belongs to another `catchswitch`")
            }
            head if !head.is_pad() && self.has_misplaced_pad(handler) => return Ok(()),
            _ => format!("the handler `%{name}` does not start with a `catchpad`"),
        };
        let token = body.insts[switch].result.map(|token| body.locals[token].name.to_string());
        let help = format!("begin it with `catchpad within %{} [...]`", token.unwrap_or_default());
        fault(self.span_of_edge(switch, handler), message, help)
    }
}

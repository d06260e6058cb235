//! `llvm.localescape` and `llvm.localrecover`, by which a filter or a `__finally` finds the variables
//! in its parent's frame.

use super::{Verdict, Verifier, fault};
use crate::{BlockId, Body, Call, Diagnostic, GlobalId, InstId, Module, Op, SecondaryMap};

impl Verifier<'_> {
    /// `llvm.localescape` fixes offsets in the frame, so there is one call, and it is made at once.
    pub(super) fn escapes(&self) -> Verdict {
        let Some(escape) = self.module.global_named("llvm.localescape") else { return Ok(()) };
        for (earlier, (block, inst, call)) in calls_to(self.body, escape).enumerate() {
            if earlier > 0 || block != self.body.entry() {
                let message =
                    "`@llvm.localescape` can be called only once, in the entry block".into();
                return fault(self.span(inst), message, "list all the slots in one call there");
            }
            let is_slot = |op: &Op| match op {
                Op::Alloca { count, .. } => {
                    count.as_ref().is_none_or(|n| n.value.as_int().is_some())
                }
                _ => matches!(op, Op::Cast { .. } | Op::Gep { .. }),
            };
            let mut values = call.args.iter().map(|arg| &arg.operand.value);
            if !values.all(|value| value.is_null() || self.names(value, is_slot)) {
                let message = "only an `alloca` of fixed size can be escaped".into();
                return fault(self.span(inst), message, "store the value in one, and escape that");
            }
        }
        Ok(())
    }

    /// `escaped` has the number of slots of each function that could be read.
    fn recovery(&self, inst: InstId, call: &Call, escaped: &Escaped) -> Verdict {
        let [parent, _, index] = &call.args[..] else { return Ok(()) };
        let (parent, index) = (parent.operand.value.as_global(), index.operand.value.as_int());
        let (Some(parent), Some(index)) = (parent, index) else { return Ok(()) };
        let global = &self.module.globals[parent];
        let (name, span) = (&global.name, self.span(inst));
        let is_unknown =
            global.assumed || global.as_function().is_some_and(|it| it.unreadable.is_some());
        match escaped[parent] {
            Some(count) if (0..count).contains(&index) => Ok(()),
            Some(count) => fault(
                span,
                format!("`@{name}` has no escaped slot {index}, as it escapes {count}"),
                "the slots are the arguments of its `@llvm.localescape`, counted from 0",
            ),
            None if is_unknown => Ok(()),
            None => fault(
                span,
                format!("`@{name}` is not a function with a body here, so it has no slots"),
                "name the function that calls `@llvm.localescape`",
            ),
        }
    }
}

type Escaped = SecondaryMap<GlobalId, Option<i64>>;

/// Every slot that is recovered must have been escaped.
pub(super) fn recoveries(module: &Module) -> Vec<Diagnostic> {
    let Some(recover) = module.global_named("llvm.localrecover") else { return Vec::new() };
    let escape = module.global_named("llvm.localescape");
    let mut escaped = Escaped::new();
    for (id, body) in module.bodies() {
        let calls = escape.into_iter().flat_map(|escape| calls_to(body, escape));
        escaped[id] = Some(calls.map(|(_, _, call)| call.args.len() as i64).sum());
    }
    let first_fault = |(function, body)| {
        let verifier = Verifier { module, function, body };
        let verdict = calls_to(body, recover)
            .try_for_each(|(_, inst, call)| verifier.recovery(inst, call, &escaped));
        verdict.err().map(|error| error.in_function(function))
    };
    module.bodies().filter_map(first_fault).collect()
}

fn calls_to(body: &Body, callee: GlobalId) -> impl Iterator<Item = (BlockId, InstId, &Call)> {
    body.walk().filter_map(move |(block, inst)| {
        let call = body.op(inst).as_call()?;
        (call.callee.as_global() == Some(callee)).then_some((block, inst, call))
    })
}

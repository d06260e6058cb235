//! The record is filled in before it is linked, and an unlink puts back what the link replaced.

use crate::{Function, MOST_FINDINGS};
use trylevel_eh::{Action, Field, Role, displacement, is_list_head};
use trylevel_ir::cfg::{Cfg, Dominators};
use trylevel_ir::{BlockId, CastOp, Diagnostic, InstId, MAX_NESTING, Op, Value};

/// A store to the record or to `fs:[0]`.
struct Store<'a> {
    block: BlockId,
    inst: InstId,
    role: Role,
    value: &'a Value,
}

pub(crate) fn check(function: Function) -> Vec<Diagnostic> {
    let Function { body, frame, .. } = function;
    let stores: Vec<Store> = (body.walk())
        .filter_map(|(block, inst)| match (body.op(inst), frame.roles[inst]?) {
            (Op::Store { value, .. }, role) => {
                Some(Store { block, inst, role, value: &value.value })
            }
            _ => None,
        })
        .collect();
    let Some(link) = stores.iter().position(|store| store.role == Role::Link) else {
        return Vec::new();
    };
    let dominators = Dominators::new(&Cfg::new(body));
    let is_set_first = |field: Field| {
        stores.iter().enumerate().any(|(index, store)| {
            store.role == Role::Sets(field)
                && dominators.dominates(store.block, stores[link].block)
                && (store.block != stores[link].block || index < link)
        })
    };
    let has_handlers =
        frame.numbering.states.iter().any(|row| !matches!(row.action, Action::Cleanup(_)));
    let mut errors = Vec::new();
    for &field in frame.personality().record_fields() {
        let help = match field {
            Field::Next if !is_set_first(field) => {
                "store there what `fs:[0]` held, or the rest of the chain is cut off"
            }
            Field::Handler if !is_set_first(field) => {
                "store there the frame handler, the function that Windows is to call"
            }
            Field::ScopeTable if !is_set_first(field) => {
                "store there the result of `llvm.x86.seh.lsda`"
            }
            // Only a handler that has run needs it, so it may be set later.
            Field::SavedEsp
                if has_handlers && !stores.iter().any(|it| it.role == Role::Sets(field)) =>
            {
                "store there the result of `llvm.stacksave`, or ESP is lost after a handler"
            }
            _ => continue,
        };
        let message = format!("the record is linked without its {} being set", field.name());
        errors.push(Diagnostic::error(function.span(stores[link].inst), message).with_help(help));
    }
    let wrong_values = stores.iter().filter_map(|store| {
        let source = function.loaded_from(store.value);
        let (message, help) = match store.role {
            Role::Sets(Field::Next) if source != Some(Source::ListHead) => (
                "Next is set to something other than the old head of the chain",
                "load it from `ptr addrspace(257) null`, which is `fs:[0]`",
            ),
            Role::Unlink if source != Some(Source::Next) && !is_old_head(&stores, store.value) => (
                "this writes `fs:[0]`, but neither links the record nor unlinks it",
                "to link, store the address of the record's Next; to unlink, store what Next holds",
            ),
            _ => return None,
        };
        Some(Diagnostic::error(function.span(store.inst), message).with_help(help))
    });
    errors.extend(wrong_values.take(MOST_FINDINGS));
    errors
}

/// An unlink need not load Next again if it still has the value that went there.
fn is_old_head(stores: &[Store], value: &Value) -> bool {
    stores
        .iter()
        .find(|store| store.role == Role::Sets(Field::Next))
        .is_some_and(|it| it.value == value)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    ListHead,
    Next,
}

impl Function<'_> {
    fn loaded_from(&self, value: &Value) -> Option<Source> {
        let (loaded, 0) = self.base_and_offset(value)? else { return None };
        let Op::Load { address, .. } = self.body.op(self.body.definition(loaded)?) else {
            return None;
        };
        if is_list_head(self.module, address) {
            return Some(Source::ListHead);
        }
        let (base, offset) = self.base_and_offset(&address.value)?;
        let next = self.frame.personality().field_offset(Field::Next)?;
        (base.as_local() == Some(self.frame.record) && offset == i64::from(next))
            .then_some(Source::Next)
    }

    /// Looks through casts and constant steps. Bounded, as dead code may hold a cycle of them.
    pub(crate) fn base_and_offset<'v>(
        &'v self,
        mut pointer: &'v Value,
    ) -> Option<(&'v Value, i64)> {
        let mut offset = 0i64;
        for _ in 0..MAX_NESTING {
            pointer = match self.body.definition(pointer).map(|inst| self.body.op(inst)) {
                Some(Op::Cast { op: CastOp::Bitcast, value, .. }) => &value.value,
                Some(step @ Op::Gep { base, .. }) => {
                    offset = offset.checked_add(displacement(self.module, step)?)?;
                    &base.value
                }
                _ => return Some((pointer, offset)),
            };
        }
        None
    }
}

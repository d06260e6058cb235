//! `llvm.localescape`: how a function lets its filters and outlined handlers find its variables.
//!
//! A function has at most one such call, in its entry block. Others name a variable by its place
//! among that call's operands, so new ones can only be appended.

use crate::numbering::alloca_behind;
use crate::runtime::Routine;
use rustc_hash::FxHashMap;
use trylevel_ir::{Arg, Body, Builder, InstId, LocalId, Module, Op};

pub(crate) struct Escapes {
    pub call: Option<InstId>,
    /// The alloca behind each operand.
    pub variables: Vec<Option<LocalId>>,
    published: usize,
    indices: FxHashMap<LocalId, usize>,
}

impl Escapes {
    pub fn of(module: &Module, body: &Body) -> Escapes {
        let escapes = |&inst: &InstId| matches!(body.op(inst), Op::Call(call) if module.calls_intrinsic(call, "localescape"));
        let call = body.blocks[body.entry()].insts.iter().copied().find(escapes);
        let args =
            call.and_then(|call| body.op(call).as_call()).into_iter().flat_map(|call| &call.args);
        let variables: Vec<_> = args.map(|arg| alloca_behind(body, &arg.operand.value)).collect();
        let indices =
            variables.iter().zip(0..).filter_map(|(&v, index)| Some((v?, index))).collect();
        Escapes { call, published: variables.len(), variables, indices }
    }

    /// The variable's place, which it is given now if it has none.
    pub fn index_of(&mut self, variable: LocalId) -> usize {
        *self.indices.entry(variable).or_insert_with(|| {
            self.variables.push(Some(variable));
            self.variables.len() - 1
        })
    }

    /// Writes the additions into the call. Returns the call if it is new, and so in no block yet.
    pub fn publish(&self, builder: &mut Builder) -> Option<InstId> {
        let added = self.variables[self.published..].iter().flatten();
        let added: Vec<_> = added.map(|&variable| builder.body.operand(variable)).collect();
        if added.is_empty() {
            return None;
        }
        let Some(call) = self.call else {
            Routine::LocalEscape.call(builder, "", added);
            return builder.take().pop();
        };
        let inst = &mut builder.body.insts[call];
        inst.origin.edit(builder.reason.clone());
        inst.op.as_call_mut()?.args.extend(added.into_iter().map(Arg::from));
        None
    }

    /// [`Escapes::publish`], leaving the call as early as its operands allow.
    pub fn publish_early(&self, builder: &mut Builder) {
        let Some(call) = self.publish(builder).or(self.call) else { return };
        let body = &mut *builder.body;
        let entry = body.entry();
        let insts = &mut body.blocks[entry].insts;
        let is_operand =
            |&inst: &InstId| body.insts[inst].result.is_some_and(|r| self.indices.contains_key(&r));
        let earliest = insts.iter().rposition(is_operand).map_or(0, |last| last + 1);
        match insts.iter().position(|&inst| inst == call) {
            Some(at) if at >= earliest => {}
            Some(at) => insts[at..earliest].rotate_left(1),
            None => {
                let is_alloca = |inst: &&InstId| {
                    matches!(body.insts[**inst].op, Op::Alloca { inalloca: false, count: None, .. })
                };
                let allocas = insts[earliest..].iter().take_while(is_alloca).count();
                insts.insert(earliest + allocas, call);
            }
        }
    }
}

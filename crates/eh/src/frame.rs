//! Reads a transformed function back: which alloca is the record, and what each line does to it.
//!
//! This looks only at the instructions, so it serves for LLVM's output and for a student's as well
//! as for ours.

use crate::numbering::{self, alloca_behind};
use crate::{Field, Funclets, Numbering, Personality, State, form2015, is_list_head};
use trylevel_ir::cfg::Cfg;
use trylevel_ir::{
    Body, CastOp, Diagnostic, GlobalId, InstId, LocalId, Module, Op, Operand, SecondaryMap, Value,
    side_table,
};

/// What a back end needs to know of a function that has a record.
#[derive(Clone, Debug)]
pub struct Frame {
    pub numbering: Numbering,
    pub funclets: Funclets,
    pub cfg: Cfg,
    /// The record's alloca.
    pub record: LocalId,
    /// The alloca of `_except_handler4`'s guard.
    pub guard: Option<LocalId>,
    /// An instruction that only computes an operand has the role of the store that it feeds.
    pub roles: SecondaryMap<InstId, Option<Role>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The alloca of the record or of the guard, or the marker that names it.
    Slot,
    /// Writes a field other than the state.
    Sets(Field),
    /// Writes the state; `None` if not with a constant.
    StoresState(Option<State>),
    SetsGuard,
    /// Writes the node's address to `fs:[0]`.
    Link,
    /// Writes something else to `fs:[0]`.
    Unlink,
}

impl Frame {
    /// `None` if the function has no record.
    pub fn of(module: &Module, id: GlobalId) -> Result<Option<Frame>, Diagnostic> {
        let (Some(body), Some(personality)) = (module.body(id), Personality::of(module, id)) else {
            return Ok(None);
        };
        let Some(record) = find_record(module, body) else { return Ok(None) };
        let (funclets, numbering) = if form2015::has_old_pads(body) {
            let family = form2015::Family::of(module, id, personality);
            (Funclets::none(body), family.map(|family| family.numbering))
        } else {
            let funclets = Funclets::of(body);
            let numbering = numbering::number(body, &funclets.pads, personality);
            (funclets, numbering)
        };
        let numbering = numbering.map_err(|error| error.in_function(id))?;
        let guard = marked(module, body, "x86.seh.ehguard");
        let cfg = Cfg::new(body);
        let roles = roles(module, body, &cfg, personality, record, guard);
        Ok(Some(Frame { numbering, funclets, cfg, record, guard, roles }))
    }

    pub fn personality(&self) -> Personality {
        self.numbering.personality
    }
}

pub(crate) fn has_record(module: &Module, body: &Body) -> bool {
    find_record(module, body).is_some()
}

/// The alloca that `llvm.x86.seh.ehregnode` names or, without that, the one linked at `fs:[0]`.
fn find_record(module: &Module, body: &Body) -> Option<LocalId> {
    marked(module, body, "x86.seh.ehregnode").or_else(|| {
        body.blocks[body.entry()].insts.iter().find_map(|&inst| {
            let Op::Store { value, address, .. } = body.op(inst) else { return None };
            let Op::Gep { base, .. } = body.op(body.definition(&value.value)?) else { return None };
            is_list_head(module, address).then(|| alloca_behind(body, &base.value))?
        })
    })
}

fn marked(module: &Module, body: &Body, marker: &str) -> Option<LocalId> {
    body.blocks[body.entry()].insts.iter().find_map(|&inst| {
        let call = body.op(inst).as_call().filter(|call| module.calls_intrinsic(call, marker))?;
        alloca_behind(body, &call.args.first()?.operand.value)
    })
}

pub(crate) fn roles(
    module: &Module,
    body: &Body,
    cfg: &Cfg,
    personality: Personality,
    record: LocalId,
    guard: Option<LocalId>,
) -> SecondaryMap<InstId, Option<Role>> {
    let mut roles = side_table(body.insts.len());
    for slot in [Some(record), guard].into_iter().flatten() {
        spread(module, body, &mut roles, &Value::Local(slot), Role::Slot);
    }
    // How far into the record each pointer is. This order meets a value before its uses.
    let mut offsets: SecondaryMap<LocalId, Option<i64>> = side_table(body.locals.len());
    offsets[record] = Some(0);
    for &inst in cfg.reverse_postorder.iter().flat_map(|&block| &body.blocks[block].insts) {
        let offset_of = |pointer: &Operand| offsets[pointer.value.as_local()?];
        let field_at = |pointer: &Operand| {
            let offset =
                usize::try_from(offset_of(pointer)?).ok().filter(|offset| offset % 4 == 0)?;
            personality.record_fields().get(offset / 4).copied()
        };
        let (role, offset) = match body.op(inst) {
            Op::Cast { op: CastOp::Bitcast, value, .. } => (None, offset_of(value)),
            op @ Op::Gep { base, .. } => (
                None,
                offset_of(base).and_then(|start| start.checked_add(displacement(module, op)?)),
            ),
            Op::Store { value, address, .. } if is_list_head(module, address) => (
                Some(if field_at(value) == Some(Field::Next) { Role::Link } else { Role::Unlink }),
                None,
            ),
            Op::Store { address, .. } if guard.is_some() && address.value.as_local() == guard => {
                (Some(Role::SetsGuard), None)
            }
            Op::Store { value, address, .. } => {
                let state = value.value.as_int().map(|state| State(state as i32));
                let role = |field| {
                    if field == Field::State { Role::StoresState(state) } else { Role::Sets(field) }
                };
                (field_at(address).map(role), None)
            }
            Op::Call(call)
                if ["x86.seh.ehregnode", "x86.seh.ehguard"]
                    .iter()
                    .any(|m| module.calls_intrinsic(call, m)) =>
            {
                (Some(Role::Slot), None)
            }
            _ => (None, None),
        };
        if let (Some(result), Some(_)) = (body.insts[inst].result, offset) {
            offsets[result] = offset;
        }
        if let Some(role) = role {
            roles[inst] = Some(role);
            body.op(inst).for_each_value(|value| spread(module, body, &mut roles, value, role));
        }
    }
    roles
}

/// Gives `role` to the instructions that exist to compute `value`.
fn spread(
    module: &Module,
    body: &Body,
    roles: &mut SecondaryMap<InstId, Option<Role>>,
    value: &Value,
    role: Role,
) {
    let (mut first, mut pending) = (body.definition(value), Vec::new());
    while let Some(inst) = first.take().or_else(|| pending.pop()) {
        let is_plumbing = match body.op(inst) {
            Op::Alloca { .. } => role == Role::Slot,
            Op::Gep { .. } | Op::Cast { .. } => true,
            Op::Load { .. } | Op::Binary { .. } => !matches!(role, Role::StoresState(_)),
            Op::Call(call) => {
                call.callee.as_global().is_some_and(|id| module.globals[id].is_intrinsic())
            }
            _ => false,
        };
        if is_plumbing && roles[inst].is_none() {
            roles[inst] = Some(role);
            body.op(inst).for_each_value(|value| pending.extend(body.definition(value)));
        }
    }
}

/// How many bytes a `getelementptr` with constant indices adds.
pub fn displacement(module: &Module, gep: &Op) -> Option<i64> {
    let Op::Gep { source, indices, .. } = gep else { return None };
    let types = &module.types;
    let (mut ty, mut total) = (*source, 0i64);
    for (depth, index) in indices.iter().enumerate() {
        let index = index.value.as_int()?;
        let outer = types.layout(ty).ok()?;
        if depth > 0 {
            ty = types.member(ty, index as u64)?;
        }
        let step = match outer.offsets.get(index as usize).filter(|_| depth > 0) {
            Some(&offset) => i64::try_from(offset).ok()?,
            None => index.checked_mul(i64::try_from(types.layout(ty).ok()?.size).ok()?)?,
        };
        total = total.checked_add(step)?;
    }
    Some(total)
}

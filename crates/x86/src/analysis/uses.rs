//! Who uses each value, and which instructions can wait to become part of their one user:
//! a load as a memory operand, a comparison as the flags of a branch.

use trylevel_ir::cfg::Cfg;
use trylevel_ir::{
    BlockId, Body, CastOp, InstId, LocalId, Module, Op, SecondaryMap, TypeId, Value, side_table,
};

use super::exceptions::Exceptions;
use super::intrinsics;

#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub count: u32,
    /// Uses as the address of a load or store.
    pub accesses: u32,
    /// Uses as the base of a `getelementptr`.
    pub offsets: u32,
    /// Some user is a phi, or lies in another block than some other user.
    pub scattered: bool,
    /// The first user, and when its code will run.
    pub user: Option<(InstId, Moment)>,
}

/// Two instructions have the same moment if nothing between them changes memory or the stack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    pub block: BlockId,
    effects: u32,
    /// Stores to the record alias nothing, but decide who handles a fault.
    record_stores: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Fate {
    #[default]
    Selected,
    /// Its user will emit it.
    Waits,
    /// It has no effect and no user.
    Dropped,
}

pub struct Usage {
    pub uses: SecondaryMap<LocalId, Uses>,
    pub fates: SecondaryMap<InstId, Fate>,
    /// The number of instructions, operands and edges.
    pub size: usize,
}

impl Usage {
    /// Goes backwards, so that each instruction is met after all its users but phis.
    pub fn new(module: &Module, body: &Body, cfg: &Cfg, exceptions: &Exceptions) -> Usage {
        let mut usage = Usage {
            uses: side_table(body.locals.len()),
            fates: side_table(body.insts.len()),
            size: body.insts.len(),
        };
        for &block in &cfg.reverse_postorder {
            usage.size += cfg.successors[block].len();
            for op in body.blocks[block]
                .insts
                .iter()
                .map(|&inst| body.op(inst))
                .take_while(|op| op.is_phi())
            {
                op.for_each_value(|value| {
                    usage.size += 1;
                    if let Some(local) = value.as_local() {
                        usage.uses[local].count += 1;
                        usage.uses[local].scattered = true;
                    }
                });
            }
        }
        for &block in cfg.reverse_postorder.iter().rev() {
            let mut now = Moment { block, effects: 0, record_stores: 0 };
            for &inst in body.blocks[block].insts.iter().rev() {
                let op = body.op(inst);
                let intrinsic = op.as_call().and_then(|call| intrinsics::stem(module, call));
                if op.is_phi() || intrinsic.is_some_and(intrinsics::is_marker) {
                    continue;
                }
                let uses =
                    body.insts[inst].result.map(|local| usage.uses[local]).unwrap_or_default();
                if uses.count == 0 && is_removable(body, op) {
                    usage.fates[inst] = Fate::Dropped;
                    continue;
                }
                let waits_for = uses.user.filter(|&(user, then)| {
                    uses.count == 1
                        && then.block == block
                        && can_wait(body, exceptions, inst, intrinsic, user, (now, then))
                });
                match op {
                    _ if waits_for.is_some() => usage.fates[inst] = Fate::Waits,
                    Op::Store { .. } if exceptions.role(inst).is_exception_code() => {
                        now.record_stores += 1
                    }
                    _ if has_effects(op) && intrinsic != Some("x86.seh.lsda") => now.effects += 1,
                    _ => {}
                }
                // A waiting load has its address ready in time; anything else reads its operands late.
                let moment = waits_for
                    .filter(|_| !matches!(op, Op::Load { .. }))
                    .map_or(now, |(_, then)| then);
                usage.note_operands(op, inst, moment);
            }
        }
        usage
    }

    fn note_operands(&mut self, op: &Op, inst: InstId, moment: Moment) {
        op.for_each_value(|value| {
            self.size += 1;
            let Some(local) = value.as_local() else { return };
            let uses = &mut self.uses[local];
            uses.count += 1;
            uses.scattered |= uses.user.is_some_and(|(_, other)| other.block != moment.block);
            uses.user = Some((inst, moment));
        });
        match op {
            Op::Load { address, .. } | Op::Store { address, .. } => {
                address
                    .value
                    .as_local()
                    .into_iter()
                    .for_each(|local| self.uses[local].accesses += 1);
            }
            Op::Gep { base, .. } => {
                base.value.as_local().into_iter().for_each(|local| self.uses[local].offsets += 1)
            }
            _ => {}
        }
    }
}

fn can_wait(
    body: &Body,
    exceptions: &Exceptions,
    inst: InstId,
    intrinsic: Option<&str>,
    user: InstId,
    (now, then): (Moment, Moment),
) -> bool {
    let is_result = |value: &Value| value.as_local() == body.insts[inst].result;
    let is_condition = matches!(
        body.op(user),
        Op::CondBr { condition, .. } | Op::Select { condition, .. } if is_result(&condition.value) && condition.ty == TypeId::I1
    );
    let is_stored = matches!(
        body.op(user),
        Op::Store { value, access, .. } if is_result(&value.value) && access.atomic.is_none()
    );
    match body.op(inst) {
        Op::Load { address, access, .. } if !access.volatile && access.atomic.is_none() => {
            let reads_record =
                body.definition(&address.value).is_some_and(|slot| exceptions.is_record(slot));
            now == then
                || now.effects == then.effects
                    && cannot_fault(body, &address.value)
                    && !reads_record
        }
        Op::ICmp { .. } | Op::FCmp { .. } | Op::Cast { op: CastOp::Trunc, .. } => is_condition,
        op @ Op::Binary { lhs, .. } => is_stored && lhs.ty == TypeId::I32 && !has_effects(op),
        _ => intrinsic == Some("stacksave") && is_stored && now == then,
    }
}

/// A variable of the frame, which the record is too.
fn cannot_fault(body: &Body, address: &Value) -> bool {
    body.definition(address).is_some_and(|inst| matches!(body.op(inst), Op::Alloca { .. }))
}

/// A load or division stays even if nothing uses it, since it may be there to fault.
fn is_removable(body: &Body, op: &Op) -> bool {
    match op {
        Op::Load { address, access, .. } => !access.volatile && cannot_fault(body, &address.value),
        _ => !has_effects(op),
    }
}

fn has_effects(op: &Op) -> bool {
    use trylevel_ir::BinaryOp::{SDiv, SRem, UDiv, URem};
    match op {
        Op::Binary { op: SDiv | SRem | UDiv | URem, rhs, .. } => {
            matches!(rhs.value.as_int(), None | Some(0 | -1))
        }
        Op::Load { access, .. } => access.volatile || access.atomic.is_some(),
        Op::Binary { .. }
        | Op::FNeg(_)
        | Op::ICmp { .. }
        | Op::FCmp { .. }
        | Op::Cast { .. }
        | Op::Select { .. }
        | Op::Freeze(_)
        | Op::Gep { .. }
        | Op::ExtractValue { .. }
        | Op::InsertValue { .. }
        | Op::ExtractElement { .. }
        | Op::InsertElement { .. }
        | Op::ShuffleVector { .. } => false,
        _ => true,
    }
}

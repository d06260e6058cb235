//! Gives the record, and then the function's own variables, their places in the frame.

use trylevel_ir::{Diagnostic, InstId, Op};

use super::{FrameBuilder, PAGE_BYTES, debug_names};
use crate::analysis::Facts;
use crate::machine::SlotKind;
use crate::problem::{Result, invalid, unsupported};
use crate::shape;

const MAX_FRAME_BYTES: u64 = 1 << 30;

/// A frame that holds every `alloca` of fixed size.
pub fn with_variables<'a>(facts: &Facts<'a>) -> std::result::Result<FrameBuilder<'a>, Diagnostic> {
    let Facts { module, id, body, exceptions, .. } = facts;
    let entry = body.blocks[body.entry()].insts.iter().copied();
    let allocas = entry.filter(|&inst| body.is_static_alloca(body.entry(), inst));
    let align = allocas.clone().map(|inst| alignment(facts, inst)).fold(4, u32::max);
    let mut frame = FrameBuilder::new(body, align);
    let mut names = debug_names::of_numbered_allocas(module, *id, body);
    let variables = allocas.filter(|&inst| !exceptions.is_record(inst));
    for inst in exceptions.record_allocas().chain(variables) {
        let Some(local) = body.insts[inst].result else { continue };
        let (offset, bytes) =
            place(facts, &mut frame, inst).map_err(|why| why.at(module, *id, Some(inst)))?;
        frame.variables.insert(local, offset);
        if exceptions.is_record(inst) {
            for (index, name) in exceptions.field_names(inst).into_iter().enumerate().rev() {
                frame.describe(offset + 4 * index as i32, 4, SlotKind::Record, name.into());
            }
        } else {
            let name =
                names.remove(&body.locals[local].name).unwrap_or_else(|| frame.name_of(local));
            frame.describe(offset, bytes.max(1), SlotKind::Variable, name);
        }
    }
    Ok(frame)
}

/// Makes room for an `alloca`, and returns its offset and its size.
fn place(facts: &Facts, frame: &mut FrameBuilder, inst: InstId) -> Result<(i32, u32)> {
    let Facts { module, body, exceptions, .. } = facts;
    let Op::Alloca { ty, count, .. } = body.op(inst) else { return invalid("this is no `alloca`") };
    let count = count
        .as_ref()
        .and_then(|count| Some(unsigned(count.value.as_int()?, module.types.int_bits(count.ty))));
    let bytes = shape::layout(&module.types, *ty)?.size.saturating_mul(count.unwrap_or(1));
    let is_record = exceptions.is_record(inst);
    let align = if is_record { 4 } else { alignment(facts, inst) };
    if bytes.saturating_add(frame.size.into()) > MAX_FRAME_BYTES || align > PAGE_BYTES {
        return unsupported("frames larger than 1 GB, or aligned to more than 4096 bytes");
    }
    let is_fixed = body.is_static_alloca(body.entry(), inst);
    if is_record && (!is_fixed || bytes != 4 * exceptions.field_names(inst).len() as u64) {
        return invalid("this does not have the size that the personality expects of its record");
    }
    Ok((frame.reserve(bytes as u32, align), bytes as u32))
}

/// What an `alloca` must be aligned to. Only one whose address is taken can tell, as no instruction
/// of ours minds.
fn alignment(Facts { module, body, usage, .. }: &Facts, inst: InstId) -> u32 {
    let uses = body.insts[inst].result.map(|local| usage.uses[local]).unwrap_or_default();
    match body.op(inst) {
        Op::Alloca { ty, align, .. } if uses.count > uses.accesses => {
            let natural = module.types.layout(*ty).ok().map(|layout| layout.align as u32);
            align.or(natural).unwrap_or(4).max(4)
        }
        _ => 4,
    }
}

/// The IR holds constants sign-extended.
fn unsigned(number: i64, bits: Option<u32>) -> u64 {
    number as u64 & u64::MAX >> 64u32.saturating_sub(bits.unwrap_or(64)).min(63)
}

//! The steps that take one function from IR to machine code.

use trylevel_ir::{Diagnostic, GlobalId, InstId, Op, SecondaryMap, side_table};

use crate::analysis::Facts;
use crate::machine::{Role, SymbolId, Unit};
use crate::symbols::Symbols;
use crate::vcode::{VCode, VItem};
use crate::{frame, regalloc, select, tables, tidy};

pub fn compile(facts: &Facts) -> Result<Unit, Diagnostic> {
    let mut symbols = Symbols::new(facts.module, facts.id);
    // The record and the variables get their places below EBP.
    let mut frame = frame::with_variables(facts)?;
    // Each IR instruction becomes x86 instructions, over as many registers as it likes.
    let mut selected = select::function(facts, &mut symbols, &mut frame)?;
    let folded = folded(facts, &selected.code);
    // The tables tell the runtime what each state means.
    selected.data.extend(tables::exception_tables(facts, &frame, &selected.labels, &mut symbols));
    let safe_handlers = safe_handlers(facts, &mut symbols);
    // Each value gets a real register or a slot.
    regalloc::allocate(&mut selected.code, &mut frame);
    // The frame's size is now known, so the prologue and the epilogues can be written.
    let (mut code, frame) = frame.finish(&selected.code.lines, &mut symbols);
    if facts.is_thunk {
        code.iter_mut().for_each(|line| line.role = Role::Thunk);
    }

    let mut unit = Unit {
        code,
        frame,
        parameters: facts.convention.args.iter().map(|arg| arg.parameter()).collect(),
        calls: selected.calls,
        data: selected.data,
        equates: selected.equates,
        safe_handlers,
        folded,
        ..symbols.into_unit()
    };
    tidy::tidy(&mut unit, &selected.pinned);
    Ok(unit)
}

/// The function itself if it is a thunk, and its personality if the node names that directly.
fn safe_handlers(facts: &Facts, symbols: &mut Symbols) -> Vec<SymbolId> {
    let Facts { module, function, exceptions, .. } = facts;
    let personality = function.personality.as_ref().and_then(|routine| routine.value.as_global());
    let is_marked = |&id: &GlobalId| {
        module
            .function(id)
            .is_some_and(|it| module.string_attribute(&it.attrs, "safeseh").is_some())
    };
    let handlers = personality.filter(|_| exceptions.frame.is_some()).into_iter().chain([facts.id]);
    handlers.filter(is_marked).map(|id| symbols.global(id)).collect()
}

/// Each instruction that left no line, with the first of its users, or theirs, that did.
fn folded(Facts { body, cfg, usage, .. }: &Facts, code: &VCode) -> Vec<(InstId, InstId)> {
    let mut shown_by: SecondaryMap<InstId, Option<InstId>> = side_table(body.insts.len());
    for line in &code.lines {
        if let (VItem::Inst { .. }, Some(inst)) = (line.item, line.origin) {
            shown_by[inst] = Some(inst);
        }
    }
    let mut folded = Vec::new();
    for &inst in cfg.reverse_postorder.iter().flat_map(|&block| &body.blocks[block].insts).rev() {
        let is_operand = !body.op(inst).is_pad() && !matches!(body.op(inst), Op::Alloca { .. });
        let result = body.insts[inst].result.filter(|_| is_operand);
        let shown = result.and_then(|local| shown_by[usage.uses[local].user?.0]);
        if let (None, Some(shown)) = (shown_by[inst], shown) {
            shown_by[inst] = Some(shown);
            folded.push((inst, shown));
        }
    }
    folded
}

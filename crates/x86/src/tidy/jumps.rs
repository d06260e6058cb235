//! Removes jumps to jumps, jumps to the next line, code that nothing reaches and labels that
//! nothing names. The selector can therefore end every block with an explicit jump.

use crate::machine::{Datum, Inst, Item, Line, Op, Operand, SymbolId, Unit};

pub(super) fn shorten(unit: &mut Unit, pinned: &[SymbolId]) {
    // Jumps over empty edges go first. Threading them would lose a fall-through.
    drop_jumps_to_next(&mut unit.code);
    thread(unit);
    drop_unreachable(unit, pinned);
    drop_jumps_to_next(&mut unit.code);
    drop_unreachable(unit, pinned);
}

/// Sends a jump whose target is another jump to that one's target.
fn thread(unit: &mut Unit) {
    /// Longer chains are rare, and a chain may be a cycle.
    const MAX_HOPS: usize = 8;
    let mut forwards = vec![None; unit.symbols.len()];
    let mut onward = None;
    for line in unit.code.iter().rev() {
        match line.item {
            Item::Label(label) => forwards[label.0 as usize] = onward,
            Item::Inst(inst) => onward = inst.jump_target().filter(|_| inst.op == Op::Jmp),
        }
    }
    for line in &mut unit.code {
        if let Item::Inst(inst) = &mut line.item
            && let Some(target) = inst.jump_target()
        {
            let chain = std::iter::successors(Some(target), |label| forwards[label.0 as usize]);
            inst.src = Operand::address(chain.take(MAX_HOPS).last().unwrap_or(target));
        }
    }
}

fn drop_unreachable(unit: &mut Unit, pinned: &[SymbolId]) {
    let mut named = vec![false; unit.symbols.len()];
    let mut name = |symbol: Option<SymbolId>| {
        symbol.into_iter().for_each(|symbol| named[symbol.0 as usize] = true)
    };
    pinned.iter().for_each(|&label| name(Some(label)));
    for line in &unit.code {
        if let Item::Inst(Inst { src: Operand::Imm(value), .. }) = line.item {
            name(value.symbol);
        }
    }
    for row in unit.data.iter().flat_map(|data| &data.rows) {
        if let Datum::Address(value) = row.datum {
            name(value.symbol);
        }
    }

    let mut reachable = true;
    unit.code.retain(|line| match &line.item {
        Item::Label(label) => {
            reachable |= named[label.0 as usize];
            named[label.0 as usize]
        }
        Item::Inst(inst) => {
            let kept = reachable;
            reachable &= !matches!(inst.op, Op::Jmp | Op::Ret);
            kept
        }
    });
}

/// At each label, looks back for `jmp label`, or for `jcc label` and `jmp elsewhere`.
fn drop_jumps_to_next(code: &mut Vec<Line>) {
    let mut kept = 0;
    // Just past the last instruction kept; only labels follow it.
    let mut end = 0;
    for index in 0..code.len() {
        if let Item::Label(label) = code[index].item
            && drops_last_jump(&mut code[..end], label)
        {
            code.copy_within(end..kept, end - 1);
            (kept, end) = (kept - 1, end - 1);
        }
        code[kept] = code[index];
        kept += 1;
        if matches!(code[index].item, Item::Inst(_)) {
            end = kept;
        }
    }
    code.truncate(kept);
}

fn drops_last_jump(code: &mut [Line], next: SymbolId) -> bool {
    let [.., before, Line { item: Item::Inst(last), .. }] = code else { return false };
    if last.jump_target() == Some(next) {
        return true;
    }
    if let Item::Inst(branch) = &mut before.item
        && let Op::JmpIf(cond) = branch.op
        && branch.jump_target() == Some(next)
        && last.op == Op::Jmp
        && last.jump_target().is_some()
    {
        (branch.op, branch.src) = (Op::JmpIf(cond.negated()), last.src);
        return true;
    }
    false
}

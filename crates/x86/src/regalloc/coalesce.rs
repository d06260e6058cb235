//! Joins the two sides of a copy into one virtual register, where their lives do not overlap.
//! This is what turns phis and two-address arithmetic back into updates in place.

use super::{Life, Range};
use crate::vcode::{VCode, VItem, VReg};

pub(super) fn join_copies(code: &mut VCode, lives: &mut [Life]) {
    let copies = code.lines.iter().filter_map(|line| match &line.item {
        VItem::Inst { inst, .. } => inst.as_copy(),
        _ => None,
    });
    // Temporaries first find each other, so that their cost is known before one joins a slot.
    let (into_slots, mut copies): (Vec<_>, Vec<_>) =
        copies.partition(|(to, _)| lives[to.index()].must_stay_in_frame);
    copies.extend(into_slots);

    let mut groups = Groups((0..code.regs.len() as u32).map(VReg).collect());
    for &(to, from) in &copies {
        let (to, from) = (groups.leader(to), groups.leader(from));
        if to == from || !worth_joining(code, lives, to, from) {
            continue;
        }
        let by_size =
            |a: VReg, b: VReg| lives[a.index()].ranges.len() >= lives[b.index()].ranges.len();
        let (large, small) = if by_size(to, from) { (to, from) } else { (from, to) };
        if lives[small.index()]
            .ranges
            .iter()
            .all(|&range| !overlaps(&lives[large.index()].ranges, range))
        {
            let absorbed = std::mem::take(&mut lives[small.index()]);
            absorb(&mut lives[large.index()], absorbed);
            code.regs[large.index()].local =
                code.regs[to.index()].local.or(code.regs[from.index()].local);
            groups.0[small.index()] = large;
        }
    }

    for (to, from) in copies {
        let (to, from) = (groups.leader(to), groups.leader(from));
        if to != from {
            lives[to.index()].hints.push(from);
            lives[from.index()].hints.push(to);
        }
    }
    for line in &mut code.lines {
        if let VItem::Inst { inst, .. } = &mut line.item {
            inst.replace_regs(|reg| groups.leader(reg));
        }
    }
}

fn worth_joining(code: &VCode, lives: &[Life], to: VReg, from: VReg) -> bool {
    // An argument's slot is left as the caller wrote it.
    let is_fixed = |reg: VReg| reg.as_real().is_some() || code.regs[reg.index()].home.is_some();
    if is_fixed(to) || is_fixed(from) {
        return false;
    }
    let (to, from) = (&lives[to.index()], &lives[from.index()]);
    match (to.must_stay_in_frame, from.must_stay_in_frame) {
        (false, false) => true,
        _ if code.hidden_edges => false,
        (true, true) => true,
        (true, false) => from.spill_cost == 0,
        (false, true) => false,
    }
}

fn overlaps(ranges: &[Range], range: Range) -> bool {
    let next = ranges.partition_point(|other| other.end <= range.start);
    ranges.get(next).is_some_and(|other| other.start < range.end)
}

fn absorb(life: &mut Life, other: Life) {
    for range in other.ranges {
        let at = life.ranges.partition_point(|existing| existing.start < range.start);
        match life.ranges[..at].last_mut() {
            Some(previous) if previous.end == range.start => previous.end = range.end,
            _ => life.ranges.insert(at, range),
        }
    }
    life.weight = life.weight.saturating_add(other.weight);
    life.spill_cost = life.spill_cost.saturating_add(other.spill_cost);
    life.must_stay_in_frame |= other.must_stay_in_frame;
    life.needs_byte_reg |= other.needs_byte_reg;
}

/// A union-find forest: each register's parent.
struct Groups(Vec<VReg>);

impl Groups {
    fn leader(&mut self, mut reg: VReg) -> VReg {
        while self.0[reg.index()] != reg {
            let grandparent = self.0[self.0[reg.index()].index()];
            self.0[reg.index()] = grandparent;
            reg = grandparent;
        }
        reg
    }
}

//! Gives out real registers, first to the values that are used most for their length.

use super::{Life, candidates, set_of};
use crate::frame::FrameBuilder;
use crate::machine::Reg;
use crate::vcode::{RegSet, VCode, bit};

/// The register of each virtual one; `None` for those that live in the frame.
pub(super) fn registers(
    code: &VCode,
    lives: &[Life],
    busy: &mut [RegSet],
    frame: &mut FrameBuilder,
) -> Vec<Option<Reg>> {
    let mut assigned: Vec<Option<Reg>> = Reg::ALL.map(Some).into();
    assigned.resize(lives.len(), None);
    frame.note_used(busy.iter().fold(0, |all, set| all | set));

    let wanting = lives
        .iter()
        .enumerate()
        .filter(|(_, life)| !life.ranges.is_empty() && !life.must_stay_in_frame);
    let mut queue: Vec<_> =
        wanting.map(|(index, life)| (u32::MAX - priority(life), index as u32)).collect();
    queue.sort_unstable();

    for (_, index) in queue {
        let (life, info) = (&lives[index as usize], &code.regs[index as usize]);
        let candidates = candidates(info.float.is_some(), life.needs_byte_reg);
        let free = free_throughout(life, busy, set_of(candidates));
        let hinted = life.hints.iter().filter_map(|hint| assigned[hint.index()]);
        let Some(reg) = hinted.chain(candidates.iter().copied()).find(|&reg| free & bit(reg) != 0)
        else {
            continue;
        };

        // An argument is in the frame already. A register must repay its load, and its saving.
        let price = if frame.must_save_to_use(reg) { 4 } else { 2 };
        if info.home.is_some() && life.spill_cost <= price {
            continue;
        }
        assigned[index as usize] = Some(reg);
        frame.note_used(bit(reg));
        for range in &life.ranges {
            busy[range.start as usize..range.end as usize]
                .iter_mut()
                .for_each(|set| *set |= bit(reg));
        }
    }
    assigned
}

/// A value that is copied to or from a real register goes ahead, to get that one.
fn priority(life: &Life) -> u32 {
    let length: u32 = life.ranges.iter().map(|range| range.end - range.start).sum();
    let is_tied = life.hints.iter().any(|hint| hint.as_real().is_some());
    let worth = life.weight.saturating_add(life.spill_cost).saturating_mul(if is_tied {
        1024
    } else {
        256
    });
    worth / (length + 4)
}

fn free_throughout(life: &Life, busy: &[RegSet], mut free: RegSet) -> RegSet {
    for range in &life.ranges {
        for sets in busy[range.start as usize..range.end as usize].chunks(64) {
            free &= !sets.iter().fold(0, |all, set| all | set);
            if free == 0 {
                return 0;
            }
        }
    }
    free
}

//! Where each register holds a value that will be read.

use trylevel_ir::Groups;

use super::{Life, Point, Range};
use crate::machine::{Op, SymbolId};
use crate::vcode::{RegSet, VCode, VItem, bit};

/// The real registers in use at each point. The selector never keeps one across a branch, so a
/// single backward sweep is exact.
pub(super) fn of_real_registers(code: &VCode) -> Vec<RegSet> {
    let mut busy = vec![0; 2 * code.lines.len()];
    let mut live = 0;
    for (index, line) in code.lines.iter().enumerate().rev() {
        let (mut reads, mut writes) = (0, 0);
        if let VItem::Inst { inst, passes } = &line.item {
            (reads, writes) = inst.implicit_regs();
            reads |= passes;
            inst.for_each_reg(|reg, access, _| {
                let reg = reg.as_real().map_or(0, bit);
                reads |= if access.reads() { reg } else { 0 };
                writes |= if access.writes() { reg } else { 0 };
            });
        }
        busy[2 * index + 1] = live | writes;
        live = live & !writes | reads;
        busy[2 * index] = live;
    }
    busy
}

/// How many edges the values of a function may be followed along: this many, and more for each mention.
const FREE_STEPS: usize = 200_000;
const STEPS_PER_MENTION: usize = 16;

/// Follows each value back from its reads to its writes.
///
/// That would take too long for thousands of values that each cross thousands of blocks. When the
/// steps run out, a value is taken to be live everywhere and stays in the frame, which is always right.
pub(super) fn of_virtual_registers(code: &VCode) -> Vec<Life> {
    let flow = Flow::new(code);
    let mut lives: Vec<Life> = code.regs.iter().map(|_| Life::default()).collect();
    let mut mentions = collect_mentions(code, &flow, &mut lives);
    mentions.sort_unstable();

    // Each mark holds the register that it was last set for, which saves clearing them.
    let mut live_in = vec![0; flow.blocks.len()];
    let mut last_write: Vec<(u32, Point)> = vec![(0, 0); flow.blocks.len()];
    let (mut pending, mut ranges) = (Vec::new(), Vec::new());
    let mut steps = FREE_STEPS;
    for mentions in mentions.chunk_by(|a, b| a.0 == b.0) {
        let reg = mentions[0].0;
        let life = &mut lives[reg as usize];
        for &(_, point) in mentions {
            let block = flow.block_of_line[point as usize / 2] as usize;
            if point % 2 == 1 {
                last_write[block] = (reg, point);
            }
            let (written, at) = last_write[block];
            let start = if written == reg { at } else { flow.blocks[block].points.start };
            ranges.push((start, point + 1));
            pending.extend((written != reg).then_some(block));
        }
        steps += STEPS_PER_MENTION * mentions.len();
        'walk: while let Some(block) = pending.pop() {
            if std::mem::replace(&mut live_in[block], reg) == reg {
                continue;
            }
            life.must_stay_in_frame |= flow.blocks[block].runtime_entry;
            for &predecessor in &flow.predecessors[block] {
                if steps == 0 {
                    life.must_stay_in_frame = true;
                    ranges.push((0, 2 * code.lines.len() as Point));
                    pending.clear();
                    break 'walk;
                }
                steps -= 1;
                let mut range = flow.blocks[predecessor].points;
                match last_write[predecessor] {
                    (written, at) if written == reg => range.start = at,
                    _ => pending.push(predecessor),
                }
                ranges.push((range.start, range.end));
            }
        }
        ranges.sort_unstable();
        for range in ranges.drain(..).map(|(start, end)| Range { start, end }) {
            match life.ranges.last_mut() {
                Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
                _ => life.ranges.push(range),
            }
        }
    }
    lives
}

/// Lists each read and write as (register, point), and notes what each asks of its register.
fn collect_mentions(code: &VCode, flow: &Flow, lives: &mut [Life]) -> Vec<(u32, Point)> {
    let mut mentions = Vec::with_capacity(2 * code.lines.len());
    let mut loop_depth = 0;
    for (index, line) in code.lines.iter().enumerate() {
        loop_depth += flow.loop_depth_changes[index];
        let VItem::Inst { inst, .. } = &line.item else { continue };
        let weight = 4u32.pow(loop_depth.min(4) as u32);
        inst.for_each_reg(|reg, access, position| {
            if reg.as_real().is_some() {
                return;
            }
            let life = &mut lives[reg.index()];
            life.weight = life.weight.saturating_add(weight);
            life.needs_byte_reg |= inst.needs_byte_reg(position);
            let cost = if inst.accepts_memory(position) { 0 } else { weight };
            let points = [(access.reads(), 2 * index), (access.writes(), 2 * index + 1)];
            for (_, point) in points.into_iter().filter(|(happens, _)| *happens) {
                mentions.push((reg.0, point as Point));
                life.spill_cost = life.spill_cost.saturating_add(cost);
            }
        });
    }
    mentions
}

struct Block {
    points: Range,
    runtime_entry: bool,
}

/// The control-flow graph of the flat code.
struct Flow {
    blocks: Vec<Block>,
    block_of_line: Vec<u32>,
    predecessors: Groups<usize>,
    /// Any backward jump is taken for a loop around the lines that it jumps over.
    loop_depth_changes: Vec<i32>,
}

impl Flow {
    fn new(code: &VCode) -> Flow {
        let mut blocks: Vec<Block> = Vec::new();
        let mut block_of_line = Vec::with_capacity(code.lines.len());
        let mut label_lines: Vec<Option<usize>> = Vec::new();
        let mut jumps: Vec<(usize, SymbolId, bool)> = Vec::new();
        let mut edges = Vec::new();
        let (mut ended, mut falls_through) = (true, false);
        for (index, line) in code.lines.iter().enumerate() {
            let start = 2 * index as Point;
            if ended || matches!(line.item, VItem::Label(_) | VItem::RuntimeEntry) {
                let new = blocks.len();
                edges.extend(falls_through.then(|| (new as u32, new - 1)));
                let runtime_entry = matches!(line.item, VItem::RuntimeEntry);
                blocks.push(Block { points: Range { start, end: start }, runtime_entry });
            }
            let current = blocks.len() - 1;
            blocks[current].points.end = start + 2;
            block_of_line.push(current as u32);
            (ended, falls_through) = match &line.item {
                &VItem::Label(label) => {
                    label_lines.resize(label_lines.len().max(label.0 as usize + 1), None);
                    label_lines[label.0 as usize] = Some(index);
                    (false, true)
                }
                &VItem::Edge(label) => {
                    jumps.push((index, label, false));
                    (true, true)
                }
                VItem::DeadEnd => (true, false),
                VItem::Inst { inst, .. } if matches!(inst.op, Op::Jmp | Op::JmpIf(_) | Op::Ret) => {
                    jumps.extend(inst.jump_target().map(|label| (index, label, true)));
                    (true, matches!(inst.op, Op::JmpIf(_)))
                }
                _ => (false, true),
            };
        }

        let mut loop_depth_changes = vec![0; code.lines.len() + 1];
        for (from, label, is_instruction) in jumps {
            let Some(&Some(to)) = label_lines.get(label.0 as usize) else { continue };
            edges.push((block_of_line[to], block_of_line[from] as usize));
            if is_instruction && to < from {
                loop_depth_changes[to] += 1;
                loop_depth_changes[from + 1] -= 1;
            }
        }
        let predecessors = Groups::new(blocks.len(), &edges);
        Flow { blocks, block_of_line, predecessors, loop_depth_changes }
    }
}

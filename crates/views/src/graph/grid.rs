//! Gives each block a cell of a grid.
//!
//! Rows follow the flow, so that every edge but a loop's goes down. The function's own blocks take
//! the columns on the left, with the normal path as straight as it can be, and each funclet takes a
//! rectangle of its own to their right.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Area {
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
}

pub(super) struct Grid {
    pub cells: Vec<Cell>,
    /// For each group.
    pub areas: Vec<Area>,
}

/// `groups` has the group of each block; they are numbered in the order in which they first appear.
/// Blocks come in reverse postorder, so an edge that does not lead to a later block closes a loop.
pub(super) fn arrange(groups: &[usize], edges: &[(usize, usize)]) -> Grid {
    let mut predecessors = vec![Vec::new(); groups.len()];
    for &(from, to) in edges.iter().filter(|(from, to)| from < to) {
        predecessors[to].push(from);
    }

    // Columns count from the left of the block's own group for now.
    let mut cells: Vec<Cell> = Vec::new();
    let mut areas: Vec<Area> = Vec::new();
    let mut taken = rustc_hash::FxHashSet::default();
    for (&group, above) in groups.iter().zip(&predecessors) {
        let row = above.iter().map(|&from| cells[from].row + 1).max().unwrap_or(0);
        let in_group = above.iter().filter(|&&from| groups[from] == group);
        let mut cell =
            Cell { row, column: in_group.map(|&from| cells[from].column).min().unwrap_or(0) };
        while !taken.insert((group, cell)) {
            cell.column += 1;
        }
        cells.push(cell);
        match areas.get_mut(group) {
            Some(Area { rows, columns }) => {
                *rows = row.min(*rows.start())..=row.max(*rows.end());
                *columns = 0..=cell.column.max(*columns.end());
            }
            None => areas.push(Area { rows: row..=row, columns: 0..=cell.column }),
        }
    }

    for group in 1..areas.len() {
        let (placed, [area, ..]) = areas.split_at_mut(group) else { continue };
        let beside: Vec<_> =
            placed.iter().filter(|other| overlap(&other.rows, &area.rows)).collect();
        let width = *area.columns.end();
        let mut first = placed[0].columns.end() + 1;
        while let Some(other) =
            beside.iter().find(|other| overlap(&other.columns, &(first..=first + width)))
        {
            first = other.columns.end() + 1;
        }
        area.columns = first..=first + width;
    }
    for (cell, &group) in cells.iter_mut().zip(groups) {
        cell.column += areas[group].columns.start();
    }
    Grid { cells, areas }
}

pub(super) fn overlap(a: &RangeInclusive<usize>, b: &RangeInclusive<usize>) -> bool {
    a.start() <= b.end() && b.start() <= a.end()
}

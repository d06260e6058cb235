//! Turns the grid into coordinates, and routes the edges through the gaps between its cells.
//!
//! No edge crosses a block. All edges of one kind into one block form a *net* and share their
//! tracks, so that a dozen invokes with the same pad read as one line with a dozen branches.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_protocol::{EdgeKind, Rect};

use super::grid::{self, Cell, Grid, overlap};

const TRACK: i32 = 9;
/// Between a block and the frame of its funclet.
const PADDING: i32 = 7;
const TITLE: i32 = 15;
/// Clear space on each side of a gap's tracks, which leaves room for frames and arrowheads.
const MARGIN: i32 = 15;
const PORT: i32 = 20;

pub(super) struct Block {
    pub width: i32,
    pub height: i32,
    pub group: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
}

pub(super) struct Layout {
    pub size: (i32, i32),
    pub blocks: Vec<Rect>,
    pub groups: Vec<Rect>,
    pub edges: Vec<Vec<(i32, i32)>>,
}

type Net = (usize, EdgeKind);

enum Route {
    /// Down one column, with nothing in the way.
    Straight,
    /// Sideways in the gap between two neighbouring rows.
    Across,
    /// Sideways, along the gap to the left of this column, and sideways again.
    Around(usize),
}

/// Blocks and groups are ordered as [`grid::arrange`] wants them. `framed` says which groups have a frame.
pub(super) fn lay_out(blocks: &[Block], edges: &[Edge], framed: &[bool]) -> Layout {
    let groups: Vec<_> = blocks.iter().map(|block| block.group).collect();
    let Grid { cells, areas } =
        grid::arrange(&groups, &edges.iter().map(|edge| (edge.from, edge.to)).collect::<Vec<_>>());
    let occupied: FxHashSet<Cell> = cells.iter().copied().collect();
    let routes: Vec<_> = edges.iter().map(|edge| route(edge, &cells, &occupied)).collect();

    let mut rows =
        Axis::new(cells.iter().zip(blocks).map(|(cell, block)| (cell.row, block.height)));
    let mut columns =
        Axis::new(cells.iter().zip(blocks).map(|(cell, block)| (cell.column, block.width)));
    // Along an axis, gap n is at 2n and cell n at 2n + 1.
    for (edge, route) in edges.iter().zip(&routes) {
        let (from, to, net) = (cells[edge.from], cells[edge.to], (edge.to, edge.kind));
        match *route {
            Route::Straight => {}
            Route::Across => rows.claim(to.row, net, 2 * from.column + 1, 2 * to.column + 1),
            Route::Around(gap) => {
                rows.claim(from.row + 1, net, 2 * from.column + 1, 2 * gap);
                columns.claim(gap, net, 2 * (from.row + 1), 2 * to.row);
                rows.claim(to.row, net, 2 * gap, 2 * to.column + 1);
            }
        }
    }
    let has_title =
        |row| areas.iter().zip(framed).any(|(area, &framed)| framed && *area.rows.start() == row);
    let size = (columns.place(|_| 0), rows.place(|row| if has_title(row) { TITLE } else { 0 }));

    let rect = |(cell, block): (&Cell, &Block)| Rect {
        x: columns.starts[cell.column],
        y: rows.starts[cell.row],
        width: columns.sizes[cell.column],
        height: block.height,
    };
    let rects: Vec<_> = cells.iter().zip(blocks).map(rect).collect();

    let mut ports_used: FxHashMap<(usize, bool), i32> = FxHashMap::default();
    let mut trace = |edge: &Edge, route: &Route| {
        let (from, to, net) = (cells[edge.from], cells[edge.to], (edge.to, edge.kind));
        let (source, target) = (rects[edge.from], rects[edge.to]);
        let (top, bottom) = (target.y, source.y + source.height);
        let entry = target.x
            + target.width / 2
            + if edge.kind == EdgeKind::CatchRet { PORT / 2 } else { 0 };
        let mut exit = |towards: i32| {
            let middle = source.x + source.width / 2;
            let used = ports_used.entry((edge.from, towards > middle)).or_default();
            *used += 1;
            let offset = (*used * PORT).min((source.width / 2 - 1) / PORT * PORT);
            if towards > middle { middle + offset } else { middle - offset }
        };
        match *route {
            Route::Straight => vec![(entry, bottom), (entry, top)],
            Route::Across => {
                let (x, y) = (exit(entry), rows.track(to.row, net));
                vec![(x, bottom), (x, y), (entry, y), (entry, top)]
            }
            Route::Around(gap) => {
                let trunk = columns.track(gap, net);
                let (x, leave, arrive) =
                    (exit(trunk), rows.track(from.row + 1, net), rows.track(to.row, net));
                vec![
                    (x, bottom),
                    (x, leave),
                    (trunk, leave),
                    (trunk, arrive),
                    (entry, arrive),
                    (entry, top),
                ]
            }
        }
    };
    let edges = edges.iter().zip(&routes).map(|(edge, route)| trace(edge, route)).collect();

    let mut bottoms = vec![0; areas.len()];
    for (rect, &group) in rects.iter().zip(&groups) {
        bottoms[group] = bottoms[group].max(rect.y + rect.height);
    }
    let frame = |(area, bottom): (&grid::Area, i32)| {
        let (x, y) = (
            columns.starts[*area.columns.start()] - PADDING,
            rows.starts[*area.rows.start()] - PADDING - TITLE,
        );
        let right = columns.starts[*area.columns.end()] + columns.sizes[*area.columns.end()];
        Rect { x, y, width: right + PADDING - x, height: bottom + PADDING - y }
    };
    Layout { size, groups: areas.iter().zip(bottoms).map(frame).collect(), blocks: rects, edges }
}

fn route(edge: &Edge, cells: &[Cell], occupied: &FxHashSet<Cell>) -> Route {
    let (from, to) = (cells[edge.from], cells[edge.to]);
    let clear = || (from.row + 1..to.row).all(|row| !occupied.contains(&Cell { row, ..from }));
    if from.column == to.column && from.row < to.row && clear() {
        Route::Straight
    } else if from.row + 1 == to.row {
        Route::Across
    } else {
        Route::Around(to.column + usize::from(from.column > to.column))
    }
}

/// The rows or the columns, with a gap before each and one after the last.
struct Axis {
    sizes: Vec<i32>,
    starts: Vec<i32>,
    /// For each gap, how far each net runs along it.
    claims: Vec<Vec<(Net, RangeInclusive<usize>)>>,
    tracks: FxHashMap<(usize, Net), i32>,
}

impl Axis {
    fn new(blocks: impl Iterator<Item = (usize, i32)>) -> Axis {
        let mut sizes = Vec::new();
        for (index, size) in blocks {
            sizes.resize(sizes.len().max(index + 1), 0);
            sizes[index] = size.max(sizes[index]);
        }
        Axis {
            claims: vec![Vec::new(); sizes.len() + 1],
            sizes,
            starts: Vec::new(),
            tracks: FxHashMap::default(),
        }
    }

    fn claim(&mut self, gap: usize, net: Net, one_end: usize, other_end: usize) {
        let (low, high) = (one_end.min(other_end), one_end.max(other_end));
        match self.claims[gap].iter_mut().find(|(claimant, _)| *claimant == net) {
            Some((_, run)) => *run = low.min(*run.start())..=high.max(*run.end()),
            None => self.claims[gap].push((net, low..=high)),
        }
    }

    /// Gives each net the first track that is free along its run, and returns the axis's length.
    fn place(&mut self, room_before: impl Fn(usize) -> i32) -> i32 {
        let mut at = 0;
        for (gap, claims) in self.claims.iter().enumerate() {
            let mut tracks: Vec<Vec<&RangeInclusive<usize>>> = Vec::new();
            for (net, run) in claims {
                let free =
                    tracks.iter().position(|runs| !runs.iter().any(|other| overlap(other, run)));
                let track = free.unwrap_or(tracks.len());
                tracks.resize(tracks.len().max(track + 1), Vec::new());
                tracks[track].push(run);
                self.tracks.insert((gap, *net), at + MARGIN + track as i32 * TRACK);
            }
            at += 2 * MARGIN + tracks.len().saturating_sub(1) as i32 * TRACK + room_before(gap);
            self.starts.push(at);
            at += self.sizes.get(gap).unwrap_or(&0);
        }
        at
    }

    fn track(&self, gap: usize, net: Net) -> i32 {
        self.tracks[&(gap, net)]
    }
}

//! The control flow of a function, with its funclets, states and stores, laid out for drawing.

mod content;
mod grid;
mod layout;

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_eh::Funclets;
use trylevel_ir::cfg::Cfg;
use trylevel_ir::{BlockId, Body, Op};
use trylevel_protocol::{
    EdgeKind, FuncletFrame, GRAPH_BADGE_WIDTH, GRAPH_CHARACTER_WIDTH, GRAPH_LINE_HEIGHT, Graph,
    GraphBlock, GraphEdge, GraphLine, GraphPart, Unavailable,
};
use trylevel_session::Subject;

use crate::explain::Explainer;
use crate::export::file_stem;
use crate::text::count;
use content::Content;
use layout::Edge;

/// More than this at once can be neither read nor drawn quickly.
const BLOCKS_PER_PART: usize = 120;
const NARROWEST_BLOCK: i32 = 140;
/// Left and right of a block's text together, and likewise above and below.
const BLOCK_PADDING: (i32, i32) = (20, 6);

pub fn graph(subject: &Subject, part: &GraphPart) -> Result<Graph, Unavailable> {
    let function = subject.function;
    let explainer = Explainer::of(subject);
    let body = explainer.body(function)?;
    let funclets = Funclets::of(body);

    let cfg = Cfg::new(body);
    let unreachable = body.order.iter().filter(|&&block| !cfg.is_reachable(block));
    let order: Vec<BlockId> = cfg.reverse_postorder.iter().chain(unreachable).copied().collect();
    let position: FxHashMap<BlockId, usize> = order.iter().copied().zip(0..).collect();
    let part_count = order.len().div_ceil(BLOCKS_PER_PART);
    let part = match part {
        GraphPart::Index(index) => (*index as usize).min(part_count - 1),
        GraphPart::Around(focus) => {
            let mut insts = order
                .iter()
                .flat_map(|&block| body.blocks[block].insts.iter().map(move |&inst| (block, inst)));
            let lit = insts.find(|&(_, inst)| focus.lights(&explainer.anchor(function, inst)));
            lit.map_or(0, |(block, _)| position[&block] / BLOCKS_PER_PART)
        }
    };
    let drawn = part * BLOCKS_PER_PART..order.len().min((part + 1) * BLOCKS_PER_PART);

    let content = Content::new(&explainer, function, body);
    let (mut owners, mut boxes, mut texts, mut edges) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (from, &block) in order[drawn.clone()].iter().enumerate() {
        let (inside, outside): (Vec<_>, Vec<_>) =
            edges_from(body, block).into_iter().partition(|(to, _)| drawn.contains(&position[to]));
        edges.extend(inside.iter().map(|&(to, kind)| Edge {
            from,
            to: position[&to] - drawn.start,
            kind,
        }));
        let elsewhere = outside.iter().map(|(to, _)| (*to, position[to] / BLOCKS_PER_PART));
        let (title, lines) = (content.title(block), content.lines(block, elsewhere));

        let owner = funclets.owner(block).unwrap_or(body.entry());
        let group = owners.iter().position(|&known| known == owner).unwrap_or_else(|| {
            owners.push(owner);
            owners.len() - 1
        });
        let (width, height) = measure(&title, &lines);
        boxes.push(layout::Block { width, height, group });
        texts.push((title, lines));
    }

    let titles: Vec<_> = owners.iter().map(|&owner| content.funclet_title(owner)).collect();
    let layout =
        layout::lay_out(&boxes, &edges, &titles.iter().map(Option::is_some).collect::<Vec<_>>());
    let frames = titles.into_iter().zip(layout.groups);
    let blocks = texts.into_iter().zip(layout.blocks);
    let edges = edges.iter().zip(layout.edges);
    Ok(Graph {
        file_stem: file_stem(&subject.name()),
        width: layout.size.0,
        height: layout.size.1,
        funclets: frames
            .filter_map(|(title, rect)| {
                let room = (rect.width / GRAPH_CHARACTER_WIDTH) as usize;
                Some(FuncletFrame { rect, title: trylevel_names::shortened(&title?, room) })
            })
            .collect(),
        blocks: blocks.map(|((title, lines), rect)| GraphBlock { rect, title, lines }).collect(),
        edges: edges
            .map(|(edge, points)| GraphEdge {
                kind: edge.kind,
                state: explainer
                    .state(function, body.head(order[drawn.start + edge.to]))
                    .filter(|_| edge.kind == EdgeKind::Unwind),
                from: edge.from as u32,
                to: edge.to as u32,
                points,
            })
            .collect(),
        part: part as u32,
        part_count: part_count as u32,
        summary: match part_count {
            1 => count(order.len(), "block"),
            _ => format!("Blocks {} to {} of {}", drawn.start + 1, drawn.end, order.len()),
        },
    })
}

/// Each once, however many cases of a `switch` share it.
fn edges_from(body: &Body, block: BlockId) -> Vec<(BlockId, EdgeKind)> {
    let terminator = body.op(body.terminator(block));
    let mut seen = FxHashSet::default();
    let mut edges = Vec::new();
    terminator.for_each_successor(|to| {
        let kind = match terminator {
            _ if body.is_pad(to) => EdgeKind::Unwind,
            // In the 2015 form, a landing pad resumes the function by an `indirectbr`.
            Op::IndirectBr { .. } if body.is_pad(block) => EdgeKind::CatchRet,
            Op::CatchRet { .. } => EdgeKind::CatchRet,
            _ => EdgeKind::Normal,
        };
        edges.extend(seen.insert(to).then_some((to, kind)));
    });
    edges
}

fn measure(title: &GraphLine, lines: &[GraphLine]) -> (i32, i32) {
    let width = |line: &GraphLine| {
        line.text.chars().count() as i32 * GRAPH_CHARACTER_WIDTH
            + line.badge.map_or(0, |_| GRAPH_BADGE_WIDTH)
    };
    let widest = lines.iter().chain([title]).map(width).max().unwrap_or(0);
    let padding = if lines.is_empty() { 0 } else { BLOCK_PADDING.1 };
    (
        (widest + BLOCK_PADDING.0).max(NARROWEST_BLOCK),
        (lines.len() as i32 + 1) * GRAPH_LINE_HEIGHT + padding + 2,
    )
}

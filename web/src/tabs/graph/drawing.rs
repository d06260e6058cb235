//! Draws a graph that the engine has laid out. Kinds of edge differ in their dashes, not only in colour.

use trylevel_protocol::{
    EdgeKind, Focus, FuncletFrame, GRAPH_LINE_HEIGHT, Graph, GraphBlock, GraphEdge, GraphLine,
    InstKey, Rect,
};
use yew::prelude::*;

use crate::state::{Action, Store};
use crate::widgets::drawing::{badge, on_activation, path, rect, text};
use crate::widgets::state_class;

const LEGEND: (i32, i32) = (350, 24);
const KINDS: [EdgeKind; 3] = [EdgeKind::Normal, EdgeKind::Unwind, EdgeKind::CatchRet];

/// With room for the legend, which a saved drawing needs.
fn size(graph: &Graph) -> (i32, i32) {
    (graph.width.max(LEGEND.0 + 30), graph.height + LEGEND.1)
}

pub fn whole(store: &Store, graph: &Graph, scale: f64, node: &NodeRef) -> Html {
    let (width, height) = size(graph);
    // In rem, so that the text size preference scales the drawing too.
    let scaled = |length: i32| format!("{}rem", (f64::from(length) * scale).floor() / 16.0);
    html! {
        <svg
            ref={node}
            class="drawing graph"
            role="group"
            aria-label="Control flow"
            width={scaled(width)}
            height={scaled(height)}
            viewBox={format!("0 0 {width} {height}")}
        >
            {for graph.funclets.iter().map(|funclet| rect("funclet-frame", funclet.rect, 8))}
            {for graph.edges.iter().map(arrow)}
            {for graph.funclets.iter().map(funclet_title)}
            {for graph.blocks.iter().enumerate().map(|(index, _)| block(store, graph, index))}
            <g aria-hidden="true" transform={format!("translate(30 {})", graph.height - 6)}>{legend_entries()}</g>
        </svg>
    }
}

pub fn legend() -> Html {
    let label = "Solid edges are the normal flow, an exception takes dashed ones, and dotted ones leave a catch block";
    html! {
        <svg class="drawing legend" role="img" aria-label={label} viewBox={format!("0 0 {} {}", LEGEND.0, LEGEND.1)}>
            {legend_entries()}
        </svg>
    }
}

fn legend_entries() -> Html {
    let entry = |(kind, x): (EdgeKind, i32)| {
        html! { <>{path(classes!("edge", class(kind)), format!("M{x} 12h30"))}{text("muted", (x + 36, 12), words(kind))}</> }
    };
    KINDS.into_iter().zip([0, 96, 208]).map(entry).collect()
}

fn words(kind: EdgeKind) -> &'static str {
    match kind {
        EdgeKind::Normal => "normal",
        EdgeKind::Unwind => "exception",
        EdgeKind::CatchRet => "end of catch",
    }
}

fn class(kind: EdgeKind) -> &'static str {
    match kind {
        EdgeKind::Normal => "normal",
        EdgeKind::Unwind => "unwind",
        EdgeKind::CatchRet => "catchret",
    }
}

/// It is drawn over the edges, which would otherwise strike it out.
fn funclet_title(FuncletFrame { rect: frame, title }: &FuncletFrame) -> Html {
    text("funclet strong", (frame.x + 8, frame.y + 11), title)
}

/// An edge that unwinds has the colour of its pad's state.
fn arrow(edge: &GraphEdge) -> Html {
    let corners: Vec<_> = edge.points.iter().map(|(x, y)| format!("{x} {y}")).collect();
    let (line, tip) =
        (format!("M{}", corners.join("L")), corners.last().map_or("0 0", String::as_str));
    html! {
        <g class={classes!(edge.state.map(state_class))}>
            // Dashes drawn over dashes would look solid, so what an edge shares is wiped first.
            if edge.kind != EdgeKind::Normal { {path("casing", line.clone())} }
            {path(classes!("edge", class(edge.kind)), line)}
            {path(classes!("head", class(edge.kind)), format!("M{tip}l-4 -8h8z"))}
        </g>
    }
}

fn block(store: &Store, graph: &Graph, index: usize) -> Html {
    let GraphBlock { rect: outline, title, lines } = &graph.blocks[index];
    let row = |top| Rect {
        x: outline.x + 1,
        y: outline.y + top,
        width: outline.width - 2,
        height: GRAPH_LINE_HEIGHT,
    };
    let tops = (1..).map(|number| number * GRAPH_LINE_HEIGHT + 4);

    // All that a sighted reader gets from the drawing, for one who hears it.
    let said = lines.iter().map(|line| match line.badge {
        Some(badge) => format!("{}, state {}", line.text, badge.state.0),
        None => line.text.clone(),
    });
    let edges = graph.edges.iter().filter(|edge| edge.from as usize == index);
    let edges = edges.map(|edge| {
        format!("{} edge to {}", words(edge.kind), graph.blocks[edge.to as usize].title.text)
    });
    let label = format!("{} {}", title.text, said.chain(edges).collect::<Vec<_>>().join("; "));
    html! {
        <g class="block" role="link" tabindex="0" aria-label={label} onkeydown={on_activation(store.show_line(&title.anchor))}>
            {rect("box", *outline, 4)}
            {line(store, "title", title, row(1))}
            {for tops.zip(lines).map(|(top, shown)| line(store, "", shown, row(top)))}
        </g>
    }
}

fn line(store: &Store, class: &'static str, line: &GraphLine, area: Rect) -> Html {
    let (onmouseenter, onmouseleave) = store.pointing_at(&line.anchor);
    let onclick =
        (!line.anchor.insts.is_empty()).then(|| store.show_line(&line.anchor).reform(|_| ()));
    let middle = area.y + area.height / 2;
    html! {
        <g class={classes!("item", class, store.lights(&line.anchor).then_some("lit"))} {onclick} {onmouseenter} {onmouseleave}>
            {rect("backdrop", area, 3)}
            {text("code", (area.x + 9, middle), &line.text)}
            {line.badge.map(|shown| badge(shown, (area.x + area.width - 19, middle))).unwrap_or_default()}
            if let Some(&call) = line.anchor.insts.first().filter(|_| line.is_call && store.pointed == Some(Focus::Item(line.anchor.clone()))) {
                {throw_here(store, call, area)}
            }
        </g>
    }
}

/// It straddles the right edge of the line that is pointed at, so as to hide little of its text.
fn throw_here(store: &Store, call: InstKey, line: Rect) -> Html {
    let area = Rect { x: line.x + line.width - 50, width: 80, ..line };
    let onclick = store.on(move |event: MouseEvent| {
        event.stop_propagation();
        Action::ThrowHere(call)
    });
    html! {
        <g {onclick}>{rect("box", area, 4)}{text("middle", (area.x + area.width / 2, area.y + area.height / 2), "Throw here")}</g>
    }
}

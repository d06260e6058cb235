//! The stack, drawn as textbooks draw it: high addresses at the top, growing downwards.
//!
//! Old frames therefore stay where they are from step to step. `fs:[0]` stands on the left, level
//! with the node that it points at, and the arrows from Next to Next climb the right-hand side.

use trylevel_protocol::{
    FrameKind, ObjectStatus, Rect, Stack, StackField, StackFrame, StackNode, StackObject, State,
};
use web_sys::Element;
use yew::prelude::*;

use super::RunProps;
use crate::glue;
use crate::widgets::drawing::{rect, shortened, text};
use crate::widgets::{Icon, icon_button, state_class};

const WIDTH: i32 = 460;
/// The sides of the frames.
const LEFT: i32 = 88;
const RIGHT: i32 = 420;
const PADDING: i32 = 6;
const TITLE_HEIGHT: i32 = 23;
const ROW_HEIGHT: i32 = 18;
const GAP: i32 = 4;
/// Where a field's name starts. Its value ends at the right, beside the arrows.
const NAME: i32 = LEFT + 82;
/// How many characters fit across a frame, and in a field's name and value together.
const TITLE_ROOM: usize = 41;
const FIELD_ROOM: usize = 32;
const END_OF_CHAIN: u32 = u32::MAX;

#[component]
pub fn StackPanel(RunProps { run }: &RunProps) -> Html {
    let (scroller, drawing) = (use_node_ref(), use_node_ref());
    use_effect_with((scroller.clone(), run.clone()), |(scroller, _)| {
        if let Some(scroller) = scroller.cast::<Element>() {
            reveal(&scroller);
        }
    });
    let save = {
        let drawing = drawing.clone();
        move |_| {
            drawing
                .cast::<Element>()
                .iter()
                .for_each(|drawing| glue::save_svg("stack.svg", drawing))
        }
    };
    html! {
        <section class="run-stack" aria-label="Stack">
            <div class="pane-bar">
                <h2>{"Stack"}<small>{"grows downwards"}</small></h2>
                {icon_button(Icon::Download, "Save the drawing as SVG", save.into())}
            </div>
            <div ref={scroller} class="run-scroller" tabindex="0" role="group" aria-label="Drawing of the stack">{draw(&run.0.now.stack, drawing)}</div>
            <p class="run-legend">{"Dashed frames belong to the runtime, which adds records of its own to the chain."}</p>
        </section>
    }
}

/// Shows as much of the young end as can be had with the frame in question still in view.
fn reveal(scroller: &Element) {
    scroller.set_scroll_top(scroller.scroll_height());
    if let Ok(Some(frame)) = scroller.query_selector(".consulted") {
        let hidden =
            scroller.get_bounding_client_rect().top() - frame.get_bounding_client_rect().top();
        scroller.set_scroll_top(scroller.scroll_top() - (hidden as i32 + GAP).max(0));
    }
}

/// A node, and the height of the middle of its Next field.
type Placed<'a> = (&'a StackNode, i32);

fn draw(stack: &Stack, node: NodeRef) -> Html {
    let (mut top, mut placed) = (GAP, Vec::new());
    let frames: Html =
        stack.frames.iter().map(|frame| draw_frame(frame, &mut top, &mut placed)).collect();
    let height_of =
        |address| placed.iter().find(|(node, _)| node.address == address).map(|&(_, y)| y);
    let omitted = stack.frames.iter().any(|frame| frame.kind == FrameKind::Omitted);
    let links = placed.iter().enumerate().filter_map(|(index, &(node, y))| {
        Some(match (node.next?, height_of(node.next?)) {
            (END_OF_CHAIN, _) => end_mark(y),
            (_, Some(to)) => link(y, to, false),
            // The next node is in a frame that is left out, so the chain is picked up further on.
            _ => link(
                y,
                placed[..index]
                    .iter()
                    .rfind(|(older, _)| older.next.is_some())
                    .filter(|_| omitted)?
                    .1,
                true,
            ),
        })
    });
    let height = (top + GAP).max(52);
    let em = |pixels: i32| format!("{}.{:04}em", pixels / 16, pixels % 16 * 625);
    html! {
        <svg ref={node} class="stack" role="img" aria-label={describe(stack)} viewBox={format!("0 0 {WIDTH} {height}")} width={em(WIDTH)} height={em(height)}>
            <g>{frames}</g>
            <g>{for links}</g>
            {head(stack, height_of(stack.head), height)}
        </svg>
    }
}

/// Draws the frame at `top`, which it moves past, and notes where its nodes are.
fn draw_frame<'a>(frame: &'a StackFrame, top: &mut i32, placed: &mut Vec<Placed<'a>>) -> Html {
    let note = if frame.unwound && !frame.is_source { "unwound" } else { &frame.note };
    let room = TITLE_ROOM - if frame.state.is_some() { 5 } else { 0 };
    // A note that would run into the title gets a row of its own.
    let is_crowded = !note.is_empty() && frame.title.chars().count() + note.chars().count() >= room;
    let heading = TITLE_HEIGHT + if is_crowded { ROW_HEIGHT } else { 0 };
    let (start, mut y) = (*top, *top + heading);
    let nodes: Html = frame.nodes.iter().map(|node| draw_node(node, &mut y, placed)).collect();
    let objects: Html = frame.objects.iter().map(|object| draw_object(object, &mut y)).collect();
    let bottom = if y == start + heading { y } else { y + GAP };
    *top = bottom + GAP;

    let kind = match frame.kind {
        FrameKind::Function => "function",
        FrameKind::Funclet => "funclet",
        FrameKind::Runtime => "runtime",
        FrameKind::Dead => "dead",
        FrameKind::Omitted => "omitted",
        FrameKind::Heap => "heap",
    };
    let marks = [
        (frame.is_new, "new"),
        (frame.consulted, "consulted"),
        (frame.unwound, "unwound"),
        (frame.is_source, "source"),
    ];
    let class = classes!(
        "frame",
        kind,
        marks.iter().filter(|mark| mark.0).map(|mark| mark.1).collect::<Classes>()
    );
    let title = shortened(&frame.title, room);
    let (middle, right) = (start + TITLE_HEIGHT / 2, RIGHT - PADDING - 2);
    let note_end = match frame.state {
        _ if is_crowded => (right, middle + ROW_HEIGHT),
        Some(_) => (right - 36, middle),
        None => (right, middle),
    };
    html! {
        <g {class}>
            <title>{&frame.title}{" "}{&frame.note}</title>
            {rect("box", Rect { x: LEFT, y: start, width: RIGHT - LEFT, height: bottom - start }, 6)}
            {text("title", (LEFT + PADDING + 3, middle), title)}
            {text("note", note_end, shortened(note, TITLE_ROOM))}
            {frame.state.map(|state| state_pill(state, right - 30, middle))}
            {nodes}
            {objects}
        </g>
    }
}

fn draw_node<'a>(node: &'a StackNode, y: &mut i32, placed: &mut Vec<Placed<'a>>) -> Html {
    let start = *y;
    let rows: Html = if node.fields.is_empty() {
        placed.push((node, *y + ROW_HEIGHT / 2));
        let value = node.next.map(|next| format!("{next:08X}")).unwrap_or_default();
        draw_field(
            &StackField {
                address: node.address,
                name: node.label.clone(),
                value,
                state: None,
                changed: false,
            },
            y,
        )
    } else {
        let draw = |field: &StackField| {
            placed.extend((field.address == node.address).then_some((node, *y + ROW_HEIGHT / 2)));
            draw_field(field, y)
        };
        node.fields.iter().map(draw).collect()
    };
    html! {
        <g class={classes!("record", node.next.is_none().then_some("unlinked"), node.fields.is_empty().then_some("plain"))}>
            {rect("body", Rect { x: LEFT + PADDING, y: start, width: RIGHT - LEFT - 2 * PADDING, height: *y - start }, 3)}
            {rows}
        </g>
    }
}

fn draw_field(field: &StackField, y: &mut i32) -> Html {
    let (top, middle) = (*y, *y + ROW_HEIGHT / 2);
    *y += ROW_HEIGHT;
    let class =
        classes!("record-field", field.changed.then_some("changed"), field.state.map(state_class));
    html! {
        <g {class}>
            <title>{format!("{}: {}", field.name, field.value)}</title>
            if field.changed { {rect("glow", Rect { x: LEFT + PADDING, y: top, width: RIGHT - LEFT - 2 * PADDING, height: ROW_HEIGHT }, 3)} }
            {text("address", (LEFT + 2 * PADDING, middle), format!("{:08X}", field.address))}
            {text("name", (NAME, middle), field.name.clone())}
            {text("value", (RIGHT - 2 * PADDING - 2, middle), shortened(&field.value, FIELD_ROOM.saturating_sub(field.name.len() + 1)))}
        </g>
    }
}

fn draw_object(object: &StackObject, y: &mut i32) -> Html {
    let (middle, words) = (*y + ROW_HEIGHT / 2 + 1, object.status.map_or("", ObjectStatus::words));
    *y += ROW_HEIGHT;
    html! {
        <g class={classes!("object", words.replace(' ', "-"))}>
            <title>{format!("{} {words}", object.label)}</title>
            if object.status.is_some() { <circle cx={(LEFT + 2 * PADDING + 4).to_string()} cy={middle.to_string()} r="4" /> }
            {text("label", (LEFT + 4 * PADDING + 2, middle), shortened(&object.label, TITLE_ROOM - 2 - words.len() * 4 / 5))}
            {text("note", (RIGHT - 2 * PADDING - 2, middle), words)}
        </g>
    }
}

fn state_pill(state: State, left: i32, middle: i32) -> Html {
    let number = if (-99..1000).contains(&state.0) { state.0.to_string() } else { "?".into() };
    html! {
        <g class={classes!("pill", state_class(state))}>
            {rect("", Rect { x: left, y: middle - 8, width: 30, height: 16 }, 8)}{text("", (left + 15, middle), number)}
        </g>
    }
}

/// `fs:[0]`, level with the node at `target`.
fn head(stack: &Stack, target: Option<i32>, height: i32) -> Html {
    const HALF: i32 = 19;
    let middle = target.unwrap_or(0).clamp(HALF + GAP, height - HALF - 1);
    let arrow = target.map(|y| {
        let tip = LEFT + PADDING;
        html! { <><path class="wire" d={format!("M68 {y}H{}", tip - 7)} /><path class="tip" d={format!("M{tip} {y}l-9-5v10z")} /></> }
    });
    html! {
        <g class={classes!("head", stack.head_changed.then_some("changed"))}>
            {arrow}
            {rect("box", Rect { x: 2, y: middle - HALF, width: 68, height: 2 * HALF }, 6)}
            {text("title", (36, middle - 8), "fs:[0]")}
            {text("value", (36, middle + 9), format!("{:08X}", stack.head))}
        </g>
    }
}

/// An arrow from one Next field up to the node that it holds the address of.
fn link(from: i32, to: i32, skips: bool) -> Html {
    let (edge, from, to) = (RIGHT - PADDING, from - 4, to + 5);
    let (out, bend) = (RIGHT + 26, ((from - to).abs() / 2).min(10));
    let wire = format!(
        "M{edge} {from}H{}q{bend} 0 {bend} -{bend}V{}q0 -{bend} -{bend} -{bend}H{}",
        out - bend,
        to + bend,
        edge + 7
    );
    html! {
        <g class={classes!("link", skips.then_some("skips"))}>
            <circle class="tip" cx={edge.to_string()} cy={from.to_string()} r="2.5" />
            <path class="wire" d={wire} />
            <path class="tip" d={format!("M{edge} {to}l8-4v8z")} />
        </g>
    }
}

fn end_mark(y: i32) -> Html {
    let (edge, y) = (RIGHT - PADDING, y - 4);
    html! {
        <g class="link">
            <circle class="tip" cx={edge.to_string()} cy={y.to_string()} r="2.5" />
            <path class="wire" d={format!("M{edge} {y}h22q10 0 10-10v-3m-7 0h14")} />
            {text("end", (RIGHT + 26, y - 20), "end")}
        </g>
    }
}

/// The drawing, for those who cannot see it.
fn describe(stack: &Stack) -> String {
    let name = |frame: &StackFrame| {
        let state = frame.state.map_or(String::new(), |State(state)| format!(" in state {state}"));
        let object = |it: &StackObject| {
            format!(" ({} {})", it.label, it.status.map_or("", ObjectStatus::words))
        };
        format!("{}{state}{}", frame.title, frame.objects.iter().map(object).collect::<String>())
    };
    let on_chain = |frame: &&StackFrame| frame.nodes.iter().any(|node| node.next.is_some());
    let chain: String = stack
        .frames
        .iter()
        .rev()
        .filter(on_chain)
        .map(|frame| format!("{}, ", frame.title))
        .collect();
    let frames: Vec<_> = stack.frames.iter().map(name).collect();
    format!("Frames, oldest first: {}. Chain from fs:[0]: {chain}end.", frames.join(", "))
}

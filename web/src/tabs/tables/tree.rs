//! The states as a tree. Unwinding climbs it, from a state to its parent.

use trylevel_protocol::{Badge, BadgeRole, Focus, Rect, StateNode};
use yew::prelude::*;

use super::decoded::choose;
use crate::state::{Action, use_store};
use crate::widgets::drawing::{badge, on_activation, path, rect, save_button, text};

const WIDTH: i32 = 420;
const LINE: i32 = 16;
const INDENT: i32 = 20;
/// Deeper states are indented no further, and still name their parents.
const DEEPEST: u32 = 8;
/// SVG does not wrap text, so lines are broken for a font no wider than this, in tenths of a pixel.
const CHARACTER_WIDTH: i32 = 68;

#[derive(Properties, PartialEq)]
pub struct TreeProps {
    pub nodes: Vec<StateNode>,
    pub file_name: String,
}

#[component]
pub fn StateTree(TreeProps { nodes, file_name }: &TreeProps) -> Html {
    let (store, drawing) = (use_store(), use_node_ref());
    let (mut centres, mut items, mut branches) =
        (Vec::<(i32, i32)>::new(), Vec::new(), String::new());
    let mut top = 0;
    for node in nodes {
        let (x, y) = (18 + node.depth.min(DEEPEST) as i32 * INDENT, top + 13);
        if let Some(&(parent_x, parent_y)) =
            node.parent.and_then(|parent| centres.get(parent as usize))
        {
            branches +=
                &format!("M{} {}V{y}H{}", parent_x.min(x - INDENT) - 4, parent_y + 8, x - 13);
        }
        centres.push((x, y));

        let left = x + 20;
        let lines = wrap(&node.unwinding, ((WIDTH - left) * 10 / CHARACTER_WIDTH) as usize);
        let height = (lines.len() as i32 + 1) * LINE + 10;
        let (state, choose) = (node.state, choose(&store, node.state));
        items.push(html! {
            <g
                class={classes!("item", store.lights(&node.anchor).then_some("lit"))}
                role="button"
                tabindex="0"
                aria-label={format!("State {}: {}. {}", state.0, node.title, node.unwinding.replace('`', ""))}
                aria-pressed={(store.pinned == Some(Focus::State(state))).to_string()}
                onclick={choose.reform(|_| ())}
                onkeydown={on_activation(choose)}
                onmouseenter={store.on(move |_| Action::Point(Some(Focus::State(state))))}
                onmouseleave={store.on(|_| Action::Point(None))}
            >
                {rect("backdrop", Rect { x: 1, y: top + 1, width: WIDTH - 2, height: height - 2 }, 4)}
                {badge(Badge { state, role: BadgeRole::Pad }, (x, y))}
                {text("strong", (left, y), &node.title)}
                {for (1..).zip(lines).map(|(row, line)| text("muted", (left, y + row * LINE), line))}
            </g>
        });
        top += height;
    }
    html! {
        <section>
            <div class="pane-bar">
                <h2>{"States"}</h2>
                {save_button(&drawing, "the tree of states", file_name.clone())}
            </div>
            <svg
                ref={drawing}
                class="drawing"
                role="group"
                aria-label="Tree of states"
                width={WIDTH.to_string()}
                height={top.to_string()}
                viewBox={format!("0 0 {WIDTH} {top}")}
            >
                {for items}
                {path("branch", branches)}
            </svg>
        </section>
    }
}

/// Breaks prose into lines of at most `width` characters, setting what is in backticks as code.
fn wrap(prose: &str, width: usize) -> Vec<Html> {
    let mut lines = vec![String::new()];
    for word in prose.split_inclusive(' ') {
        let letters: Vec<char> = word.chars().collect();
        for piece in letters.chunks(width) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + piece.len() <= width => line.extend(piece),
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    let mut in_code = false;
    let mut set = |line: &String| {
        let parts = line.split('`').enumerate().map(|(index, part)| {
            in_code ^= index > 0;
            html! { <tspan class={classes!(in_code.then_some("code"))}>{part}</tspan> }
        });
        parts.collect()
    };
    lines.iter().map(&mut set).collect()
}

//! The states as a tree. Unwinding climbs it, from a state to its parent.

use trylevel_protocol::{Badge, BadgeRole, Focus, Rect, StateNode};
use yew::prelude::*;

use super::decoded::{choose, is_lit};
use crate::state::{Action, use_store};
use crate::widgets::drawing::{badge, on_activation, path, rect, save_button, text};

const WIDTH: i32 = 420;
const LINE: i32 = 16;
const INDENT: i32 = 20;
/// Deeper states are indented no further, and still name their parents.
const DEEPEST: u32 = 8;
/// SVG does not wrap text, so lines are broken for fonts no wider than these, in tenths of a pixel.
const PROSE_WIDTH: i32 = 66;
const BOLD_OR_CODE_WIDTH: i32 = 74;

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
        let room = (WIDTH - left - 4) * 10;
        let title =
            wrap(&node.title, room, BOLD_OR_CODE_WIDTH).into_iter().map(|line| ("strong", line));
        let rest = wrap(&node.unwinding, room, PROSE_WIDTH).into_iter().map(|line| ("muted", line));
        let lines: Vec<_> = title.chain(rest).collect();
        let height = lines.len() as i32 * LINE + 10;
        let (state, choose) = (node.state, choose(&store, node.state));
        items.push(html! {
            <g
                class={classes!("item", is_lit(&store, &node.anchor, |chosen| chosen == state).then_some("lit"))}
                role="button"
                tabindex="0"
                aria-label={format!("State {}: {}. {}", state.0, node.title, node.unwinding).replace('`', "")}
                aria-pressed={(store.chosen_state() == Some(state)).to_string()}
                onclick={choose.reform(|_| ())}
                onkeydown={on_activation(choose)}
                onmouseenter={store.on(move |_| Action::Point(Some(Focus::State(state))))}
                onmouseleave={store.on(|_| Action::Point(None))}
            >
                {rect("backdrop", Rect { x: 1, y: top + 1, width: WIDTH - 2, height: height - 2 }, 4)}
                {badge(Badge { state, role: BadgeRole::Pad }, (x, y))}
                {for (0..).zip(&lines).map(|(row, (class, line))| text(class, (left, y + row * LINE), set(line)))}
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

/// Each character, and whether it is code.
type Letters = Vec<(char, bool)>;

/// Breaks prose into lines no wider than `room`: after a space or a `::` where it can, and else anywhere.
fn wrap(prose: &str, room: i32, prose_width: i32) -> Vec<Letters> {
    let width = |letters: &[(char, bool)]| -> i32 {
        letters
            .iter()
            .map(|&(_, is_code)| if is_code { BOLD_OR_CODE_WIDTH } else { prose_width })
            .sum()
    };
    let parts = prose.split('`').zip([false, true].into_iter().cycle());
    let letters: Letters = parts
        .flat_map(|(part, is_code)| part.chars().map(move |letter| (letter, is_code)))
        .collect();
    let words = letters.chunk_by(|&(a, _), &(b, _)| a != ' ' && (a != ':' || b == ':' || b == ' '));
    let mut lines: Vec<Letters> = Vec::new();
    for piece in words.flat_map(|word| word.chunks((room / BOLD_OR_CODE_WIDTH) as usize)) {
        match lines.last_mut() {
            Some(line) if width(line) + width(piece) <= room => line.extend(piece),
            _ => lines.push(piece.to_vec()),
        }
    }
    lines
}

fn set(line: &Letters) -> Html {
    let run = |run: &[(char, bool)]| {
        let letters: String = run.iter().map(|&(letter, _)| letter).collect();
        html! { <tspan class={classes!(run[0].1.then_some("code"))}>{letters}</tspan> }
    };
    line.chunk_by(|a, b| a.1 == b.1).map(run).collect()
}

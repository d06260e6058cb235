//! Rows of a diff as an SVG file for slides: one column, with changed lines marked.

use std::rc::Rc;

use trylevel_protocol::{Diff, Line, Row, Side, Token, TokenKind};
use web_sys::Element;
use yew::prelude::*;

use super::row::change_mark;
use crate::glue;
use crate::widgets::{state_class, token_class};

/// In pixels, for the 15 pixel font that the styles give a slide. No usual monospace font is wider.
const COLUMN: usize = 9;
const LINE: usize = 22;
const MARGIN: usize = 10;
/// Room for a sign before the text, and for a state's number after it.
const SIGN: usize = 2 * COLUMN;
const BADGE: usize = 44;

#[derive(Properties, PartialEq)]
pub struct SlideProps {
    pub diff: Rc<Diff>,
    pub on_saved: Callback<()>,
}

/// Draws the rows out of sight, and saves them at once.
#[component]
pub fn Slide(props: &SlideProps) -> Html {
    let (node, on_saved) = (use_node_ref(), props.on_saved.clone());
    use_effect_with(node.clone(), move |node| {
        if let Some(drawing) = node.cast::<Element>() {
            glue::save_svg("trylevel-lines.svg", &drawing);
        }
        on_saved.emit(());
    });

    let lines: Vec<_> = props.diff.rows.iter().flat_map(unified).collect();
    let columns =
        lines.iter().map(|(line, _)| line.text().chars().count()).max().unwrap_or_default();
    let (width, height) =
        (2 * MARGIN + SIGN + (columns + 1) * COLUMN + BADGE, 2 * MARGIN + lines.len() * LINE);
    html! {
        <div hidden=true>
            <svg ref={node} class="slide" width={width.to_string()} height={height.to_string()} viewBox={format!("0 0 {width} {height}")}>
                <rect class="same" width="100%" height="100%" />
                {for lines.iter().enumerate().map(|(index, (line, mark))| draw(line, *mark, MARGIN + index * LINE, width))}
            </svg>
        </div>
    }
}

type Mark = (&'static str, &'static str);

fn unified(row: &Row) -> Vec<(Line, Mark)> {
    if let Row::Fold { label, .. } = row {
        let tokens = vec![Token { kind: TokenKind::Comment, text: format!("  … {label}") }];
        return vec![(Line { tokens, ..Line::default() }, ("same", ""))];
    }
    let sides = if row.is_change() { &[Side::Left, Side::Right][..] } else { &[Side::Right] };
    sides
        .iter()
        .filter_map(|&side| Some((row.line(side)?.clone(), change_mark(row, side))))
        .collect()
}

fn draw(line: &Line, (class, sign): Mark, top: usize, width: usize) -> Html {
    // Slide programs collapse ordinary spaces.
    let token = |token: &Token| html! { <tspan class={token_class(token.kind)}>{token.text.replace(' ', "\u{a0}")}</tspan> };
    html! {
        <g transform={format!("translate(0 {top})")}>
            <rect class={class} width={width.to_string()} height={LINE.to_string()} />
            <text x={MARGIN.to_string()} y="16">{sign}</text>
            <text x={(MARGIN + SIGN).to_string()} y="16">{for line.tokens.iter().map(token)}</text>
            if let Some(badge) = line.badge {
                <g class={classes!("state", state_class(badge.state))} transform={format!("translate({} 2)", width - BADGE)}>
                    <rect width="32" height="18" rx="9" />
                    <text x="16" y="14">{badge.state.0}</text>
                </g>
            }
        </g>
    }
}

//! One row of a diff. It has no handlers: the grid listens for all its rows.

use std::rc::Rc;

use trylevel_protocol::{Line, Note, Row, Side};
use yew::prelude::*;

use crate::widgets::{
    Icon, ThrowHere, call_of, prose, severity_class, severity_icon, state_badge, tokens,
};

#[derive(Properties, PartialEq)]
pub struct RowProps {
    pub row: Rc<Row>,
    /// Among all the rows of the diff.
    pub index: u32,
    /// Whether the left line and the right are relatives of what is in focus.
    pub lit: [bool; 2],
    pub chosen: bool,
}

pub fn side_class(side: Side) -> &'static str {
    match side {
        Side::Left => "left",
        Side::Right => "right",
    }
}

pub fn cell_id(index: u32, side: Side) -> String {
    format!("row-{index}-{}", side_class(side))
}

/// The class and the sign that mark a line of `row` as changed.
pub fn change_mark(row: &Row, side: Side) -> (&'static str, &'static str) {
    match side {
        _ if row.line(side).is_none() => ("blank", ""),
        _ if !row.is_change() => ("same", ""),
        Side::Left => ("removed", "−"),
        Side::Right => ("added", "+"),
    }
}

#[component]
pub fn DiffRow(RowProps { row, index, lit, chosen }: &RowProps) -> Html {
    let cell = |side: Side, lit: bool| {
        let (class, sign) = change_mark(row, side);
        let content = match &**row {
            Row::Fold { label, .. } if side == Side::Right => {
                html! { <>{Icon::Unfold.html()}{label}</> }
            }
            _ => row.line(side).map(|line| line_html(line, sign)).unwrap_or_default(),
        };
        html! {
            <div id={cell_id(*index, side)} role="gridcell" class={classes!("cell", side_class(side), class, lit.then_some("lit"))}>
                {content}
            </div>
        }
    };
    html! {
        <div
            role="row"
            class={classes!("row", matches!(**row, Row::Fold { .. }).then_some("fold"))}
            aria-rowindex={(index + 1).to_string()}
            aria-selected={chosen.to_string()}
        >
            {cell(Side::Left, lit[0])}{cell(Side::Right, lit[1])}
        </div>
    }
}

fn line_html(line: &Line, sign: &'static str) -> Html {
    html! {
        <>
            <span class="sign">{sign}</span>
            <code>{tokens(&line.tokens)}</code>
            if let Some(badge) = line.badge { {state_badge(badge)} }
            if let Some(call) = call_of(line) { <ThrowHere {call} on_line=true /> }
            {for line.notes.iter().map(note)}
        </>
    }
}

fn note(note: &Note) -> Html {
    html! {
        <p class={classes!("line-note", severity_class(note.severity))}>
            {severity_icon(note.severity)}<span>{prose(&note.text)}</span>
        </p>
    }
}

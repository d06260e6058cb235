//! The record, drawn field by field. High addresses are at the top, as in the stack of a run.

use trylevel_protocol::{Record, RecordField, Rect};
use yew::prelude::*;

use crate::widgets::drawing::{path, rect, save_button, shortened, text};
use crate::widgets::prose;

const WIDTH: i32 = 420;
const ROW: i32 = 24;
const BOX_LEFT: i32 = 84;
const BOX_WIDTH: i32 = 276;
/// How many characters fit in a field's name and contents together.
const FIELD_ROOM: usize = 34;

#[derive(Properties, PartialEq)]
pub struct RecordProps {
    pub record: Record,
    pub file_name: String,
}

#[component]
pub fn RecordDrawing(RecordProps { record, file_name }: &RecordProps) -> Html {
    let node = use_node_ref();
    let rows = (0..).map(|index| 2 + index * ROW).zip(record.fields.iter().rev());
    let end = 2 + record.fields.len() as i32 * ROW;
    let pointed_at =
        rows.clone().filter(|(_, field)| field.in_node).last().map_or(0, |(top, _)| top);
    let spoken: Vec<_> = record
        .fields
        .iter()
        .rev()
        .map(|f| format!("{} at offset {}: {}", f.name, f.offset, f.holds))
        .collect();
    let height = end + 20;
    html! {
        <section>
            <div class="pane-bar">
                <h2>{&record.title}</h2>
                {save_button(&node, &format!("the {}", record.title), file_name.clone())}
            </div>
            <svg
                ref={node}
                class="drawing"
                role="img"
                aria-label={spoken.join("; ")}
                width={WIDTH.to_string()}
                height={height.to_string()}
                viewBox={format!("0 0 {WIDTH} {height}")}
            >
                {for rows.map(|(top, shown)| field(top, shown))}
                {text("code pointer", (0, pointed_at + ROW / 2), "fs:[0]")}
                {path("arrow", format!("M46 {}h10m-4 -4l4 4l-4 4", pointed_at + ROW / 2))}
                {text("muted", (BOX_LEFT, end + 11), "Higher addresses are at the top.")}
            </svg>
            <p class="caption">{prose(&record.caption)}</p>
        </section>
    }
}

fn field(top: i32, field: &RecordField) -> Html {
    let middle = top + ROW / 2;
    let holds = shortened(&field.holds, FIELD_ROOM - field.name.len());
    html! {
        <>
            {rect(if field.in_node { "box node" } else { "box" }, Rect { x: BOX_LEFT, y: top, width: BOX_WIDTH, height: ROW }, 0)}
            {text("code muted end", (BOX_LEFT - 4, middle), format!("+{}", field.offset))}
            {text("strong", (BOX_LEFT + 8, middle), &field.name)}
            {text("muted end", (BOX_LEFT + BOX_WIDTH - 8, middle), holds)}
            {text("code", (BOX_LEFT + BOX_WIDTH + 6, middle), format!("ebp{}", field.offset_from_ebp))}
        </>
    }
}

//! Parts for SVG drawings. Lengths are the drawing's own units, which are pixels at full size.

// SVG does not cut or wrap text itself.
pub use trylevel_names::shortened;
use trylevel_protocol::{Badge, BadgeRole, Rect};
use yew::prelude::*;

use super::{Icon, icon_button, state_class};
use crate::glue;

pub fn rect(class: impl Into<Classes>, Rect { x, y, width, height }: Rect, radius: i32) -> Html {
    let [x, y, width, height, rx] = [x, y, width, height, radius].map(|length| length.to_string());
    html! { <rect class={class.into()} {x} {y} {width} {height} {rx} /> }
}

/// `y` is the middle of the line.
pub fn text(class: &'static str, (x, y): (i32, i32), content: impl Into<Html>) -> Html {
    html! { <text {class} x={x.to_string()} y={y.to_string()}>{content.into()}</text> }
}

pub fn path(class: impl Into<Classes>, d: String) -> Html {
    html! { <path class={class.into()} {d} /> }
}

/// The drawn twin of [`state_badge`](super::state_badge), around its centre.
pub fn badge(Badge { state, role }: Badge, (x, y): (i32, i32)) -> Html {
    let (class, radius) = match role {
        BadgeRole::Store => ("store", 8),
        BadgeRole::Call => ("call", 8),
        BadgeRole::Pad => ("pad", 2),
    };
    html! {
        <g class={classes!("drawn-badge", class, state_class(state))}>
            {rect("", Rect { x: x - 13, y: y - 8, width: 26, height: 16 }, radius)}
            {text("middle", (x, y), state.0.to_string())}
        </g>
    }
}

/// Makes a part of a drawing answer Enter and Space, as a button does.
pub fn on_activation(activate: Callback<()>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            activate.emit(());
        }
    })
}

/// `what` finishes the label "Save … as SVG".
pub fn save_button(drawing: &NodeRef, what: &str, file_name: String) -> Html {
    let drawing = drawing.clone();
    let save = move |_| {
        if let Some(drawing) = drawing.cast() {
            glue::save_svg(&file_name, &drawing);
        }
    };
    icon_button(Icon::Download, format!("Save {what} as SVG"), save.into())
}

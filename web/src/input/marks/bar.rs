//! The bar under the source, which says what the marks are and why the one in focus is there.

use trylevel_protocol::{MarkShape, SourceMarks};
use yew::prelude::*;

use crate::widgets::{Icon, icon_button, prose};

const ABOUT_GHOSTS: &str = "The compiler adds the green lines. ";
const ABOUT_THE_REST: &str =
    "Bars are scopes, and numbers are states. Click one to see why it is there.";

/// `step` is told whether to go forwards.
pub fn explaining(
    marks: &SourceMarks,
    in_focus: Option<u32>,
    is_pointed_at: bool,
    step: Callback<bool>,
) -> Html {
    let has_ghosts = marks.marks.iter().any(|mark| matches!(mark.shape, MarkShape::Ghost { .. }));
    let words = match (in_focus, &marks.left_out) {
        (Some(index), _) => html! { <p>{prose(&marks.marks[index as usize].reason)}</p> },
        (None, left_out) => html! {
            <p>if let Some(left_out) = left_out { {prose(left_out)}{" "} }<span class="hint">if has_ghosts { {ABOUT_GHOSTS} }{ABOUT_THE_REST}</span></p>
        },
    };
    html! {
        <div class={classes!("explanation", "marks-bar", is_pointed_at.then_some("pointed-at"))} role="region" aria-label="States on the source" aria-live="polite" tabindex="0">
            {words}
            <div class="steps">
                {icon_button(Icon::Back, "Previous mark (Alt+↑)", step.reform(|_| false))}
                {icon_button(Icon::Forward, "Next mark (Alt+↓)", step.reform(|_| true))}
            </div>
        </div>
    }
}

/// Says why there are no marks.
pub fn note(why: &str) -> Html {
    html! { <p class="marks-note" role="note">{prose(why)}</p> }
}

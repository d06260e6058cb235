//! The title and the note of a piece of work.
//!
//! Their fields have limits, but a link may hold more. Laying that out could take minutes, so only the
//! beginning is drawn. The link keeps all of it.

use yew::prelude::*;

use super::drawing::shortened;
use super::prose;
use crate::glue;

/// In characters.
pub const LONGEST_TITLE: usize = 200;
pub const LONGEST_NOTE: usize = 5000;

pub fn title(text: &str) -> Html {
    html! { <>{shortened(text, LONGEST_TITLE)}{rest(text, LONGEST_TITLE, "title")}</> }
}

pub fn note(text: &str) -> Html {
    html! { <>{prose(&shortened(text, LONGEST_NOTE))}{rest(text, LONGEST_NOTE, "note")}</> }
}

pub fn is_too_long(text: &str, limit: usize) -> bool {
    text.chars().nth(limit).is_some()
}

fn rest(text: &str, limit: usize, what: &'static str) -> Option<Html> {
    let text = is_too_long(text, limit).then(|| text.to_owned())?;
    let onclick = move |_| glue::download(&format!("{what}.txt"), &text);
    Some(html! { <>{" "}<button {onclick}>{format!("Download the whole {what}")}</button></> })
}

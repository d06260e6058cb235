//! A message about clang, with a way on.

use trylevel_protocol::Severity;
use yew::prelude::*;

use super::{severity_class, severity_icon};

pub fn notice(severity: Severity, text: &str, detail: Html, button: Html) -> Html {
    html! {
        <div class={classes!("notice", severity_class(severity))}>
            {severity_icon(severity)}<div><p>{text}</p>{detail}</div>{button}
        </div>
    }
}

pub fn megabytes(bytes: u32) -> u32 {
    (bytes + 500_000) / 1_000_000
}

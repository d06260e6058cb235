//! Why the chosen target is not on view yet, and the way on.

use trylevel_protocol::{Severity, Target};
use yew::prelude::*;

use super::builds::Builds;
use crate::glue;
use crate::state::{Action, Failure, Pane, Status, Store};
use crate::widgets::{megabytes, notice as framed, prose};

pub fn notice(store: &Store, builds: &Builds, shown: Target) -> Html {
    let is_busy =
        builds.missing.iter().any(|&target| builds.awaits(target)) && !store.lags_source();
    let content = match builds.failures.iter().find(|(target, _)| *target == shown) {
        Some((_, Some(error))) => {
            let (line, column) = (error.place.line, error.place.column);
            let onclick = store.on(move |_| Action::JumpTo { pane: Pane::Source, line, column });
            let text = format!("This source does not compile for {}.", shown.label());
            let detail = html! {
                <>
                    <p><code>{&error.message}</code></p>
                    if let Some(help) = &error.help { <p>{prose(help)}</p> }
                </>
            };
            framed(
                Severity::Warning,
                &text,
                detail,
                html! { <button {onclick}>{format!("Go to line {line}")}</button> },
            )
        }
        Some((_, None)) => {
            let text = format!("Clang did not finish compiling this source for {}.", shown.label());
            framed(Severity::Warning, &text, Html::default(), Html::default())
        }
        None if builds.missing.contains(&shown) => of_clang(builds),
        None => Html::default(),
    };
    html! { <div class="builds" role="status" aria-label="Other compilations" data-clang={if is_busy { "busy" } else { "idle" }}>{content}</div> }
}

pub fn of_clang(builds: &Builds) -> Html {
    let size = megabytes(glue::clang_bytes().unwrap_or_default());
    let button = |label: &'static str, allows| html! { <button onclick={builds.allow.0.reform(move |_| allows)}>{label}</button> };
    let (text, button) = match &builds.status {
        Status::Idle => (
            format!("To compile this source for the other targets, the page needs clang. That is a download of {size} MB, needed only once."),
            button("Compile for other targets", true),
        ),
        &Status::Downloading(bytes) => {
            (format!("Downloading clang: {} of {size} MB.", megabytes(bytes)), button("Cancel", false))
        }
        Status::Starting => ("Starting clang…".into(), button("Cancel", false)),
        Status::Slow => ("Clang is taking a while.".into(), button("Stop", false)),
        Status::Working => return Html::default(),
        Status::Failed(Failure::NoClang) => (
            "This site was built without clang, so it cannot compile for other targets. You can still paste IR for one.".into(),
            Html::default(),
        ),
        Status::Failed(_) => {
            ("Clang could not be loaded. Check the connection.".into(), button("Try again", true))
        }
    };
    framed(Severity::Note, &text, Html::default(), button)
}

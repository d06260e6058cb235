//! What clang is doing: nothing to see if it is quick, and a way on if it is not or has failed.

use trylevel_link::IrFrom;
use trylevel_protocol::Severity;
use yew::prelude::*;

use crate::state::{Action, Failure, Pane, Status, Store, use_store};
use crate::widgets::{megabytes, notice};
use crate::{clang, glue};

#[component]
pub fn ClangNotice() -> Html {
    let store = use_store();
    let total = glue::clang_bytes().unwrap_or_default();
    let size = megabytes(total);
    let stopper = store.clone();
    let stop = |label| button(label, (move |_| clang::stop(&stopper)).into());
    let start = |label| button(label, store.on(|_| Action::Compile));
    let content = match &store.build.status {
        Status::Idle => mismatch(&store),
        Status::Working | Status::Failed(Failure::Errors) => Html::default(),
        &Status::Downloading(bytes) => {
            let text = format!(
                "Downloading clang, the compiler, so that it can run in this tab. It is {size} MB, and is downloaded only once."
            );
            let progress = html! {
                <div class="progress" aria-live="off">
                    <progress aria-label="Download" max={total.to_string()} value={bytes.to_string()} />
                    <span>{format!("{} of {size} MB", megabytes(bytes))}</span>
                </div>
            };
            notice(Severity::Note, &text, progress, stop("Cancel"))
        }
        Status::Starting => {
            notice(Severity::Note, "Starting clang…", Html::default(), stop("Cancel"))
        }
        Status::Slow => {
            notice(Severity::Note, "Clang is taking a while.", Html::default(), stop("Stop"))
        }
        Status::Failed(failure) => {
            let (severity, text, detail) = match failure {
                Failure::Cancelled => (
                    Severity::Warning,
                    &*format!(
                        "This cannot be compiled without clang, and you cancelled its download of {size} MB."
                    ),
                    "",
                ),
                Failure::Stopped => (
                    Severity::Warning,
                    "Clang was stopped. It starts again at your next change.",
                    "",
                ),
                Failure::Runaway => (
                    Severity::Error,
                    "Clang had not finished after a minute, and was stopped. Look for a template or a macro that expands without end.",
                    "",
                ),
                Failure::Unloadable(why) => (
                    Severity::Error,
                    "Clang could not be loaded. Check the connection. Your text is safe.",
                    why.as_str(),
                ),
                Failure::Crashed(why) => (
                    Severity::Error,
                    "Clang crashed. Code that nests or recurses very deeply can do that. Your text is safe, and clang starts again at your next change.",
                    why.as_str(),
                ),
                _ => (
                    Severity::Warning,
                    "This site was built without clang, so it cannot compile source or read bitcode. Make the IR as Help says, and paste that.",
                    "",
                ),
            };
            let detail = html! { if !detail.is_empty() { <p><code>{detail}</code></p> } };
            let retry = html! { if *failure != Failure::NoClang { {start("Try again")} } };
            notice(severity, text, detail, retry)
        }
    };
    let activity = if store.build.is_running() { "busy" } else { "idle" };
    html! { <div class="clang-notice" role="status" aria-label="Compiler" data-clang={activity}>{content}</div> }
}

fn mismatch(store: &Store) -> Html {
    let text = match store.settings().ir_from {
        _ if store.pane != Pane::Source || store.settings().source.trim().is_empty() => None,
        IrFrom::EarlierSource => Some(
            "This source has changed since it was last compiled, so it does not match the results.",
        ),
        IrFrom::Elsewhere => Some(
            "The results come from IR that was edited or pasted, so this source does not match them.",
        ),
        IrFrom::Author | IrFrom::Source => None,
    };
    let compile = button("Compile", store.on(|_| Action::Compile));
    text.map(|text| notice(Severity::Warning, text, Html::default(), compile)).unwrap_or_default()
}

fn button(label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button {onclick}>{label}</button> }
}

//! The Emscripten tab: an ordinary diff, with the choice of what to lower.

mod comparison;

pub use comparison::Comparison;
use trylevel_link as link;
use trylevel_protocol::{DiffKind, EmscriptenMode, Form};
use yew::prelude::*;

use crate::diff::DiffView;
use crate::engine::use_overview;
use crate::state::{index_of, use_store};
use crate::widgets::{Segmented, labels};

/// The tab's name in links.
pub const TAB: &str = "emscripten";

/// The link's modes, in the order of [`EmscriptenMode::ALL`].
const MODES: [link::Emscripten; 4] = [
    link::Emscripten::Exceptions,
    link::Emscripten::Sjlj,
    link::Emscripten::Both,
    link::Emscripten::WasmSjlj,
];

pub fn mode(chosen: link::Emscripten) -> EmscriptenMode {
    EmscriptenMode::ALL[index_of(&MODES, chosen)]
}

#[component]
pub fn EmscriptenDiff() -> Html {
    let (store, overview) = (use_store(), use_overview());
    let shown = store.settings().emscripten.map(mode).or(overview.emscripten).unwrap_or_default();
    // The choice stands outside the diff, since a mode that is refused gives no diff.
    html! {
        <>
            <div class="emscripten-modes field">
                <span aria-hidden="true">{"Lower"}</span>
                <Segmented
                    label="What to lower"
                    choices={labels(EmscriptenMode::ALL.iter().map(|mode| mode.label()))}
                    chosen={index_of(EmscriptenMode::ALL, shown)}
                    onchange={store.setter(|settings, index: usize| settings.emscripten = Some(MODES[index]))}
                />
            </div>
            <DiffView kind={DiffKind::Emscripten} />
        </>
    }
}

/// Under the message about landing pads for another target, a way to the tab.
#[component]
pub fn Offer() -> Html {
    let (store, overview) = (use_store(), use_overview());
    let open = store.setter(|settings, _: MouseEvent| settings.tab = Some(TAB.to_owned()));
    html! {
        if overview.form == Form::Itanium && store.settings().tab.as_deref() != Some(TAB) {
            <button onclick={open}>{"See how Emscripten would lower it"}</button>
        }
    }
}

//! The Emscripten tab: an ordinary diff, with the choice of what to lower.

mod comparison;

pub use comparison::Comparison;
use trylevel_protocol::{DiffKind, EmscriptenMode, Form};
use yew::prelude::*;

use crate::diff::DiffView;
use crate::engine::use_overview;
use crate::state::{MODES, index_of, options, use_store};
use crate::widgets::{Segmented, labels};

/// The tab's name in links.
pub const TAB: &str = "emscripten";

#[component]
pub fn EmscriptenDiff() -> Html {
    let (store, overview) = (use_store(), use_overview());
    let shown = options(store.settings()).emscripten.or(overview.emscripten).unwrap_or_default();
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

//! The left column: the source, the IR and its problems.

mod colouring;
mod editor;
mod ir_pane;
mod problems;
mod source_pane;
mod splitter;

use ir_pane::IrPane;
use problems::Problems;
use source_pane::SourcePane;
pub use splitter::Splitter;
use yew::prelude::*;

use crate::glue;
use crate::state::{Action, Origin, Store, Text};

/// A larger file is not even read. The engine has its own limit on the text.
const LARGEST_FILE: usize = 64 << 20;

#[component]
pub fn Input() -> Html {
    html! { <div id="input" class="input"><SourcePane /><IrPane /><Problems /></div> }
}

/// Opens the files that are dropped on the page or picked from a dialog.
#[hook]
pub fn use_files(store: &Store) {
    let store = store.clone();
    use_effect_with((), move |()| {
        let on_file =
            move |name: String, size: f64, text: Option<String>, is_source: bool| match text {
                Some(text) if is_source => store.change(|settings| settings.source = text),
                Some(text) => store.dispatch(Action::OpenIr(Text::new(&text), Origin::Opened)),
                None if size > LARGEST_FILE as f64 => {
                    store.dispatch(Action::fail(format!(
                        "{name} is larger than the limit of {} MiB.",
                        LARGEST_FILE >> 20
                    )));
                }
                None => store.dispatch(Action::fail(format!("{name} could not be read."))),
            };
        glue::accept_files(
            LARGEST_FILE,
            glue::function::<dyn Fn(String, f64, Option<String>, bool)>(on_file),
        );
    });
}

//! Printing. A diff draws only the rows on view, so it has to fetch the rest first.

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use trylevel_protocol::Question;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::engine::use_engine;
use crate::glue;
use crate::state::{Action, Store, use_store};
use crate::widgets::{Icon, Popover};

/// For the tabs that have no other tools. It stands where a diff's menu does.
#[component]
pub fn PrintMenu() -> Html {
    let onclick = use_store().on(|_| Action::Print(true));
    html! {
        <div class="diff-tools">
            <Popover id="print-menu" label="More" icon={Icon::More}>
                <div class="menu"><button class="menu-item" {onclick}>{"Print"}</button></div>
            </Popover>
        </div>
    }
}

#[hook]
pub fn use_printing(store: &Store) {
    let (engine, set_printing) = (use_engine(), store.on(Action::Print));

    let start = set_printing.clone();
    use_effect_with((), move |()| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener =
            EventListener::new_with_options(&glue::window(), "keydown", options, move |event| {
                let key = event
                    .dyn_ref::<KeyboardEvent>()
                    .filter(|key| !key.default_prevented() && !key.shift_key());
                if key.is_some_and(|key| (key.ctrl_key() || key.meta_key()) && key.key() == "p") {
                    event.prevent_default();
                    start.emit(true);
                }
            });
        move || drop(listener)
    });

    use_effect_with(store.printing, move |&printing| {
        if !printing {
            return;
        }
        // This is answered along with the diff's own question, and the timer lets that be drawn.
        engine.ask(Question::Overview, move |_| {
            let done = set_printing.clone();
            Timeout::new(100, move || {
                let _ = glue::window().print();
                done.emit(false);
            })
            .forget();
        });
    });
}

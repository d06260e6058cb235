//! Presenting, which is how Run looks at the Projector text size: the source, the stack, the sentence
//! and the output, stepped with a clicker. `presenting.css` hides the rest.

use trylevel_link::{Settings, TextSize};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::transport::Move;
use crate::glue;
use crate::header::text_size;
use crate::state::use_store;
use crate::widgets::{Icon, icon_button};

pub fn is_presenting(settings: &Settings) -> bool {
    settings.tab.as_deref() == Some("run") && text_size(settings) == Some(TextSize::Projector)
}

#[derive(Properties, PartialEq)]
pub struct PresentingProps {
    pub onmove: Callback<Move>,
}

/// Listens for the clicker, and draws the button that brings the menus and the tabs back.
#[component]
pub fn Presenting(PresentingProps { onmove }: &PresentingProps) -> Html {
    let (store, has_controls) = (use_store(), use_state_eq(|| false));
    // The size may be only this browser's preference, and the link has to open the same way.
    use_effect_with(store.settings().size, move |_| {
        store.change(|settings| settings.size = Some(TextSize::Projector))
    });

    use_effect_with((onmove.clone(), has_controls.setter()), |(onmove, has_controls)| {
        let (onmove, has_controls) = (onmove.clone(), has_controls.clone());
        let listener = Closure::<dyn Fn(KeyboardEvent)>::new(move |event: KeyboardEvent| {
            if event.key() == "Escape" {
                has_controls.set(true);
            } else if let Some(movement) = clicked(&event) {
                event.prevent_default();
                event.stop_propagation();
                onmove.emit(movement);
            }
        });
        // A clicker cannot move the focus, so its keys count wherever that is.
        let function = listener.into_js_value().unchecked_into();
        let window = glue::window();
        let _ = window.add_event_listener_with_callback_and_bool("keydown", &function, true);
        move || {
            drop(window.remove_event_listener_with_callback_and_bool("keydown", &function, true))
        }
    });

    let (shown, setter) = (*has_controls, has_controls.setter());
    let (icon, label) =
        if shown { (Icon::Close, "Hide the controls") } else { (Icon::More, "Show the controls") };
    let toggle = move |_| {
        setter.set(!shown);
        glue::focus(".run");
    };
    html! { <div class={classes!("presenter", (!shown).then_some("bare"))}>{icon_button(icon, label, toggle.into())}</div> }
}

fn clicked(event: &KeyboardEvent) -> Option<Move> {
    let is_in = |selector| {
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        target.is_some_and(|target| target.closest(selector).is_ok_and(|it| it.is_some()))
    };
    match event.key().as_str() {
        _ if event.ctrl_key() || event.alt_key() || event.meta_key() || event.shift_key() => None,
        "PageDown" => Some(Move::NextEvent),
        "PageUp" => Some(Move::PreviousEvent),
        // These have their own uses for the other keys.
        _ if is_in(".editor, .popover, input, select, [role=tab]:focus-visible") => None,
        " " if is_in("button:not([role=tab])") => None,
        "ArrowRight" | "ArrowDown" | " " => Some(Move::NextEvent),
        "ArrowLeft" | "ArrowUp" => Some(Move::PreviousEvent),
        _ => None,
    }
}

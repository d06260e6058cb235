//! The row of tabs.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::engine::use_overview;
use crate::state::use_store;
use crate::tabs::{Tab, offered, selected};
use crate::widgets::Icon;

#[component]
pub fn TabList() -> Html {
    let (store, overview, list) = (use_store(), use_overview(), use_node_ref());
    let tabs = offered(store.settings(), &overview);
    let selected = selected(store.settings(), &overview).map(|tab| tab.key);
    let select = store.setter(|settings, key: &str| settings.tab = Some(key.to_owned()));

    // On a phone the row scrolls sideways.
    use_effect_with((list.clone(), selected), |(list, _)| {
        let list = list.cast::<HtmlElement>();
        let tab =
            list.as_ref().and_then(|list| list.query_selector("[aria-selected=true]").ok()?);
        if let (Some(list), Some(tab)) = (list, tab.map(JsCast::unchecked_into::<HtmlElement>)) {
            list.set_scroll_left(
                tab.offset_left() + (tab.offset_width() - list.client_width()) / 2,
            );
        }
    });

    let onkeydown = {
        let (tabs, select, list) = (tabs.clone(), select.clone(), list.clone());
        move |event: KeyboardEvent| {
            let at = tabs.iter().position(|tab| Some(tab.key) == selected).unwrap_or_default();
            let next = match event.key().as_str() {
                _ if event.alt_key() || event.meta_key() => return,
                "ArrowRight" => (at + 1) % tabs.len(),
                "ArrowLeft" => (at + tabs.len() - 1) % tabs.len(),
                "Home" => 0,
                "End" => tabs.len() - 1,
                _ => return,
            };
            event.prevent_default();
            select.emit(tabs[next].key);
            if let Some(button) =
                list.cast::<HtmlElement>().and_then(|list| list.children().item(next as u32))
            {
                let _ = button.unchecked_into::<HtmlElement>().focus();
            }
        }
    };
    let button = |tab: &&'static Tab| {
        let (key, is_selected) = (tab.key, Some(tab.key) == selected);
        let why_disabled = tab.why_disabled(&overview).map(str::to_owned);
        html! {
            <button
                {key}
                id={format!("tab-{key}")}
                role="tab"
                class={classes!(why_disabled.is_some().then_some("unavailable"))}
                title={why_disabled.clone()}
                aria-selected={is_selected.to_string()}
                aria-controls="panel"
                tabindex={if is_selected { "0" } else { "-1" }}
                onclick={select.reform(move |_| key)}
            >
                if key == "run" { {Icon::Play.html()} }
                {tab.label}
            </button>
        }
    };
    html! { <div ref={list} class="tabs" role="tablist" aria-label="Views" {onkeydown}>{for tabs.iter().map(button)}</div> }
}

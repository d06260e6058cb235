//! The row of tabs.

use web_sys::HtmlElement;
use yew::prelude::*;

use crate::engine::use_overview;
use crate::state::use_store;
use crate::tabs::{Tab, offered, selected};

#[component]
pub fn TabList() -> Html {
    let (store, overview, list) = (use_store(), use_overview(), use_node_ref());
    let tabs = offered(store.settings(), &overview);
    let selected = selected(store.settings(), &overview).map(|tab| tab.key);
    let select = store.setter(|settings, key: &str| settings.tab = Some(key.to_owned()));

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
                let _ = wasm_bindgen::JsCast::unchecked_into::<HtmlElement>(button).focus();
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
                {tab.label}
            </button>
        }
    };
    html! { <div ref={list} class="tabs" role="tablist" aria-label="Stages" {onkeydown}>{for tabs.iter().map(button)}</div> }
}

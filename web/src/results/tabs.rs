//! The tabs. To add one, add a line to [`TABS`].

use trylevel_link::Settings;
use trylevel_protocol::{Control, DiffKind, Form, Overview};
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::diff::{AssemblyDiff, DiffView, StatesDiff};
use crate::emscripten::{self, EmscriptenDiff};
use crate::engine::use_overview;
use crate::exercise::ExerciseView;
use crate::graph::GraphView;
use crate::run::RunView;
use crate::state::use_store;
use crate::tables::TablesView;

pub struct Tab {
    /// Its name in links, which therefore never changes.
    pub key: &'static str,
    pub label: &'static str,
    pub view: fn() -> Html,
    pub is_offered: fn(&Settings, &Overview) -> bool,
    /// If the engine disables this, the tab shows the reason in place of its view.
    pub control: Option<Control>,
    /// The diff that it shows, if any, for the tools at the end of the tab bar.
    pub diff: Option<DiffKind>,
}

const TABS: &[Tab] = &[
    Tab {
        diff: Some(DiffKind::Personality),
        is_offered: |settings, overview| {
            let can_switch = overview.why_disabled(Control::Personality).is_none();
            is_win32(settings, overview) && can_switch && settings.personality.is_some()
        },
        ..win32("personality", "Rewrite", || html! { <DiffView kind={DiffKind::Personality} /> })
    },
    Tab {
        diff: Some(DiffKind::Registration),
        ..win32(FIRST_TAB, "Registration", || html! { <DiffView kind={DiffKind::Registration} /> })
    },
    Tab {
        diff: Some(DiffKind::States),
        ..win32("states", "State stores", || html! { <StatesDiff /> })
    },
    Tab {
        diff: Some(DiffKind::Assembly),
        control: Some(Control::Assembly),
        ..win32("assembly", "Assembly", || html! { <AssemblyDiff /> })
    },
    Tab {
        control: Some(Control::Tables),
        ..win32("tables", "Tables", || html! { <TablesView /> })
    },
    Tab { control: Some(Control::Graph), ..win32("graph", "Graph", || html! { <GraphView /> }) },
    Tab {
        is_offered: |settings, overview| {
            settings.exercise.is_some() && is_win32(settings, overview)
        },
        control: Some(Control::Run),
        ..win32("exercise", "Exercise", || html! { <ExerciseView /> })
    },
    Tab { control: Some(Control::Run), ..win32("run", "Run", || html! { <RunView /> }) },
    Tab {
        key: emscripten::TAB,
        label: "Emscripten",
        view: || html! { <EmscriptenDiff /> },
        is_offered: |_, overview| overview.emscripten.is_some(),
        control: None,
        diff: Some(DiffKind::Emscripten),
    },
];

const FIRST_TAB: &str = "registration";

const fn win32(key: &'static str, label: &'static str, view: fn() -> Html) -> Tab {
    Tab { key, label, view, is_offered: is_win32, control: None, diff: None }
}

fn is_win32(_: &Settings, overview: &Overview) -> bool {
    overview.form != Form::Wasm
}

fn offered(settings: &Settings, overview: &Overview) -> Vec<&'static Tab> {
    // The other tabs would give the answers away.
    let is_fair = |tab: &Tab| settings.exercise.is_none() || tab.control == Some(Control::Run);
    TABS.iter().filter(|tab| is_fair(tab) && (tab.is_offered)(settings, overview)).collect()
}

pub fn selected(settings: &Settings, overview: &Overview) -> Option<&'static Tab> {
    let tabs = offered(settings, overview);
    let named = |key: &str| tabs.iter().find(|tab| tab.key == key);
    settings.tab.as_deref().and_then(named).or_else(|| named(FIRST_TAB)).or(tabs.first()).copied()
}

impl Tab {
    pub fn why_disabled<'a>(&self, overview: &'a Overview) -> Option<&'a str> {
        overview.why_disabled(self.control?)
    }
}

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

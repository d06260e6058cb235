//! The tabs. Each is a module here and an entry of [`TABS`], and none imports another.

pub mod exercise;
mod graph;
mod marking;
mod run;
mod stages;
mod tables;
mod targets;

pub use run::is_presenting;
use trylevel_link::Settings;
use trylevel_protocol::{Control, DiffKind, Form, Overview};
use yew::prelude::*;

use crate::diff::DiffView;
use crate::state::{MARKING_TAB, allows_run, hides_solution};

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
        is_offered: |settings, overview| {
            settings.exercise.is_some() && is_win32(settings, overview)
        },
        control: Some(Control::Run),
        ..win32("exercise", "Exercise", || html! { <exercise::ExerciseView /> })
    },
    Tab {
        is_offered: |settings, _| settings.tab.as_deref() == Some(MARKING_TAB),
        ..win32(MARKING_TAB, "Marking", || html! { <marking::MarkingView /> })
    },
    Tab {
        is_offered: |settings, overview| allows_run(settings) && is_win32(settings, overview),
        control: Some(Control::Run),
        ..win32("run", "Run", || html! { <run::RunView /> })
    },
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
        ..win32(
            DEFAULT_TAB,
            "Registration",
            || html! { <DiffView kind={DiffKind::Registration} /> },
        )
    },
    Tab {
        diff: Some(DiffKind::States),
        ..win32("states", "State stores", || html! { <stages::StatesDiff /> })
    },
    Tab {
        diff: Some(DiffKind::Assembly),
        control: Some(Control::Assembly),
        ..win32("assembly", "Assembly", || html! { <stages::AssemblyDiff /> })
    },
    Tab {
        is_offered: |settings, overview| {
            is_win32(settings, overview) || overview.form == Form::Win64
        },
        control: Some(Control::Tables),
        ..win32("tables", "Tables", || html! { <tables::TablesView /> })
    },
    Tab {
        is_offered: |_, overview| overview.form != Form::Wasm,
        control: Some(Control::Graph),
        ..win32("graph", "Graph", || html! { <graph::GraphView /> })
    },
    Tab {
        key: targets::TAB,
        label: "Other targets",
        view: || html! { <targets::TargetsView /> },
        is_offered: |_, _| true,
        control: None,
        diff: None,
    },
];

/// The tab of a link that names none.
const DEFAULT_TAB: &str = "registration";

const fn win32(key: &'static str, label: &'static str, view: fn() -> Html) -> Tab {
    Tab { key, label, view, is_offered: is_win32, control: None, diff: None }
}

fn is_win32(_: &Settings, overview: &Overview) -> bool {
    !overview.form.is_for_another_target()
}

pub fn offered(settings: &Settings, overview: &Overview) -> Vec<&'static Tab> {
    // The other tabs would give the answers away.
    let is_fair = |tab: &Tab| {
        !hides_solution(settings) || tab.control == Some(Control::Run) || tab.key == MARKING_TAB
    };
    TABS.iter().filter(|tab| is_fair(tab) && (tab.is_offered)(settings, overview)).collect()
}

/// Other targets takes an example's IR for the other targets from the gallery, in place of clang.
pub fn shows_examples(settings: &Settings) -> bool {
    matches!(settings.tab.as_deref(), Some(targets::TAB | targets::EMSCRIPTEN_TAB))
}

pub fn selected(settings: &Settings, overview: &Overview) -> Option<&'static Tab> {
    let tabs = offered(settings, overview);
    let named = |key: &str| tabs.iter().find(|tab| tab.key == key);
    let asked = settings
        .tab
        .as_deref()
        .map(|key| if key == targets::EMSCRIPTEN_TAB { targets::TAB } else { key });
    let preferred = [asked, Some(DEFAULT_TAB), Some(targets::TAB)];
    preferred.into_iter().flatten().find_map(named).or(tabs.first()).copied()
}

impl Tab {
    pub fn why_disabled<'a>(&self, overview: &'a Overview) -> Option<&'a str> {
        overview.why_disabled(self.control?)
    }
}

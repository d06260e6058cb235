//! What a first visit is told: what this is, and three ways in.

use trylevel_gallery::examples;
use trylevel_link::Settings;
use yew::prelude::*;

use crate::lesson::next_lesson;
use crate::state::{Action, Origin, Pane, Store, Work, use_store};
use crate::widgets::{Icon, icon_button};

/// The example that "Watch a throw" runs.
const THROW: &str = "140-throw";

/// While the welcome is on view, the way to close it. It goes for good once the work or its settings change.
#[hook]
pub fn use_welcome(store: &Store, first_visit: bool) -> Option<Callback<()>> {
    let shown = use_state_eq(|| first_visit);
    let at_start = use_memo((), |()| (store.generation, store.work.settings.clone()));
    let is_untouched = (store.generation, store.work.settings.clone()) == *at_start
        && !store.work.is_own()
        && !store.input_hidden;
    if *shown && !is_untouched {
        shown.set(false);
    }
    (*shown && is_untouched).then(|| Callback::from(move |()| shown.set(false)))
}

#[derive(Properties, PartialEq)]
pub struct WelcomeProps {
    pub onclose: Callback<()>,
}

#[component]
pub fn Welcome(WelcomeProps { onclose }: &WelcomeProps) -> Html {
    html! {
        <section class="welcome" aria-label="Welcome">
            <WaysIn />
            {icon_button(Icon::Close, "Close the welcome", onclose.reform(drop))}
        </section>
    }
}

/// The Help menu has these too.
#[component]
pub fn WaysIn() -> Html {
    let store = use_store();
    let open = |work: fn() -> Option<Work>| {
        store.on(move |_| Action::Open(work().unwrap_or_default(), Origin::Opened))
    };
    let start_afresh = {
        let store = store.clone();
        move |_| {
            store.dispatch(Action::Open(Work::default(), Origin::Opened));
            store.dispatch(Action::JumpTo { pane: Pane::Source, line: 1, column: 1 });
        }
    };
    html! {
        <div class="ways-in">
            <p>{"See what a compiler adds to your C++ so that exceptions work on 32-bit Windows, and follow a throw step by step."}</p>
            <div class="buttons">
                <button class="menu-item primary" onclick={open(throw)}>{Icon::Play.html()}{"Watch a throw"}</button>
                <button class="menu-item" onclick={open(|| Some(next_lesson()?.into()))}>{"Start the lessons"}</button>
                <button class="menu-item" onclick={start_afresh}>{"Paste your own C++ or IR"}</button>
                <a href="manual-page.html" target="_blank">{"Read the manual"}{Icon::Outside.html()}</a>
            </div>
        </div>
    }
}

fn throw() -> Option<Work> {
    let example = examples().iter().find(|example| example.files.folder == THROW)?;
    let settings = Settings { tab: Some("run".into()), ..example.about.settings.clone() };
    Some(Work { settings: settings.into(), ..example.into() })
}

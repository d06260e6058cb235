//! The menu of things to open: the gallery, and the user's own recent work.

use trylevel_gallery::{EXAMPLES, Example};
use yew::prelude::*;

use crate::glue::{self, Draft};
use crate::state::{Action, Origin, Store, use_store};

/// The gallery's later groups are folded away.
const EVERYDAY_GROUPS: usize = 2;

#[component]
pub fn Examples() -> Html {
    let store = use_store();
    let drafts = use_state(glue::list_drafts);
    let forget = {
        let drafts = drafts.setter();
        move |_| {
            glue::forget_drafts();
            drafts.set(Vec::new());
        }
    };
    let group = |examples: &'static [Example]| {
        html! {
            <section>
                <h2>{&examples[0].about.group}</h2>
                {for examples.iter().map(|example| example_item(&store, example))}
            </section>
        }
    };
    let groups = EXAMPLES.chunk_by(|a, b| a.about.group == b.about.group);
    let groups = groups.filter(|group| group[0].about.lesson.is_none());
    html! {
        <div class="menu examples">
            {for groups.clone().take(EVERYDAY_GROUPS).map(group)}
            <details><summary>{"Specialist examples"}</summary>{for groups.skip(EVERYDAY_GROUPS).map(group)}</details>
            if !drafts.is_empty() {
                <section>
                    <h2>{"Your recent work"}</h2>
                    {for drafts.iter().map(|draft| draft_item(&store, draft))}
                    <button class="menu-item minor" onclick={forget}>{"Forget these"}</button>
                </section>
            }
        </div>
    }
}

fn example_item(store: &Store, example: &'static Example) -> Html {
    let onclick = store.on(move |_| Action::Open(example.into(), Origin::Opened));
    html! { <button class="menu-item" {onclick}>{&example.about.settings.title}</button> }
}

fn draft_item(store: &Store, draft: &Draft) -> Html {
    let fragment = draft.fragment();
    let onclick = store.on(move |_| Action::open_link(&fragment, Origin::Opened));
    html! { <button class="menu-item" {onclick}><span>{draft.name()}</span><small>{draft.when()}</small></button> }
}

//! The menu of things to open: the gallery, and the user's own recent work.

use trylevel_gallery::{Example, examples};
use yew::prelude::*;

use super::recent::RecentWork;
use crate::state::{Action, Origin, Store, use_store};

/// The gallery's later groups are folded away.
const EVERYDAY_GROUPS: usize = 2;

#[component]
pub fn Examples() -> Html {
    let store = use_store();
    let group = |examples: &'static [Example]| {
        html! {
            <section>
                <h2>{&examples[0].about.group}</h2>
                {for examples.iter().map(|example| example_item(&store, example))}
            </section>
        }
    };
    let groups = examples().chunk_by(|a, b| a.about.group == b.about.group);
    let groups = groups.filter(|group| group[0].about.lesson.is_none());
    html! {
        <div class="menu examples">
            {for groups.clone().take(EVERYDAY_GROUPS).map(group)}
            <details><summary>{"Specialist examples"}</summary>{for groups.skip(EVERYDAY_GROUPS).map(group)}</details>
            <RecentWork />
        </div>
    }
}

fn example_item(store: &Store, example: &'static Example) -> Html {
    let onclick = store.on(move |_| Action::Open(example.into(), Origin::Opened));
    html! { <button class="menu-item" {onclick}>{&example.about.settings.title}</button> }
}

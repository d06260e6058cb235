//! The user's own recent work, in the menu of things to open.

use yew::prelude::*;

use crate::glue::{self, Draft};
use crate::state::{Action, Origin, Store, use_store};

/// How many are listed without asking.
const NEWEST: usize = 8;

#[component]
pub fn RecentWork() -> Html {
    let (store, redraw) = (use_store(), use_force_update());
    let (drafts, forgotten) = (glue::list_drafts(), glue::count_forgotten());
    let (newest, older) = drafts.split_at(drafts.len().min(NEWEST));
    let button = |label: String, act: fn()| {
        let redraw = redraw.clone();
        let onclick = move |event: MouseEvent| {
            // The menu stays open, to show what has happened and the way to undo it.
            event.stop_propagation();
            act();
            redraw.force_update();
        };
        html! { <button class="menu-item minor" {onclick}>{label}</button> }
    };
    html! {
        if !drafts.is_empty() || forgotten > 0 {
            <section role="group" aria-label="Your recent work">
                <h2>{"Your recent work"}</h2>
                {for newest.iter().map(|draft| item(&store, draft))}
                if !older.is_empty() {
                    <details>
                        <summary>{format!("{} older", older.len())}</summary>
                        {for older.iter().map(|draft| item(&store, draft))}
                    </details>
                }
                if !drafts.is_empty() { {button("Forget these".into(), glue::forget_drafts)} }
                if forgotten > 0 { {button(format!("Bring back the {forgotten} forgotten"), glue::recall_drafts)} }
            </section>
        }
    }
}

fn item(store: &Store, draft: &Draft) -> Html {
    let fragment = draft.fragment();
    let onclick = store.on(move |_| Action::open_link(&fragment, Origin::Opened, |_| true));
    html! { <button class="menu-item" {onclick}><span>{draft.name()}</span><small>{draft.when()}</small></button> }
}

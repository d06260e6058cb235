//! What the page has to say about something that the user just did, or in place of a view.

use gloo_timers::callback::Timeout;
use trylevel_protocol::{Place, Unavailable};
use yew::prelude::*;

use super::{Icon, icon_button, prose};
use crate::state::{Action, Message, Origin, Pane, Store, use_store};

const MOMENT_MS: u32 = 2500;

#[component]
pub fn Messages() -> Html {
    let store = use_store();
    let dismiss = store.on(|()| Action::Tell(None));
    let close = icon_button(Icon::Close, "Dismiss", dismiss.reform(drop));
    use_effect_with(store.message.clone(), move |message| {
        let timer = matches!(message, Some(Message::Done(_)))
            .then(|| Timeout::new(MOMENT_MS, move || dismiss.emit(())));
        move || drop(timer)
    });

    let toast = match &store.message {
        None => Html::default(),
        Some(Message::Done(text)) => html! { <div class="toast">{text}</div> },
        Some(Message::Failed(text)) => html! {
            <div class="toast error" role="alert">{Icon::Error.html()}<span>{prose(text)}</span>{close}</div>
        },
    };
    html! { <div class="messages" role="status">{toast}if store.offered.is_some() { {offer(&store)} }</div> }
}

fn offer(store: &Store) -> Html {
    let (text, button) = match store.origin {
        _ if store.is_back => ("Your earlier work is back.", "Open the other again"),
        Origin::Compiled => ("The compiled source took the place of your IR.", "Back to my work"),
        _ => ("This took the place of your work.", "Back to my work"),
    };
    html! {
        <div class="toast offer">
            <span>{text}</span>
            <button onclick={store.on(|_| Action::GoBack)}>{button}</button>
            {icon_button(Icon::Close, "Dismiss", store.on(|_| Action::DeclineOffer))}
        </div>
    }
}

/// Stands in for a view that has nothing to show.
pub fn unavailable(store: &Store, Unavailable { message, place }: &Unavailable) -> Html {
    html! {
        <div class="empty">
            <p>{prose(message)}</p>
            if let Some(Place { line, column, .. }) = place.filter(|_| !store.settings().embed) {
                <button onclick={store.on(move |_| Action::JumpTo { pane: Pane::Ir, line, column })}>{format!("Go to line {line}")}</button>
            }
        </div>
    }
}

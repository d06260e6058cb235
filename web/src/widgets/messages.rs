//! What the page has to say about something that the user just did.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::{Icon, icon_button};
use crate::state::{Action, Message, use_store};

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
            <div class="toast error" role="alert">{Icon::Error.html()}<span>{text}</span>{close}</div>
        },
        Some(Message::Replaced) => html! {
            <div class="toast">
                <span>{"This took the place of your work."}</span>
                <button onclick={store.on(|_| Action::GoBack)}>{"Back to my work"}</button>
                {close}
            </div>
        },
    };
    html! { <div class="messages" role="status">{toast}</div> }
}

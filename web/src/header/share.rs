//! Passing the work on: its link, a title and a note, and an `<iframe>`.

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::address::TOO_LARGE;
use crate::glue;
use crate::state::{Action, Work, use_store, use_text};
use crate::tabs::exercise;
use crate::widgets::{Icon, icon_button};

fn url(work: &Work) -> Option<String> {
    Some(format!("{}#{}", glue::page_url(), work.fragment()?))
}

fn iframe(url: &str, title: &str) -> String {
    let escape =
        |text: &str| text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
    let (url, title) = (escape(url), escape(if title.is_empty() { "trylevel" } else { title }));
    format!(
        r#"<iframe title="{title}" width="100%" height="560" allow="clipboard-write" src="{url}"></iframe>"#
    )
}

#[component]
pub fn CopyLink() -> Html {
    let store = use_store();
    let onclick = move |_| match url(&store.work) {
        Some(url) => store.copy("Link", &url),
        None => store.dispatch(Action::fail(TOO_LARGE)),
    };
    html! { <button class="primary copy-link" {onclick}>{Icon::Link.html()}<span>{"Copy link"}</span></button> }
}

/// Leads from an embedded frame to the whole page.
#[component]
pub fn OpenInFull() -> Html {
    let (store, ir) = (use_store(), use_text());
    let href = use_memo(Work { ir, ..store.work.clone() }, |work| url(&work.with_embed(false)));
    html! { <a href={(*href).clone()} target="_blank" rel="noopener">{"Open in trylevel"}{Icon::Outside.html()}</a> }
}

#[component]
pub fn Share() -> Html {
    let (store, ir) = (use_store(), use_text());
    let addresses = use_memo(Work { ir, ..store.work.clone() }, |work| {
        let exercise = Work { settings: exercise::set_from(&work.settings).into(), ..work.clone() };
        Some((
            url(work)?,
            iframe(&url(&work.with_embed(true))?, &work.settings.title),
            url(&exercise)?,
        ))
    });
    let set_title = store.setter(|settings, event: InputEvent| {
        settings.title = event.target_unchecked_into::<HtmlInputElement>().value();
    });
    let set_note = store.setter(|settings, event: InputEvent| {
        settings.note = event.target_unchecked_into::<HtmlTextAreaElement>().value();
    });
    let copyable = |label: &'static str, button: &'static str, text: &String| {
        let (store, copied) = (store.clone(), text.clone());
        let onfocus =
            |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
        html! {
            <div class="copyable">
                <label>{label}<input readonly=true value={text.clone()} {onfocus} /></label>
                {icon_button(Icon::Copy, button, (move |_| store.copy(label, &copied)).into())}
            </div>
        }
    };
    html! {
        <div class="form">
            <label>{"Title"}<input value={store.settings().title.clone()} oninput={set_title} /></label>
            <label>{"Note"}<textarea rows="4" value={store.settings().note.clone()} oninput={set_note} /></label>
            if let Some((link, frame, exercise)) = &*addresses {
                {copyable("Link", "Copy this link", link)}
                {copyable("Embed code", "Copy the embed code", frame)}
                {copyable("Exercise link", "Copy the exercise link", exercise)}
                <p>{"The link holds the source and its settings, the IR, the tab and any chosen lines. Nothing is sent to a server."}</p>
            } else {
                <p>{TOO_LARGE}</p>
            }
        </div>
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_title_stays_inside_its_attribute() {
        let code = super::iframe("https://example.org/?a&b#v1.x", r#""><script>"#);
        assert!(code.starts_with(r#"<iframe title="&quot;>&lt;script>" "#), "{code}");
        assert!(code.ends_with(r#" src="https://example.org/?a&amp;b#v1.x"></iframe>"#), "{code}");
    }
}

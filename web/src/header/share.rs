//! Passing the work on: its link, a title and a note, and an `<iframe>`.

use trylevel_link::Settings;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::view_menu::text_size;
use crate::address::TOO_LARGE;
use crate::state::{Action, Store, Work, use_store, use_text};
use crate::widgets::description::{LONGEST_NOTE, LONGEST_TITLE, is_too_long};
use crate::widgets::drawing::shortened;
use crate::widgets::{Icon, copyable, save_as_file, url};

fn iframe(url: &str, title: &str, height: u32) -> String {
    let escape =
        |text: &str| text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
    let (url, title) = (escape(url), escape(if title.is_empty() { "trylevel" } else { title }));
    format!(
        r#"<iframe title="{title}" width="100%" height="{height}" allow="clipboard-write" src="{url}"></iframe>"#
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
    let href =
        use_memo(Work { ir, ..store.work.clone() }, |work| url(&work.with(|it| it.embed = false)));
    html! { <a href={(*href).clone()} target="_blank" rel="noopener">{"Open in trylevel"}{Icon::Outside.html()}</a> }
}

#[component]
pub fn Share() -> Html {
    let (store, ir) = (use_store(), use_text());
    let addresses = use_memo(Work { ir: ir.clone(), ..store.work.clone() }, |work| {
        let embed = work.with(|it| (it.size, it.embed) = (text_size(it), true));
        let title = shortened(&work.settings.title, LONGEST_TITLE);
        let height = if work.settings.tab.as_deref() == Some("run") { 720 } else { 560 };
        Some((url(work)?, iframe(&url(&embed)?, &title, height)))
    });
    let Settings { title, note, .. } = store.settings();
    let set_title = store.on(|event: InputEvent| {
        Action::EditTitle(event.target_unchecked_into::<HtmlInputElement>().value())
    });
    let set_note = store.on(|event: InputEvent| {
        Action::EditNote(event.target_unchecked_into::<HtmlTextAreaElement>().value())
    });
    html! {
        <div class="form">
            if is_too_long(title, LONGEST_TITLE) {
                {cut_button(&store, "title", LONGEST_TITLE, |settings| &mut settings.title)}
            } else {
                <label>{"Title"}<input maxlength={LONGEST_TITLE.to_string()} value={title.clone()} oninput={set_title} /></label>
            }
            if is_too_long(note, LONGEST_NOTE) {
                {cut_button(&store, "note", LONGEST_NOTE, |settings| &mut settings.note)}
            } else {
                <label>{"Note"}<textarea rows="4" maxlength={LONGEST_NOTE.to_string()} value={note.clone()} oninput={set_note} /></label>
            }
            <p>{format!("A title can have up to {LONGEST_TITLE} characters, and a note up to {LONGEST_NOTE}.")}</p>
            if let Some((link, frame)) = &*addresses {
                {copyable(&store, "Link", "Copy this link", link)}
                {copyable(&store, "Embed code", "Copy the embed code", frame)}
                <p>
                    {format!("The link holds your code, your answers and what is on view, in {} characters. ", link.len())}
                    {"Nothing is sent to a server. If that is too long for a chat, send it as a file, which opens when it is dropped on this page."}
                </p>
            } else {
                <p>{TOO_LARGE}</p>
            }
            {save_as_file(&store, Work { ir, ..store.work.clone() })}
        </div>
    }
}

/// Stands in for the field of a text that came in a link, and is too long to edit.
fn cut_button(
    store: &Store,
    what: &str,
    limit: usize,
    field: fn(&mut Settings) -> &mut String,
) -> Html {
    let cut = move |settings: &mut Settings| *field(settings) = shortened(field(settings), limit);
    let onclick = store.on(move |_| Action::Change(Box::new(cut)));
    html! { <button {onclick}>{format!("Cut the {what} to {limit} characters, to edit it")}</button> }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_title_stays_inside_its_attribute() {
        let code = super::iframe("https://example.org/?a&b#v1.x", r#""><script>"#, 560);
        assert!(code.starts_with(r#"<iframe title="&quot;>&lt;script>" "#), "{code}");
        assert!(code.ends_with(r#" src="https://example.org/?a&amp;b#v1.x"></iframe>"#), "{code}");
    }
}

//! Files and pasted text. Wherever they land, C and C++ go to the source, IR goes to the IR, and a
//! class's links are marked.

use trylevel_homework::{count_links, only_link};
use trylevel_link::is_link;
use trylevel_source::{Bitcode, Kind, Language};
use yew::prelude::*;

use crate::clang::LANGUAGES;
use crate::glue;
use crate::state::{Action, Class, MARKING_TAB, Origin, Pane, Store, Text, index_of};

/// A larger file is not even read. The engine has its own limit on the text.
const LARGEST_FILE: usize = 64 << 20;

#[hook]
pub fn use_arrivals(store: &Store) {
    let (store, also_store) = (store.clone(), store.clone());
    use_effect_with((), move |()| {
        type OnFile = dyn Fn(String, f64, Option<Vec<u8>>, Option<String>);
        let on_file = move |name: String,
                            size: f64,
                            bytes: Option<Vec<u8>>,
                            text: Option<String>| {
            store.dispatch(match bytes.zip(text) {
                Some((bytes, _)) if Bitcode::starts(&bytes) => Action::OpenBitcode(bytes.into()),
                Some((_, text)) => open_file(&name, &text, &store),
                None if size > LARGEST_FILE as f64 => Action::fail(format!(
                    "{name} is larger than the limit of {} MiB.",
                    LARGEST_FILE >> 20
                )),
                None => Action::fail(format!("{name} could not be read.")),
            })
        };
        glue::accept_files(LARGEST_FILE, glue::function::<OnFile>(on_file));

        let take = move |text: String, pane: Option<String>| {
            let action = reroute(&text, pane.as_deref(), &also_store)
                .filter(|_| !also_store.settings().embed);
            action.map(|action| also_store.dispatch(action)).is_some()
        };
        glue::accept_text(glue::function::<dyn Fn(String, Option<String>) -> bool>(take));
    });
}

/// What is neither goes to the IR, where the engine says what it is.
fn open_file(name: &str, text: &str, store: &Store) -> Action {
    let language = Language::of_file(name).map(|it| LANGUAGES[index_of(Language::ALL, it)]);
    match Kind::of(text) {
        Kind::Unknown | Kind::Assembly if is_for_marking(text, store) => mark(text, store),
        _ if is_link(text) => open_link(text),
        Kind::Unknown
            if language.is_none()
                && let Some(link) = only_link(text) =>
        {
            open_link(&link)
        }
        _ if text.contains('\0') => Action::OpenIr(Text::new(text), Origin::Opened),
        Kind::Source(_) => Action::open_source(text, language),
        Kind::Unknown if language.is_some() => Action::open_source(text, language),
        _ => Action::OpenIr(Text::new(text), Origin::Opened),
    }
}

/// `None` leaves the text to the editor of `pane`, if there is one.
fn reroute(text: &str, pane: Option<&str>, store: &Store) -> Option<Action> {
    // A line or less is too little to go by: it may be meant for a comment.
    let is_scrap = !text.trim().contains(['\n', '{']);
    match Kind::of(text) {
        Kind::Unknown | Kind::Assembly if is_for_marking(text, store) => Some(mark(text, store)),
        _ if is_link(text) && pane.is_none() => Some(open_link(text)),
        Kind::Unknown if pane.is_none() => only_link(text).as_deref().map(open_link),
        _ if is_scrap => None,
        Kind::Ir if pane != Some(Pane::Ir.key()) => {
            Some(Action::OpenIr(Text::new(text), Origin::Opened))
        }
        Kind::Source(_) if pane != Some(Pane::Source.key()) => {
            Some(Action::open_source(text, None))
        }
        _ => None,
    }
}

fn open_link(link: &str) -> Action {
    Action::open_link(link, Origin::Opened, |_| false)
}

fn is_marking(store: &Store) -> bool {
    store.settings().tab.as_deref() == Some(MARKING_TAB)
}

fn is_for_marking(text: &str, store: &Store) -> bool {
    count_links(text) >= if is_marking(store) { 1 } else { 2 }
}

/// Late ones join those that are on view.
fn mark(links: &str, store: &Store) -> Action {
    let earlier = if is_marking(store) { store.class.links.trim_end() } else { "" };
    let links = format!("{earlier}\n{links}").trim_start().into();
    Action::Mark(Class { links, set: store.class.set.clone() })
}

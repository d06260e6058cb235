//! What is fetched when. The examples and lessons come before the first view only if it shows them.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use yew::prelude::*;

use crate::glue;
use crate::state::{Action, Store};
use crate::tabs::shows_examples;

const INCOMPLETE: &str =
    "Part of the page could not be fetched. Your work is safe: reload to try again.";

/// Calls `draw` once the page has all that the link in the address bar needs.
pub fn before_first_view(draw: fn()) {
    let fragment = glue::fragment_at_start();
    let shows_gallery = |link: trylevel_link::Link| {
        link.settings.lesson.is_some() || shows_examples(&link.settings)
    };
    if fragment.is_empty() || trylevel_link::decode(&fragment).is_ok_and(shows_gallery) {
        fetch_gallery(move |_| draw());
    } else {
        draw();
    }
}

/// Fetches the rest once the engine has nothing more to do for the first view, or sooner if the user
/// does not wait for that.
#[hook]
pub fn use_after_first_view(store: &Store, is_engine_busy: bool) {
    /// One answer may lead a view to ask for another.
    const QUIET_MS: u32 = 100;
    let is_due = use_state_eq(|| false);
    let make_due = is_due.setter();
    let tell = store
        .on(|has_come| if has_come { Action::GalleryArrived } else { Action::fail(INCOMPLETE) });
    use_effect_with((*is_due, is_engine_busy), move |&(is_due, is_busy)| {
        let waiting = (!is_due).then(|| {
            let listeners = ["pointerdown", "focusin"].map(|event| {
                let make_due = make_due.clone();
                EventListener::once(&glue::window(), event, move |_| make_due.set(true))
            });
            (listeners, (!is_busy).then(|| Timeout::new(QUIET_MS, move || make_due.set(true))))
        });
        move || drop(waiting)
    });
    use_effect_with(*is_due, move |&is_due| {
        if is_due {
            let also_tell = tell.clone();
            fetch_gallery(move |has_come| tell.emit(has_come));
            glue::fetch_the_rest(glue::function::<dyn Fn()>(move || also_tell.emit(false)));
        }
    });
}

fn fetch_gallery(done: impl Fn(bool) + 'static) {
    glue::fetch_gallery(glue::function::<dyn Fn(Option<String>)>(move |file: Option<String>| {
        done(file.inspect(|file| trylevel_gallery::load(file)).is_some())
    }));
}

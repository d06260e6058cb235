//! Folding the input away. A diff shows the IR twice already, so IR that arrives whole and sound
//! leaves only a strip behind, which brings the editor back.

use trylevel_protocol::{Answer, Question};
use yew::prelude::*;

use super::has_focus_in;
use crate::engine::{use_engine, use_overview};
use crate::glue;
use crate::state::{Action, Origin, Pane, Store, use_store};
use crate::widgets::Icon;

#[hook]
pub fn use_folding(store: &Store) {
    let (store, engine) = (store.clone(), use_engine());
    // An input that the user has hidden stays hidden, whatever is opened.
    let was_folded = use_mut_ref(|| false);
    use_effect_with(store.input_hidden, {
        let was_folded = was_folded.clone();
        move |&hidden| *was_folded.borrow_mut() &= hidden
    });
    use_effect_with(store.generation, move |&generation| {
        let (opened, latest) = (store.work.ir.clone(), store.clone());
        let fold = move |wanted: bool| {
            if wanted != store.input_hidden && (wanted || *was_folded.borrow()) {
                was_folded.replace(wanted);
                store.dispatch(Action::HideInput(wanted));
            }
        };
        if latest.pane != Pane::Ir || opened.is_empty() {
            return fold(false);
        }
        engine.ask(Question::Overview, move |reply| {
            let is_untouched = (latest.generation, latest.pane) == (generation, Pane::Ir)
                && latest.work.ir == opened;
            if let (Answer::Overview(overview), true) = (reply.answer, is_untouched) {
                // Problems are listed under the editor, and that is where they are mended.
                fold(!reply.stale && overview.problems.is_empty() && overview.selected.is_some());
            }
        });
    });
}

/// What is left of the input while it is folded. The keyboard's focus passes between the two.
#[component]
pub fn Strip() -> Html {
    let (store, problems) = (use_store(), use_overview().problems.len());
    let is_pasted = store.origin == Origin::Typed;
    use_effect_with(store.input_hidden, move |&hidden| match hidden {
        // The browser may already have taken the focus from the hidden editor.
        true if is_pasted && !has_focus_in("#app") => glue::focus(".input-strip"),
        true if has_focus_in(".input, .hide-input") => glue::focus(".input-strip"),
        false if has_focus_in(".input-strip") => glue::focus(".editor:not([hidden]) .cm-content"),
        _ => {}
    });
    html! {
        <button class="input-strip" onclick={store.on(|_| Action::HideInput(false))}>
            {Icon::Sidebar.html()}
            <span>{"Show the input"}</span>
            if problems > 0 { <span class="warning" title="The input has problems">{Icon::Warning.html()}</span> }
        </button>
    }
}

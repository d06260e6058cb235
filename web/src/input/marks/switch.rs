//! The switch that hides the marks. This browser remembers it.

use yew::prelude::*;

use crate::glue;
use crate::state::{Action, Store, use_store};

const PREFERENCE: &str = "marks";
const HIDDEN: &str = "hidden";

#[hook]
pub fn use_remembered_switch(store: &Store) {
    let hide = store.on(Action::HideMarks);
    use_effect_with((), move |()| hide.emit(glue::load_preference(PREFERENCE) == HIDDEN));
}

#[component]
pub fn MarksSwitch() -> Html {
    let store = use_store();
    let are_shown = !store.marks_hidden;
    let onchange = store.on(move |_| {
        glue::save_preference(PREFERENCE, if are_shown { HIDDEN } else { "" });
        Action::HideMarks(are_shown)
    });
    html! {
        <div>
            <label class="switch">
                <input type="checkbox" role="switch" checked={are_shown} {onchange} />
                {"States on the source"}
            </label>
            <p>{"Show the scopes, the states of calls and the inserted lines in your C or C++."}</p>
        </div>
    }
}

//! Everything under the header, and which parts of it get the room. `workspace.css` does the rest.

mod folding;
mod welcome;

use folding::{Strip, use_folding};
pub use welcome::WaysIn;
use welcome::{Welcome, use_welcome};
use yew::prelude::*;

use crate::glue;
use crate::header::Introduction;
use crate::input::{Input, Splitter};
use crate::lesson::{self, LessonView};
use crate::state::{Store, is_prediction, use_store};
use crate::tabs::is_presenting;

#[derive(Properties, PartialEq)]
pub struct WorkspaceProps {
    /// The page was opened without a link.
    pub first_visit: bool,
    /// The results.
    pub children: Html,
}

#[component]
pub fn Workspace(WorkspaceProps { first_visit, children }: &WorkspaceProps) -> Html {
    let store = use_store();
    use_folding(&store);
    let welcome = use_welcome(&store, *first_visit);
    let lesson = lesson::position(store.settings());
    let input_first =
        use_order(&store, welcome.is_some() || lesson.is_some() || store.work.is_empty());
    // Nobody can predict the output of a program that they cannot see.
    let embed = store.settings().embed && !is_prediction(store.settings());
    let class = classes!(
        "workspace",
        embed.then_some("embedded"),
        (store.input_hidden && !embed).then_some("folded"),
        input_first.then_some("input-first")
    );
    html! {
        <main {class}>
            <div class="preface">
                if let Some(onclose) = welcome { <Welcome {onclose} /> }
                if let Some(position) = lesson {
                    <LessonView key={store.generation} {position} />
                } else {
                    <Introduction />
                }
            </div>
            if !embed { <Strip /> }
            if !embed || is_presenting(store.settings()) { <Input /> }
            if !embed { <Splitter /> }
            {children.clone()}
        </main>
    }
}

/// Whether the input comes before the results on a small screen, where the page is one column that
/// scrolls. That is settled when work is opened, and not at all while an editor is in use.
#[hook]
fn use_order(store: &Store, input_first: bool) -> bool {
    let order = use_mut_ref(|| input_first);
    let is_editing = *use_memo(store.generation, |_| {
        let is_editing = has_focus_in(".editor") && !input_first;
        if !is_editing {
            order.replace(input_first);
        }
        is_editing
    });

    let seen = use_mut_ref(|| None);
    let stays = is_editing || store.work.is_empty();
    use_effect_with((store.generation, store.settings().tab.clone()), move |(generation, _)| {
        match seen.replace(Some(*generation)) {
            Some(before) if before == *generation => reveal_results(),
            Some(_) if !stays => glue::window().scroll_to_with_x_and_y(0.0, 0.0),
            _ => {}
        }
    });
    *order.borrow()
}

/// Scrolls a small screen to the results. An embed would scroll the page around it too, so there
/// only the frame's own window moves.
pub fn reveal_results() {
    let (window, results) = (glue::window(), glue::document().query_selector(".results"));
    let height = window.inner_height().ok().and_then(|height| height.as_f64());
    if let (Ok(Some(results)), Some(height)) = (results, height) {
        let bounds = results.get_bounding_client_rect();
        window.scroll_by_with_x_and_y(0.0, (bounds.bottom() - height).max(0.0).min(bounds.top()));
    }
}

fn has_focus_in(selector: &str) -> bool {
    let focused = glue::document().active_element();
    focused.is_some_and(|it| it.closest(selector).is_ok_and(|it| it.is_some()))
}

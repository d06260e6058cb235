//! The side-by-side diff that most tabs are.
//!
//! The engine aligns and folds the rows. Only a window of them is fetched and drawn, and blank space
//! stands in for the rest, so a long diff costs no more than a short one.

mod excerpt;
mod explanation;
mod grid;
mod keys;
mod markdown;
mod row;
mod slide;
mod tools;
mod viewport;

use std::ops::Range;
use std::rc::Rc;

pub use explanation::Explanation;
use grid::Grid;
pub use tools::DiffTools;
use tools::side_label;
use trylevel_protocol::{Answer, Diff, DiffKind, DiffQuestion, Focus, Question, Side, Window};
use yew::prelude::*;

use crate::engine::use_reply;
use crate::state::{Action, State, Store, use_store};
use crate::widgets::unavailable;

/// Rows in a window: enough for the tallest screen, or for a few screens of scrolling on a laptop.
const WINDOW_ROWS: u32 = 140;

#[derive(Properties, PartialEq)]
pub struct DiffProps {
    pub kind: DiffKind,
    /// The controls that go beside the left label and the right.
    #[prop_or_default]
    pub controls: [Html; 2],
}

#[component]
pub fn DiffView(props: &DiffProps) -> Html {
    let store = use_store();
    let (window, on_view) = (use_window(&store), use_mut_ref(|| None::<Range<u32>>));
    // While the user types, every row costs time at every key, so only those on view are drawn.
    let held = on_view.borrow().clone().filter(|_| store.typing);
    let limit = held.as_ref().map_or(WINDOW_ROWS, |rows| rows.len() as u32);
    let question = DiffQuestion {
        window: (*window).clone(),
        held_at: held.map(|rows| rows.start),
        row_limit: if store.printing { u32::MAX } else { limit },
        ..store.diff_question(props.kind)
    };
    let reply = use_reply(Some(Question::Diff(question)));
    let shown = use_memo(reply.clone(), |reply| {
        match reply.as_deref().map(|reply| (&reply.question, &reply.answer)) {
            Some((Question::Diff(question), Answer::Diff(diff))) => {
                Some((question.clone(), Rc::new(diff.clone())))
            }
            _ => None,
        }
    });
    use_selection(&store, shown.as_ref().as_ref(), window.setter());

    let Some((asked, diff)) = &*shown else {
        return match reply.as_ref().map(|reply| &reply.answer) {
            Some(Answer::Unavailable(why)) => unavailable(&store, why),
            _ => Html::default(),
        };
    };
    let label = |side| side_label(diff, side, props.controls[side as usize].clone());
    let window = window.setter();
    html! {
        <div class="diff">
            <div class="diff-labels">{label(Side::Left)}{label(Side::Right)}</div>
            <Grid {on_view} diff={diff.clone()} window={asked.window.clone()} on_window={move |next| window.set(next)} />
        </div>
    }
}

/// Tells the state where the engine has found the chosen rows and the open folds, and follows rows that moved.
#[hook]
fn use_selection(
    store: &Store,
    shown: Option<&(DiffQuestion, Rc<Diff>)>,
    window: UseStateSetter<Window>,
) {
    let found = shown.map(|(asked, diff)| {
        let DiffQuestion { kind, unfolded, selection, .. } = asked.clone();
        let asked = DiffQuestion { unfolded, selection, ..DiffQuestion::whole(kind) };
        (asked, diff.selection.clone(), diff.opened)
    });
    let store = store.clone();
    use_effect_with(found, move |found| {
        let Some((asked, selection, peeked)) = found.clone() else { return };
        let known = store.settings().lines.map(|lines| lines.to);
        let is_current = asked == store.diff_question(asked.kind);
        if let Some([_, to]) =
            selection.rows.filter(|rows| Some(rows[1]) != known && is_current && !store.typing)
        {
            window.set(Window::AroundNumber(to));
        }
        store.dispatch(Action::Found { asked, selection, peeked });
    });
}

/// Which rows to ask for. It starts at whatever the user is interested in, and follows what is chosen in an editor.
#[hook]
fn use_window(state: &State) -> UseStateHandle<Window> {
    let window = use_state_eq(|| match (state.settings().lines, &state.pinned) {
        (Some(lines), _) => Window::AroundNumber(lines.to),
        (None, Some(focus)) => Window::Around(focus.clone()),
        (None, None) => Window::AroundFirstChange,
    });

    // While rows are chosen, it is they that are pinned, and the view must stay where it is.
    let is_from_elsewhere =
        |focus: &Focus| !matches!(focus, Focus::Item(_)) || state.settings().lines.is_none();
    let pinned =
        state.pinned.clone().filter(|focus| is_from_elsewhere(focus) && state.has_relatives(focus));
    let setter = window.setter();
    use_effect_with(pinned.clone(), move |pinned| {
        if let Some(focus) = pinned {
            setter.set(Window::Around(focus.clone()));
        }
    });

    let (function, setter) = (state.settings().function.clone(), window.setter());
    let last_function = use_mut_ref(|| function.clone());
    if last_function.replace(function.clone()) != function {
        setter.set(pinned.map_or(Window::AroundFirstChange, Window::Around));
    }
    window
}

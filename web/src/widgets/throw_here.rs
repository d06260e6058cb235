//! The button that any pane can put on a call.

use trylevel_protocol::{InstKey, Line};
use yew::prelude::*;

use super::Icon;
use crate::state::{Action, use_store};

#[derive(Properties, PartialEq)]
pub struct ThrowHereProps {
    pub call: InstKey,
    /// It shows only while its line is pointed at or chosen, and the keyboard passes it by.
    #[prop_or_default]
    pub on_line: bool,
}

/// The call that a line makes, if it makes one.
pub fn call_of(line: &Line) -> Option<InstKey> {
    line.anchor.insts.first().copied().filter(|_| line.is_call)
}

#[component]
pub fn ThrowHere(&ThrowHereProps { call, on_line }: &ThrowHereProps) -> Html {
    let onclick = use_store().on(move |event: MouseEvent| {
        event.stop_propagation();
        Action::ThrowHere(call)
    });
    html! {
        <button class={classes!("throw-here", on_line.then_some("on-line"))} tabindex={on_line.then_some("-1")} {onclick}>
            {Icon::Bolt.html()}{"Throw here"}
        </button>
    }
}

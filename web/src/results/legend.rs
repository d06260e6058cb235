//! What the badges and colours mean.

use trylevel_protocol::{Badge, BadgeRole, State};
use yew::prelude::*;

use crate::widgets::{Icon, Popover, prose, state_badge};

#[component]
pub fn Legend() -> Html {
    let badge = |state, role| state_badge(Badge { state: State(state), role });
    let line = |class: &'static str, sign: &'static str| html! { <span class={classes!("sample", class)}>{sign}</span> };
    let entry = |mark: Html, meaning| html! { <><dt>{mark}</dt><dd>{prose(meaning)}</dd></> };
    html! {
        <Popover id="legend" label="Legend" icon={Icon::Question}>
            <div class="form">
                <p class="lead">
                    {"A function keeps a number, its state, that tells the runtime which objects are alive and which try blocks are open. \
                    A state keeps its colour everywhere."}
                </p>
                <dl class="meanings">
                    {entry(badge(0, BadgeRole::Store), "A state store: this line sets the state to 0.")}
                    {entry(badge(0, BadgeRole::Call), "This call runs in state 0. If it throws, the runtime starts from there.")}
                    {entry(html! { <span class="badge call harmless state-0">{"0"}</span> }, "The calls on this line of the source cannot throw. State 0 is only what an earlier store left.")}
                    {entry(badge(0, BadgeRole::Pad), "State 0 starts here. In the IR, this marks the cleanup or the try block that the state stands for.")}
                    {entry(badge(-1, BadgeRole::Store), "A negative state means that there is nothing to destroy and nothing to catch with.")}
                    {entry(line("scope state-0", ""), "A band beside the source shows how far a state reaches.")}
                    {entry(line("added", "+"), "This line was added. Among your source, it is a line that the compiler inserts.")}
                    {entry(line("removed", "−"), "This line was removed.")}
                    {entry(line("lit", ""), "This line belongs with the one that you point at or have clicked.")}
                </dl>
            </div>
        </Popover>
    }
}

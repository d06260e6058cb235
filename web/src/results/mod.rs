//! The right column: the tabs, and whatever must be said before them or in their place.

mod activity;
mod legend;
mod notices;
mod printing;
mod tab_list;

use activity::Activity;
use legend::Legend;
pub use notices::Guide;
use notices::{Invitation, Notices, SourceAdvice};
use printing::PrintMenu;
pub use printing::use_printing;
use tab_list::TabList;
use trylevel_protocol::{Control, Form, Unavailable};
use yew::prelude::*;

use crate::diff::DiffTools;
use crate::engine::use_overview;
use crate::state::{Action, MARKING_TAB, use_store};
use crate::tabs;
use crate::widgets::{Icon, icon_button, unavailable};

#[derive(Properties, PartialEq)]
pub struct ResultsProps {
    /// The engine has answered at least once.
    pub ready: bool,
    pub stale: bool,
}

#[component]
pub fn Results(&ResultsProps { ready, stale }: &ResultsProps) -> Html {
    let (store, overview) = (use_store(), use_overview());
    let tab = tabs::selected(store.settings(), &overview);
    let is_empty = store.work.ir.is_empty();
    // The notices say what is wrong with such input, and there is nothing to add.
    let is_unusable =
        ready && !stale && overview.form == Form::Unusable && !overview.notices.is_empty();
    // A class's links bring their own program.
    let is_marking = tab.is_some_and(|tab| tab.key == MARKING_TAB);
    let shown = tab.filter(|_| is_marking || !is_empty && !is_unusable);

    let panel = match shown {
        None if is_empty && !store.work.is_empty() => {
            html! { <div class="empty"><p>{"The results appear here once the source has compiled."}</p></div> }
        }
        None if is_empty => html! { <div class="empty"><Invitation /><Guide /></div> },
        None => Html::default(),
        Some(tab) => match tab.why_disabled(&overview) {
            Some(reason) => {
                unavailable(&store, &Unavailable { message: reason.to_owned(), place: None })
            }
            None => (tab.view)(),
        },
    };
    let why_stale = match store.lags_source() {
        _ if shown.is_none() || is_marking => None,
        true if !store.build.problems.has_errors() => {
            Some("Stale: the source has not been compiled, so this is the last result.")
        }
        true => Some("Stale: the source has an error, so this is the last good result."),
        false => stale.then_some("Stale: the input has an error, so this is the last good result."),
    };
    html! {
        <section class={classes!("results", why_stale.map(|_| "stale"))} aria-label="Results">
            <div class="tab-bar">
                if !store.settings().embed {
                    <span class="hide-input">{icon_button(Icon::Sidebar, "Hide the input", store.on(|_| Action::HideInput(true)))}</span>
                }
                <TabList />
                <Legend />
                if let Some(kind) = shown.and_then(|tab| tab.diff) { <DiffTools {kind} /> }
                if shown.is_some_and(|tab| matches!(tab.control, Some(Control::Tables | Control::Graph))) { <PrintMenu /> }
            </div>
            <Activity />
            <SourceAdvice />
            if !is_empty { <Notices /> }
            <div id="panel" class="panel" role="tabpanel" aria-labelledby={tab.map(|tab| format!("tab-{}", tab.key))}>
                // Other work starts with a fresh view.
                <div key={format!("{} {}", tab.map_or("", |tab| tab.key), store.generation)} class="view">{panel}</div>
                if let Some(why) = why_stale {
                    <p class="stale-mark" role="status">
                        {Icon::Warning.html()}{why}
                    </p>
                }
            </div>
        </section>
    }
}

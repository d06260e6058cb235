//! A fault that goes astray, with a button for the setting that mends it.

use trylevel_link::{Eh, Placement};
use trylevel_protocol::{Advice, Remedy, Severity};
use yew::prelude::*;

use super::{prose, severity_icon};
use crate::state::{Action, Store};

pub fn advice(store: &Store, &Advice { ref text, remedy, .. }: &Advice) -> Html {
    let settings = store.settings();
    let can_compile = store.source_matches() && !settings.source.is_empty() && !settings.embed;
    let onclick = store.on(move |_| {
        Action::Change(Box::new(move |settings| match remedy {
            Remedy::ScopesPlacement => settings.placement = Placement::Scopes,
            Remedy::AsynchronousExceptions => settings.compile.eh = Some(Eh::A),
        }))
    });
    html! {
        <div class="notice warning advice" role="status" aria-label="Advice">
            {severity_icon(Severity::Warning)}
            <p>{prose(text)}</p>
            if remedy == Remedy::ScopesPlacement || can_compile { <button {onclick}>{remedy.label()}</button> }
        </div>
    }
}

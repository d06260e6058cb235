//! The diffs that have controls of their own beside their labels.

use trylevel_protocol::{Answer, Control, DiffKind, Personality, Placement, Question, Syntax};
use yew::prelude::*;

use crate::diff::DiffView;
use crate::engine::{use_overview, use_reply};
use crate::state::{PERSONALITIES, PLACEMENTS, SYNTAXES, index_of, use_store};
use crate::widgets::{Segmented, Select, labels};

#[component]
pub fn StatesDiff() -> Html {
    let (store, overview) = (use_store(), use_overview());
    let reply = use_reply(Some(Question::StoreCounts));
    let counts = match reply.as_ref().map(|reply| &reply.answer) {
        Some(Answer::StoreCounts(counts)) => &counts[..],
        _ => &[],
    };
    let disabled = overview.why_disabled(Control::Placement).map(str::to_owned);
    let placements = Placement::ALL.iter().map(|&placement| {
        match counts.iter().find(|(counted, _)| *counted == placement) {
            Some((_, count)) => format!("{} · {count}", placement.label()),
            None => placement.label().to_owned(),
        }
    });
    let left = html! {
        <Select
            label="Compare with"
            choices={labels(["No stores".to_owned()].into_iter().chain(placements.clone()))}
            chosen={store.settings().compare_placement.map_or(0, |chosen| index_of(&PLACEMENTS, chosen) + 1)}
            onchange={store.setter(|settings, index: usize| {
                settings.compare_placement = index.checked_sub(1).map(|index| PLACEMENTS[index]);
            })}
            disabled={disabled.clone()}
        />
    };
    let right = html! {
        <Select
            label="Placement, with its number of stores"
            choices={labels(placements)}
            chosen={index_of(&PLACEMENTS, store.settings().placement)}
            onchange={store.setter(|settings, index: usize| settings.placement = PLACEMENTS[index])}
            {disabled}
        />
    };
    html! { <DiffView kind={DiffKind::States} controls={[left, right]} /> }
}

#[component]
pub fn AssemblyDiff() -> Html {
    let (store, overview) = (use_store(), use_overview());
    let left = html! {
        <Select
            label="Compare with"
            choices={labels(Personality::ALL.iter().map(|&choice| match choice {
                Personality::AsWritten => "No exceptions",
                other => other.label(),
            }))}
            chosen={index_of(&PERSONALITIES, store.settings().compare)}
            onchange={store.setter(|settings, index: usize| settings.compare = PERSONALITIES[index])}
            disabled={overview.why_disabled(Control::Personality).map(str::to_owned)}
        />
    };
    let right = html! {
        <Segmented
            label="Syntax"
            choices={labels(Syntax::ALL.iter().map(|choice| choice.label()))}
            chosen={index_of(&SYNTAXES, store.settings().syntax)}
            onchange={store.setter(|settings, index: usize| settings.syntax = SYNTAXES[index])}
        />
    };
    html! { <DiffView kind={DiffKind::Assembly} controls={[left, right]} /> }
}

//! The diffs that have controls of their own beside their labels.

use trylevel_protocol::{Answer, Control, DiffKind, Personality, Placement, Question, Syntax};
use yew::prelude::*;

use crate::diff::DiffView;
use crate::engine::{use_overview, use_reply};
use crate::state::{PERSONALITIES, PLACEMENTS, SYNTAXES, index_of, use_store};
use crate::widgets::{Popover, Segmented, Select, labels};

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
            Some((_, count)) => format!("{} ({count})", placement.label()),
            None => placement.label().to_owned(),
        }
    });
    let rival = html! {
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
    let chosen = html! {
        <Select
            label="Placement, with its number of stores"
            choices={labels(placements)}
            chosen={index_of(&PLACEMENTS, store.settings().placement)}
            onchange={store.setter(|settings, index: usize| settings.placement = PLACEMENTS[index])}
            {disabled}
        />
    };
    let entry = |&placement: &Placement| {
        html! { <><dt>{placement.label()}</dt><dd>{meaning(placement)}</dd></> }
    };
    // The label names a placement that is not the usual one, since nothing else on the screen may.
    let label = match Placement::ALL[index_of(&PLACEMENTS, store.settings().placement)] {
        other if other != Placement::default() && store.settings().compare_placement.is_none() => {
            format!("Placement: {}", other.label())
        }
        _ => "Placement".to_owned(),
    };
    let menu = html! {
        <Popover id="placement" {label}>
            <div class="form">
                <p class="lead">{"A placement is a rule for where the state stores go. The number after each is how many it needs here, with the one that sets up the record."}</p>
                <div class="field"><span aria-hidden="true">{"Placement"}</span>{chosen}</div>
                <div class="field"><span aria-hidden="true">{"Compare with"}</span>{rival}</div>
                <dl class="meanings">{for Placement::ALL.iter().map(entry)}</dl>
            </div>
        </Popover>
    };
    html! { <DiffView kind={DiffKind::States} controls={[Html::default(), menu]} /> }
}

fn meaning(placement: Placement) -> &'static str {
    match placement {
        Placement::EveryCall => "A store goes before every call that needs a state.",
        Placement::Llvm => "As LLVM does it: only where the state may have changed.",
        Placement::Fewest => "LLVM's stores, without those that are provably needless.",
        Placement::Scopes => {
            "Extra stores, so that a crash such as a write through a null pointer also finds the right state."
        }
    }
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

//! "What if it were missing?": switching off stores and unlinks, and what comes of it.

use trylevel_protocol::{Badge, BadgeRole, Scenario, Severity, Switch, SwitchChoice};
use yew::prelude::*;

use super::{RunProps, go_to, on_change};
use crate::state::use_store;
use crate::widgets::{prose, severity_class, severity_icon, state_badge};

pub fn is_switched(scenario: &Scenario, target: &str) -> bool {
    scenario.switches.iter().any(|switch| Switch::parse(switch).target == target)
}

pub fn toggle(scenario: &mut Scenario, target: &str) {
    if is_switched(scenario, target) {
        scenario.switches.retain(|switch| Switch::parse(switch).target != target);
    } else {
        scenario.switches.push(target.to_owned());
    }
}

#[component]
pub fn SwitchForm(RunProps { run }: &RunProps) -> Html {
    let store = use_store();
    let row = |choice: &SwitchChoice| {
        let target = choice.target.key.clone();
        let is_on = !is_switched(&run.0.scenario, &target);
        let onchange = on_change(&store, run, move |scenario, _: Event| toggle(scenario, &target));
        html! {
            <label class="switch">
                <input type="checkbox" role="switch" checked={is_on} {onchange} />
                if let Some(state) = choice.state {
                    {state_badge(Badge { state, role: BadgeRole::Store })}
                } else {
                    <strong>{"Unlink"}</strong>
                }
                <span>{prose(&choice.target.label)}</span>
            </label>
        }
    };
    let group = |switches: &[SwitchChoice]| {
        html! {
            <><h2><code>{&switches[0].function}</code></h2>{for switches.iter().map(row)}</>
        }
    };
    let switches = &run.0.choices.switches;
    html! {
        <div class="form run-form run-switches">
            if switches.is_empty() {
                <p>{"No function in this run has a record, so there is nothing to switch off."}</p>
            } else {
                <p>{"Switch off a state store or an unlink, and see what goes wrong without it."}</p>
                {for switches.chunk_by(|one, next| one.function == next.function).map(group)}
            }
            if let Some(what_if) = &run.0.what_if { <footer><strong>{prose(&what_if.verdict)}</strong></footer> }
        </div>
    }
}

#[component]
pub fn Verdict(RunProps { run }: &RunProps) -> Html {
    let store = use_store();
    let Some(what_if) = &run.0.what_if else { return Html::default() };
    let severity = if what_if.parts_at.is_some() { Severity::Error } else { Severity::Note };
    let show_parting = what_if.parts_at.filter(|&step| step != run.0.now.step).map(|step| {
        let store = store.clone();
        html! { <button onclick={move |_| go_to(&store, step)}>{"Show where"}</button> }
    });
    let expose = what_if.exposed_by.as_ref().map(|(exposing, _)| {
        let exposing = exposing.clone();
        let onclick =
            on_change(&store, run, move |scenario, _: MouseEvent| *scenario = exposing.clone());
        html! { <button {onclick}>{"Run that"}</button> }
    });
    let restore = on_change(&store, run, |scenario, _: MouseEvent| scenario.switches.clear());
    html! {
        <div class={classes!("notice", "run-verdict", severity_class(severity))} role="status" aria-label="What the switches change">
            {severity_icon(severity)}
            <p>
                <strong>{prose(&what_if.verdict)}{". "}</strong>{prose(&what_if.explanation)}
                if let Some((_, story)) = &what_if.exposed_by { {" Another scenario would show it. "}{prose(story)} }
            </p>
            {show_parting}{expose}
            if !run.0.scenario.switches.is_empty() && store.settings().exercise.is_none() {
                <button onclick={restore}>{"Put it back"}</button>
            }
        </div>
    }
}

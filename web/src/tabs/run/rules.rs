//! The rows of the Scenario form: what a call does, what a read finds, and what a class derives from.

use std::num::NonZeroU32;

use trylevel_protocol::{Badge, BadgeRole, CallChoice, CallRule, Choice, ClassChoice, Scenario};
use yew::prelude::*;

use super::scenario::input;
use super::{Shown, on_change};
use crate::state::{Store, use_store};
use crate::widgets::{Select, labels, prose, state_badge};

/// The rules for a call or a read, the earliest first, each with its place in the scenario.
pub fn rules_for<'a>(scenario: &'a Scenario, key: &str) -> Vec<(usize, CallRule<'a>)> {
    let rules = scenario.calls.iter().flatten().enumerate();
    let rules = rules.filter_map(|(index, rule)| Some((index, CallRule::parse(rule)?)));
    let mut rules: Vec<_> = rules.filter(|(_, rule)| rule.call == key).collect();
    rules.reverse();
    rules
}

/// Replaces the rule at `index`, or adds one, or with no new rule removes it.
fn set_rule(scenario: &mut Scenario, index: Option<usize>, rule: Option<CallRule>) {
    let replaced = index.map_or(0..0, |index| index..index + 1);
    scenario.calls.get_or_insert_default().splice(replaced, rule.map(|rule| rule.to_string()));
}

#[derive(Properties, PartialEq)]
pub struct CallRowProps {
    pub run: Shown,
    pub call: CallChoice,
    /// Which of the call's rules it shows, if the call has any.
    pub number: usize,
    pub names_caller: bool,
}

#[component]
pub fn CallRow(CallRowProps { run, call, number, names_caller }: &CallRowProps) -> Html {
    let (store, refused) = (use_store(), use_state_eq(|| None::<String>));
    let rule = rules_for(&run.0.scenario, &call.call.key).get(*number).copied();
    let index = rule.map(|(index, _)| index);
    let (time, outcome) = rule.map_or((None, "return"), |(_, rule)| (rule.time, rule.outcome));
    let result = outcome.strip_prefix("return").map(|value| value.trim_start_matches(':'));

    let runs = call.is_defined && !(rule.is_some() && result.is_some());
    let usual =
        Choice { key: "return".into(), label: if runs { "runs" } else { "returns" }.into() };
    let mut outcomes: Vec<_> =
        [usual].into_iter().chain(run.0.choices.exceptions.iter().cloned()).collect();
    let known = outcomes.iter().position(|choice| choice.key == outcome).or(result.map(|_| 0));
    let chosen = known.unwrap_or_else(|| {
        let label = outcome.replace("fault:", "faults with code ");
        outcomes.push(Choice { key: outcome.into(), label });
        outcomes.len() - 1
    });
    let choices = labels(outcomes.iter().map(|choice| choice.label.clone()));

    let key = call.call.key.clone();
    let set = on_change(&store, run, move |scenario, (time, outcome): (_, Option<String>)| {
        let rule = outcome.as_deref().map(|outcome| CallRule { call: &key, time, outcome });
        set_rule(scenario, index, rule);
    });
    let accepted = refused.setter();
    let choose = set.reform(move |chosen: usize| {
        accepted.set(None);
        (time.or(Some(1)), (chosen > 0).then(|| outcomes[chosen].key.clone()))
    });
    let set_result = set.reform(move |event| {
        let value = input(&event).value();
        (time, (!value.trim().is_empty()).then(|| format!("return:{value}")))
    });
    let set_time = {
        let (refused, outcome) = (refused.setter(), outcome.to_owned());
        move |event| {
            let text = input(&event).value();
            let time = Some(text.trim()).filter(|it| !it.is_empty()).map(str::parse::<NonZeroU32>);
            let time = time.transpose().map(|time| time.map(u32::from));
            refused.set(time.is_err().then_some(text));
            if let Ok(time) = time {
                set.emit((time, Some(outcome.clone())));
            }
        }
    };

    let caller = names_caller.then(|| format!("in {}", call.caller));
    let place = caller.into_iter().chain(call.place.clone()).collect::<Vec<_>>().join(", ");
    let shown_time = (*refused).clone().or(time.map(|time| time.to_string()));
    html! {
        <div class="run-call" role="group" aria-label={format!("{}, {place}", call.call.label)}>
            <span><code>{&call.call.label}</code><small>{place}</small></span>
            <span>{call.state.map(|state| state_badge(Badge { state, role: BadgeRole::Call }))}</span>
            <span class="run-outcome">
                <Select label="What the call does" {choices} {chosen} onchange={choose} />
                if let Some(result) = result.filter(|_| call.has_result && !runs) {
                    <input aria-label="Result" placeholder="default" value={result.to_owned()} onchange={set_result} />
                }
            </span>
            if rule.is_some() {
                <label title="Which time that the call is made. Leave it empty for every time.">
                    {"on call"}
                    <input inputmode="numeric" placeholder="all" aria-invalid={refused.is_some().to_string()} value={shown_time.unwrap_or_default()} onchange={set_time} />
                </label>
                if refused.is_some() {
                    <p role="alert">{"Type 1 for the first time that the call is made, 2 for the second, and so on. Leave it empty for every time."}</p>
                }
            }
        </div>
    }
}

pub fn read_rows(store: &Store, run: &Shown, read: &Choice) -> Html {
    let row = |(index, rule): (usize, CallRule)| {
        let (key, time) = (read.key.clone(), rule.time);
        let onchange = on_change(store, run, move |scenario, event| {
            let value = input(&event).value();
            let rule = CallRule { call: &key, time, outcome: &format!("holds:{value}") };
            set_rule(scenario, Some(index), Some(rule).filter(|_| !value.trim().is_empty()));
        });
        let time = time.filter(|&time| time > 1).map(|time| format!(" (read number {time})"));
        html! {
            <label class="run-read">
                <span>{prose(&read.label)}{time}</span>
                <input list="run-pointers" value={rule.outcome.trim_start_matches("holds:").to_owned()} {onchange} />
            </label>
        }
    };
    rules_for(&run.0.scenario, &read.key).into_iter().map(row).collect()
}

pub fn class_row(store: &Store, run: &Shown, ClassChoice { class, bases }: &ClassChoice) -> Html {
    let none = format!("{}=", class.key);
    let checkbox = |key: &str, label: Html| {
        let (named, none) = (format!("{none}{key}"), none.clone());
        let checked = run.0.scenario.bases.contains(&named);
        let onchange = on_change(store, run, move |scenario, _: Event| {
            let is_contrary = |other: &str| {
                other == none || other == named || named == none && other.starts_with(&none)
            };
            scenario.bases.retain(|other| !is_contrary(other));
            scenario.bases.extend((!checked).then(|| named.clone()));
        });
        html! { <label><input type="checkbox" {checked} {onchange} />{label}</label> }
    };
    html! {
        <div class="run-bases" role="group" aria-label={format!("{} derives from", class.label)}>
            <span><code>{&class.label}</code>{" derives from"}</span>
            {for bases.iter().map(|base| checkbox(&base.key, html! { <code>{&base.label}</code> }))}
            {checkbox("", "none of these".into())}
        </div>
    }
}

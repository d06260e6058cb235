//! The form for the function to run, its arguments, and what each call does.

use trylevel_protocol::{Badge, BadgeRole, CallChoice, CallRule, Choice, Scenario};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{RunProps, Shown, on_change};
use crate::state::{Store, use_store};
use crate::widgets::{Select, labels, state_badge};

#[component]
pub fn ScenarioForm(RunProps { run }: &RunProps) -> Html {
    let store = use_store();
    let (scenario, choices) = (&run.0.scenario, &run.0.choices);
    let entry =
        choices.entries.iter().position(|entry| Some(&entry.key) == scenario.entry.as_ref());
    let choose_entry = on_change(&store, run, {
        let run = run.clone();
        move |scenario, index: usize| {
            let (entry, switches) =
                (Some(run.0.choices.entries[index].key.clone()), scenario.switches.clone());
            *scenario = Scenario { entry, switches, ..Scenario::default() };
        }
    });
    let argument = |(index, ((name, is_pointer), value)): (usize, (&(String, bool), &String))| {
        let onchange = on_change(&store, run, move |scenario, event| {
            scenario.arguments[index] = input(&event).value()
        });
        html! { <label><code>{name}</code><input list={is_pointer.then_some("run-pointers")} value={value.clone()} {onchange} /></label> }
    };
    let set_outer = on_change(&store, run, |scenario, event| {
        scenario.outer_frame = Some(input(&event).checked())
    });
    let reset = on_change(&store, run, |scenario, _: MouseEvent| *scenario = Scenario::default());

    let has_rule = |call: &CallChoice| {
        rule_for(scenario, &call.call.key).is_some_and(|rule| rule.outcome != "return")
    };
    let (likely, others): (Vec<_>, Vec<_>) =
        choices.calls.iter().partition(|call| call.can_raise || has_rule(call));
    let several_callers = choices.calls.iter().any(|call| call.caller != choices.calls[0].caller);
    let rows = |calls: &[&CallChoice]| {
        calls.iter().map(|call| call_row(&store, run, call, several_callers)).collect::<Html>()
    };
    html! {
        <div class="form run-form">
            <div class="field">
                <span>{"Function to run"}</span>
                <Select
                    label="Function to run"
                    choices={labels(choices.entries.iter().map(|entry| entry.label.clone()))}
                    chosen={entry.unwrap_or_default()}
                    onchange={choose_entry}
                />
            </div>
            if !scenario.arguments.is_empty() {
                <div class="run-arguments">{for choices.parameters.iter().zip(&scenario.arguments).enumerate().map(argument)}</div>
                <datalist id="run-pointers">{for POINTERS.map(|(value, text)| html! { <option {value}>{text}</option> })}</datalist>
            }
            if choices.calls.is_empty() {
                <p>{"Every function that it calls is defined. To make a call throw anyway, point at it in the code and choose “Throw here”."}</p>
            } else {
                <h2>{"Calls to functions that are only declared"}</h2>
                {rows(&likely)}
            }
            if !others.is_empty() {
                <details><summary>{format!("{} more that should not throw", others.len())}</summary>{rows(&others)}</details>
            }
            <footer>
                <label class="switch">
                    <input type="checkbox" role="switch" checked={scenario.outer_frame == Some(true)} onchange={set_outer} />
                    {"Catch what escapes"}
                </label>
                <button onclick={reset}>{"Reset"}</button>
            </footer>
        </div>
    }
}

const POINTERS: [(&str, &str); 4] = [
    ("scratch", "memory full of zeros"),
    ("object", "with virtual functions to call"),
    ("null", "a null pointer"),
    ("\"text\"", "a string"),
];

pub fn input(event: &Event) -> HtmlInputElement {
    event.target_unchecked_into()
}

fn rule_for<'a>(scenario: &'a Scenario, call: &str) -> Option<CallRule<'a>> {
    scenario
        .calls
        .iter()
        .flatten()
        .filter_map(|rule| CallRule::parse(rule))
        .find(|rule| rule.call == call)
}

/// Replaces a call's rules by one, or by none if there is no outcome.
fn set_rule(scenario: &mut Scenario, call: &str, time: Option<u32>, outcome: Option<&str>) {
    let rules = scenario.calls.get_or_insert_default();
    rules.retain(|rule| CallRule::parse(rule).is_some_and(|rule| rule.call != call));
    rules.splice(..0, outcome.map(|outcome| CallRule { call, time, outcome }.to_string()));
}

fn call_row(store: &Store, run: &Shown, call: &CallChoice, names_caller: bool) -> Html {
    let rule = rule_for(&run.0.scenario, &call.call.key);
    let (time, outcome) = rule.map_or((None, "return"), |rule| (rule.time, rule.outcome));
    let result = outcome.strip_prefix("return").map(|value| value.trim_start_matches(':'));

    let usual = Choice {
        key: "return".into(),
        label: if call.is_defined { "runs" } else { "returns" }.into(),
    };
    let mut outcomes: Vec<_> =
        [usual].into_iter().chain(run.0.choices.exceptions.iter().cloned()).collect();
    let known = outcomes.iter().position(|choice| choice.key == outcome).or(result.map(|_| 0));
    let chosen = known.unwrap_or_else(|| {
        outcomes.push(Choice { key: outcome.into(), label: outcome.into() });
        outcomes.len() - 1
    });
    let choices = labels(outcomes.iter().map(|choice| choice.label.clone()));

    let key = call.call.key.clone();
    let choose = on_change(store, run, move |scenario, index: usize| {
        set_rule(
            scenario,
            &key,
            time.or(Some(1)),
            Some(outcomes[index].key.as_str()).filter(|_| index > 0),
        );
    });
    let key = call.call.key.clone();
    let set_result = on_change(store, run, move |scenario, event| {
        let value = input(&event).value();
        set_rule(
            scenario,
            &key,
            None,
            (!value.is_empty()).then(|| format!("return:{value}")).as_deref(),
        );
    });
    let (key, outcome) = (call.call.key.clone(), outcome.to_owned());
    let set_time = on_change(store, run, move |scenario, event| {
        set_rule(scenario, &key, input(&event).value().trim().parse().ok(), Some(&outcome));
    });

    let line = call.line.map_or(String::new(), |line| format!("line {line}"));
    let place = if names_caller { format!("in {}, {line}", call.caller) } else { line };
    let name = format!("{}, {place}", call.call.label);
    html! {
        <div class="run-call" role="group" aria-label={name}>
            <span><code>{&call.call.label}</code><small>{place}</small></span>
            <span>{call.state.map(|state| state_badge(Badge { state, role: BadgeRole::Call }))}</span>
            <Select label="What the call does" {choices} {chosen} onchange={choose} />
            if let Some(result) = result {
                if call.has_result && !call.is_defined {
                    <input aria-label="Result" placeholder="default" value={result.to_owned()} onchange={set_result} />
                }
            } else {
                <label title="Which time that the call is made. Leave it empty for every time.">
                    {"on call"}
                    <input inputmode="numeric" placeholder="all" value={time.map(|time| time.to_string()).unwrap_or_default()} onchange={set_time} />
                </label>
            }
        </div>
    }
}

//! The form for the function to run, its arguments, and what each call does.

use trylevel_protocol::{CallChoice, Scenario};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::rules::{CallRow, class_row, read_rows, rules_for};
use super::{RunProps, on_change};
use crate::state::use_store;
use crate::widgets::{Select, labels};

#[component]
pub fn ScenarioForm(RunProps { run }: &RunProps) -> Html {
    let store = use_store();
    let (scenario, choices) = (&run.0.scenario, &run.0.choices);
    let entry =
        choices.entries.iter().position(|entry| Some(&entry.key) == scenario.entry.as_ref());
    let choose_entry = on_change(&store, run, {
        let run = run.clone();
        move |scenario, index: usize| {
            let entry = Some(run.0.choices.entries[index].key.clone());
            (scenario.entry, scenario.arguments) = (entry, Vec::new());
            (scenario.calls, scenario.outer_frame) = (None, None);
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
    let set_safe = on_change(&store, run, |scenario, event| {
        scenario.safe_seh = (!input(&event).checked()).then_some(false)
    });
    let reset = on_change(&store, run, |scenario, _: MouseEvent| *scenario = Scenario::default());

    let rules = |call: &CallChoice| rules_for(scenario, &call.call.key).len();
    let (likely, others): (Vec<_>, Vec<_>) =
        choices.calls.iter().partition(|call| call.can_raise || call.has_result || rules(call) > 0);
    let names_caller = choices.calls.iter().any(|call| call.caller != choices.calls[0].caller);
    let rows_of = |&call: &&CallChoice| {
        let row = |number| {
            let key = format!("{} {number}", call.counted);
            html! { <CallRow {key} run={run.clone()} call={call.clone()} {number} {names_caller} /> }
        };
        (0..rules(call).max(1)).map(row).collect::<Vec<_>>()
    };
    let rows = |calls: &[&CallChoice]| calls.iter().flat_map(rows_of).collect::<Html>();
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
            }
            <datalist id="run-pointers">{for POINTERS.map(|(value, text)| html! { <option {value}>{text}</option> })}</datalist>
            if !choices.reads.is_empty() {
                <h2>{"What memory holds"}</h2>
                <>{for choices.reads.iter().map(|read| read_rows(&store, run, read))}</>
            }
            if !choices.classes.is_empty() {
                <h2>{"Base classes that the IR does not show"}</h2>
                <>{for choices.classes.iter().map(|class| class_row(&store, run, class))}</>
            }
            if choices.calls.is_empty() {
                <p>{"Every function that it calls is defined. To make a call throw anyway, point at it in the code and choose “Throw here”."}</p>
            } else {
                <h2>{"What each call does"}</h2>
                {rows(&likely)}
            }
            if !others.is_empty() {
                <details><summary>{format!("{} more that should not throw", others.len())}</summary>{rows(&others)}</details>
            }
            <label class="switch run-safeseh">
                <input type="checkbox" role="switch" checked={scenario.safe_seh != Some(false)} onchange={set_safe} />
                {"Refuse handlers that the compiler did not list (SafeSEH)"}
            </label>
            <footer>
                <label class="switch">
                    <input type="checkbox" role="switch" checked={scenario.outer_frame == Some(true)} onchange={set_outer} />
                    {"Catch any exception that leaves the function"}
                </label>
                <button onclick={reset}>{"Reset"}</button>
            </footer>
        </div>
    }
}

const POINTERS: [(&str, &str); 4] = [
    ("scratch", "memory full of zeros"),
    ("object", "an object with virtual functions to call"),
    ("null", "a null pointer"),
    ("\"text\"", "a string"),
];

pub fn input(event: &Event) -> HtmlInputElement {
    event.target_unchecked_into()
}

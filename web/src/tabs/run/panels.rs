//! What stands beside the stack: the tables, the code, the registers, the events and the output.

use trylevel_protocol::{Badge, BadgeRole, CodeLine, Focus, LogEntry, Register, RunRow, RunTable};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::transport::landmark_icon;
use super::what_if::{is_switched, toggle};
use super::{RunProps, Shown, go_to, on_change};
use crate::state::{Action, use_store};
use crate::widgets::{ThrowHere, call_of, prose, state_badge, tokens};

/// Keeps the `.current` element of a scrolling box in its middle. The page around it stays still.
#[hook]
fn use_centred(run: &Shown) -> NodeRef {
    let scroller = use_node_ref();
    use_effect_with((scroller.clone(), run.clone()), |(scroller, _)| {
        let Some(scroller) = scroller.cast::<Element>() else { return };
        let current = scroller.query_selector(".current").ok().flatten();
        if let Some(current) = current.map(wasm_bindgen::JsCast::unchecked_into::<HtmlElement>) {
            scroller.set_scroll_top(
                current.offset_top() + (current.offset_height() - scroller.client_height()) / 2,
            );
        }
    });
    scroller
}

pub fn tables(tables: &[RunTable]) -> Html {
    let badge = |state| state_badge(Badge { state, role: BadgeRole::Pad });
    let row = |row: &RunRow| {
        let (first, last) = row.states;
        html! {
            <tr aria-current={row.consulted.then_some("true")}>
                <td>{badge(first)}if last != first { {"–"}{badge(last)} }</td>
                {for row.cells.iter().map(|cell| html! { <td>{prose(cell)}</td> })}
            </tr>
        }
    };
    let table = |table: &RunTable| {
        html! {
            <table>
                <caption>{prose(&table.title)}</caption>
                <thead><tr>{for table.headings.iter().map(|heading| html! { <th scope="col">{heading}</th> })}</tr></thead>
                <tbody>{for table.rows.iter().map(row)}</tbody>
            </table>
        }
    };
    html! { <div class="run-tables">{for tables.iter().map(table)}</div> }
}

#[component]
pub fn CodePanel(RunProps { run }: &RunProps) -> Html {
    let (store, scroller) = (use_store(), use_centred(run));
    let code = run.0.now.code.as_ref();
    // The editor and the source pane follow the run.
    let anchor =
        code.and_then(|code| Some(code.lines.get(code.marked as usize)?.line.anchor.clone()));
    let follow = store.on(|anchor: Option<_>| Action::Pin(anchor.map(Focus::Item)));
    use_effect_with(anchor, move |anchor| follow.emit(anchor.clone()));

    let Some(code) = code else { return Html::default() };
    let line = |(index, CodeLine { line, switch }): (usize, &CodeLine)| {
        let is_off = switch.as_ref().is_some_and(|target| is_switched(&run.0.scenario, target));
        let is_current = index == code.marked as usize;
        html! {
            <div class={classes!("run-line", is_current.then_some("current"), is_off.then_some("off"))} aria-current={is_current.then_some("step")}>
                <code>{tokens(&line.tokens)}</code>
                if let Some(target) = switch.clone() {
                    <button class="on-line" tabindex="-1" onclick={on_change(&store, run, move |scenario, _| toggle(scenario, &target))}>
                        {if is_off { "Switch on" } else { "Switch off" }}
                    </button>
                }
                if let Some(call) = call_of(line) { <ThrowHere {call} on_line=true /> }
                {line.badge.map(state_badge)}
            </div>
        }
    };
    html! {
        <section class="run-code" aria-label="Current instruction">
            <h2>{&code.status}{", in "}<code>{&code.function}</code></h2>
            <div ref={scroller} class="run-scroller" tabindex="0" role="group" aria-label="Assembly">{for code.lines.iter().enumerate().map(line)}</div>
            <p class="run-ir">
                <small>{"IR"}</small>
                if let Some(ir) = &code.ir {
                    <code title={ir.text()}>{tokens(&ir.tokens)}</code>
                } else {
                    <span>{"none: the back end adds this instruction by itself"}</span>
                }
            </p>
        </section>
    }
}

pub fn registers(registers: &[Register]) -> Html {
    let register = |register: &Register| {
        html! {
            <div class={register.changed.then_some("changed")}><dt>{&register.name}</dt><dd>{format!("{:08X}", register.value)}</dd></div>
        }
    };
    html! { <section aria-label="Registers"><dl class="run-registers">{for registers.iter().map(register)}</dl></section> }
}

#[component]
pub fn Log(RunProps { run }: &RunProps) -> Html {
    let (store, scroller, now) = (use_store(), use_centred(run), &run.0.now);
    let current = now
        .log
        .iter()
        .rfind(|entry| entry.step <= now.step)
        .or(now.log.first())
        .map(|entry| entry.step);
    let entry = |entry: &LogEntry| {
        let (store, step) = (store.clone(), entry.step);
        let class = classes!(
            entry.phase.word(),
            (current == Some(step)).then_some("current"),
            (step > now.step).then_some("future")
        );
        html! {
            <li key={step} {class} onclick={move |_| go_to(&store, step)}>
                {entry.landmark.map(landmark_icon)}<span>{prose(&entry.sentence)}</span>
            </li>
        }
    };
    html! {
        <section class="run-log">
            <h2>{"Events"}</h2>
            <ol ref={scroller} class="run-scroller" tabindex="0" aria-label="Events">{for now.log.iter().map(entry)}</ol>
        </section>
    }
}

#[component]
pub fn Output(RunProps { run }: &RunProps) -> Html {
    let (scroller, now) = (use_centred(run), &run.0.now);
    let (old, new) = now.output.split_at(now.output.len() - now.just_printed as usize);
    html! {
        <section class="run-output">
            <h2>{"Output"}</h2>
            <pre ref={scroller} class="run-scroller" tabindex="0" role="group" aria-label="Output">{old}<mark>{new}</mark><span class="current" /></pre>
        </section>
    }
}

/// Only the last step has any.
pub fn fates(fates: &[String]) -> Html {
    html! {
        if !fates.is_empty() {
            <section class="run-fates" aria-label="What became of the objects">
                <h2>{"What became of the objects"}</h2>
                <ul>{for fates.iter().map(|fate| html! { <li>{prose(fate)}</li> })}</ul>
            </section>
        }
    }
}

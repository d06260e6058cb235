//! What stands beside the stack: the tables, the events, the output and the objects' fates.

use trylevel_protocol::{Badge, BadgeRole, LogEntry, RunRow, RunTable};
use web_sys::Element;
use yew::prelude::*;

use super::transport::landmark_icon;
use super::{RunProps, Shown, go_to};
use crate::glue;
use crate::state::use_store;
use crate::widgets::{prose, state_badge};

/// Keeps the `.current` element of a scrolling box in its middle. The page around it stays still.
#[hook]
pub fn use_centred(run: &Shown, is_open: bool) -> NodeRef {
    let scroller = use_node_ref();
    use_effect_with((scroller.clone(), run.clone(), is_open), |(scroller, ..)| {
        // A box also loses its middle when it shrinks.
        let observer = scroller.cast::<Element>().map(|scroller| {
            let also = scroller.clone();
            centre(&scroller);
            glue::observe_size(&scroller, glue::function::<dyn Fn()>(move || centre(&also)))
        });
        move || observer.iter().for_each(|observer| observer.disconnect())
    });
    scroller
}

fn centre(scroller: &Element) {
    if let Ok(Some(current)) = scroller.query_selector(".current") {
        let middle = |it: &Element| {
            let bounds = it.get_bounding_client_rect();
            bounds.top() + bounds.height() / 2.0
        };
        scroller.scroll_by_with_x_and_y(0.0, middle(&current) - middle(scroller));
    }
}

#[component]
pub fn Tables(RunProps { run }: &RunProps) -> Html {
    let (scroller, tables) = (use_centred(run, true), &run.0.now.tables);
    let badge = |state| state_badge(Badge { state, role: BadgeRole::Pad });
    let row = |row: &RunRow| {
        let (first, last) = row.states;
        html! {
            <tr class={row.consulted.then_some("current")} aria-current={row.consulted.then_some("true")}>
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
    html! { <div ref={scroller} class="run-tables" tabindex={(!tables.is_empty()).then_some("0")} role="group" aria-label="Tables">{for tables.iter().map(table)}</div> }
}

#[component]
pub fn Log(RunProps { run }: &RunProps) -> Html {
    let (store, scroller, now) = (use_store(), use_centred(run, true), &run.0.now);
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
    let (scroller, now) = (use_centred(run, true), &run.0.now);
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

//! The runtime's tables, and the lines of the function that they are about.

use trylevel_protocol::{Anchor, Badge, BadgeRole, Cell, Focus, Line, State, Table, TableRow};
use yew::prelude::*;

use crate::state::{Action, Store};
use crate::widgets::{ThrowHere, call_of, prose, state_badge, tokens};

/// Lights a state everywhere until it is chosen again.
pub fn choose(store: &Store, state: State) -> Callback<()> {
    let focus = (store.chosen_state() != Some(state)).then_some(Focus::State(state));
    store.on(move |()| Action::Pin(focus.clone()))
}

/// What describes a state lights up with that state's stores and calls too.
pub fn is_lit(store: &Store, anchor: &Anchor, is_about: impl Fn(State) -> bool) -> bool {
    let function = |anchor: &Anchor| anchor.insts.first().map(|inst| inst.function);
    match store.focus() {
        Some(&Focus::State(state)) => is_about(state),
        Some(Focus::Item(item @ Anchor { state: Some(state), .. })) if anchor.state.is_some() => {
            function(anchor).is_none_or(|own| function(item) == Some(own)) && is_about(*state)
        }
        _ => store.lights(anchor),
    }
}

pub fn table(store: &Store, table: &Table) -> Html {
    html! {
        <section>
            <div class="pane-bar"><h2>{&table.title}</h2><span class="also-called">{prose(&table.also_called)}</span></div>
            <table aria-label={table.title.clone()}>
                <thead><tr>{for table.columns.iter().map(|column| html! { <th scope="col">{column}</th> })}</tr></thead>
                <tbody>{for table.rows.iter().map(|shown| row(store, shown))}</tbody>
            </table>
            <p class="caption">{prose(&table.caption)}</p>
        </section>
    }
}

fn row(store: &Store, row: &TableRow) -> Html {
    let lit = is_lit(store, &row.anchor, |state| row.is_about(state));
    // A comparison's numbers are not those of the function on view, so they choose nothing.
    let cell = |cell: &Cell| match *cell {
        Cell::State(state) => {
            let badge = state_badge(Badge { state, role: BadgeRole::Call });
            let onclick = row
                .states
                .map(|_| choose(store, state).reform(|event: MouseEvent| event.stop_propagation()));
            html! { <td class={classes!(onclick.is_some().then_some("choosable"))} {onclick}>{badge}</td> }
        }
        Cell::Code(ref code) => html! { <td><code>{code}</code></td> },
        Cell::Words(ref words) => html! { <td>{prose(words)}</td> },
    };
    let (onmouseenter, onmouseleave) = store.pointing_at(&row.anchor);
    let focus =
        Some(Focus::Item(row.anchor.clone())).filter(|focus| store.pinned.as_ref() != Some(focus));
    let onclick = store.on(move |_| Action::Pin(focus.clone()));
    html! { <tr class={classes!(lit.then_some("lit"))} {onclick} {onmouseenter} {onmouseleave}>{for row.cells.iter().map(cell)}</tr> }
}

/// Once a state is chosen only its own are listed, which brings them into view.
pub fn uses(store: &Store, lines: &[Line]) -> Html {
    let chosen = store.chosen_state();
    let lines = lines.iter().filter(|line| chosen.is_none() || line.anchor.state == chosen);
    let of_state =
        chosen.map_or(" that have a state".into(), |state| format!(" that have state {}", state.0));
    let line = |line: &Line| {
        let (onmouseenter, onmouseleave) = store.pointing_at(&line.anchor);
        html! {
            <li class={classes!(store.lights(&line.anchor).then_some("lit"))} {onmouseenter} {onmouseleave}>
                <button title={line.reason.as_ref().map(|reason| reason.replace('`', ""))} onclick={store.show_line(&line.anchor).reform(|_| ())}>
                    {line.badge.map(state_badge).unwrap_or_default()}<code>{tokens(&line.tokens)}</code>
                </button>
                if let Some(call) = call_of(line) { <ThrowHere {call} on_line=true /> }
            </li>
        }
    };
    html! {
        <section>
            <div class="pane-bar"><h2>{"Lines of IR"}{of_state}</h2></div>
            <ol class="uses" aria-label="Lines of IR that have a state">{for lines.map(line)}</ol>
        </section>
    }
}

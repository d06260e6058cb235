//! Each call with what Win32 and the other target do for it, and the tables that a throw from it reads.

use std::collections::BTreeMap;
use std::rc::Rc;

use trylevel_protocol::{
    Anchor, Badge, BadgeRole, CallGroup, Cell, Contrast, JoinedCall, State, Table, TableRow,
};
use web_sys::Element;
use yew::prelude::*;

use crate::state::{Action, Store, use_store};
use crate::widgets::{Icon, prose, reveal, state_badge, state_class};

#[derive(Properties, PartialEq)]
pub struct CallsProps {
    pub contrast: Rc<Contrast>,
    /// Goes between the calls and the tables.
    pub costs: Html,
}

#[component]
pub fn Calls(CallsProps { contrast, costs }: &CallsProps) -> Html {
    let store = use_store();
    let thrown = store.settings().throw_from.clone();
    let calls = named_calls(contrast);
    let thrower = calls.iter().find(|(name, _)| Some(name) == thrown.as_ref()).map(|it| it.1);

    // "Throw here" in a diff, a table or the graph leads to this tab when the IR cannot be run.
    let asked = store.throw_at.map(|key| {
        let found = calls.iter().find(|(_, call)| call.anchor.insts.contains(&key));
        found.map(|(name, _)| name.clone())
    });
    let (dispatcher, table) = (store.clone(), use_node_ref());
    use_effect_with(asked, move |asked| {
        if let Some(found) = asked.clone() {
            dispatcher.dispatch(Action::Thrown(dispatcher.settings().run.clone()));
            dispatcher.change(|it| (it.tab, it.throw_from) = (Some(super::TAB.into()), found));
        }
    });
    use_effect_with((table.clone(), thrown.clone()), |(table, _)| {
        let view = table.cast::<Element>().and_then(|table| table.closest(".targets").ok()?);
        view.inspect(|view| _ = reveal(view, ".account"));
    });

    let mut names = calls.iter().map(|(name, _)| name);
    let group = |group: &CallGroup| {
        let rows = group.calls.iter().enumerate().zip(&mut names).map(|((index, call), name)| {
            let is_thrown = Some(name) == thrown.as_ref();
            let (dispatcher, next) = (store.clone(), (!is_thrown).then(|| name.clone()));
            let toggle = move |_| {
                let next = next.clone();
                dispatcher.change(|settings| settings.throw_from = next)
            };
            CallRow { contrast, group, call, is_first: index == 0, is_thrown }
                .html(&store, toggle.into())
        });
        html! { <tbody class={group.state.map(state_class)}>{for rows}</tbody> }
    };
    let read = thrower.map_or(&[][..], |call| &call.rows_read);
    html! {
        <>
            <section hidden={contrast.groups.is_empty()}>
                <table ref={table} class="joined" aria-label="Calls">
                    <thead>
                        <tr>
                            <th scope="col">{"Call"}</th>
                            if contrast.beside_win32 { <th scope="col">{"Win32"}</th> }
                            <th scope="col">{contrast.target.label()}</th>
                            <td />
                        </tr>
                    </thead>
                    {for contrast.groups.iter().map(group)}
                </table>
                <p class="caption">{prose(&contrast.caption)}</p>
            </section>
            {costs.clone()}
            <div class="decoded">
                {for (0..).zip(&contrast.tables).map(|(index, it)| decoded(&store, it, |row| read.contains(&(index, row))))}
            </div>
        </>
    }
}

/// Each call with its name in links, which an edit elsewhere or another target leaves as it is.
fn named_calls(contrast: &Contrast) -> Vec<(String, &JoinedCall)> {
    let mut seen = BTreeMap::<&str, u32>::new();
    let calls = contrast.groups.iter().flat_map(|group| &group.calls);
    let named = calls.map(|call| {
        let place = seen.entry(&call.name).and_modify(|place| *place += 1).or_insert(1);
        (format!("{}#{place}", call.name), call)
    });
    named.collect()
}

struct CallRow<'a> {
    contrast: &'a Contrast,
    group: &'a CallGroup,
    call: &'a JoinedCall,
    is_first: bool,
    is_thrown: bool,
}

impl CallRow<'_> {
    fn html(&self, store: &Store, toggle: Callback<MouseEvent>) -> Html {
        let &CallRow { contrast, group, call, is_first, is_thrown } = self;
        let (onmouseenter, onmouseleave) = store.pointing_at(&call.anchor);
        let (enter_pad, leave_pad) = store.pointing_at(&group.anchor);
        let columns = 3 + usize::from(contrast.beside_win32);
        let step = |(heading, text): &(String, String)| html! { <div><dt>{heading}</dt><dd>{prose(text)}</dd></div> };
        html! {
            <>
                <tr class={classes!(store.lights(&call.anchor).then_some("lit"), is_thrown.then_some("thrown"))}>
                    <th scope="row" {onmouseenter} {onmouseleave}>
                        {prose(&call.name)}
                        if let Some(line) = call.anchor.source_line { {" "}<span class="place">{format!("line {line}")}</span> }
                    </th>
                    if contrast.beside_win32 { <td class="win32">{on_win32(store, call)}</td> }
                    <td class="range" onmouseenter={enter_pad} onmouseleave={leave_pad}>
                        if is_first {
                            if !group.title.is_empty() { <strong>{&group.title}</strong>{" "} }
                            if let Some(state) = group.state { {badge(state, BadgeRole::Call)}{" "} }
                            {prose(&group.meaning)}
                        } else {
                            <span class="same">{"the same"}</span>
                        }
                    </td>
                    <td>
                        if !call.account.is_empty() {
                            <button class="throw" aria-expanded={is_thrown.to_string()} onclick={toggle}>
                                {Icon::Bolt.html()}<span>{"Throw here"}</span>
                            </button>
                        }
                    </td>
                </tr>
                if is_thrown {
                    <tr class="account">
                        <td colspan={columns.to_string()}>
                            <div role="group" aria-label="After the throw"><dl>{for call.account.iter().map(step)}</dl></div>
                        </td>
                    </tr>
                }
            </>
        }
    }
}

fn badge(state: State, role: BadgeRole) -> Html {
    state_badge(Badge { state, role })
}

fn on_win32(store: &Store, call: &JoinedCall) -> Html {
    let stored = |(state, anchor): &(State, Anchor)| {
        let (onmouseenter, onmouseleave) = store.pointing_at(anchor);
        let elsewhere = anchor.source_line.filter(|&line| Some(line) != call.anchor.source_line);
        html! {
            <div {onmouseenter} {onmouseleave}>
                {"stores "}{badge(*state, BadgeRole::Store)}
                if let Some(line) = elsewhere { {" "}<span class="place">{format!("line {line}")}</span> }
            </div>
        }
    };
    match call.win32_state {
        Some(state) if call.stores.is_empty() => {
            html! { <div class="same">{"stays in "}{badge(state, BadgeRole::Call)}</div> }
        }
        _ => call.stores.iter().map(stored).collect(),
    }
}

/// The rows that the chosen throw reads are marked.
fn decoded(store: &Store, table: &Table, is_read: impl Fn(u32) -> bool) -> Html {
    let cell = |cell: &Cell| match cell {
        &Cell::State(state) => badge(state, BadgeRole::Call),
        Cell::Code(code) => html! { <code>{code}</code> },
        Cell::Words(words) => prose(words),
    };
    let row = |(index, row): (u32, &TableRow)| {
        let (onmouseenter, onmouseleave) = store.pointing_at(&row.anchor);
        html! {
            <tr aria-current={is_read(index).then_some("true")} {onmouseenter} {onmouseleave}>
                {for row.cells.iter().map(|it| html! { <td>{cell(it)}</td> })}
            </tr>
        }
    };
    html! {
        <section>
            <h2>{&table.title}</h2>
            <table aria-label={table.title.clone()}>
                <thead><tr>{for table.columns.iter().map(|column| html! { <th scope="col">{column}</th> })}</tr></thead>
                <tbody>{for (0..).zip(&table.rows).map(row)}</tbody>
            </table>
            <p class="caption">{prose(&table.caption)}</p>
        </section>
    }
}

//! Each call with what Win32 and the other target do for it, and the tables that a throw from it reads.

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
    // The call's name and line go with its place, so that an edit cannot move the throw to another.
    let thrown = use_state_eq(|| None::<(usize, usize, String)>);
    let mark = |group: usize, index: usize, call: &JoinedCall| {
        (group, index, format!("{:?} {} {:?}", contrast.target, call.name, call.anchor.source_line))
    };
    let thrower = thrown.as_ref().and_then(|chosen @ &(group, index, _)| {
        let call = contrast.groups.get(group)?.calls.get(index)?;
        (mark(group, index, call) == *chosen).then_some(call)
    });

    // "Throw here" in a diff, a table or the graph leads to this tab when the IR cannot be run.
    let asked = store.throw_at.map(|key| {
        let groups = contrast.groups.iter().enumerate();
        let mut calls = groups
            .flat_map(|(group, it)| it.calls.iter().enumerate().map(move |call| (group, call)));
        let found = calls.find(|(_, (_, call))| call.anchor.insts.contains(&key));
        found.map(|(group, (index, call))| mark(group, index, call))
    });
    let (setter, dispatcher, table) = (thrown.setter(), store.clone(), use_node_ref());
    use_effect_with(asked, move |asked| {
        if let Some(found) = asked {
            setter.set(found.clone());
            dispatcher.dispatch(Action::Thrown(dispatcher.settings().run.clone()));
            dispatcher.change(|settings| settings.tab = Some(super::TAB.into()));
        }
    });
    use_effect_with((table.clone(), (*thrown).clone()), |(table, _)| {
        let view = table.cast::<Element>().and_then(|table| table.closest(".targets").ok()?);
        view.inspect(|view| _ = reveal(view, ".account"));
    });

    let group = |(number, group): (usize, &CallGroup)| {
        let rows = group.calls.iter().enumerate().map(|(index, call)| {
            let is_thrown = thrower.is_some_and(|thrower| std::ptr::eq(thrower, call));
            let (setter, next) = (thrown.setter(), (!is_thrown).then(|| mark(number, index, call)));
            let row = CallRow { contrast, group, call, is_first: index == 0, is_thrown };
            row.html(&store, Callback::from(move |_| setter.set(next.clone())))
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
                    {for contrast.groups.iter().enumerate().map(group)}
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

//! x64 Windows: the table that takes the place of the state stores, and how a throw is looked up in it.

use std::ops::Range as Rows;

use trylevel_eh::{self as eh, Action, Code, is_asynchronous};
use trylevel_ir::InstId;
use trylevel_protocol::{Anchor, Cell, JoinedCall, State, Table, TableRow, Target};
use trylevel_targets::is_real_call;
use trylevel_targets::win64::{Range, Tables};

use super::MOST_CALLS;
use super::account::{self, Account, MOST_STOPS, Stop, step};
use super::side::{Group, Listing, Side, run_name};
use crate::explain::Scopes;
use crate::tables::maps::{self, state, table, words};

pub(super) fn listing(side: &Side) -> Listing {
    let scopes = Scopes::of(&side.subject).ok();
    let Some((scopes, tables)) =
        scopes.as_ref().and_then(|it| Some((it, it.facts.win64.as_ref()?)))
    else {
        return without_tables(side);
    };
    let (sees_faults, mut listed) = (sees_faults(side), 0);
    let mut groups = Vec::new();
    for (range, rows) in tables.ranges.iter().zip(rows_of_ranges(tables)) {
        let sites = range.sites.iter().filter(|&&inst| sees_faults || side.can_throw(inst));
        let calls = sites.map(|&inst| {
            listed += 1;
            let mut call = side.entry(inst);
            if listed <= MOST_CALLS {
                call.account = account(side, scopes, tables, range, rows.clone(), inst);
                call.rows_read = rows_read(tables, range, rows.clone());
            }
            (Some(inst), call)
        });
        let calls: Vec<_> = calls.collect();
        if !rows.is_empty() || !calls.is_empty() {
            groups.push(Group {
                title: rows_name(rows, "Row"),
                state: Some(State(range.state.0)),
                meaning: scopes.describer().title(range.state),
                anchor: side.adopt(scopes.anchor(range.state)),
                calls,
            });
        }
    }
    let mut tables = maps::of(scopes);
    for row in tables.iter_mut().flat_map(|table| &mut table.rows) {
        row.anchor = side.adopt(std::mem::take(&mut row.anchor));
    }
    let left_out = if sees_faults { "" } else { " Calls that cannot throw are left out." };
    Listing { groups, caption: format!("{RANGES}{left_out}"), tables }
}

/// Deep nesting makes a scope table grow with the square of the function.
const LONGEST_SCOPE_TABLE: usize = 10_000;

pub(super) const RANGES: &str = "A real row covers a range of addresses. Here a range is a run of calls in the \
    order of the IR, so a compiler that moves code about may have more rows, or fewer.";

/// The list for a function that needs no tables, on x64 or on Linux.
pub(super) fn without_tables(side: &Side) -> Listing {
    let insts = side.body.walk().map(|(_, inst)| inst);
    let calls =
        insts.filter(|&it| is_real_call(side.module(), side.body.op(it)) && side.can_throw(it));
    let entry =
        |inst| JoinedCall { account: account::without_tables(side, inst), ..side.entry(inst) };
    let group = Group {
        title: "No table".into(),
        meaning: "This function has nothing to catch or clean up.".into(),
        calls: calls.take(MOST_CALLS + 1).map(|inst| (Some(inst), entry(inst))).collect(),
        ..Group::default()
    };
    let caption = "Calls that cannot throw are left out.".into();
    Listing { groups: vec![group], caption, tables: Vec::new() }
}

/// Whether code that promises not to throw may still raise.
pub(super) fn sees_faults(side: &Side) -> bool {
    let is_seh = side.facts().is_some_and(|facts| facts.numbering.personality.is_seh());
    side.target == Target::Win64 && (is_seh || is_asynchronous(side.module()))
}

/// The rows that each range has in the IP-to-state map, or in the scope table.
fn rows_of_ranges(tables: &Tables) -> Vec<Rows<usize>> {
    let mut depths = Vec::<usize>::new();
    let depth =
        |depths: &[usize], state: eh::State| depths.get(state.0 as usize).map_or(0, |&it| it);
    for row in &tables.numbering.states {
        depths.push(depth(&depths, row.parent) + 1);
    }
    let mut end = 0;
    let rows = |range: &Range| {
        let start = end;
        end += if tables.numbering.personality.is_seh() { depth(&depths, range.state) } else { 1 };
        start..end
    };
    tables.ranges.iter().map(rows).collect()
}

fn rows_name(rows: Rows<usize>, noun: &str) -> String {
    match rows.len() {
        0 => "No row".into(),
        1 => format!("{noun} {}", rows.start),
        2 => format!("{noun}s {} and {}", rows.start, rows.end - 1),
        _ => format!("{noun}s {} to {}", rows.start, rows.end - 1),
    }
}

/// For Win32 too, which has the same tables but for the first.
pub(super) fn row_count(side: &Side) -> usize {
    let Some(facts) = side.facts() else { return 0 };
    let handlers: usize = facts.numbering.tries.iter().map(|block| block.handlers.len()).sum();
    let of_states = facts.numbering.states.len() + facts.numbering.tries.len() + handlers;
    let of_code = |tables| rows_of_ranges(tables).last().map_or(0, |rows| rows.end);
    match &facts.win64 {
        Some(tables) if facts.numbering.personality.is_seh() => of_code(tables),
        Some(tables) => of_code(tables) + of_states,
        None => of_states,
    }
}

/// The table that leads from the code to its state: the IP-to-state map, or the scope table.
pub(crate) fn code_table(scopes: &Scopes, tables: &Tables) -> Table {
    let describer = scopes.describer();
    let code = |range: &Range| {
        run_name(describer.module, scopes.body, &scopes.facts.names.lines, &range.sites)
    };
    let row = |range: &Range, about: eh::State, cells| TableRow {
        cells,
        states: Some((State(about.0), State(about.0))),
        anchor: range
            .sites
            .first()
            .map_or_else(Anchor::default, |&first| scopes.explainer.anchor(scopes.function, first)),
    };
    if !tables.numbering.personality.is_seh() {
        let rows = tables.ranges.iter().enumerate().map(|(index, range)| {
            let place = match range.funclet == scopes.body.entry() {
                true => "the function".into(),
                false => describer.handler(Code::Funclet(range.funclet)),
            };
            let cells = [index.to_string(), place, code(range)].map(Cell::Words);
            row(range, range.state, cells.into_iter().chain([state(range.state)]).collect())
        });
        let caption = "It takes the place of the state stores: the runtime looks up the return address \
            here. Each row stands for a run of calls in the order of the IR.";
        return table(
            ("IP-to-state map", "`FuncInfo`'s `IPtoStateMap`"),
            caption,
            &["Row", "In", "Code", "State"],
            rows,
        );
    }
    let rows =
        tables.scope_table().take(LONGEST_SCOPE_TABLE).enumerate().filter_map(|(index, entry)| {
            let (filter, handler) = match tables.numbering.row(entry.scope)?.action {
                Action::Except { filter, handler } => (
                    filter
                        .map_or(words("none: it takes all"), |it| Cell::Code(describer.global(it))),
                    describer.handler(Code::Funclet(handler)),
                ),
                _ => (words("none: a `__finally`"), deed(scopes, entry.scope)),
            };
            let range = &tables.ranges[entry.range];
            let cells = [words(&index.to_string()), words(&code(range)), filter, words(&handler)];
            Some(row(range, entry.scope, cells.into()))
        });
    let caption = "`__C_specific_handler` tries, from the top, each row whose range holds the address. \
        There are no states in it: a range has one row for each `__try` around it. Each range stands \
        for a run of calls in the order of the IR.";
    table(("Scope table", "`SCOPE_TABLE`"), caption, &["Row", "Code", "Filter", "Handler"], rows)
}

fn deed(scopes: &Scopes, state: eh::State) -> String {
    scopes.facts.names.state(state).deed.clone().unwrap_or_default()
}

/// The tables are in the order of [`maps::of`]: that of the code, the unwind map and the try map.
fn rows_read(tables: &Tables, range: &Range, rows: Rows<usize>) -> Vec<(u32, u32)> {
    let mut read: Vec<_> = rows.take(MOST_STOPS).map(|row| (0, row as u32)).collect();
    if !tables.numbering.personality.is_seh() {
        read.extend(tables.scopes(range.state).take(MOST_STOPS).map(|state| (1, state.0 as u32)));
        let tries = (0..).zip(&tables.numbering.tries);
        let around = tries.filter(|(_, it)| (it.low.0..=it.high.0).contains(&range.state.0));
        read.extend(around.take(MOST_STOPS).map(|(row, _)| (2, row)));
    }
    read
}

fn account(
    side: &Side,
    scopes: &Scopes,
    tables: &Tables,
    range: &Range,
    rows: Rows<usize>,
    inst: InstId,
) -> Account {
    let in_full = scopes.facts.names.state_in_full(range.state);
    let (row, state) = match tables.numbering.personality.is_seh() {
        true if rows.is_empty() => (
            "No row of the scope table covers that address.".into(),
            format!("That is what {in_full} means on Win32."),
        ),
        true => (
            format!("That address lies in {} of the scope table.", rows_name(rows, "row")),
            format!("The table names the handlers directly. Win32 reaches them through {in_full}."),
        ),
        false => (
            format!("That address lies in row {} of the IP-to-state map.", rows.start),
            format!(
                "The row gives {in_full}. From here on, the runtime works as it does on Win32."
            ),
        ),
    };
    let stops = tables.scopes(range.state).flat_map(|state| stops_at(scopes, state));
    let lookup = [account::return_address(side, inst), step("Row", row), step("State", state)];
    lookup.into_iter().chain(account::cleanups_and_handlers(stops)).collect()
}

fn stops_at(scopes: &Scopes, state: eh::State) -> Vec<Stop> {
    let (describer, facts) = (scopes.describer(), &scopes.facts);
    let Some(row) = facts.numbering.row(state) else { return Vec::new() };
    let terminates = || {
        let insts = facts.members[row.pad].iter().flat_map(|&it| &scopes.body.blocks[it].insts);
        let mut calls = insts.filter_map(|&inst| scopes.body.op(inst).as_call());
        calls.any(|call| describer.module.callee_name(call) == Some("__std_terminate"))
    };
    match row.action {
        Action::Catch => Vec::new(),
        Action::Cleanup(_) if terminates() => vec![Stop::Terminate],
        Action::Cleanup(_) => vec![Stop::Cleanup(deed(scopes, state))],
        Action::Except { filter, handler } => vec![Stop::Handler {
            name: describer.handler(Code::Funclet(handler)),
            takes_all: filter.is_none(),
        }],
        Action::Try => {
            let handlers = facts.try_starting_at(state).into_iter().flat_map(|it| &it.handlers);
            let stop = |handler: &eh::Handler| Stop::Handler {
                name: describer.handler(handler.code),
                takes_all: handler.type_descriptor.is_none(),
            };
            handlers.take(MOST_STOPS + 1).map(stop).collect()
        }
    }
}

//! Linux: the call-site table, the actions and the types, and how a throw is looked up in them.

use trylevel_ir::{BlockId, GlobalId, InstId, Op};
use trylevel_protocol::{Anchor, Cell, Table, TableRow};
use trylevel_targets::itanium::{Actions, Clause, Step, Tables, steps_from};

use super::MOST_CALLS;
use super::account::{self, Account, MOST_STOPS, Stop, step};
use super::side::{Group, Listing, Side, run_name};
use super::win64::{RANGES, without_tables};
use crate::tables::maps::table;
use crate::text::type_name;

pub(super) fn listing(side: &Side) -> Listing {
    let Some(tables) = Tables::of(side.module(), side.subject.function) else {
        return without_tables(side);
    };
    let (actions, mut listed) = (&tables.actions, 0);
    let rows = (1..).zip(&tables.call_sites).take(MOST_CALLS + 1).map(|(number, row)| {
        let can_throw = |&&inst: &&InstId| side.can_throw(inst);
        let calls = row.sites.iter().filter(can_throw).map(|&inst| {
            listed += 1;
            let mut call = side.entry(inst);
            if listed <= MOST_CALLS && !matches!(side.body.op(inst), Op::Resume(_)) {
                call.account = account(side, actions, number, row.landing_pad, inst);
                call.rows_read = rows_read(actions, number, row.landing_pad);
            }
            (Some(inst), call)
        });
        Group {
            title: format!("Row {number}"),
            meaning: match row.landing_pad {
                Some(pad) => {
                    format!(
                        "Landing pad {}, for {}.",
                        label(side, pad),
                        purpose(side, actions, pad)
                    )
                }
                None => "No landing pad: the exception goes on to the caller.".into(),
            },
            anchor: pad_anchor(side, row.landing_pad),
            calls: calls.collect(),
            state: None,
        }
    });
    let caption = format!("{RANGES} Calls that cannot throw are left out.");
    Listing { groups: rows.collect(), caption, tables: decoded(side, &tables) }
}

pub(super) fn row_count(side: &Side) -> usize {
    let tables = Tables::of(side.module(), side.subject.function);
    tables.map_or(0, |it| it.call_sites.len() + it.actions.records.len() + it.actions.types.len())
}

pub(super) fn label(side: &Side, pad: BlockId) -> String {
    format!("`%{}`", side.body.blocks[pad].name)
}

pub(super) fn pad_anchor(side: &Side, pad: Option<BlockId>) -> Anchor {
    pad.map(|pad| side.anchor(side.body.head(pad))).unwrap_or_default()
}

fn type_of(side: &Side, type_info: Option<GlobalId>) -> String {
    type_info.map_or("...".into(), |id| type_name(&side.module().globals[id].name.plain()))
}

fn clause_name(side: &Side, actions: &Actions, clause: Clause) -> String {
    let numbered = |number: usize| type_of(side, actions.types[number - 1]);
    match clause {
        Clause::Cleanup => "cleanups".into(),
        Clause::Catch(number) => format!("`catch ({})`", numbered(number)),
        Clause::Filter(start) => {
            let allowed = actions.allowed_from(start).take(MOST_STOPS).map(numbered);
            format!("the promise `throw({})`", Vec::from_iter(allowed).join(", "))
        }
    }
}

/// What a pad's chain of actions lists.
fn purpose(side: &Side, actions: &Actions, pad: BlockId) -> String {
    if steps_from(side.module(), side.body, pad) == [Step::Terminate] {
        return "`std::terminate`".into();
    }
    let clauses = actions.chain(pad).take(MOST_STOPS).map(|(_, it)| clause_name(side, actions, it));
    match &clauses.collect::<Vec<_>>()[..] {
        [] => "cleanups".into(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

fn decoded(side: &Side, tables: &Tables) -> Vec<Table> {
    let actions = &tables.actions;
    let row = |anchor, cells: &[String]| TableRow {
        cells: cells.iter().cloned().map(Cell::Words).collect(),
        states: None,
        anchor,
    };
    let or_none = |number: usize| if number == 0 { "none".into() } else { number.to_string() };
    let call_sites = (1..).zip(&tables.call_sites).map(|(number, site): (usize, _)| {
        let pad = site.landing_pad;
        let cells = [
            number.to_string(),
            run_name(side.module(), side.body, &side.lines, &site.sites),
            pad.map_or("none".into(), |pad| label(side, pad)),
            or_none(pad.map_or(0, |pad| actions.first(pad))),
        ];
        row(pad_anchor(side, pad), &cells)
    });
    let records = (1..).zip(&actions.records).map(|(number, action): (usize, _)| {
        let (id, name) = (action.clause.id(), clause_name(side, actions, action.clause));
        row(Anchor::default(), &[number.to_string(), id.to_string(), name, or_none(action.next)])
    });
    let types = (1..).zip(&actions.types).map(|(number, &ty): (usize, _)| {
        let name = ty.map_or("any".into(), |_| format!("`{}`", type_of(side, ty)));
        row(Anchor::default(), &[number.to_string(), name])
    });
    let all = [
        table(
            ("Call-site table", "`.gcc_except_table`"),
            "The runtime looks up the return address here. A landing pad is the code that it then jumps \
             to. A pad that has no action only runs cleanups.",
            &["Row", "Code", "Landing pad", "Action"],
            call_sites,
        ),
        table(
            ("Action table", "`.gcc_except_table`"),
            "The runtime follows a row's actions until one matches. Nested `try` blocks share the ends \
             of their chains. A type of 0 stands for cleanups, and a negative one for a list of allowed types.",
            &["Action", "Type", "Stands for", "Next"],
            records,
        ),
        table(
            ("Type table", "`.gcc_except_table`"),
            "Each entry points to a `std::type_info`. A reference and `const` make no difference here.",
            &["Type", "Is"],
            types,
        ),
    ];
    all.into_iter().filter(|table| !table.rows.is_empty()).collect()
}

fn rows_read(actions: &Actions, row: usize, pad: Option<BlockId>) -> Vec<(u32, u32)> {
    let mut read = vec![(0, row)];
    for (number, clause) in pad.into_iter().flat_map(|pad| actions.chain(pad)).take(MOST_STOPS) {
        read.push((1, number));
        if let Clause::Catch(ty) = clause {
            read.push((2, ty));
        }
    }
    read.into_iter().map(|(table, number)| (table, number as u32 - 1)).collect()
}

fn account(
    side: &Side,
    actions: &Actions,
    row: usize,
    pad: Option<BlockId>,
    inst: InstId,
) -> Account {
    let leads_to = pad.map_or("has no landing pad".into(), |pad| {
        format!("names the landing pad {}", label(side, pad))
    });
    let action = match pad.map(|pad| (pad, actions.first(pad))) {
        None => "There is none, so the runtime does not stop in this function.".into(),
        Some((_, 0)) => {
            "There is none, so the pad only runs cleanups. The runtime jumps to it once \
            it has found a catch block in a caller."
                .into()
        }
        Some((pad, first)) => format!(
            "The chain that starts at action {first} lists {}. The runtime jumps to the pad with the number of the type \
             that matched, and the pad's own code does the rest.",
            purpose(side, actions, pad)
        ),
    };
    let lookup = [
        account::return_address(side, inst),
        step(
            "Row",
            format!("That address lies in row {row} of the call-site table, which {leads_to}."),
        ),
        step("Action", action),
    ];
    lookup.into_iter().chain(after_landing(side, Some(actions), pad)).collect()
}

/// The cleanups and the catch blocks that a landing pad's code leads to.
pub(super) fn after_landing(
    side: &Side,
    actions: Option<&Actions>,
    pad: Option<BlockId>,
) -> Account {
    let Some((actions, pad)) = actions.zip(pad) else {
        return account::cleanups_and_handlers([].into_iter());
    };
    let chain = || actions.chain(pad).map(|(_, clause)| clause);
    let stop = |step| match step {
        Step::Cleanup(inst) => Stop::Cleanup(deed(side, inst)),
        Step::Test(ty) => Stop::Handler {
            name: format!("`catch ({})`", type_of(side, Some(ty))),
            takes_all: false,
        },
        // The runtime stops here only for a type of the chain, so the last needs no test.
        Step::Catch => match chain().filter(|it| matches!(it, Clause::Catch(_))).last() {
            Some(last @ Clause::Catch(ty)) => Stop::Handler {
                name: clause_name(side, actions, last),
                takes_all: actions.types[ty - 1].is_none(),
            },
            _ => Stop::Handler { name: "a catch block".into(), takes_all: false },
        },
        Step::Terminate => Stop::Terminate,
    };
    let steps = steps_from(side.module(), side.body, pad);
    let mut told = account::cleanups_and_handlers(steps.into_iter().map(stop));
    if let Some((filter, (_, text))) =
        chain().find(|it| matches!(it, Clause::Filter(_))).zip(told.last_mut())
    {
        *text +=
            &format!(" But if it breaks {}, the program ends.", clause_name(side, actions, filter));
    }
    told
}

fn deed(side: &Side, inst: InstId) -> String {
    match side.body.op(inst).as_call().and_then(|call| side.module().callee_name(call)) {
        Some("__cxa_end_catch") => "end the catch block that was running".into(),
        Some("__cxa_free_exception") => "free the exception object that was being built".into(),
        _ => format!("call {}", side.site_name(inst)),
    }
}

//! The badges at the end of a line: the state in which each of its calls runs.

use std::collections::BTreeMap;

use trylevel_eh::State;
use trylevel_ir::InstId;
use trylevel_protocol::{MarkShape, SourceMark};

use super::Found;
use super::function::Function;

/// More callees than this are not named.
const MOST_NAMED: usize = 3;

pub(super) fn of(function: &Function) -> Found {
    let mut found = Found::default();
    let mut by_line = BTreeMap::<u32, Vec<(State, InstId)>>::new();
    for (_, inst) in
        function.in_running_order().filter(|&(block, inst)| function.is_call(block, inst))
    {
        match (function.state(inst), function.line(inst)) {
            (Some(state), Some(line)) => by_line.entry(line).or_default().push((state, inst)),
            (Some(_), None) => found.without_line += 1,
            // Its state depends on the path, so it has no badge in the diffs either.
            (None, _) => {}
        }
    }
    for (line, calls) in by_line {
        let runs = calls.chunk_by(|a, b| a.0 == b.0);
        found.marks.extend(
            runs.map(|run| {
                badge(function, line, run[0].0, run.iter().map(|call| call.1).collect())
            }),
        );
    }
    found
}

fn badge(function: &Function, line: u32, state: State, mut calls: Vec<InstId>) -> SourceMark {
    let mut names = Vec::new();
    for name in calls.iter().map(|&call| function.callee(call)) {
        if names.len() <= MOST_NAMED && !names.contains(&name) {
            names.push(name);
        }
    }
    if let Some(extra) = names.get_mut(MOST_NAMED) {
        *extra = "others".into();
    }
    let callees = match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    };
    let label = match calls.len() {
        1 => format!("The call to {callees} runs in state {state}"),
        count => format!("The {count} calls to {callees} run in state {state}"),
    };

    // The first call that can raise is the one that the state is for.
    let raising = calls.iter().position(|&call| function.can_raise(call));
    calls.swap(0, raising.unwrap_or(0));
    let reason = match (&calls[..], raising) {
        ([only], _) => format!(
            "Calls {}. {}",
            function.callee(*only),
            function.reason(*only).unwrap_or_default()
        ),
        (_, Some(_)) => format!("{label} ({}).", function.meaning(state)),
        (_, None) => format!(
            "{label}, which was left from before. None of them can raise an exception, so they need no store."
        ),
    };
    function.mark(line, MarkShape::Calls { can_raise: raising.is_some() }, &calls, label, reason)
}

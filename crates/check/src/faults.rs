//! The paths on which a call or a return goes wrong.

use crate::paths::{Link, Paths, Record, Way};
use crate::{Function, MOST_FINDINGS, Verdict};
use trylevel_eh::{Action, State};
use trylevel_ir::{BlockId, Body, Diagnostic, InstId, Op, Span};

/// A longer path is shown by its two ends.
const STEPS_SHOWN: usize = 12;

pub(crate) fn find(function: Function, paths: &Paths) -> Verdict {
    let mut verdict = Verdict::default();
    for &block in &function.body.order {
        let mut records: Vec<(Way, Record)> =
            paths.ways_into(block).map(|way| (way, paths.record(way))).collect();
        records.retain(|(_, record)| record.link != Link::Unwinding);
        if records.is_empty() {
            continue;
        }
        for &inst in &function.body.blocks[block].insts {
            let (needs, returns) =
                (function.needs(block, inst), matches!(function.body.op(inst), Op::Ret(_)));
            verdict.calls += usize::from(needs.is_some());
            verdict.returns += usize::from(returns);
            let is_tolerated = |state: State| {
                records.iter().all(|(_, record)| record.state == Some(state))
                    && function.tolerates(inst, state)
            };
            let is_wrong = |record: &Record| match needs {
                Some(needs) if record.link == Link::Linked => {
                    !record.state.is_some_and(|state| state == needs || is_tolerated(state))
                }
                // With no scope live, it is all one whether the runtime finds the node.
                Some(needs) => needs != function.frame.personality().base_state(),
                None => returns && record.link == Link::Linked,
            };
            if let Some(&(way, record)) = records.iter().find(|(_, record)| is_wrong(record))
                && verdict.findings.len() < MOST_FINDINGS
            {
                let path = describe(function, &paths.blocks(way), inst);
                verdict.findings.push(match needs {
                    Some(needs) => wrong_call(function, inst, record, needs, &path),
                    None => still_linked(function, inst, &path),
                });
            }
            records.iter_mut().for_each(|(_, record)| *record = function.after(*record, inst));
        }
    }
    verdict
}

/// By its source lines or, without them, by its blocks.
pub(crate) fn describe(function: Function, path: &[BlockId], end: InstId) -> String {
    let Function { module, body, .. } = function;
    let mut steps: Vec<_> =
        path.iter().map(|&it| function.names().end_of(module, body, it)).collect();
    if let Some(line) = function.names().line(module, body, end) {
        steps.pop();
        steps.push(line);
        steps.retain(|step| step.starts_with("line"));
        steps.dedup();
    }
    if let Some(left_out @ 2..) = steps.len().checked_sub(STEPS_SHOWN) {
        let middle = STEPS_SHOWN / 2..steps.len() - STEPS_SHOWN / 2;
        steps.splice(middle, [format!("{left_out} more steps")]);
    }
    steps.join(" → ")
}

fn wrong_call(
    function: Function,
    call: InstId,
    record: Record,
    needs: State,
    path: &str,
) -> Diagnostic {
    let store = format!("store {needs} in the record's state field before the call");
    let (how, help, cause) = match (record.link, record.state) {
        (Link::Unlinked(unlink), _) => (
            "runs after the record is unlinked".to_owned(),
            "unlink only just before a `ret`".to_owned(),
            Some((unlink, "unlinked here".to_owned())),
        ),
        (Link::NotYet, _) => (
            "runs before the record is linked".to_owned(),
            "first store the address of the record's Next field to `ptr addrspace(257) null`, which is `fs:[0]`"
                .to_owned(),
            None,
        ),
        (_, None) => (
            "runs with no known state".to_owned(),
            store,
            record.set_by.map(|store| (store, "this is not a constant".to_owned())),
        ),
        (_, Some(state)) => (
            format!("runs in {}", function.name_of_state(state)),
            format!("{store}; as it is, {}", consequence(function, state, needs)),
            record.set_by.map(|inst| match function.body.op(inst) {
                Op::CatchPad { .. } => {
                    (inst, format!("the runtime sets state {state} as it enters this handler"))
                }
                _ => (inst, format!("state {state} is stored here")),
            }),
        ),
    };
    let message = format!(
        "{} needs {}, but {how} on the path {path}",
        function.name_of_call(call),
        function.name_of_state(needs)
    );
    let error = Diagnostic::error(function.span(call), message).with_help(help);
    match cause.and_then(|(inst, label)| Some((function.written(inst)?, label))) {
        Some((span, label)) => error.with_related(span, label),
        None => error,
    }
}

/// What differs when unwinding starts from `state` rather than from `needs`.
fn consequence(function: Function, state: State, needs: State) -> String {
    let numbering = &function.frame.numbering;
    let scopes = |from: State| {
        let outwards = std::iter::successors(Some(from), |&it| Some(numbering.row(it)?.parent));
        outwards.filter(|&it| numbering.row(it).is_some()).collect::<Vec<State>>()
    };
    if numbering.row(state).is_none() && state != function.frame.personality().base_state() {
        return format!("the runtime would look for a row {state} that the table does not have");
    }
    let (mut taken, mut wanted) = (scopes(state), scopes(needs));
    while !taken.is_empty() && taken.last() == wanted.last() {
        (_, _) = (taken.pop(), wanted.pop());
    }
    let first_with_code = |scopes: &[State]| {
        let has_code =
            |&&it: &&State| numbering.row(it).is_some_and(|row| row.action != Action::Catch);
        let &state = scopes.iter().find(has_code)?;
        let scope = &function.names().state(state).scope.name;
        Some(match numbering.row(state)?.action {
            Action::Cleanup(_) => scope.clone(),
            _ => format!("the handlers of {scope}"),
        })
    };
    match (first_with_code(&wanted), first_with_code(&taken)) {
        (Some(skipped), _) => format!("an exception would skip {skipped}"),
        (None, Some(extra)) => format!("an exception would wrongly reach {extra}"),
        (None, None) => {
            "the runtime would be mistaken about which catch block is running".to_owned()
        }
    }
}

fn still_linked(function: Function, ret: InstId, path: &str) -> Diagnostic {
    let message = format!("this `ret` leaves the record linked on the path {path}");
    Diagnostic::error(function.span(ret), message).with_help(
        "first load the record's Next and store it to `fs:[0]`; as it is, the next exception would follow the chain into a function that has returned",
    )
}

/// `None` if the function has no pads either.
pub(crate) fn no_record(body: &Body, header: Span) -> Option<Diagnostic> {
    let pad = body.order.iter().copied().find(|&block| body.is_pad(block))?;
    let error = Diagnostic::error(
        header,
        "this function has pads but no record, so the runtime can never find them",
    );
    let help = "allocate a record in the entry block, and link it at `fs:[0]`; the Registration stage shows how";
    let mut terminators = body.order.iter().map(|&block| body.terminator(block));
    let (inst, label) = match terminators.find(|&inst| matches!(body.op(inst), Op::Invoke { .. })) {
        Some(invoke) => (invoke, "an exception from here would pass the function by"),
        None => (body.head(pad), "this can never run"),
    };
    Some(error.with_help(help).with_related(body.insts[inst].origin.span(), label))
}

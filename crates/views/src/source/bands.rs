//! A band for each state, beside the lines of the scope that it stands for.

use std::cmp::Reverse;

use trylevel_eh::{Action, Code, State, StateRow};
use trylevel_ir::{InstId, Op};
use trylevel_protocol::{self as protocol, MarkShape, SourceMark};
use trylevel_session::debug_info;

use super::function::Function;
use crate::explain::describe::Describer;

/// What the function does in one state.
#[derive(Clone, Default)]
struct Uses {
    /// Its stores and its calls.
    insts: Vec<InstId>,
    /// The first and the last line of a call that needs it, or needs a state inside it.
    needed: Option<(u32, u32)>,
}

pub(super) fn of(function: &Function) -> Vec<SourceMark> {
    let states = (0..).map(State).zip(&function.facts.numbering.states);
    states
        .zip(uses(function))
        .filter_map(|((state, row), uses)| band(function, state, row, uses))
        .collect()
}

/// From state 0 up.
fn uses(function: &Function) -> Vec<Uses> {
    let rows = &function.facts.numbering.states;
    let mut all = vec![Uses::default(); rows.len()];
    for (block, inst) in function.in_running_order() {
        let is_call = function.is_call(block, inst);
        let state = function
            .state(inst)
            .filter(|_| is_call || matches!(function.body.op(inst), Op::Store { .. }));
        let Some(uses) = state.and_then(|state| all.get_mut(state.0 as usize)) else { continue };
        uses.insts.push(inst);
        if let Some(line) = function.line(inst).filter(|_| is_call && function.can_raise(inst)) {
            uses.needed = spanning([uses.needed, Some((line, line))]);
        }
    }
    // A state's number is higher than its parent's.
    for (state, row) in rows.iter().enumerate().rev() {
        let needed = all[state].needed;
        if let Some(parent) = all.get_mut(row.parent.0 as usize) {
            parent.needed = spanning([parent.needed, needed]);
        }
    }
    all
}

fn band(function: &Function, state: State, row: &StateRow, uses: Uses) -> Option<SourceMark> {
    let Function { body, facts, explainer, .. } = function;
    let (scope, pad) = (&facts.names.state(state).scope, body.head(row.pad));
    // Code that was inlined has no lines of its own here, only that of its call.
    let is_inlined = debug_info::inlined_function(explainer.module, &body.insts[pad]).is_some();
    // `noexcept` covers the whole function, and its cleanup never returns.
    let is_whole = scope.first_line == Some(function.header)
        && matches!(body.op(body.terminator(row.pad)), Op::Unreachable);
    let written = [scope.first_line, scope.last_line, is_whole.then_some(function.last_line)];
    let written = written.map(|line| {
        line.filter(|&line| !is_inlined && function.text.has(line)).map(|line| (line, line))
    });
    let (line, last_line) = spanning(written.into_iter().chain([uses.needed]))?;

    let label = format!("The scope of state {state}: {}", function.meaning(state));
    let describer = Describer { module: explainer.module, body, facts };
    let reason = format!("{label}. {}", describer.unwinding(state));
    let insts = [vec![pad], handling(function, row), uses.insts].concat();
    let mut mark =
        function.mark(line, MarkShape::Band { last_line, lane: 0 }, &insts, label, reason);
    mark.anchor.state = Some(protocol::State(state.0));
    Some(mark)
}

/// What the runtime enters on behalf of the state, besides its pad.
fn handling(function: &Function, row: &StateRow) -> Vec<InstId> {
    let Function { body, facts, .. } = function;
    match (row.action, body.op(body.head(row.pad))) {
        (Action::Cleanup(Code::Funclet(pad)), _) => facts.members[pad]
            .iter()
            .flat_map(|&block| &body.blocks[block].insts)
            .copied()
            .collect(),
        (Action::Catch | Action::Except { .. }, Op::CatchSwitch { handlers, .. }) => {
            handlers.iter().map(|&handler| body.head(handler)).collect()
        }
        _ => Vec::new(),
    }
}

fn spanning(ranges: impl IntoIterator<Item = Option<(u32, u32)>>) -> Option<(u32, u32)> {
    ranges.into_iter().flatten().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// Puts each band to the right of those that it overlaps. A band runs from the middle of its first line to the
/// middle of its last, so a `try` and its catch share a lane even at `} catch (...) {`.
pub(super) fn assign_lanes(marks: &mut [SourceMark]) {
    let bands = marks.iter_mut().filter_map(|mark| match &mut mark.shape {
        MarkShape::Band { last_line, lane } => Some((mark.line, *last_line, lane)),
        _ => None,
    });
    let mut bands: Vec<_> = bands.collect();
    bands.sort_by_key(|&(first, last, _)| (first, Reverse(last)));
    // The last half line of each band that may reach the next one, with its lane.
    let mut open = Vec::<(u32, u32)>::new();
    for (first, last, lane) in bands {
        let (top, bottom) =
            if first == last { (2 * first, 2 * first + 1) } else { (2 * first + 1, 2 * last) };
        open.retain(|&(end, _)| end >= 2 * first);
        *lane = open
            .iter()
            .filter(|&&(end, _)| end >= top)
            .map(|&(_, lane)| lane + 1)
            .max()
            .unwrap_or(0);
        open.push((bottom, *lane));
    }
}

//! The lines that the pass inserted, written as if they were source: stores, the link and the unlinks.
//!
//! Line information cannot point into the middle of a line. So a ghost goes above or below its line,
//! and where that leaves a doubt, its comment says which call it comes before.

use std::collections::BTreeMap;

use trylevel_eh::{Role, State};
use trylevel_ir::{BlockId, InstId, Op, SecondaryMap};
use trylevel_protocol::{MarkShape, SourceMark};

use super::Found;
use super::function::Function;

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Store(State),
    Link,
    Unlink,
}

/// The place of a ghost, beside its line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Above,
    /// Below the line that opens the function, and so at the start of its body.
    Within,
    Below,
}

struct Ghost {
    deed: Deed,
    /// The store itself, then what goes with it.
    insts: Vec<InstId>,
    /// When it happens, for where its place does not tell.
    when: Option<String>,
    /// Its place does not tell, even if it is the only ghost there.
    is_out_of_place: bool,
}

/// `versions` is how many functions were compiled from the same lines.
pub(super) fn of(function: &Function, versions: usize) -> Found {
    let mut found = Found::default();
    let mut placed = BTreeMap::<(u32, Side), Vec<Ghost>>::new();
    let mut is_linked = false;
    // For each block that has been passed, the line of the last call on the way through it.
    let mut last_call_lines = SecondaryMap::<BlockId, Option<u32>>::new();
    for &block in &function.cfg.reverse_postorder {
        let earlier = function.cfg.predecessors[block].iter().map(|&it| last_call_lines[it]);
        let mut last_call_line = earlier.max().flatten();
        let insts = &function.body.blocks[block].insts;
        for (at, &inst) in insts.iter().enumerate() {
            if function.is_call(block, inst) {
                last_call_line = function.line(inst);
            }
            let Some(deed) = deed(function, inst) else { continue };
            let mut ghost = Ghost { deed, insts: vec![inst], when: None, is_out_of_place: false };
            ghost.insts.extend(companions(function, deed, &insts[..at]));
            let is_prologue = !is_linked && block == function.body.entry();
            is_linked |= deed == Deed::Link;
            let place = match is_prologue {
                true => Some((function.opening, Side::Within)),
                false => place(function, &mut ghost, block, &insts[at..], last_call_line),
            };
            // A function on one line has all its ghosts below its `}`.
            if function.opening == function.last_line && (is_prologue || deed == Deed::Unlink) {
                ghost.when = Some(if is_prologue { "at the `{`" } else { "on the way out" }.into());
            }
            match place {
                Some(place) => placed.entry(place).or_default().push(ghost),
                None => found.without_line += 1,
            }
        }
        last_call_lines[block] = last_call_line;
    }
    for (place, ghosts) in placed {
        let is_crowded = ghosts.iter().any(|ghost| ghost.deed != ghosts[0].deed);
        let runs = ghosts.chunk_by(|a, b| a.deed == b.deed);
        found.marks.extend(runs.map(|run| mark(function, place, run, is_crowded, versions)));
    }
    found
}

fn deed(function: &Function, inst: InstId) -> Option<Deed> {
    match (function.body.op(inst), function.roles[inst]?) {
        (Op::Store { .. }, Role::StoresState(state)) => state.map(Deed::Store),
        (Op::Store { .. }, Role::Link) => Some(Deed::Link),
        (Op::Store { .. }, Role::Unlink) => Some(Deed::Unlink),
        _ => None,
    }
}

/// Those of the `earlier` instructions of its block that a link or an unlink stands for as well.
fn companions(function: &Function, deed: Deed, earlier: &[InstId]) -> Vec<InstId> {
    let belongs = |inst: &InstId| match function.roles[*inst] {
        None | Some(Role::StoresState(_)) => false,
        Some(role) => (role == Role::Unlink) == (deed == Deed::Unlink),
    };
    match deed {
        Deed::Store(_) => Vec::new(),
        _ => earlier.iter().copied().filter(belongs).collect(),
    }
}

/// `rest` is the ghost's own instruction and the rest of its block.
fn place(
    function: &Function,
    ghost: &mut Ghost,
    block: BlockId,
    rest: &[InstId],
    last_call_line: Option<u32>,
) -> Option<(u32, Side)> {
    let Function { body, text, .. } = *function;
    let next = *rest.iter().find(|&&inst| function.roles[inst].is_none())?;
    let served = body.insts[rest[0]].origin.reason.as_ref().and_then(|reason| reason.serves());
    let own_line = function.line(rest[0]).or(function.line(next));
    let line = match ghost.deed {
        Deed::Unlink => own_line.unwrap_or(function.last_line),
        _ => own_line.or_else(|| function.line(served?))?,
    };
    let follows_call = last_call_line == Some(line);

    let mut side = Side::Above;
    match body.op(next) {
        _ if ghost.deed == Deed::Unlink => {
            ghost.is_out_of_place = follows_call;
            match (follows_call, text.closes_block(line)) {
                // The last brace of a function-try-block is that of a catch block, which the unlink is not in.
                (_, true) if function.ends_catch(line) => {
                    (side, ghost.is_out_of_place) = (Side::Below, true);
                    ghost.when = Some("on the way out".into());
                }
                // `return f();` unlinks after the call, but nothing belongs below a function's last brace.
                (true, true) => ghost.when = Some("after the `}`".into()),
                (true, false) => side = Side::Below,
                (false, _) => {}
            }
        }
        _ if function.is_call(block, next) => {
            ghost.when = Some(format!("before {}", function.callee(next)));
            ghost.is_out_of_place = follows_call || text.starts_except(line);
        }
        op if next == body.terminator(block) && op.as_call().is_none() => {
            let served_line = served.and_then(|served| function.line(served));
            let is_jump = matches!(op, Op::Br(_) | Op::CatchRet { .. });
            if is_jump && own_line.is_some() && !text.opens_block(line) && served_line > Some(line)
            {
                side = Side::Below;
            }
            ghost.when =
                Some(served_line.map_or("stored early".into(), |line| {
                    format!("stored early, for line {line}")
                }));
            ghost.is_out_of_place = true;
        }
        _ => {}
    }
    if text.starts_loop(line) && function.turns_loop(block) {
        (ghost.when, ghost.is_out_of_place) = (Some("on every turn of the loop".into()), true);
    }
    let is_in_header = (function.header..=function.opening).contains(&line);
    Some(if is_in_header { (function.opening, Side::Within) } else { (line, side) })
}

/// One line for a run of ghosts that do the same.
fn mark(
    function: &Function,
    (line, side): (u32, Side),
    run: &[Ghost],
    is_crowded: bool,
    versions: usize,
) -> SourceMark {
    let (ghost, text) = (&run[0], function.text);
    let (code, mut label) = match ghost.deed {
        Deed::Store(state) => (format!("state = {state};"), function.meaning(state).to_owned()),
        Deed::Link => ("link(record);".into(), format!("{} joins the chain", function.name())),
        Deed::Unlink => ("unlink(record);".into(), format!("{} leaves the chain", function.name())),
    };
    let mut reason = function.reason(ghost.insts[0]).unwrap_or_else(|| format!("Here {label}."));
    match &ghost.when {
        _ if run.len() > 1 => label += &format!(" (in {} places)", run.len()),
        _ if ghost.deed == Deed::Link && versions > 1 => {
            label += &format!(" (one of {versions} versions)");
            reason += &format!(
                " These lines were compiled into {versions} functions. To see another here, pick it under Function."
            );
        }
        Some(when) if is_crowded || ghost.is_out_of_place => label += &format!(" ({when})"),
        _ => {}
    }
    let indent = match side {
        Side::Above => text.indent_above(line),
        Side::Within => text.indent_within(line),
        Side::Below => text.indent_below(line),
    };
    let insts: Vec<_> = run.iter().flat_map(|ghost| &ghost.insts).copied().collect();
    function.mark(
        line,
        MarkShape::Ghost { below: side != Side::Above, indent, code },
        &insts,
        label,
        reason,
    )
}

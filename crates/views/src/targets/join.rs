//! Joins each of another target's calls to the same call on Win32, and to the store in front of it.

use rustc_hash::FxHashMap;
use trylevel_eh::Numbering;
use trylevel_ir::{Change, EntityRef, InstId, Op};
use trylevel_protocol::{Anchor, JoinedCall, State, Target};
use trylevel_session::debug_info;
use trylevel_targets::is_real_call;

use super::side::{Group, Side};

pub(super) fn to_win32(groups: &mut Vec<Group>, side: &Side, win32: &Side) {
    let twins = twins(groups, side, win32);
    let (prologue, mut stores) = stores(win32);
    for (inst, call) in groups.iter_mut().flat_map(|group| &mut group.calls) {
        let Some(&twin) = inst.and_then(|inst| twins.get(&inst)) else { continue };
        call.win32_state = win32.explainer.state(win32.subject.function, twin);
        call.stores = stores.remove(&Some(twin)).unwrap_or_default();
        if win32.is_own {
            call.anchor = win32.anchor(twin);
        }
    }
    if side.target == Target::Win64 {
        let mut others: Vec<_> = stores.into_values().flatten().collect();
        others.sort_by_key(|(state, anchor)| (anchor.source_line, *state));
        join_by_state(groups, others, side, win32);
    }
    let Some(prologue) = prologue else { return };
    let name = "the start of the function".into();
    let entry = (None, JoinedCall { name, stores: vec![prologue], ..JoinedCall::default() });
    match groups.first_mut() {
        Some(first) if first.state == Some(State(-1)) => first.calls.insert(0, entry),
        _ => {
            let meaning = "There is no record to set up.".into();
            groups.insert(0, Group { meaning, calls: vec![entry], ..Group::default() })
        }
    }
}

type Store = (State, Anchor);

/// The prologue's store, and the others by the instruction that each is there for.
fn stores(win32: &Side) -> (Option<Store>, FxHashMap<Option<InstId>, Vec<Store>>) {
    let (mut prologue, mut others) = (None, FxHashMap::<_, Vec<_>>::default());
    for (_, inst) in win32.body.walk().filter(|it| matches!(win32.body.op(it.1), Op::Store { .. }))
    {
        let anchor = win32.explainer.anchor(win32.subject.function, inst);
        let Some(state) = anchor.state else { continue };
        let served = anchor.serves.map(|key| InstId::new(key.inst as usize));
        match prologue {
            None => prologue = Some((state, win32.adopt(anchor))),
            Some(_) => others.entry(served).or_default().push((state, win32.adopt(anchor))),
        }
    }
    (prologue, others)
}

/// Two calls are the same if they are on one line and call the same thing. Where a line has several
/// such, both targets must have equally many, in the same order as far as their arguments show it.
fn twins(groups: &[Group], side: &Side, win32: &Side) -> FxHashMap<InstId, InstId> {
    let sees_faults = super::win64::sees_faults(side);
    let facts = win32.facts();
    let on_win32 = win32.body.walk().filter(|&(block, inst)| {
        is_real_call(win32.module(), win32.body.op(inst))
            && win32.body.insts[inst].origin.change != Change::Inserted
            && (sees_faults || win32.can_throw(inst))
            && !facts.as_ref().is_some_and(|it| it.funclets.is_in_cleanup(win32.body, block))
    });
    let has_lines = |it: &Side| debug_info::is_in_main_file(it.module(), it.subject.function);
    let by_line = has_lines(side) && has_lines(win32);
    let on_win32 = by_key(win32, by_line, on_win32.map(|(_, inst)| inst));
    let listed = groups.iter().flat_map(|group| &group.calls).filter_map(|&(inst, _)| inst);

    let mut twins = FxHashMap::default();
    for (key, calls) in by_key(side, by_line, listed) {
        let Some(theirs) = on_win32.get(&key).filter(|it| it.len() == calls.len()) else {
            continue;
        };
        let number =
            |side: &Side, inst| side.body.op(inst).as_call()?.args.first()?.operand.value.as_int();
        let pairs = calls.iter().copied().zip(theirs.iter().copied());
        if calls.len() == 1
            || side.target == Target::Win64
            || pairs.clone().all(|(ours, theirs)| number(side, ours) == number(win32, theirs))
        {
            twins.extend(pairs);
        }
    }
    twins
}

fn by_key(
    side: &Side,
    by_line: bool,
    insts: impl Iterator<Item = InstId>,
) -> FxHashMap<(Option<u32>, String), Vec<InstId>> {
    let mut found = FxHashMap::<_, Vec<_>>::default();
    for inst in insts {
        let Some(call) = side.body.op(inst).as_call() else { continue };
        let callee = side.module().callee_name(call).map(bare_name).unwrap_or_default();
        found
            .entry((side.anchor(inst).source_line.filter(|_| by_line), callee))
            .or_default()
            .push(inst);
    }
    found
}

/// A function's name without its scope or its template's arguments, which each target spells in its own way.
fn bare_name(symbol: &str) -> String {
    let name = match symbol {
        "__cxa_throw" | "__cxa_rethrow" | "_CxxThrowException" => return "throw".into(),
        "_setjmp" | "_setjmp3" => return "setjmp".into(),
        _ => trylevel_names::short(symbol),
    };
    if name.contains("operator") {
        return "operator".into();
    }
    let mut depth = 0;
    let is_outside = |&character: &char| {
        depth += i32::from(character == '<') - i32::from(character == '>');
        depth == 0 && character != '>'
    };
    let name: String = name.chars().filter(is_outside).collect();
    name.rsplit("::").next().unwrap_or_default().into()
}

/// A store that is there for no call, as under /EHa, goes to the next range that has its state.
fn join_by_state(groups: &mut Vec<Group>, stores: Vec<Store>, side: &Side, win32: &Side) {
    let parents = |it: &Numbering| Vec::from_iter(it.states.iter().map(|row| row.parent.0.max(-1)));
    let shape = |side: &Side| side.facts().map(|facts| parents(&facts.numbering));
    let has_same_states = shape(side) == shape(win32);
    let mut unmatched = Vec::new();
    for (state, anchor) in stores.into_iter().take(super::MOST_CALLS) {
        let line = anchor.source_line;
        let distance = |call: &JoinedCall| {
            let own = call.anchor.source_line;
            (own < line, own.unwrap_or(0).abs_diff(line.unwrap_or(0)))
        };
        let in_state =
            |group: &&mut Group| has_same_states && group.state == Some(state.max(State(-1)));
        let calls = groups.iter_mut().filter(in_state).flat_map(|group| &mut group.calls);
        match calls.map(|(_, call)| call).min_by_key(|call| distance(call)) {
            Some(call) => call.stores.push((state, anchor)),
            None => unmatched.push(JoinedCall {
                name: "other code".into(),
                anchor: anchor.clone(),
                stores: vec![(state, anchor)],
                ..JoinedCall::default()
            }),
        }
    }
    if !unmatched.is_empty() {
        groups.push(Group {
            title: "No row".into(),
            meaning: "trylevel finds no call or access to memory on x64 that this store is for."
                .into(),
            calls: unmatched.into_iter().map(|call| (None, call)).collect(),
            ..Group::default()
        });
    }
}

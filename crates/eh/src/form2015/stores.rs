//! The second stage in 2015: a store before every call that may raise, with no thought for waste.

use super::Why2015;
use super::actions::{is_intrinsic, may_throw};
use crate::{
    Analysis, CallFact, Harmless, Placed, Placement, State, Store, StoreCause, Verdict, stores,
};
use rustc_hash::FxHashMap;
use trylevel_ir::{Body, Builder, Change, InstId, Module, Op};

/// `base` is what a plain call stores. In a parent it is always -1.
pub(crate) fn place(module: &Module, body: &Body, analysis: &Analysis, base: State) -> Placed {
    let is_seh = analysis.personality().is_seh();
    let store = |(block, inst)| {
        let state = match body.op(inst) {
            // The lookup made an entry for a pad that had none, and a new entry is 0.
            Op::Invoke { unwind, .. } => {
                *analysis.numbering.pad_states.get(unwind).unwrap_or(&State(0))
            }
            Op::Call(call) if is_seh && !is_intrinsic(module, call) => base,
            Op::Call(call) if may_throw(module, call) => base,
            _ => return None,
        };
        Some(Store { block, before: inst, state, serves: Some(inst), cause: StoreCause::EveryCall })
    };
    let is_parent = body
        .definition(&analysis.record.address.value)
        .is_some_and(|inst| matches!(body.op(inst), Op::Alloca { .. }));
    Placed {
        placement: Placement::EveryCall,
        initial: is_parent.then(|| analysis.personality().base_state()),
        stores: body.walk().filter_map(store).collect(),
    }
}

pub(crate) fn call_facts(module: &Module, body: &Body, placed: &Placed) -> Vec<CallFact> {
    let states: FxHashMap<InstId, State> =
        placed.stores.iter().map(|s| (s.before, s.state)).collect();
    let (mut facts, mut held) = (Vec::new(), None);
    for (block, inst) in body.walk() {
        if body.blocks[block].insts[0] == inst {
            held = placed.initial.filter(|_| block == body.entry());
        }
        let own = body.insts[inst].origin.change != Change::Inserted;
        let Some(call) = body.op(inst).as_call().filter(|_| own) else { continue };
        let verdict = match states.contains_key(&inst) {
            true => Verdict::Stored,
            false if is_intrinsic(module, call) => Verdict::CannotRaise(Harmless::Intrinsic),
            false => Verdict::CannotRaise(Harmless::NoUnwind),
        };
        held = states.get(&inst).copied().or(held);
        facts.push(CallFact { inst, state: held, verdict });
    }
    facts
}

pub(crate) fn insert_stores(
    module: &mut Module,
    body: &mut Body,
    analysis: &Analysis,
    placed: &Placed,
) {
    // Under C++ a new `llvm.localescape` came after the stores, and so follows the last one.
    let last_two = body.blocks[body.entry()].insts.last_chunk().copied();
    let escape = last_two.filter(|&[escape, _]| {
        let origin = &body.insts[escape].origin;
        let is_new = origin.change == Change::Inserted
            && origin.reason_as() == Some(&Why2015::EscapesRecord);
        is_new && !analysis.personality().is_seh()
    });
    let with_reason = |store: &Store| {
        let call = store.before;
        let why = match body.op(call) {
            Op::Invoke { unwind, .. } if analysis.numbering.pad_states.contains_key(unwind) => {
                Why2015::StoresPadState { call, state: store.state, pad: *unwind }
            }
            Op::Invoke { .. } => Why2015::StoresZero { call },
            _ => Why2015::StoresBase { call, state: store.state },
        };
        let before = escape.filter(|&[_, last]| last == call).map_or(call, |[escape, _]| escape);
        (Store { before, ..*store }, why)
    };
    let planned: Vec<_> = placed.stores.iter().map(with_reason).collect();
    let mut insertions = FxHashMap::default();
    for (store, why) in planned {
        let builder = &mut Builder::new(module, body, why);
        analysis.record.store_state(builder, store.state);
        insertions.insert(store.before, builder.take_before(store.before));
    }
    stores::insert_before(body, insertions);
}

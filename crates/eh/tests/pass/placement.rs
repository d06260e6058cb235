//! The three placements, and the reasons given for absent stores.

use crate::registered;
use expect_test::expect;
use std::collections::BTreeSet;
use std::fmt::Write;
use trylevel_eh::{Placed, Placement, State, emits_no_code};
use trylevel_ir::{BlockId, Body, Change, Module, Op};
use trylevel_testkit::generate::{Personality, funclet_module};
use trylevel_testkit::seeds;

const WASTE: &str = include_str!("../cases/waste.ll");

#[test]
fn each_kind_of_waste_goes_and_stores_that_guard_faults_stay() {
    let (module, lowering) = registered(WASTE);
    let mut table = String::new();
    for &(id, _) in &lowering.outcomes {
        writeln!(table, "{}", module.globals[id].name).unwrap();
        for placement in Placement::ALL {
            let placed = lowering.place(&module, id, placement).unwrap();
            write!(table, "  {placement:?}: prologue {}", placed.initial.unwrap()).unwrap();
            for store in placed.stores {
                write!(
                    table,
                    ", {} {}",
                    module.body(id).unwrap().blocks[store.block].name,
                    store.state
                )
                .unwrap();
            }
            table.push('\n');
        }
    }
    expect![[r#"
        first_call_is_an_invoke
          EveryCall: prologue -1, entry 0
          Llvm: prologue -1, entry 0
          Fewest: prologue 0
        loop
          EveryCall: prologue -1, entry -1, round 0
          Llvm: prologue -1, round 0
          Fewest: prologue -1, entry 0
        handler
          EveryCall: prologue -1, entry 0, catch 1
          Llvm: prologue -1, entry 0, catch 1
          Fewest: prologue 0
        marker
          EveryCall: prologue -1, entry 0, between -1, between 0
          Llvm: prologue -1, entry 0, between -1, between 0
          Fewest: prologue 0
        faults
          EveryCall: prologue -1, entry 0, between -1, between 0
          Llvm: prologue -1, entry 0, between -1, between 0
          Fewest: prologue -1, entry 0, between -1, between 0
    "#]]
    .assert_eq(&table);
}

#[test]
fn every_call_says_why_it_has_no_store() {
    let (module, lowering) = registered(WASTE);
    let mut words = String::new();
    for &(id, _) in &lowering.outcomes {
        for fact in lowering.call_facts(&module, id, Placement::Fewest).unwrap() {
            writeln!(
                words,
                "{}: {}",
                module.globals[id].name,
                fact.explain(module.body(id).unwrap())
            )
            .unwrap();
        }
    }
    expect![[r#"
        first_call_is_an_invoke: Runs in state 0. No store here: the function is already in that state, since the prologue.
        first_call_is_an_invoke: Runs in state -1. No store here: it is inside a cleanup, where the runtime keeps the state as it unwinds.
        loop: Runs in state -1. No store here: the function is already in that state, since the prologue.
        loop: Runs in state 0. No store here: it was hoisted to the end of `%entry`.
        handler: Runs in state 0. No store here: the function is already in that state, since the prologue.
        handler: Runs in state 1. No store here: the runtime stored that state on its way into the handler.
        marker: Runs in state 0. No store here: the function is already in that state, since the prologue.
        marker: Runs in state 0. No store here: it emits no code, so it cannot raise.
        marker: Runs in state 0. No store here: the function is already in that state, since the prologue.
        faults: Runs in state 0, which is stored just before it.
        faults: Runs in state -1, which is stored just before it.
        faults: Runs in state 0, which is stored just before it.
    "#]].assert_eq(&words);
}

/// Walks both placements in step, through every pair of states that any path can bring.
#[test]
fn under_seh_no_call_or_memory_access_can_tell_fewest_from_llvm() {
    let mut saved = 0;
    for (seed, kind) in
        seeds(60).flat_map(|seed| [(seed, Personality::Seh3), (seed, Personality::Seh4)])
    {
        // The generator's accesses are to a global, which cannot fault. A bare address can.
        let text = funclet_module(seed, kind).replace("@flag,", "inttoptr (i32 4 to ptr),");
        let (module, lowering) = registered(&text);
        for (id, analysis) in
            lowering.outcomes.iter().filter_map(|&(id, _)| Some((id, lowering.analysis(id)?)))
        {
            let body = module.body(id).unwrap();
            let both = [Placement::Llvm, Placement::Fewest]
                .map(|it| lowering.place(&module, id, it).unwrap());
            assert!(both[1].count() <= both[0].count(), "seed {seed}");
            saved += both[0].count() - both[1].count();

            let handlers =
                analysis.numbering.handler_states.iter().map(|(&pad, &state)| (pad, [state; 2]));
            let mut pending: Vec<_> =
                handlers.filter(|&(pad, _)| analysis.funclets.owner(pad).is_some()).collect();
            pending.push((body.entry(), both.each_ref().map(|placed| placed.initial.unwrap())));
            let mut seen = BTreeSet::new();
            while let Some((block, held)) = pending.pop() {
                if seen.insert((block, held)) {
                    let held = step(&module, body, block, held, &both)
                        .unwrap_or_else(|at| panic!("seed {seed}: {at}"));
                    body.op(body.terminator(block)).for_each_successor(|next| {
                        pending.extend((!body.is_pad(next)).then_some((next, held)));
                    });
                }
            }
        }
    }
    assert!(saved > 0);
}

/// Fails with an instruction that could raise while the two hold different states.
fn step(
    module: &Module,
    body: &Body,
    block: BlockId,
    mut held: [State; 2],
    both: &[Placed; 2],
) -> Result<[State; 2], String> {
    for &inst in &body.blocks[block].insts {
        for (held, placed) in held.iter_mut().zip(both) {
            *held = placed
                .stores
                .iter()
                .find(|store| store.before == inst)
                .map_or(*held, |store| store.state);
        }
        let can_raise = match body.op(inst) {
            _ if body.insts[inst].origin.change == Change::Inserted => false,
            Op::Load { address, .. } | Op::Store { address, .. } => {
                address.value.as_constant().is_some()
            }
            op => op.as_call().is_some_and(|call| !emits_no_code(module, call)),
        };
        if can_raise && held[0] != held[1] {
            return Err(format!("{} sees {held:?}", module.spell_inst(body, inst)));
        }
    }
    Ok(held)
}

#[test]
fn fewest_passes_over_a_marker_but_not_over_a_misspelt_one() {
    let sets_base_state = |marker: &str| {
        let text = format!(
            "declare void @g()
            declare void @llvm.lifetime.{marker}.p0(ptr)
            declare i32 @__CxxFrameHandler3(...)
            define void @f() personality ptr @__CxxFrameHandler3 {{
              %slot = alloca i32
              call void @llvm.lifetime.{marker}.p0(ptr %slot)
              invoke void @g() to label %done unwind label %pad
            done:
              ret void
            pad:
              %token = cleanuppad within none []
              cleanupret from %token unwind to caller
            }}"
        );
        crate::common::transformed(&text, Placement::Fewest).contains("store i32 -1")
    };
    assert_eq!(["start", "strat"].map(sets_base_state), [false, true]);
}

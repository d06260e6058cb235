//! What holds of the placements on random functions.

use crate::registered;
use std::collections::BTreeSet;
use trylevel_eh::{Placed, Placement, State, emits_no_code};
use trylevel_ir::{BlockId, Body, Change, Module, Op};
use trylevel_testkit::generate::{Personality, funclet_module};
use trylevel_testkit::seeds;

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

//! SEH numbering in 2015: each pad takes fresh states, one for each of its actions.
//!
//! Nothing is shared, so a `__try` that two pads list has two rows in the scope table.

use super::actions::{self, actions_of, fault};
use crate::{Action, Code, Numbering, Personality};
use rustc_hash::FxHashMap;
use trylevel_ir::{Body, Diagnostic, Module, Op};

pub(super) fn number(
    module: &Module,
    body: &Body,
    personality: Personality,
) -> Result<Numbering, Diagnostic> {
    let blocks: FxHashMap<_, _> = body.order.iter().map(|&b| (&body.blocks[b].name, b)).collect();
    let mut numbering = Numbering::empty(personality);
    for &block in &body.order {
        let &Op::Invoke { unwind: pad, .. } = body.op(body.terminator(block)) else { continue };
        if numbering.pad_states.contains_key(&pad) {
            continue;
        }
        let listed = actions_of(module, body, pad)?;
        if listed.is_empty() {
            return Err(fault(
                body,
                pad,
                "under SEH a pad needs an `llvm.eh.actions` with at least one action",
            ));
        }
        let mut state = personality.base_state();
        for action in listed.iter().rev() {
            let action = match action {
                actions::Action::Cleanup(function) => Action::Cleanup(Code::Outlined(*function)),
                actions::Action::Except { filter, block } if blocks.contains_key(block) => {
                    numbering.handler_states.entry(blocks[block]).or_insert(state);
                    Action::Except { filter: *filter, handler: blocks[block] }
                }
                _ => {
                    return Err(fault(
                        body,
                        pad,
                        "under SEH a handler is the `blockaddress` of a block in this function",
                    ));
                }
            };
            state = numbering.add_state(state, pad, action);
        }
        numbering.pad_states.insert(pad, state);
    }
    Ok(numbering)
}

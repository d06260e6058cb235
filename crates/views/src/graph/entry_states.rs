//! The state in which each block is entered, read from the stores as they stand. That serves for
//! every placement and form, and for a function that came with its stores.

use trylevel_ir::{BlockId, Body, InstId, SecondaryMap};
use trylevel_protocol::State;
use trylevel_session::Facts;

/// `None` where the paths disagree, or where the record is not yet or no longer in the function's hands.
pub(super) fn of(
    body: &Body,
    facts: &Facts,
    stored_by: impl Fn(InstId) -> Option<State>,
) -> SecondaryMap<BlockId, Option<State>> {
    let mut on_entry = SecondaryMap::new();
    let mut reached: SecondaryMap<BlockId, bool> = SecondaryMap::new();
    let mut pending = vec![body.entry()];
    // The runtime enters a pad, and stores a state of its own choosing on the way.
    for &pad in body.order.iter().filter(|&&block| body.is_pad(block)) {
        on_entry[pad] = facts.numbering.handler_states.get(&pad).map(|state| State(state.0));
        pending.push(pad);
    }
    // A block goes from unreached to known to unknown, so it is visited at most twice.
    while let Some(block) = pending.pop() {
        let on_exit = body.blocks[block]
            .insts
            .iter()
            .rev()
            .find_map(|&inst| stored_by(inst))
            .or(on_entry[block]);
        body.op(body.terminator(block)).for_each_successor(|next| {
            if body.is_pad(next) {
                return;
            }
            let is_first = !std::mem::replace(&mut reached[next], true);
            let joined = on_exit.filter(|_| is_first || on_entry[next] == on_exit);
            if std::mem::replace(&mut on_entry[next], joined) != joined || is_first {
                pending.push(next);
            }
        });
    }
    on_entry
}

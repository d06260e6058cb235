//! Which funclet each block belongs to.
//!
//! A funclet is a pad and the code that it leads to. The runtime calls it like a small function
//! that shares its parent's frame. Mirrors LLVM's `colorEHFunclets`.

use crate::{BlockId, Body, Op, Pads, SecondaryMap, side_table};

/// A funclet goes by its first block; the function's own code counts as one, at the entry block.
#[derive(Clone, Debug)]
pub struct Funclets {
    pub pads: Pads,
    /// The first two funclets found to reach each block. Two are enough to know that it is shared.
    owners: SecondaryMap<BlockId, [Option<BlockId>; 2]>,
}

impl Funclets {
    pub fn of(body: &Body) -> Funclets {
        let mut funclets = Funclets { pads: Pads::of(body), owners: side_table(body.blocks.len()) };
        let mut pending = vec![(body.entry(), body.entry())];
        while let Some((block, inherited)) = pending.pop() {
            let funclet = if body.is_pad(block) { block } else { inherited };
            match &mut funclets.owners[block] {
                [Some(known), _] if *known == funclet => continue,
                [free @ None, _] | [_, free @ None] => *free = Some(funclet),
                _ => continue,
            }
            let next = funclets.after(body, block, funclet);
            body.op(body.terminator(block)).for_each_successor(|to| pending.push((to, next)));
        }
        funclets
    }

    /// For a function with landing pads, which start no funclets: all its blocks are its own.
    pub fn none(body: &Body) -> Funclets {
        let mut owners = SecondaryMap::new();
        for block in crate::cfg::Cfg::new(body).reverse_postorder {
            owners[block] = [Some(body.entry()), None];
        }
        Funclets { pads: Pads::of(body), owners }
    }

    /// The funclet in which control goes on after `block`: a `catchret` leaves for the funclet that
    /// holds the `try`.
    pub fn after(&self, body: &Body, block: BlockId, funclet: BlockId) -> BlockId {
        let Op::CatchRet { pad, .. } = body.op(body.terminator(block)) else { return funclet };
        let switch = self.pads.named_by(pad).and_then(|pad| self.pads.parent(pad));
        switch.and_then(|switch| self.pads.parent(switch)).unwrap_or(body.entry())
    }

    /// `None` if the block is unreachable. A catchswitch's block is its own owner.
    pub fn owner(&self, block: BlockId) -> Option<BlockId> {
        self.owners[block][0]
    }

    /// Whether more than one funclet reaches the block.
    pub fn is_shared(&self, block: BlockId) -> bool {
        self.owners[block][1].is_some()
    }

    pub fn is_in_cleanup(&self, body: &Body, block: BlockId) -> bool {
        self.owner(block)
            .is_some_and(|pad| matches!(body.op(body.head(pad)), Op::CleanupPad { .. }))
    }

    /// The pad that `pad` is `within`. A catchpad's is its catchswitch.
    pub fn parent(&self, pad: BlockId) -> Option<BlockId> {
        self.pads.parent(pad)
    }

    /// Where an exception goes that leaves `pad`; `None` is the caller.
    pub fn unwind_destination(&self, pad: BlockId) -> Option<BlockId> {
        self.pads.destination(pad)
    }
}

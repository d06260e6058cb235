//! Which funclet each block is printed in, and what each funclet does with the stack pointer.
//!
//! All funclets run in their function's frame. A block that several of them reach needs no copies
//! here: it is printed once, and the others jump to it.

use trylevel_ir::cfg::Cfg;
use trylevel_ir::{BlockId, Body, InstId, Module, Op, SecondaryMap, Value, side_table};

use super::intrinsics;
use crate::machine::Region;

/// The function's body or a funclet. `__except` blocks are no funclets: they belong to the body.
#[derive(Clone, Copy, Default)]
pub struct Funclet {
    /// It holds a `try`, so the runtime may resume it.
    pub is_resumed: bool,
    /// It has a dynamic `alloca` or a `stackrestore`.
    pub moves_esp: bool,
    /// Where it keeps the ESP that it was entered with, if it must.
    pub entry_esp: Option<i32>,
    /// If its ESP moves and SavedESP cannot be trusted: where it keeps a copy that only it writes.
    pub latest_esp: Option<i32>,
}

pub struct Regions {
    /// The first block of the funclet that holds each block.
    owners: SecondaryMap<BlockId, Option<BlockId>>,
    regions: SecondaryMap<BlockId, Option<Region>>,
    /// By their first blocks.
    pub funclets: SecondaryMap<BlockId, Funclet>,
    block_of: SecondaryMap<InstId, Option<BlockId>>,
    entry: BlockId,
}

impl Regions {
    pub fn new(module: &Module, body: &Body, cfg: &Cfg, catches_are_funclets: bool) -> Regions {
        let entry = body.entry();
        let count = body.blocks.len();
        let (owners, regions, funclets) = (side_table(count), side_table(count), side_table(count));
        let mut this =
            Regions { owners, regions, funclets, block_of: body.blocks_of_insts(), entry };
        this.claim(entry, entry, Region::Body);
        for &block in &cfg.reverse_postorder {
            match body.op(body.head(block)) {
                Op::CleanupPad { .. } => this.claim(block, block, Region::Cleanup),
                Op::CatchPad { .. } if catches_are_funclets => {
                    this.claim(block, block, Region::Catch)
                }
                Op::CatchPad { .. } => this.claim(block, entry, Region::Except),
                Op::LandingPad { .. } => {
                    this.claim(
                        block,
                        entry,
                        if catches_are_funclets { Region::Body } else { Region::Except },
                    );
                    this.funclets[entry].is_resumed |= matches!(body.op(body.terminator(block)), Op::IndirectBr { targets, .. } if !targets.is_empty());
                }
                Op::CatchSwitch { parent, .. } => {
                    let owner = this.owner_of_pad(body, parent);
                    this.claim(block, owner, Region::Except);
                    this.funclets[owner].is_resumed = true;
                }
                _ => {}
            }
            let (mut owner, mut region) = (this.owner(block), this.region(block));
            let moves_esp = |&inst: &InstId| match body.op(inst) {
                Op::Alloca { .. } => !is_static_alloca(body, block, inst),
                op => {
                    op.as_call().and_then(|call| intrinsics::stem(module, call))
                        == Some("stackrestore")
                }
            };
            this.funclets[owner].moves_esp |= body.blocks[block].insts.iter().any(moves_esp);
            if let (Op::CatchRet { pad, .. }, true) =
                (body.op(body.terminator(block)), catches_are_funclets)
            {
                owner = this.resumed_by(body, pad);
                region = this.region(owner);
            }
            for &successor in
                cfg.successors[block].iter().filter(|&&successor| !body.is_pad(successor))
            {
                this.claim(successor, owner, region);
            }
        }
        this
    }

    /// The first claim stands, unless the body makes one too.
    fn claim(&mut self, block: BlockId, owner: BlockId, region: Region) {
        if self.owners[block].is_none() || region == Region::Body {
            (self.owners[block], self.regions[block]) = (Some(owner), Some(region));
        }
    }

    pub fn owner(&self, block: BlockId) -> BlockId {
        self.owners[block].unwrap_or(self.entry)
    }

    pub fn block_of(&self, inst: InstId) -> BlockId {
        self.block_of[inst].unwrap_or(self.entry)
    }

    pub fn region(&self, block: BlockId) -> Region {
        self.regions[block].unwrap_or(Region::Body)
    }

    /// The funclet that holds a pad, given its token; the body, given `none`.
    pub fn owner_of_pad(&self, body: &Body, token: &Value) -> BlockId {
        body.definition(token).map_or(self.entry, |pad| self.owner(self.block_of(pad)))
    }

    /// The funclet in which a `catchret` from this pad continues.
    pub fn resumed_by(&self, body: &Body, catchpad: &Value) -> BlockId {
        match body.definition(catchpad).map(|pad| body.op(pad)) {
            Some(Op::CatchPad { switch, .. }) => self.owner_of_pad(body, switch),
            _ => self.entry,
        }
    }

    /// The reachable blocks in text order: the body's first, then those of each funclet, headed by its pad.
    pub fn layout(&self, body: &Body, cfg: &Cfg) -> Vec<BlockId> {
        let mut followers: SecondaryMap<BlockId, Vec<BlockId>> = side_table(body.blocks.len());
        let reachable = || body.order.iter().copied().filter(|&block| cfg.is_reachable(block));
        for block in reachable().filter(|&block| self.owner(block) != block) {
            followers[self.owner(block)].push(block);
        }
        let heads = reachable().filter(|&block| self.owner(block) == block);
        heads
            .flat_map(|head| std::iter::once(head).chain(followers[head].iter().copied()))
            .collect()
    }
}

/// Whether the `alloca` gets a fixed place in the frame.
pub fn is_static_alloca(body: &Body, block: BlockId, inst: InstId) -> bool {
    let has_fixed_size = matches!(
        body.op(inst),
        Op::Alloca { count, inalloca: false, .. } if count.as_ref().is_none_or(|count| count.value.as_int().is_some())
    );
    has_fixed_size && block == body.entry()
}

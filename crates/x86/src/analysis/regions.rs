//! Which funclet each block is printed in, and what each funclet does with the stack pointer.
//!
//! All funclets run in their function's frame. A block that several of them reach needs no copies
//! here: it is printed once, and the others jump to it.

use trylevel_ir::cfg::Cfg;
use trylevel_ir::{BlockId, Body, InstId, Module, Op, SecondaryMap, Value, side_table};

use super::exceptions::Exceptions;
use crate::machine::Region;

/// The function's body or a funclet. `__except` blocks are no funclets: they belong to the body.
#[derive(Clone, Copy, Default)]
pub struct Funclet {
    /// It holds a `try`, so the runtime may resume it.
    pub is_resumed: bool,
    /// It has a dynamic `alloca` or a `stackrestore`.
    pub moves_esp: bool,
}

pub struct Regions {
    /// The first block of the funclet that holds each block, and the kind of code that it is.
    places: SecondaryMap<BlockId, (BlockId, Region)>,
    /// By their first blocks.
    pub funclets: SecondaryMap<BlockId, Funclet>,
    block_of: SecondaryMap<InstId, Option<BlockId>>,
    entry: BlockId,
}

impl Regions {
    pub fn new(module: &Module, body: &Body, cfg: &Cfg, exceptions: &Exceptions) -> Regions {
        let (entry, is_cxx) = (body.entry(), exceptions.catches_are_funclets());
        let places = SecondaryMap::with_default((entry, Region::Body));
        let mut this = Regions {
            places,
            funclets: SecondaryMap::new(),
            block_of: body.blocks_of_insts(),
            entry,
        };
        let funclets = exceptions.frame.as_ref().map(|frame| &frame.funclets);
        // What the body leads to is printed with it, even if handlers lead there too.
        let mut is_in_body: SecondaryMap<BlockId, bool> = side_table(body.blocks.len());
        is_in_body[entry] = true;
        for &block in &cfg.reverse_postorder {
            let funclet = funclets.and_then(|funclets| funclets.owner(block)).unwrap_or(entry);
            let (owner, region) = match body.op(body.head(funclet)) {
                _ if is_in_body[block] => (entry, Region::Body),
                Op::CleanupPad { .. } => (funclet, Region::Cleanup),
                Op::CatchPad { .. } if is_cxx => (funclet, Region::Catch),
                Op::CatchSwitch { parent, .. } => (this.owner_of_pad(body, parent), Region::Except),
                // C++ goes on in the body after a catch.
                _ if is_cxx => (entry, Region::Body),
                _ => (entry, Region::Except),
            };
            this.places[block] = (owner, region);
            let moves_esp = |&inst: &InstId| module.moves_esp(body, block, inst);
            this.funclets[owner].moves_esp |= body.blocks[block].insts.iter().any(moves_esp);
            this.funclets[owner].is_resumed |= match body.op(body.terminator(block)) {
                Op::CatchSwitch { .. } => true,
                Op::IndirectBr { targets, .. } => {
                    matches!(body.op(body.head(block)), Op::LandingPad { .. })
                        && !targets.is_empty()
                }
                _ => false,
            };
            for &next in cfg.successors[block].iter().filter(|&&next| !body.is_pad(next)) {
                is_in_body[next] |= region == Region::Body
                    || is_cxx && funclets.is_some_and(|it| it.after(body, block, funclet) == entry);
            }
        }
        this
    }

    pub fn owner(&self, block: BlockId) -> BlockId {
        self.places[block].0
    }

    pub fn region(&self, block: BlockId) -> Region {
        self.places[block].1
    }

    pub fn block_of(&self, inst: InstId) -> BlockId {
        self.block_of[inst].unwrap_or(self.entry)
    }

    /// The funclet that holds a pad, given its token; the body, given `none`.
    pub fn owner_of_pad(&self, body: &Body, token: &Value) -> BlockId {
        body.definition(token).map_or(self.entry, |pad| self.owner(self.block_of(pad)))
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

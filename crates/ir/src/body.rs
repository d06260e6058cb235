//! The inside of a function: tables of blocks, instructions and values, and their order.
//!
//! Nothing is ever removed from a table, which is what keeps ids stable. An instruction is part of
//! the function while a block lists it, and a block while [`Body::order`] does.

use crate::{Extent, Inst, Name, Op, Operand, Origin, TypeId, Value};
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(u32);
entity_impl!(BlockId, "block");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstId(u32);
entity_impl!(InstId, "inst");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(u32);
entity_impl!(LocalId, "local");

#[derive(Clone, Debug)]
pub struct Block {
    pub name: Name,
    /// Never empty, and ends with the block's only terminator.
    pub insts: Vec<InstId>,
    /// Of the label, whose span is empty if the text has none.
    pub origin: Origin,
}

/// A parameter or the result of an instruction.
#[derive(Clone, Debug)]
pub struct Local {
    pub name: Name,
    pub ty: TypeId,
    pub def: LocalDef,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalDef {
    Param(u32),
    Inst(InstId),
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub params: Vec<LocalId>,
    /// The blocks in text order; the first is the entry.
    pub order: Vec<BlockId>,
    pub blocks: PrimaryMap<BlockId, Block>,
    pub insts: PrimaryMap<InstId, Inst>,
    pub locals: PrimaryMap<LocalId, Local>,
    /// Of the closing brace, if the function was read from text.
    pub close: Option<Extent>,
    /// Names in use, each with the last suffix tried.
    taken: FxHashMap<SmolStr, u32>,
    /// `taken` has all the names that start with these bytes. Passes use few, so it stays small.
    initials: Vec<Option<u8>>,
}

/// A table of facts about `size` blocks, instructions or values. That is cheaper than letting it grow.
pub fn side_table<K: EntityRef, V: Clone + Default>(size: usize) -> SecondaryMap<K, V> {
    let mut table = SecondaryMap::new();
    table.resize(size);
    table
}

impl Body {
    pub fn entry(&self) -> BlockId {
        self.order[0]
    }

    /// Every instruction in text order, with its block.
    pub fn walk(&self) -> impl Iterator<Item = (BlockId, InstId)> + '_ {
        let of_block = |&block| self.blocks[block].insts.iter().map(move |&inst| (block, inst));
        self.order.iter().flat_map(of_block)
    }

    pub fn op(&self, inst: InstId) -> &Op {
        &self.insts[inst].op
    }

    pub fn terminator(&self, block: BlockId) -> InstId {
        *self.blocks[block].insts.last().expect("a block is never empty")
    }

    /// The first instruction that is not a phi.
    pub fn head(&self, block: BlockId) -> InstId {
        // The phis come first, and there may be thousands.
        let (insts, is_phi) = (&self.blocks[block].insts, |&inst: &InstId| self.op(inst).is_phi());
        insts[if is_phi(&insts[0]) { insts.partition_point(is_phi) } else { 0 }]
    }

    pub fn is_pad(&self, block: BlockId) -> bool {
        self.op(self.head(block)).is_pad()
    }

    /// The block that holds each instruction.
    pub fn blocks_of_insts(&self) -> SecondaryMap<InstId, Option<BlockId>> {
        let mut blocks = side_table(self.insts.len());
        for (block, inst) in self.walk() {
            blocks[inst] = Some(block);
        }
        blocks
    }

    /// The instruction that computes `value`, if one does.
    pub fn definition(&self, value: &Value) -> Option<InstId> {
        match self.locals[value.as_local()?].def {
            LocalDef::Inst(inst) => Some(inst),
            LocalDef::Param(_) => None,
        }
    }

    pub fn operand(&self, local: LocalId) -> Operand {
        Operand::new(self.locals[local].ty, Value::Local(local))
    }

    /// `hint`, or `hint.1`, `hint.2` and so on if that is taken. New values always get names, so
    /// that the user's numbered ones keep their numbers.
    pub fn fresh_name(&mut self, hint: &str) -> Name {
        let initial = hint.bytes().next();
        if !self.initials.contains(&initial) {
            self.initials.push(initial);
            let names = self.locals.values().map(|local| &local.name);
            let names = names.chain(self.blocks.values().map(|block| &block.name));
            for name in names.filter_map(Name::text).filter(|it| it.bytes().next() == initial) {
                self.taken.entry(name.into()).or_default();
            }
        }
        let mut name = SmolStr::new(hint);
        while self.taken.contains_key(&name) {
            let suffix = self.taken.get_mut(hint).expect("the hint was tried first");
            *suffix += 1;
            name = format_smolstr!("{hint}.{suffix}");
        }
        self.taken.insert(name.clone(), 0);
        Name::Text(name)
    }

    /// Gives back the room that the tables of names have to spare, which in a small function is most of it.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.blocks.shrink_to_fit();
        self.locals.shrink_to_fit();
    }

    pub fn add_param(&mut self, hint: &str, ty: TypeId) -> Operand {
        let def = LocalDef::Param(self.params.len() as u32);
        let name = self.fresh_name(hint);
        let local = self.locals.push(Local { name, ty, def });
        self.params.push(local);
        self.operand(local)
    }

    /// An empty block, which the caller fills and puts in [`Body::order`].
    pub fn add_block(&mut self, hint: &str, origin: Origin) -> BlockId {
        let name = self.fresh_name(hint);
        self.blocks.push(Block { name, insts: Vec::new(), origin })
    }

    /// An instruction without a result, which the caller puts in a block.
    pub fn add_inst(&mut self, op: Op, origin: Origin) -> InstId {
        let (flags, metadata) = Default::default();
        self.insts.push(Inst { result: None, op, flags, metadata, origin })
    }

    /// Gives new instructions the debug location of `model`, if it has one.
    pub fn share_source_line(&mut self, new: &[InstId], model: InstId) {
        if !new.is_empty()
            && let Some(location) = self.insts[model].attachment("dbg")
        {
            let attachment = format_smolstr!(", !dbg !{location}");
            new.iter().for_each(|&inst| self.insts[inst].metadata = attachment.clone());
        }
    }

    /// Gives `inst` a new value as its result.
    pub fn add_result(&mut self, inst: InstId, hint: &str, ty: TypeId) -> Operand {
        let name = self.fresh_name(hint);
        let local = self.locals.push(Local { name, ty, def: LocalDef::Inst(inst) });
        self.insts[inst].result = Some(local);
        self.operand(local)
    }
}

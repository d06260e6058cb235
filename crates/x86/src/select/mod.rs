//! Instruction selection: one pass over a function that writes x86 with virtual registers.
//!
//! A value is not put in a register until something needs it there. Constants, addresses and loads
//! travel as [`Part`]s and become operands of their users, which is how
//! `getelementptr` and `store` turn into a single `mov [ebp-4], 1`.

mod atomic;
mod boundary;
mod branch;
mod call;
mod compare;
mod float;
mod instruction;
mod integer;
mod intrinsics;
mod landing;
mod lanes;
mod memory;
mod pads;
mod phi;
mod scalar;
mod shift;
mod stack;
mod value;

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::smallvec;
use smol_str::{SmolStr, format_smolstr};
use trylevel_ir::cfg::Cfg;
use trylevel_ir::{
    self as ir, BlockId, Body, Diagnostic, EntityRef, InstId, LocalId, Module, SecondaryMap,
    side_table,
};

use crate::analysis::Facts;
use crate::frame::FrameBuilder;
use crate::machine::{
    Call, Data, Inst, Mem, Op, Operand, Reg, Region, Role, Size, SymbolId, Value,
};
use crate::problem::{Result, unsupported};
use crate::symbols::{Symbols, block_label, local_label};
use crate::vcode::{EBP, VCode, VItem, VLine, VReg, VRegInfo};
use scalar::{Part, Scalar, Scalars};

/// What selection makes of a function.
#[derive(Default)]
pub struct Selected {
    pub code: VCode,
    /// Constants and jump tables.
    pub data: Vec<Data>,
    pub equates: Vec<(SymbolId, Value)>,
    pub calls: Vec<Call>,
    /// Of the reachable blocks.
    pub labels: SecondaryMap<BlockId, Option<SymbolId>>,
    /// Labels that other units may name.
    pub pinned: Vec<SymbolId>,
}

pub fn function<'a>(
    facts: &'a Facts,
    symbols: &mut Symbols<'a>,
    frame: &mut FrameBuilder<'a>,
) -> std::result::Result<Selected, Diagnostic> {
    let Facts { module, body, .. } = *facts;
    let mut selector = Selector {
        module,
        body,
        cfg: &facts.cfg,
        facts,
        symbols,
        frame,
        out: Selected::default(),
        values: side_table(body.locals.len()),
        scalar_count: 0,
        literals: FxHashMap::default(),
        phis: Default::default(),
        esp_slots: Default::default(),
        entry: Default::default(),
        has_way_back: SecondaryMap::new(),
        is_begun: side_table(body.blocks.len()),
        block: body.entry(),
        origin: None,
        role: Role::Prologue,
        region: Region::Body,
        has_left: false,
    };
    match selector.select_all() {
        Ok(()) => Ok(selector.out),
        Err(problem) => Err(problem.at(module, facts.id, selector.origin)),
    }
}

struct Selector<'a, 'b> {
    module: &'a Module,
    body: &'a Body,
    cfg: &'a Cfg,
    facts: &'a Facts<'a>,

    // What is being made.
    symbols: &'b mut Symbols<'a>,
    frame: &'b mut FrameBuilder<'a>,
    out: Selected,

    // Where things have been put.
    values: SecondaryMap<LocalId, Option<Scalars>>,
    /// In all of `values`.
    scalar_count: usize,
    /// By the bits of a double and the size wanted.
    literals: FxHashMap<(u64, u32), SymbolId>,
    phis: phi::Phis<'a>,
    esp_slots: pads::EspSlots,
    entry: boundary::Entry,
    /// The blocks of an outlined handler that have a stub for being resumed.
    has_way_back: SecondaryMap<BlockId, bool>,

    // Where selection has got to.
    is_begun: SecondaryMap<BlockId, bool>,
    block: BlockId,
    origin: Option<InstId>,
    role: Role,
    region: Region,
    /// The rest of the block cannot be reached.
    has_left: bool,
}

impl Selector<'_, '_> {
    /// Selects blocks in an order that meets each value before its uses, then puts them in their own.
    fn select_all(&mut self) -> Result<()> {
        self.out.code.regs = vec![VRegInfo::default(); Reg::ALL.len()];
        self.out.code.hidden_edges =
            self.facts.exceptions.personality().is_some_and(|personality| {
                personality.is_seh() || trylevel_eh::is_asynchronous(self.module)
            });
        for (local, offset) in self.frame.variables.clone() {
            self.define(local, smallvec![Scalar::word(Part::Address(Mem::at(EBP, offset)))]);
        }
        self.prepare_phis()?;
        self.prepare_funclets();
        self.out.pinned.push(SymbolId::OWN);
        self.push(VItem::Label(SymbolId::OWN));
        self.with_role(Role::Ordinary, Self::receive_parameters)?;
        self.enter_outlined_handler()?;

        let mut lines_of: SecondaryMap<BlockId, Range<usize>> = side_table(self.body.blocks.len());
        let mut start = 0;
        for &block in &self.cfg.reverse_postorder {
            self.select_block(block)?;
            lines_of[block] = start..self.out.code.lines.len();
            start = lines_of[block].end;
        }
        let layout = self.facts.regions.layout(self.body, self.cfg).into_iter();
        self.out.code.lines = layout
            .map(|block| &self.out.code.lines[lines_of[block].clone()])
            .collect::<Vec<_>>()
            .concat();
        self.keep_addressed_blocks();
        Ok(())
    }

    fn select_block(&mut self, block: BlockId) -> Result<()> {
        (self.block, self.region, self.has_left) = (block, self.facts.regions.region(block), false);
        self.is_begun[block] = true;
        self.origin = Some(self.body.head(block));
        self.role = if self.body.is_pad(block) { Role::HandlerEntry } else { Role::Ordinary };
        let label = self.block_label(block);
        self.push(VItem::Label(label));
        if let ir::Op::LandingPad { .. } = self.body.op(self.body.head(block)) {
            return self.landing_pad();
        }
        for &inst in &self.body.blocks[block].insts {
            (self.origin, self.role) = (Some(inst), self.facts.exceptions.role(inst));
            self.instruction(inst)?;
            self.check_growth()?;
        }
        Ok(())
    }

    /// Wide vectors and aggregates multiply the work, and a short text must not take minutes.
    fn check_growth(&self) -> Result<()> {
        const ALLOWANCE: usize = 10_000;
        const MAX_GROWTH: usize = 50;
        if self.out.code.lines.len() + self.scalar_count
            > ALLOWANCE + MAX_GROWTH * self.facts.usage.size
        {
            return unsupported("a function that grows this much when its values are taken apart");
        }
        Ok(())
    }

    fn define(&mut self, local: LocalId, scalars: Scalars) {
        for part in scalars.iter().flat_map(|scalar| &scalar.parts) {
            if let Part::Reg(reg @ VReg(16..)) = part {
                self.out.code.regs[reg.index()].local.get_or_insert(local);
            }
        }
        self.scalar_count += scalars.len();
        self.values[local] = Some(scalars);
    }

    /// Whether selection has reached the block that computes the value.
    fn is_selected(&self, local: LocalId) -> bool {
        self.body
            .definition(&ir::Value::Local(local))
            .is_none_or(|inst| self.is_begun[self.facts.regions.block_of(inst)])
    }

    fn block_label(&mut self, block: BlockId) -> SymbolId {
        if let Some(label) = self.out.labels[block] {
            return label;
        }
        let name = match self.facts.regions.region(block) {
            region @ (Region::Catch | Region::Cleanup)
                if self.facts.regions.owner(block) == block =>
            {
                let kind = if region == Region::Catch { "catch" } else { "dtor" };
                format_smolstr!(
                    "?{kind}${}@?0?{}@4HA",
                    block.index(),
                    self.symbols.stem(self.facts.id)
                )
            }
            _ if self.facts.exceptions.is_outlined => {
                local_label("LBBin", self.facts.id, block.index())
            }
            _ => block_label(self.facts.id, block),
        };
        let note = self.body.blocks[block].name.text().map(SmolStr::from);
        *self.out.labels[block].insert(self.symbols.label(name, note))
    }

    fn new_reg(&mut self, float: Option<Size>) -> VReg {
        self.out.code.regs.push(VRegInfo { float, ..VRegInfo::default() });
        VReg(self.out.code.regs.len() as u32 - 1)
    }

    fn with_role<T>(&mut self, role: Role, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.role, role);
        let result = emit(self);
        self.role = outer;
        result
    }

    fn emit(&mut self, op: Op, dst: Operand<VReg>, src: Operand<VReg>) {
        self.emit_sized(op, Size::Dword, dst, src);
    }

    fn emit_sized(&mut self, op: Op, size: Size, dst: Operand<VReg>, src: Operand<VReg>) {
        self.push(VItem::Inst { inst: Inst::new(op, size, dst, src), passes: 0 });
    }

    fn push(&mut self, item: VItem) {
        self.out.code.lines.push(VLine {
            item,
            origin: self.origin,
            role: self.role,
            region: self.region,
        });
    }
}

//! Instruction selection: one pass over a function that writes x86 with virtual registers.
//!
//! A value is not put in a register until something needs it there. Constants, addresses and loads
//! travel as [`value::Part`]s and become operands of their users, which is how
//! `getelementptr` and `store` turn into a single `mov [ebp-4], 1`.

mod atomic;
mod boundary;
mod branch;
mod call;
mod compare;
mod debug_names;
mod float;
mod instruction;
mod integer;
mod intrinsics;
mod landing;
mod lanes;
mod memory;
mod pads;
mod phi;
mod regions;
mod shift;
mod stack;
mod tables;
mod uses;
mod value;

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use trylevel_ir::cfg::Cfg;
use trylevel_ir::{
    self as ir, BlockId, Body, Diagnostic, EntityRef, Function, GlobalId, InstId, LocalId, Module,
    SecondaryMap, side_table,
};

use crate::abi::Convention;
use crate::exceptions::Exceptions;
use crate::frame::FrameBuilder;
use crate::machine::{
    Call, Data, Inst, Mem, Op, Operand, Reg, Region, Role, Size, SymbolId, Unit, Value,
};
use crate::problem::{Problem, Result, unsupported};
use crate::symbols::{Symbols, block_label, local_label};
use crate::vcode::{VCode, VItem, VLine, VReg, VRegInfo};
use regions::Regions;
use uses::Usage;
use value::{Part, Scalars};

/// Compiles one function, from selection to the last touches.
pub fn function(
    module: &Module,
    id: GlobalId,
    function: &Function,
    body: &Body,
) -> std::result::Result<Unit, Diagnostic> {
    let located = |origin: Option<InstId>, Problem(message)| {
        let span = origin.map(|inst| body.insts[inst].origin.span()).filter(|span| span.end > 0);
        Diagnostic::error(span.unwrap_or(module.globals[id].origin.span()), message).in_function(id)
    };
    let params = function.params.iter().map(|param| (param.ty, &param.attrs));
    let convention = Convention::new(&module.types, &function.conv, function.signature, params)
        .map_err(|problem| located(None, problem))?;
    let exceptions = Exceptions::new(module, id, body)?;
    let cfg = exceptions.frame.as_ref().map(|frame| Cow::Borrowed(&frame.cfg));
    let cfg = cfg.unwrap_or_else(|| Cow::Owned(Cfg::new(body)));
    let usage = Usage::new(module, body, &cfg, &exceptions);
    let mut selector = Selector {
        module,
        id,
        function,
        body,
        cfg: &cfg,
        usage: &usage,
        exceptions: &exceptions,
        convention: &convention,
        regions: Regions::new(module, body, &cfg, exceptions.catches_are_funclets()),
        is_thunk: boundary::is_thunk(module, body),
        symbols: Symbols::new(module, id),
        frame: FrameBuilder::new(body, stack::frame_alignment(&module.types, body, &usage)),
        code: VCode {
            lines: Vec::with_capacity(2 * body.insts.len()),
            regs: vec![VRegInfo::default(); Reg::ALL.len()],
            hidden_edges: exceptions.personality().is_some_and(|personality| {
                personality.is_seh() || trylevel_eh::is_asynchronous(module)
            }),
        },
        data: Vec::new(),
        equates: Vec::new(),
        calls: Vec::new(),
        pinned: vec![SymbolId::OWN],
        values: side_table(body.locals.len()),
        labels: side_table(body.blocks.len()),
        label_count: 0,
        scalar_count: 0,
        literals: FxHashMap::default(),
        alloca_offsets: FxHashMap::default(),
        scratch: None,
        has_way_back: SecondaryMap::new(),
        incoming: FxHashMap::default(),
        pads_have_phis: false,
        saved_esp_goes_stale: false,
        arguments: Selector::initial_arguments(),
        arrived: Default::default(),
        result_address: None,
        is_begun: side_table(body.blocks.len()),
        block: body.entry(),
        origin: None,
        role: Role::Prologue,
        region: Region::Body,
        has_left: false,
    };
    match selector.select_all() {
        Ok(()) => Ok(selector.finish()),
        Err(problem) => Err(located(selector.origin, problem)),
    }
}

struct Selector<'a> {
    module: &'a Module,
    id: GlobalId,
    function: &'a Function,
    body: &'a Body,
    cfg: &'a Cfg,
    usage: &'a Usage,
    exceptions: &'a Exceptions,
    convention: &'a Convention,
    regions: Regions,
    is_thunk: bool,

    // What is being made.
    symbols: Symbols<'a>,
    frame: FrameBuilder<'a>,
    code: VCode,
    data: Vec<Data>,
    equates: Vec<(SymbolId, Value)>,
    calls: Vec<Call>,
    /// Labels that other units may name.
    pinned: Vec<SymbolId>,

    // Where things have been put.
    values: SecondaryMap<LocalId, Option<Scalars>>,
    /// In all of `values`.
    scalar_count: usize,
    labels: SecondaryMap<BlockId, Option<SymbolId>>,
    label_count: usize,
    /// By the bits of a double and the size wanted.
    literals: FxHashMap<(u64, u32), SymbolId>,
    alloca_offsets: FxHashMap<LocalId, i32>,
    scratch: Option<i32>,
    /// The blocks of an outlined handler that have a stub for being resumed.
    has_way_back: SecondaryMap<BlockId, bool>,
    incoming: phi::Incoming<'a>,
    pads_have_phis: bool,
    /// Some funclet writes its own ESP to SavedESP.
    saved_esp_goes_stale: bool,
    /// The first argument on the stack.
    arguments: Mem<VReg>,
    /// What came in registers.
    arrived: call::RegisterArgs,
    /// Where the result goes, if not in registers.
    result_address: Option<Part>,

    // Where selection has got to.
    is_begun: SecondaryMap<BlockId, bool>,
    block: BlockId,
    origin: Option<InstId>,
    role: Role,
    region: Region,
    /// The rest of the block cannot be reached.
    has_left: bool,
}

impl Selector<'_> {
    /// Selects blocks in an order that meets each value before its uses, then puts them in their own.
    fn select_all(&mut self) -> Result<()> {
        let mut lines_of: SecondaryMap<BlockId, Range<usize>> = side_table(self.body.blocks.len());
        self.place_allocas()?;
        self.prepare_phis()?;
        self.prepare_funclets();
        self.origin = None;
        self.push(VItem::Label(SymbolId::OWN));
        self.with_role(Role::Ordinary, Self::receive_parameters)?;
        self.enter_outlined_handler()?;
        let mut start = 0;
        for &block in &self.cfg.reverse_postorder {
            self.select_block(block)?;
            lines_of[block] =
                std::mem::replace(&mut start, self.code.lines.len())..self.code.lines.len();
        }
        let mut lines = Vec::with_capacity(self.code.lines.len());
        for block in self.regions.layout(self.body, self.cfg) {
            lines.extend_from_slice(&self.code.lines[lines_of[block].clone()]);
        }
        self.code.lines = lines;
        self.keep_addressed_blocks();
        self.exception_tables();
        Ok(())
    }

    fn select_block(&mut self, block: BlockId) -> Result<()> {
        (self.block, self.region, self.has_left) = (block, self.regions.region(block), false);
        self.is_begun[block] = true;
        self.origin = Some(self.body.head(block));
        self.role = if self.body.is_pad(block) { Role::HandlerEntry } else { Role::Ordinary };
        let label = self.block_label(block);
        self.push(VItem::Label(label));
        if let ir::Op::LandingPad { .. } = self.body.op(self.body.head(block)) {
            return self.landing_pad();
        }
        for &inst in &self.body.blocks[block].insts {
            (self.origin, self.role) = (Some(inst), self.exceptions.role(inst));
            self.instruction(inst)?;
            self.check_growth()?;
        }
        Ok(())
    }

    /// Wide vectors and aggregates multiply the work, and a short text must not take minutes.
    fn check_growth(&self) -> Result<()> {
        const ALLOWANCE: usize = 10_000;
        const MAX_GROWTH: usize = 50;
        if self.code.lines.len() + self.scalar_count > ALLOWANCE + MAX_GROWTH * self.usage.size {
            return unsupported("a function that grows this much when its values are taken apart");
        }
        Ok(())
    }

    fn finish(mut self) -> Unit {
        let folded = self.folded();
        crate::regalloc::allocate(&mut self.code, &mut self.frame);
        let safe_handlers = self.safe_handlers();
        let (mut code, frame) = self.frame.finish(&self.code.lines, &mut self.symbols);
        if self.is_thunk {
            code.iter_mut().for_each(|line| line.role = Role::Thunk);
        }
        let parameters =
            self.convention.args.iter().map(|placement| placement.parameter()).collect();
        let Selector { data, equates, calls, .. } = self;
        let mut unit = Unit {
            code,
            frame,
            parameters,
            calls,
            data,
            equates,
            safe_handlers,
            folded,
            ..self.symbols.into_unit()
        };
        crate::tidy::tidy(&mut unit, &self.pinned);
        unit
    }

    /// The function itself if it is a thunk, and its personality if the node names that directly.
    fn safe_handlers(&mut self) -> Vec<SymbolId> {
        let personality =
            self.function.personality.as_ref().and_then(|routine| routine.value.as_global());
        let is_marked = |&id: &GlobalId| {
            self.module.function(id).is_some_and(|function| {
                self.module.string_attribute(&function.attrs, "safeseh").is_some()
            })
        };
        let handlers =
            personality.filter(|_| self.exceptions.frame.is_some()).into_iter().chain([self.id]);
        handlers.filter(is_marked).map(|id| self.symbols.global(id)).collect()
    }

    /// Each instruction that left no line, with the first of its users, or theirs, that did.
    fn folded(&self) -> Vec<(InstId, InstId)> {
        let mut shown_by: SecondaryMap<InstId, Option<InstId>> = side_table(self.body.insts.len());
        for line in &self.code.lines {
            if let (VItem::Inst { .. }, Some(inst)) = (line.item, line.origin) {
                shown_by[inst] = Some(inst);
            }
        }
        let mut folded = Vec::with_capacity(self.body.insts.len() / 2);
        for &inst in self
            .cfg
            .reverse_postorder
            .iter()
            .flat_map(|&block| &self.body.blocks[block].insts)
            .rev()
        {
            let is_operand = !self.body.op(inst).is_pad()
                && !matches!(self.body.op(inst), ir::Op::Alloca { .. });
            let user = self.body.insts[inst]
                .result
                .filter(|_| is_operand)
                .and_then(|local| self.usage.uses[local].user);
            if let (None, Some(shown)) = (shown_by[inst], user.and_then(|(user, _)| shown_by[user]))
            {
                shown_by[inst] = Some(shown);
                folded.push((inst, shown));
            }
        }
        folded
    }

    fn define(&mut self, local: LocalId, scalars: Scalars) {
        for part in scalars.iter().flat_map(|scalar| &scalar.parts) {
            if let Part::Reg(reg @ VReg(16..)) = part {
                self.code.regs[reg.index()].local.get_or_insert(local);
            }
        }
        self.scalar_count += scalars.len();
        self.values[local] = Some(scalars);
    }

    /// Whether selection has reached the block that computes the value.
    fn is_selected(&self, local: LocalId) -> bool {
        self.body
            .definition(&ir::Value::Local(local))
            .is_none_or(|inst| self.is_begun[self.regions.block_of(inst)])
    }

    fn block_label(&mut self, block: BlockId) -> SymbolId {
        if let Some(label) = self.labels[block] {
            return label;
        }
        let name = match self.regions.region(block) {
            region @ (Region::Catch | Region::Cleanup) if self.regions.owner(block) == block => {
                let kind = if region == Region::Catch { "catch" } else { "dtor" };
                let (mut number, stem) = (itoa::Buffer::new(), self.symbols.stem(self.id));
                ["?", kind, "$", number.format(block.index()), "@?0?", &stem, "@4HA"]
                    .concat()
                    .into()
            }
            _ if self.exceptions.is_outlined => local_label("LBBin", self.id, block.index()),
            _ => block_label(self.id, block),
        };
        let note = self.body.blocks[block].name.text().map(SmolStr::from);
        *self.labels[block].insert(self.symbols.label(name, note))
    }

    fn new_label(&mut self, prefix: &str) -> SymbolId {
        self.label_count += 1;
        self.symbols.label(local_label(prefix, self.id, self.label_count), None)
    }

    fn new_reg(&mut self, float: Option<Size>) -> VReg {
        self.code.regs.push(VRegInfo { float, ..VRegInfo::default() });
        VReg(self.code.regs.len() as u32 - 1)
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
        self.code.lines.push(VLine {
            item,
            origin: self.origin,
            role: self.role,
            region: self.region,
        });
    }
}

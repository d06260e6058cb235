//! Rewriting one function: instructions are copied or made in order, and blocks cut as they go.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use trylevel_ir::lex::Lexer;
use trylevel_ir::{
    BlockId, Builder, GlobalId, InstId, IntPredicate, LocalId, Module, Op, Operand, Origin,
    SmolStr, TypeId, Value,
};

use crate::Why;
use crate::runtime::Routine;

/// A [`Builder`] with a current block, which receives whatever is made or kept.
pub struct Rewriter<'a> {
    builder: Builder<'a>,
    current: BlockId,
    /// The `!dbg` attachment for new instructions.
    location: SmolStr,
    /// New blocks that go at the end of the function.
    appendix: Vec<BlockId>,
    /// Debug records are kept as text, so the values that they name must go on existing.
    named_by_debug_records: FxHashSet<String>,
}

impl<'a> Deref for Rewriter<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

impl Rewriter<'_> {
    pub fn edit(module: &mut Module, function: GlobalId, edit: impl FnOnce(&mut Rewriter)) {
        let named_by_debug_records = names_in_debug_records(module, function);
        module.edit_body(function, |module, body| {
            let mut rewriter = Rewriter {
                current: body.entry(),
                builder: Builder::new(module, body, Why::SplitEntry),
                location: SmolStr::default(),
                appendix: Vec::new(),
                named_by_debug_records,
            };
            edit(&mut rewriter);
            rewriter.settle();
        });
    }

    /// Empties each block and hands its instructions to `visit`, which keeps or replaces them.
    /// If `visit` moves on to another block, phis learn that the old one's edges now leave there.
    pub fn rebuild(&mut self, mut visit: impl FnMut(&mut Self, InstId)) {
        self.settle();
        let old_insts = self.body.insts.len();
        let mut ends_in = FxHashMap::default();
        for block in std::mem::take(&mut self.body.order) {
            self.body.order.push(block);
            self.enter(block);
            for inst in std::mem::take(&mut self.body.blocks[block].insts) {
                self.locate_at(inst);
                visit(self, inst);
            }
            if self.current != block {
                ends_in.insert(block, self.current);
            }
        }
        self.settle();
        for inst in self.body.insts.values_mut().take(old_insts) {
            let Op::Phi { incoming, .. } = &mut inst.op else { continue };
            for (_, from) in incoming {
                if let Some(&end) = ends_in.get(from) {
                    *from = end;
                    inst.origin.edit(Arc::new(Why::PhiFollowsEdge));
                }
            }
        }
    }

    /// Puts everything made so far in its place, so that the function can be analysed.
    pub fn settle(&mut self) {
        self.flush();
        self.builder.body.order.append(&mut self.appendix);
    }

    fn flush(&mut self) {
        for inst in self.take() {
            self.builder.body.insts[inst].metadata = self.location.clone();
            self.builder.body.blocks[self.current].insts.push(inst);
        }
    }

    pub fn current(&self) -> BlockId {
        self.current
    }

    /// What is made from now on goes at the end of `block`.
    pub fn enter(&mut self, block: BlockId) {
        self.flush();
        self.current = block;
    }

    /// What is made from now on has the source position of `inst`.
    pub fn locate_at(&mut self, inst: InstId) {
        self.flush();
        self.location = self.location_of(inst);
    }

    /// What is made from now on has no source position.
    pub fn locate_nowhere(&mut self) {
        self.flush();
        self.location = SmolStr::default();
    }

    pub fn location_of(&self, inst: InstId) -> SmolStr {
        let node = self.body.insts[inst].attachment("dbg");
        node.map(|node| format!(", !dbg !{node}").into()).unwrap_or_default()
    }

    /// Adds an existing instruction to the current block.
    pub fn keep(&mut self, inst: InstId) {
        self.flush();
        self.builder.body.blocks[self.current].insts.push(inst);
    }

    /// Keeps `inst` as `op`. It keeps its result too, so the lines that use it do not change.
    pub fn keep_as(&mut self, inst: InstId, op: Op) {
        let (metadata, reason) = (self.location_of(inst), self.reason.clone());
        let edited = &mut self.body.insts[inst];
        (edited.op, edited.flags, edited.metadata) = (op, SmolStr::default(), metadata);
        edited.origin.edit(reason);
        self.keep(inst);
    }

    /// An empty block that is not yet part of the function.
    pub fn detached_block(&mut self, hint: &str, why: Why) -> BlockId {
        self.body.add_block(hint, Origin::inserted(Arc::new(why)))
    }

    /// An empty block at the end of the function.
    pub fn last_block(&mut self, hint: &str, why: Why) -> BlockId {
        let block = self.detached_block(hint, why);
        self.appendix.push(block);
        block
    }

    /// During [`Self::rebuild`], moves on to `next`, which is placed directly after the current
    /// block. Ending the current block is up to the caller.
    pub fn cut(&mut self, next: BlockId) {
        self.body.order.push(next);
        self.enter(next);
    }

    pub fn jump(&mut self, target: BlockId) {
        self.effect(Op::Br(target));
    }

    pub fn branch(&mut self, condition: Operand, then: BlockId, otherwise: BlockId) {
        self.effect(Op::CondBr { condition, then, otherwise });
    }

    pub fn compare(
        &mut self,
        hint: &str,
        lhs: &Operand,
        predicate: IntPredicate,
        rhs: i64,
    ) -> Operand {
        let (lhs, rhs) = (lhs.clone(), Operand::new(lhs.ty, Value::Int(rhs)));
        self.value(hint, TypeId::I1, Op::ICmp { predicate, lhs, rhs })
    }

    pub fn phi(&mut self, hint: &str, ty: TypeId, incoming: Vec<(Value, BlockId)>) -> Operand {
        self.value(hint, ty, Op::Phi { ty, incoming })
    }

    pub fn add_incoming(&mut self, phi: &Operand, value: Value, from: BlockId) {
        let inst = self.body.definition(&phi.value).expect("a phi is an instruction");
        if let Op::Phi { incoming, .. } = &mut self.body.insts[inst].op {
            incoming.push((value, from));
        }
    }

    /// Calls a routine of the runtime, which takes any pointer as a pointer to bytes.
    pub fn call_runtime(&mut self, hint: &str, routine: Routine, args: &[&Operand]) -> Operand {
        let args = args.iter().map(|&arg| self.as_bytes(arg.clone())).collect();
        let call = routine.call(self.module, args);
        self.call(hint, call)
    }

    /// A pointer as `i8*` if the module has typed pointers; anything else as it is.
    pub fn as_bytes(&mut self, operand: Operand) -> Operand {
        if !self.module.types.is_pointer(operand.ty) {
            return operand;
        }
        self.pointer_cast("bytes", operand, TypeId::I8)
    }

    /// Whether deleting or renaming `local` would make the text invalid.
    pub fn must_stay_in_place(&self, local: LocalId) -> bool {
        let name = &self.body.locals[local].name;
        // LLVM 14 allows no gaps in the numbering.
        (self.module.dialect.typed_pointers && name.text().is_none())
            || self.named_by_debug_records.contains(&format!("%{name}"))
    }

    /// Makes every use of each key a use of its value, which may itself be a key.
    pub fn replace_uses(&mut self, replacements: &FxHashMap<LocalId, Value>, why: Why) {
        if replacements.is_empty() {
            return;
        }
        for inst in self.body.insts.values_mut() {
            let mut changed = false;
            inst.op.for_each_value_mut(|value| {
                while let Some(next) = value.as_local().and_then(|local| replacements.get(&local)) {
                    (*value, changed) = (next.clone(), true);
                }
            });
            if changed && inst.origin.reason.is_none() {
                inst.origin.edit(Arc::new(why));
            }
        }
    }

    /// The phis at the top of `block`.
    pub fn phis(&self, block: BlockId) -> Vec<InstId> {
        let insts = self.body.blocks[block].insts.iter().copied();
        insts.take_while(|&inst| self.body.op(inst).is_phi()).collect()
    }
}

fn names_in_debug_records(module: &Module, function: GlobalId) -> FxHashSet<String> {
    let start = module.globals[function].origin.span().end as usize;
    let end = module.body(function).and_then(|body| body.close).map_or(start, |c| c.end as usize);
    let lines = module.source[start..end].lines();
    let records = lines.filter(|line| line.contains("#dbg_") || line.contains("@llvm.dbg."));
    let words = records.flat_map(|line| Lexer::new(line).map(move |token| token.span.of(line)));
    words.filter(|word| word.starts_with('%')).map(str::to_owned).collect()
}

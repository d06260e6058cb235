//! Branches and switches.

use rustc_hash::FxHashMap;
use trylevel_ir::{self as ir, BlockId, IntPredicate};

use super::Selector;
use super::phi::Copies;
use super::scalar::{Part, Scalar};
use crate::machine::{
    Cond, Data, DataKind, Datum, Inst, Mem, Op, Operand, Reg, Row, Section, Size, SymbolId, Value,
};
use crate::problem::{Result, unsupported};
use crate::symbols::block_label;
use crate::vcode::{EAX, VItem, VReg, bit};

/// Fewer cases are as quick to compare one by one.
const MIN_TABLE_CASES: usize = 4;
const MAX_TABLE_ROWS_PER_CASE: usize = 4;

/// An edge with copies of its own: its label, its copies and where it leads.
type Stub = (SymbolId, Copies, BlockId);

impl Selector<'_, '_> {
    pub(super) fn jump_to(&mut self, label: SymbolId) {
        self.emit(Op::Jmp, Operand::None, Operand::address(label));
    }

    pub(super) fn jump_if(&mut self, cond: Cond, label: SymbolId) {
        self.emit(Op::JmpIf(cond), Operand::None, Operand::address(label));
    }

    pub(super) fn branch(&mut self, target: BlockId) -> Result<()> {
        let copies = self.copies_to(target)?;
        self.take_edge(copies, target);
        Ok(())
    }

    fn take_edge(&mut self, copies: Copies, target: BlockId) {
        self.emit_copies(copies);
        let label = self.block_label(target);
        self.jump_to(label);
    }

    /// Whether the block may be one that the current block is reached through.
    pub(super) fn is_backwards(&self, target: BlockId) -> bool {
        self.is_begun[target]
    }

    /// The label to jump to for an edge out of a branch with several. Constants for phis further on
    /// are set at once, as no other edge can mind; that often leaves the edge with nothing to do.
    fn open_edge(&mut self, target: BlockId, stubs: &mut Vec<Stub>) -> Result<SymbolId> {
        let mut copies = self.copies_to(target)?;
        if !self.is_backwards(target) {
            let is_constant =
                |&(_, from): &(_, Part)| matches!(from, Part::Imm(_) | Part::Float(..));
            let constants;
            (constants, copies) = copies.into_iter().partition(is_constant);
            self.emit_copies(constants);
        }
        if copies.is_empty() {
            return Ok(self.block_label(target));
        }
        let label = self.symbols.numbered("Ltmp");
        stubs.push((label, copies, target));
        Ok(label)
    }

    fn close_edges(&mut self, stubs: Vec<Stub>) {
        for (label, copies, target) in stubs {
            self.push(VItem::Label(label));
            self.take_edge(copies, target);
        }
    }

    pub(super) fn conditional_branch(
        &mut self,
        condition: &ir::Operand,
        then: BlockId,
        otherwise: BlockId,
    ) -> Result<()> {
        if let Some(constant) = condition.value.as_int() {
            return self.branch(if constant != 0 { then } else { otherwise });
        }
        let mut stubs = Vec::new();
        let (then, otherwise) =
            (self.open_edge(then, &mut stubs)?, self.open_edge(otherwise, &mut stubs)?);
        let cond = self.condition(condition)?;
        self.jump_if(cond, then);
        self.jump_to(otherwise);
        self.close_edges(stubs);
        Ok(())
    }

    pub(super) fn switch(
        &mut self,
        value: &ir::Operand,
        default: BlockId,
        cases: &[(ir::Operand, BlockId)],
    ) -> Result<()> {
        let mut value = self.integer(value)?;
        self.settle(&mut value);
        let (mut stubs, mut labels) = (Vec::new(), FxHashMap::default());
        for &target in &self.cfg.successors[self.block] {
            if let std::collections::hash_map::Entry::Vacant(entry) = labels.entry(target) {
                entry.insert(self.open_edge(target, &mut stubs)?);
            }
        }
        let numbered: Option<Vec<_>> =
            cases.iter().map(|(case, to)| Some((case.value.as_int()?, labels[to]))).collect();
        match numbered.filter(|cases| value.bits() <= 32 && is_dense(cases)) {
            Some(cases) => self.jump_table(&value, &cases, labels[&default]),
            None => {
                for (case, target) in cases {
                    let case = self.integer(case)?;
                    let cond = self.compare_integers(IntPredicate::Eq, &value, &case);
                    self.jump_if(cond, labels[target]);
                }
                self.jump_to(labels[&default]);
            }
        }
        self.close_edges(stubs);
        Ok(())
    }

    fn jump_table(&mut self, value: &Scalar, cases: &[(i64, SymbolId)], default: SymbolId) {
        let (first, last) = bounds(cases);
        let mut targets = vec![default; (last - first) as usize + 1];
        cases.iter().for_each(|&(number, label)| targets[(number - first) as usize] = label);
        let row = |(&label, number)| {
            Row::new(Datum::Address(Value::address(label)), format!("case {number}"))
        };
        let (symbol, rows) =
            (self.symbols.numbered("LJTI"), targets.iter().zip(first..).map(row).collect());
        self.out.data.push(Data {
            symbol,
            section: Section::ReadOnly,
            align: 4,
            kind: DataKind::Literal,
            rows,
        });

        let mut index = self.extend(value, true);
        if first != 0 {
            index = self.with_constant(ir::BinaryOp::Sub, &index, first.into());
        }
        let cond = self.compare_integers(
            IntPredicate::Ugt,
            &index,
            &Scalar::int(32, (last - first).into()),
        );
        self.jump_if(cond, default);
        self.move_to(EAX, index.low());
        let entry = Mem { index: Some(EAX), scale: 4, ..Mem::absolute(Value::address(symbol)) };
        self.jump_through(Operand::Mem(entry), targets);
    }

    pub(super) fn indirect_branch(
        &mut self,
        address: &ir::Operand,
        targets: &[BlockId],
    ) -> Result<()> {
        let address = self.word(address, false)?;
        let address = self.reg(address);
        for &target in targets {
            let copies = self.copies_to(target)?;
            if self.is_backwards(target) && !copies.is_empty() && targets.len() > 1 {
                return unsupported("an `indirectbr` back to a block with phis");
            }
            self.emit_copies(copies);
        }
        self.move_to(EAX, Part::Reg(address));
        let labels: Vec<_> = targets.iter().map(|&target| self.block_label(target)).collect();
        self.out.pinned.extend(&labels);
        self.jump_through(Operand::Reg(EAX), labels);
        Ok(())
    }

    /// Any unit may hold a `blockaddress`, so its label is defined even if no jump leads there.
    pub(super) fn keep_addressed_blocks(&mut self) {
        let Some(addressed) = self.module.addressed_blocks.get(&self.facts.id) else { return };
        let mut blocks: Vec<BlockId> = addressed.values().copied().collect();
        blocks.sort_unstable();
        for block in blocks {
            let label = self.out.labels[block].filter(|_| self.cfg.is_reachable(block));
            self.out.pinned.extend(label);
            if label.is_none() || self.facts.exceptions.is_outlined && !self.has_way_back[block] {
                // Of a block without code, a program can tell only that the address is not null.
                let name = self.symbols.named(&block_label(self.facts.id, block));
                self.out.equates.push((name, Value::address(label.unwrap_or(SymbolId::OWN))));
            }
        }
    }

    /// The operand names only EAX: a register borrowed for a jump could never be given back.
    fn jump_through(&mut self, operand: Operand<VReg>, labels: Vec<SymbolId>) {
        labels.into_iter().for_each(|label| self.push(VItem::Edge(label)));
        let inst = Inst::new(Op::Jmp, Size::Dword, Operand::None, operand);
        self.push(VItem::Inst { inst, passes: bit(Reg::Eax) });
    }
}

fn bounds(cases: &[(i64, SymbolId)]) -> (i64, i64) {
    cases.iter().fold((i64::MAX, i64::MIN), |(first, last), &(number, _)| {
        (first.min(number), last.max(number))
    })
}

fn is_dense(cases: &[(i64, SymbolId)]) -> bool {
    let (first, last) = bounds(cases);
    cases.len() >= MIN_TABLE_CASES
        && last.abs_diff(first) < (MAX_TABLE_ROWS_PER_CASE * cases.len()) as u64
}

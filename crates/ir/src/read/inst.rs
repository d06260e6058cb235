//! Reading ordinary instructions.

use super::cursor::fail;
use super::vocabulary::is_known;
use super::{Reader, Result};
use crate::lex::TokenKind;
use crate::{Access, AtomicOp, BinaryOp, CastOp, FloatPredicate, IntPredicate, Op, Tail, TypeId};
use smol_str::SmolStr;

impl Reader<'_> {
    /// An instruction from its opcode up to its metadata.
    pub(super) fn operation(&mut self, flags: &mut SmolStr) -> Result<Op> {
        let span = self.expect_kind(TokenKind::Word, "an instruction")?.span;
        let opcode = span.of(self.text);
        match opcode {
            "call" => self.call(None, flags).map(Op::Call),
            "invoke" => self.invoke(flags),
            "callbr" => self.callbr(flags),
            "alloca" => self.alloca(flags),
            "load" | "store" | "atomicrmw" | "cmpxchg" | "fence" => self.memory(opcode, flags),
            "ret" | "br" | "switch" | "indirectbr" | "unreachable" => self.branch(opcode),
            "catchswitch" | "catchpad" | "cleanuppad" | "catchret" | "cleanupret"
            | "catchendpad" | "landingpad" | "resume" => self.exception_instruction(opcode),
            _ => match Tail::from_keyword(opcode) {
                Some(tail) => {
                    self.expect_word("call")?;
                    self.call(Some(tail), flags).map(Op::Call)
                }
                None if is_known(opcode, "opcode") => self.computation(opcode, flags),
                None => fail(span, format!("`{opcode}` is not an instruction")),
            },
        }
    }

    /// The instructions that only compute a value.
    fn computation(&mut self, opcode: &str, flags: &mut SmolStr) -> Result<Op> {
        *flags = self.flags(opcode)?;
        Ok(match opcode {
            "getelementptr" => {
                let (source, base, mut indices) = (self.ty()?, self.next_operand()?, Vec::new());
                while self.eat_operand_comma() {
                    indices.push(self.operand()?);
                }
                Op::Gep { source, base, indices }
            }
            "icmp" => {
                let predicate = self.keyword(IntPredicate::from_keyword, "a comparison")?;
                let (lhs, rhs) = self.operand_pair()?;
                Op::ICmp { predicate, lhs, rhs }
            }
            "fcmp" => {
                let predicate = self.keyword(FloatPredicate::from_keyword, "a comparison")?;
                let (lhs, rhs) = self.operand_pair()?;
                Op::FCmp { predicate, lhs, rhs }
            }
            "phi" => self.phi()?,
            "fneg" => Op::FNeg(self.operand()?),
            "freeze" => Op::Freeze(self.operand()?),
            "select" => {
                let (condition, then) = (self.operand()?, self.next_operand()?);
                Op::Select { condition, then, otherwise: self.next_operand()? }
            }
            "va_arg" => {
                let list = self.operand()?;
                self.expect(b',')?;
                Op::VaArg { list, ty: self.ty()? }
            }
            "extractvalue" => {
                Op::ExtractValue { aggregate: self.operand()?, indices: self.path()? }
            }
            "insertvalue" => {
                let (aggregate, value) = (self.operand()?, self.next_operand()?);
                Op::InsertValue { aggregate, value, indices: self.path()? }
            }
            "extractelement" => {
                Op::ExtractElement { vector: self.operand()?, index: self.next_operand()? }
            }
            "insertelement" => {
                let (vector, value) = (self.operand()?, self.next_operand()?);
                Op::InsertElement { vector, value, index: self.next_operand()? }
            }
            "shufflevector" => {
                let (lhs, rhs) = (self.operand()?, self.next_operand()?);
                Op::ShuffleVector { lhs, rhs, mask: self.next_operand()? }
            }
            _ => match (BinaryOp::from_keyword(opcode), CastOp::from_keyword(opcode)) {
                (Some(op), _) => {
                    self.operand_pair().map(|(lhs, rhs)| Op::Binary { op, lhs, rhs })?
                }
                (_, Some(op)) => {
                    let value = self.operand()?;
                    self.expect_word("to")?;
                    Op::Cast { op, value, to: self.ty()? }
                }
                _ => unreachable!("every other opcode has been read by now"),
            },
        })
    }

    /// type value `,` value
    fn operand_pair(&mut self) -> Result<(crate::Operand, crate::Operand)> {
        let lhs = self.operand()?;
        self.expect(b',')?;
        let rhs = self.operand_of(lhs.ty)?;
        Ok((lhs, rhs))
    }

    /// ( `,` index )+
    fn path(&mut self) -> Result<Vec<u32>> {
        self.expect(b',')?;
        let mut indices = vec![self.number("an index")?];
        while self.eat_operand_comma() {
            indices.push(self.number("an index")?);
        }
        Ok(indices)
    }

    /// type `[` value `,` block `]`, ...
    fn phi(&mut self) -> Result<Op> {
        let (ty, mut incoming) = (self.ty()?, Vec::new());
        let mut more = self.at(b'[');
        while more {
            self.expect(b'[')?;
            let value = self.value(ty)?;
            self.expect(b',')?;
            incoming.push((value, self.block_use()?));
            self.expect(b']')?;
            more = self.eat_operand_comma();
        }
        Ok(Op::Phi { ty, incoming })
    }

    /// `inalloca`? type ( `,` count )? ( `, align` N )?
    fn alloca(&mut self, flags: &mut SmolStr) -> Result<Op> {
        let inalloca = self.eat_word("inalloca");
        *flags = self.flags("alloca")?;
        let (ty, mut count, mut align) = (self.ty()?, None, None);
        while self.eat_operand_comma() {
            match self.word() {
                "align" => align = self.trailing_alignment()?,
                "addrspace" => _ = self.address_space()?,
                _ => count = Some(self.operand()?),
            }
        }
        Ok(Op::Alloca { ty, count, align, inalloca })
    }

    fn trailing_alignment(&mut self) -> Result<Option<u32>> {
        self.expect_word("align")?;
        self.alignment().map(Some)
    }

    fn memory(&mut self, opcode: &str, flags: &mut SmolStr) -> Result<Op> {
        self.eat_word("atomic");
        if self.eat_word("weak") {
            *flags = "weak".into();
        }
        let volatile = self.eat_word("volatile");
        Ok(match opcode {
            "load" => {
                let (ty, address) = (self.ty()?, self.next_operand()?);
                Op::Load { ty, address, access: self.access(volatile)? }
            }
            "store" => {
                let (value, address) = (self.operand()?, self.next_operand()?);
                Op::Store { value, address, access: self.access(volatile)? }
            }
            "atomicrmw" => {
                let op = self.keyword(AtomicOp::from_keyword, "an operation such as `add`")?;
                let (address, value) = (self.operand()?, self.next_operand()?);
                Op::AtomicRmw { op, address, value, access: self.access(volatile)? }
            }
            "cmpxchg" => {
                let (address, expected) = (self.operand()?, self.next_operand()?);
                let new = self.next_operand()?;
                Op::CmpXchg { address, expected, new, access: Box::new(self.access(volatile)?) }
            }
            _ => Op::Fence(self.access(volatile)?),
        })
    }

    /// `syncscope(...)`? ordering* ( `, align` N )?
    fn access(&mut self, volatile: bool) -> Result<Access> {
        let start = self.token.span.start;
        if self.eat_word("syncscope") {
            self.skip_tree()?;
        }
        while is_known(self.word(), "ordering") {
            self.bump();
        }
        let atomic = Some(self.span_from(start).of(self.text)).filter(|text| !text.is_empty());
        let align = if self.eat_operand_comma() { self.trailing_alignment()? } else { None };
        Ok(Access { volatile, atomic: atomic.map(Box::from), align })
    }

    fn branch(&mut self, opcode: &str) -> Result<Op> {
        Ok(match opcode {
            "ret" => match self.ty()? {
                TypeId::VOID => Op::Ret(None),
                ty => Op::Ret(Some(self.operand_of(ty)?)),
            },
            "br" if self.word() == "label" => Op::Br(self.label()?),
            "br" => {
                let (condition, then) = (self.operand()?, self.next_label()?);
                Op::CondBr { condition, then, otherwise: self.next_label()? }
            }
            "switch" => {
                let (value, default, mut cases) = (self.operand()?, self.next_label()?, Vec::new());
                self.expect(b'[')?;
                while !self.eat(b']') {
                    cases.push((self.nested(Self::operand)?, self.next_label()?));
                }
                Op::Switch { value, default, cases }
            }
            "indirectbr" => {
                let address = self.operand()?;
                self.expect(b',')?;
                Op::IndirectBr { address, targets: self.labels()? }
            }
            _ => Op::Unreachable,
        })
    }

    fn next_label(&mut self) -> Result<crate::BlockId> {
        self.expect(b',')?;
        self.label()
    }

    /// `[label %a, label %b]`
    pub(super) fn labels(&mut self) -> Result<Vec<crate::BlockId>> {
        self.expect(b'[')?;
        self.list(b']', Self::label)
    }
}

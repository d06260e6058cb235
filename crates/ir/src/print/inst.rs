//! Spelling instructions.

use super::values::Speller;
use crate::{Access, BlockId, Body, Call, InstId, Module, Op, Operand, Type, TypeId, Value};

/// How LLVM indents the second line of an `invoke` or `landingpad`.
const CONTINUATION: &str = "\n          ";

impl Module {
    /// The instruction as its fields now have it, whatever its source says.
    pub fn spell_inst(&self, body: &Body, inst: InstId) -> String {
        let inst = &body.insts[inst];
        self.spell(Some(body), |speller| {
            if let Some(result) = inst.result {
                speller.text("%").name(&body.locals[result].name).text(" = ");
            }
            if let Some(tail) = inst.op.as_call().and_then(|call| call.tail) {
                speller.word(tail.keyword());
            }
            speller.text(inst.op.opcode()).suffix(&inst.flags);
            if !matches!(inst.op, Op::Unreachable) {
                speller.text(" ").operation(&inst.op);
            }
            speller.text(&inst.metadata);
        })
    }
}

impl Speller<'_> {
    fn operation(&mut self, op: &Op) -> &mut Self {
        match op {
            Op::Binary { lhs, rhs, .. } => self.pair(lhs, rhs),
            Op::ICmp { predicate, lhs, rhs } => self.word(predicate.keyword()).pair(lhs, rhs),
            Op::FCmp { predicate, lhs, rhs } => self.word(predicate.keyword()).pair(lhs, rhs),
            Op::FNeg(value) | Op::Freeze(value) | Op::Resume(value) | Op::Ret(Some(value)) => {
                self.operand(value)
            }
            Op::Cast { value, to, .. } => self.operand(value).text(" to ").ty(*to),
            Op::Select { condition: a, then: b, otherwise: c }
            | Op::InsertElement { vector: a, value: b, index: c }
            | Op::ShuffleVector { lhs: a, rhs: b, mask: c } => self.operands([a, b, c]),
            Op::ExtractElement { vector, index } => self.operands([vector, index]),
            Op::ExtractValue { aggregate, indices } => self.operand(aggregate).path(indices),
            Op::InsertValue { aggregate, value, indices } => {
                self.operands([aggregate, value]).path(indices)
            }
            Op::Phi { ty, incoming } => {
                self.ty(*ty).text(" ").list(incoming, |s, (value, block)| {
                    s.text("[ ").value(*ty, value).text(", ").block(*block).text(" ]")
                })
            }

            Op::Alloca { ty, count, align, inalloca } => {
                self.word(if *inalloca { "inalloca" } else { "" }).ty(*ty);
                if let Some(count) = count {
                    self.text(", ").operand(count);
                }
                self.alignment(*align)
            }
            Op::Load { ty, address, access } => self
                .atomic(access)
                .volatile(access)
                .ty(*ty)
                .text(", ")
                .operand(address)
                .access(access),
            Op::Store { value, address, access } => {
                self.atomic(access).volatile(access).operands([value, address]).access(access)
            }
            Op::AtomicRmw { op, address, value, access } => {
                self.volatile(access).word(op.keyword()).operands([address, value]).access(access)
            }
            Op::CmpXchg { address, expected, new, access } => {
                self.volatile(access).operands([address, expected, new]).access(access)
            }
            Op::Fence(access) => self.text(access.atomic.as_deref().unwrap_or_default()),
            Op::Gep { source, base, indices } => {
                self.ty(*source).text(", ").operands([base].into_iter().chain(indices))
            }
            Op::VaArg { list, ty } => self.operand(list).text(", ").ty(*ty),

            Op::Call(call) => self.call(call),
            Op::Invoke { call, normal, unwind } => self.call(call).continuations(*normal, *unwind),
            Op::CallBr { call, normal, indirect } => self
                .call(call)
                .text(CONTINUATION)
                .text("to ")
                .label(*normal)
                .text(" ")
                .labels(indirect),

            Op::Ret(None) => self.text("void"),
            Op::Unreachable => self,
            Op::Br(target) => self.label(*target),
            Op::CondBr { condition, then, otherwise } => {
                self.operand(condition).text(", ").label(*then).text(", ").label(*otherwise)
            }
            Op::Switch { value, default, cases } => {
                self.operand(value).text(", ").label(*default).text(" [");
                for (case, target) in cases {
                    self.text("\n    ").operand(case).text(", ").label(*target);
                }
                self.text("\n  ]")
            }
            Op::IndirectBr { address, targets } => self.operand(address).text(", ").labels(targets),

            Op::CatchSwitch { parent, handlers, unwind } => {
                self.token("within", parent).labels(handlers).text(" ").unwind(*unwind)
            }
            Op::CatchPad { switch: parent, args } | Op::CleanupPad { parent, args } => {
                self.token("within", parent).text("[").operands(args).text("]")
            }
            Op::CatchRet { pad, target } => self.token("from", pad).text("to ").label(*target),
            Op::CleanupRet { pad, unwind } => self.token("from", pad).unwind(*unwind),
            Op::LandingPad { ty, cleanup, clauses } => self.landing_pad(*ty, *cleanup, clauses),
            Op::ChainedCatchPad { args, normal, next } => {
                self.text("[").operands(args).text("]").continuations(*normal, *next)
            }
            Op::CatchEndPad { unwind } => self.unwind(*unwind),
        }
    }

    fn pair(&mut self, lhs: &Operand, rhs: &Operand) -> &mut Self {
        self.operand(lhs).text(", ").value(rhs.ty, &rhs.value)
    }

    fn path(&mut self, indices: &[u32]) -> &mut Self {
        self.text(", ").list(indices, |speller, index| speller.number(*index))
    }

    fn atomic(&mut self, access: &Access) -> &mut Self {
        self.word(if access.atomic.is_some() { "atomic" } else { "" })
    }

    fn volatile(&mut self, access: &Access) -> &mut Self {
        self.word(if access.volatile { "volatile" } else { "" })
    }

    fn access(&mut self, access: &Access) -> &mut Self {
        self.suffix(access.atomic.as_deref().unwrap_or_default()).alignment(access.align)
    }

    pub(super) fn alignment(&mut self, align: Option<u32>) -> &mut Self {
        match align {
            Some(align) => self.text(", align ").number(align),
            None => self,
        }
    }

    fn block(&mut self, block: BlockId) -> &mut Self {
        let body = self.body.expect("an instruction is spelled with its body");
        self.text("%").name(&body.blocks[block].name)
    }

    fn label(&mut self, block: BlockId) -> &mut Self {
        self.text("label ").block(block)
    }

    fn labels(&mut self, blocks: &[BlockId]) -> &mut Self {
        self.text("[").list(blocks, |speller, &block| speller.label(block)).text("]")
    }

    fn token(&mut self, keyword: &str, token: &Value) -> &mut Self {
        self.word(keyword).value(TypeId::TOKEN, token).text(" ")
    }

    fn unwind(&mut self, destination: Option<BlockId>) -> &mut Self {
        match destination {
            Some(block) => self.text("unwind ").label(block),
            None => self.text("unwind to caller"),
        }
    }

    fn continuations(&mut self, normal: BlockId, unwind: BlockId) -> &mut Self {
        self.text(CONTINUATION).text("to ").label(normal).text(" ").unwind(Some(unwind))
    }

    fn landing_pad(&mut self, ty: TypeId, cleanup: bool, clauses: &[Operand]) -> &mut Self {
        self.ty(ty);
        if cleanup {
            self.text(CONTINUATION).text("cleanup");
        }
        for clause in clauses {
            let filter = matches!(self.module.types[clause.ty], Type::Array { .. });
            self.text(CONTINUATION).word(if filter { "filter" } else { "catch" }).operand(clause);
        }
        self
    }

    fn call(&mut self, call: &Call) -> &mut Self {
        let fixed = self.module.types.signature(call.signature).filter(|s| !s.variadic);
        let shown = fixed.map_or(call.signature, |signature| signature.result);
        self.word(call.conv.keyword()).word(&call.result_attrs.text).ty(shown).text(" ");
        self.value(TypeId::PTR, &call.callee).text("(").list(&call.args, |speller, arg| {
            let Operand { ty, value } = &arg.operand;
            speller.ty(*ty).text(" ").word(&arg.attrs.text).value(*ty, value)
        });
        self.ellipsis(call.forwards_varargs, call.args.len()).text(")").suffix(&call.attrs.text);
        if call.bundles.is_empty() {
            return self;
        }
        self.text(" [ ").list(&call.bundles, |speller, bundle| {
            let tag = crate::escape(bundle.tag.as_bytes());
            speller.text("\"").text(&tag).text("\"(").operands(&bundle.operands).text(")")
        });
        self.text(" ]")
    }
}

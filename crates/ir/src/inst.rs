//! Instructions.

use crate::{
    AtomicOp, Attrs, BinaryOp, BlockId, CallConv, CastOp, FloatPredicate, IntPredicate, LocalId,
    Operand, Origin, Tail, TypeId, Value,
};
use smol_str::SmolStr;

#[derive(Clone, Debug)]
pub struct Inst {
    pub result: Option<LocalId>,
    pub op: Op,
    /// The words after the opcode that only help an optimiser: `nsw`, `inbounds`, `fast`.
    pub flags: SmolStr,
    /// The attachments as written, from their first comma: `, !dbg !7, !tbaa !3`.
    pub metadata: SmolStr,
    pub origin: Origin,
}

/// How a memory instruction touches memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Access {
    pub volatile: bool,
    /// The scope and orderings of an atomic access, as written: `seq_cst`.
    pub atomic: Option<Box<str>>,
    pub align: Option<u32>,
}

/// What an instruction does. An `unwind` of `None` means "to the caller".
#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Binary {
        op: BinaryOp,
        lhs: Operand,
        rhs: Operand,
    },
    FNeg(Operand),
    ICmp {
        predicate: IntPredicate,
        lhs: Operand,
        rhs: Operand,
    },
    FCmp {
        predicate: FloatPredicate,
        lhs: Operand,
        rhs: Operand,
    },
    Cast {
        op: CastOp,
        value: Operand,
        to: TypeId,
    },
    Select {
        condition: Operand,
        then: Operand,
        otherwise: Operand,
    },
    Freeze(Operand),
    Phi {
        ty: TypeId,
        incoming: Vec<(Value, BlockId)>,
    },

    Alloca {
        ty: TypeId,
        count: Option<Operand>,
        align: Option<u32>,
        inalloca: bool,
    },
    Load {
        ty: TypeId,
        address: Operand,
        access: Access,
    },
    Store {
        value: Operand,
        address: Operand,
        access: Access,
    },
    Gep {
        source: TypeId,
        base: Operand,
        indices: Vec<Operand>,
    },
    AtomicRmw {
        op: AtomicOp,
        address: Operand,
        value: Operand,
        access: Access,
    },
    CmpXchg {
        address: Operand,
        expected: Operand,
        new: Operand,
        access: Box<Access>,
    },
    Fence(Access),
    VaArg {
        list: Operand,
        ty: TypeId,
    },

    ExtractValue {
        aggregate: Operand,
        indices: Vec<u32>,
    },
    InsertValue {
        aggregate: Operand,
        value: Operand,
        indices: Vec<u32>,
    },
    ExtractElement {
        vector: Operand,
        index: Operand,
    },
    InsertElement {
        vector: Operand,
        value: Operand,
        index: Operand,
    },
    ShuffleVector {
        lhs: Operand,
        rhs: Operand,
        mask: Operand,
    },

    Call(Box<Call>),
    Invoke {
        call: Box<Call>,
        normal: BlockId,
        unwind: BlockId,
    },
    /// `asm goto`.
    CallBr {
        call: Box<Call>,
        normal: BlockId,
        indirect: Vec<BlockId>,
    },

    Ret(Option<Operand>),
    Br(BlockId),
    CondBr {
        condition: Operand,
        then: BlockId,
        otherwise: BlockId,
    },
    Switch {
        value: Operand,
        default: BlockId,
        cases: Vec<(Operand, BlockId)>,
    },
    IndirectBr {
        address: Operand,
        targets: Vec<BlockId>,
    },
    Unreachable,

    /// `parent` is the token of the enclosing pad, or [`Value::None`].
    CatchSwitch {
        parent: Value,
        handlers: Vec<BlockId>,
        unwind: Option<BlockId>,
    },
    CatchPad {
        switch: Value,
        args: Vec<Operand>,
    },
    CleanupPad {
        parent: Value,
        args: Vec<Operand>,
    },
    CatchRet {
        pad: Value,
        target: BlockId,
    },
    CleanupRet {
        pad: Value,
        unwind: Option<BlockId>,
    },

    /// A clause of array type is a `filter`; any other is a `catch`.
    LandingPad {
        ty: TypeId,
        cleanup: bool,
        clauses: Vec<Operand>,
    },
    Resume(Operand),

    /// `catchpad [...] to label A unwind label B`, a terminator for a few months of 2015.
    ChainedCatchPad {
        args: Vec<Operand>,
        normal: BlockId,
        next: BlockId,
    },
    /// `catchendpad`, which closed a chain of those.
    CatchEndPad {
        unwind: Option<BlockId>,
    },
}

/// What `call` and `invoke` share.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub tail: Option<Tail>,
    pub conv: CallConv,
    pub result_attrs: Attrs,
    /// The function type as this call sees it.
    pub signature: TypeId,
    pub callee: Value,
    pub args: Vec<Arg>,
    /// The arguments end in `...`: a `musttail` call that hands on its caller's variable ones.
    pub forwards_varargs: bool,
    pub attrs: Attrs,
    pub bundles: Vec<Bundle>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arg {
    pub operand: Operand,
    pub attrs: Attrs,
}

/// An operand bundle, such as `"funclet"(token %pad)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Bundle {
    pub tag: SmolStr,
    pub operands: Vec<Operand>,
}

impl Call {
    /// A call with the C convention and no attributes.
    pub fn new(signature: TypeId, callee: Value, args: impl IntoIterator<Item = Operand>) -> Call {
        Call {
            tail: None,
            conv: CallConv::C,
            result_attrs: Attrs::default(),
            signature,
            callee,
            args: args.into_iter().map(Arg::from).collect(),
            forwards_varargs: false,
            attrs: Attrs::default(),
            bundles: Vec::new(),
        }
    }

    /// The token of the pad that the call says it is inside.
    pub fn funclet(&self) -> Option<&Value> {
        let bundle = self.bundles.iter().find(|bundle| bundle.tag == "funclet")?;
        Some(&bundle.operands.first()?.value)
    }
}

impl From<Operand> for Arg {
    fn from(operand: Operand) -> Arg {
        Arg { operand, attrs: Attrs::default() }
    }
}

impl Bundle {
    pub fn funclet(pad: LocalId) -> Bundle {
        let token = Operand::new(TypeId::TOKEN, Value::Local(pad));
        Bundle { tag: "funclet".into(), operands: vec![token] }
    }
}

impl Inst {
    /// The number `N` of an attachment such as `!dbg !N`.
    pub fn attachment(&self, kind: &str) -> Option<u32> {
        self.metadata.split_terminator(',').find_map(|attachment| {
            let node = attachment.trim().strip_prefix('!')?.strip_prefix(kind)?;
            node.trim_start().strip_prefix('!')?.parse().ok()
        })
    }
}

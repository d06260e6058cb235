//! A module: its functions and variables, and the order in which they print.

use crate::{
    Attrs, Body, Call, CallConv, Extent, Linkage, Name, Operand, Origin, Span, Type, TypeId, Types,
    Value,
};
use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GlobalId(u32);
entity_impl!(GlobalId, "global");

#[derive(Clone, Debug)]
pub struct Module {
    pub source: Arc<str>,
    /// The C or C++ that `source` was made from, if whoever read it has that.
    pub compiled_from: Option<Arc<crate::SourceText>>,
    pub triple: Option<Setting>,
    pub dialect: Dialect,
    pub types: Types,
    /// In order of first mention. [`Module::items`] has text order, and omits what was deleted.
    pub globals: PrimaryMap<GlobalId, Global>,
    pub items: Vec<Item>,
    /// `$name = comdat any`: each comdat's selection kind.
    pub comdats: FxHashMap<Name, SmolStr>,
    pub attribute_groups: FxHashMap<u32, Attrs>,
    /// `module asm "..."` lines.
    pub module_asm: Vec<Span>,
    /// For each function, its blocks that a `blockaddress` names.
    pub addressed_blocks: FxHashMap<GlobalId, FxHashMap<Name, crate::BlockId>>,
    /// The text after `!N =` or `!name =`, which is read only if someone asks.
    pub metadata: Arc<FxHashMap<Name, Span>>,
    pub(crate) added_flags: Vec<(SmolStr, i64)>,
    pub(crate) written_flags: FxHashMap<SmolStr, i64>,
    pub(crate) global_ids: FxHashMap<Name, GlobalId>,
}

/// The string of a `target ... = "..."` line.
#[derive(Clone, Debug)]
pub struct Setting {
    pub value: SmolStr,
    pub span: Span,
}

/// Which LLVM the text was written for, so that inserted lines can be spelled to match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dialect {
    /// `i8*` rather than `ptr`: LLVM 14 and older.
    pub typed_pointers: bool,
    /// Loads, stores and allocas leave their natural alignment unsaid, as passes did in 2015.
    pub implied_alignment: bool,
}

/// One top-level construct.
#[derive(Clone, Debug)]
pub enum Item {
    Global(GlobalId),
    /// The definition of a named struct.
    Type(TypeId, Origin),
    /// Anything else. If a pass inserted or edited it, `text` is what prints.
    Other {
        text: SmolStr,
        origin: Origin,
    },
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: Name,
    pub kind: GlobalKind,
    pub linkage: Linkage,
    /// The linkage and the words around it, as written: `linkonce_odr dso_local thread_local`.
    pub qualifiers: SmolStr,
    pub comdat: Option<Name>,
    pub section: Option<SmolStr>,
    pub align: Option<u32>,
    /// The text uses it but never declares it, so its kind is a guess from its first use, which is
    /// its span. It is not among the items.
    pub assumed: bool,
    /// Of a function's header, up to and including `{`; of the whole of anything else.
    pub origin: Origin,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "most globals are functions")]
pub enum GlobalKind {
    Function(Function),
    Variable(Variable),
    Alias { ty: TypeId, target: Operand },
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub ty: TypeId,
    pub constant: bool,
    /// `None` if it is defined elsewhere.
    pub initializer: Option<Value>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub conv: CallConv,
    pub result_attrs: Attrs,
    /// Its function type.
    pub signature: TypeId,
    pub params: Vec<Param>,
    pub attrs: Attrs,
    /// `section`, `comdat`, `align` and the like, as written.
    pub placement: SmolStr,
    pub personality: Option<Operand>,
    /// The attachments as written: `!dbg !8`.
    pub metadata: SmolStr,
    /// `None` for a declaration, or a definition that could not be read.
    pub body: Option<Arc<Body>>,
    /// The text of a body that could not be read. It prints as it is.
    pub unreadable: Option<Extent>,
}

#[derive(Clone, Debug)]
pub struct Param {
    pub ty: TypeId,
    pub attrs: Attrs,
}

impl Global {
    /// An external global with nothing special about it.
    pub fn new(name: Name, kind: GlobalKind, origin: Origin) -> Global {
        Global {
            name,
            kind,
            linkage: Linkage::External,
            qualifiers: SmolStr::default(),
            comdat: None,
            section: None,
            align: None,
            assumed: false,
            origin,
        }
    }

    pub fn as_function(&self) -> Option<&Function> {
        match &self.kind {
            GlobalKind::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn as_function_mut(&mut self) -> Option<&mut Function> {
        match &mut self.kind {
            GlobalKind::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn as_variable(&self) -> Option<&Variable> {
        match &self.kind {
            GlobalKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// Whether it is marked `dllimport`, `thread_local` or the like.
    pub fn has_qualifier(&self, word: &str) -> bool {
        self.qualifiers.split([' ', '\t', '\r', '\n', '(']).any(|qualifier| qualifier == word)
    }

    pub fn is_intrinsic(&self) -> bool {
        self.name.text().is_some_and(|name| name.starts_with("llvm."))
    }
}

impl Function {
    /// A declaration with the C convention and no attributes.
    pub fn new(types: &Types, signature: TypeId) -> Function {
        let params = types.signature(signature).map_or(&[][..], |signature| &signature.params);
        Function {
            conv: CallConv::C,
            result_attrs: Attrs::default(),
            signature,
            params: params.iter().map(|&ty| Param { ty, attrs: Attrs::default() }).collect(),
            attrs: Attrs::default(),
            placement: SmolStr::default(),
            personality: None,
            metadata: SmolStr::default(),
            body: None,
            unreadable: None,
        }
    }
}

impl Module {
    pub fn global_named(&self, name: &str) -> Option<GlobalId> {
        self.global_ids.get(&Name::from(name)).copied()
    }

    pub fn function(&self, id: GlobalId) -> Option<&Function> {
        self.globals[id].as_function()
    }

    pub fn body(&self, id: GlobalId) -> Option<&Body> {
        self.function(id)?.body.as_deref()
    }

    /// The globals that print, in text order.
    pub fn listed_globals(&self) -> impl Iterator<Item = GlobalId> + '_ {
        self.items.iter().filter_map(|item| match *item {
            Item::Global(id) => Some(id),
            _ => None,
        })
    }

    /// The functions that have a readable body, in text order.
    pub fn bodies(&self) -> impl Iterator<Item = (GlobalId, &Body)> {
        self.listed_globals().filter_map(|id| Some((id, self.body(id)?)))
    }

    /// The name of the function called, if the call is direct.
    pub fn callee_name(&self, call: &Call) -> Option<&str> {
        self.globals[call.callee.as_global()?].name.text()
    }

    /// Whether this calls the intrinsic `llvm.STEM`, in any of its overloads.
    pub fn calls_intrinsic(&self, call: &Call, stem: &str) -> bool {
        let rest = self.callee_name(call).and_then(|n| n.strip_prefix("llvm.")?.strip_prefix(stem));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    /// `ptr`, or `T*` if the module has typed pointers.
    pub fn pointer_to(&mut self, pointee: TypeId) -> TypeId {
        self.pointer_in(pointee, 0)
    }

    pub fn pointer_in(&mut self, pointee: TypeId, space: u32) -> TypeId {
        let pointee = self.dialect.typed_pointers.then_some(pointee);
        self.types.intern(Type::Pointer { pointee, space })
    }
}

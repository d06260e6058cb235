//! LLVM IR that remembers the text it came from.
//!
//! [`read()`] turns text into a [`Module`], passes edit the module, and [`mod@print`] turns it back.
//! Anything that no pass touched prints byte for byte as it was written, so what a pass has no
//! need to understand (most attributes and metadata) is simply kept as text.
//!
//! Ids are stable. Clone a module, run a pass on the clone, and an [`InstId`] names the same
//! instruction in both; function bodies are shared between the two until one is edited.

mod attrs;
mod body;
mod build;
pub mod cfg;
pub mod debug_info;
mod diagnostic;
mod dominators;
mod funclets;
mod groups;
mod inst;
mod intrinsics;
mod layout;
pub mod lex;
mod metadata;
mod module;
mod name;
mod operators;
mod origin;
mod pads;
pub mod parallel;
pub mod print;
mod read;
mod renumber;
mod source_text;
mod span;
mod stack;
mod suggest;
mod types;
mod value;
mod verify;
mod walk;

pub use attrs::{Attrs, Traits};
pub use body::{Block, BlockId, Body, InstId, Local, LocalDef, LocalId, side_table};
pub use build::Builder;
pub use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
pub use diagnostic::{Diagnostic, Severity};
pub use funclets::Funclets;
pub use groups::Groups;
pub use inst::{Access, Arg, Bundle, Call, Inst, Op};
pub use layout::{DataLayout, Layout, NoLayout};
pub use metadata::Node;
pub use module::{
    Dialect, Function, Global, GlobalId, GlobalKind, Item, Module, Param, Setting, Variable,
};
pub use name::{Name, escape, unescape};
pub use operators::{
    AtomicOp, BinaryOp, CallConv, CastOp, FloatKind, FloatPredicate, IntPredicate, Linkage, Tail,
};
pub use origin::{Change, Extent, Origin, Reason};
pub use pads::Pads;
pub use read::{MAX_ERRORS, MAX_NESTING, Reading, read, read_part};
pub use smol_str::SmolStr;
pub use source_text::{SourceText, TryStatement};
pub use span::{LineIndex, Position, Span};
pub use suggest::closest;
pub use types::{NamedType, Signature, StructBody, Type, TypeId, Types};
pub use value::{Constant, Operand, Value};
pub use verify::verify;

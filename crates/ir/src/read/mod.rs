//! Text to [`Module`].
//!
//! Reading takes two sweeps. The first reads the top level and only finds where each function body
//! ends; the second reads the bodies, knowing every type, attribute group and declaration. So order
//! in the text does not matter, and a body that cannot be read spoils nothing else.

mod attrs;
mod body;
mod call;
mod cursor;
mod globals;
mod inst;
mod pads;
mod result_type;
mod top_level;
mod types;
mod values;

use crate::lex::{Lexer, Token, TokenKind};
use crate::{Diagnostic, Dialect, GlobalId, Module, Span, TypeId, Types};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How deep types and constants may nest. They are walked recursively, on a small stack.
pub const MAX_NESTING: u32 = 100;

/// A module, and what was wrong with its text. The module holds whatever could be read, and always
/// prints back as the text it came from.
#[derive(Clone, Debug)]
pub struct Reading {
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn read(source: impl Into<Arc<str>>) -> Reading {
    let source: Arc<str> = source.into();
    let mut reader = Reader::new(&source, empty_module(source.clone()));
    let bodies = reader.top_level();
    reader.resolve_function_headers();
    for pending in bodies {
        reader.function_body(pending);
    }
    let Reader { mut module, mut diagnostics, metadata, .. } = reader;
    module.metadata = Arc::new(metadata);
    module.types.lay_out_all();
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    Reading { module, diagnostics }
}

/// Boxed, so that the results handed up through the reader stay small.
type Result<T> = std::result::Result<T, Box<Diagnostic>>;

struct Reader<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    token: Token,
    ahead: Token,
    /// The last token consumed.
    previous: Span,
    /// Where the last construct's extent ended, and so where the next one's starts.
    claimed: u32,
    depth: u32,
    module: Module,
    diagnostics: Vec<Diagnostic>,
    metadata: FxHashMap<crate::Name, Span>,
    /// The function being read.
    scope: body::Scope,
    /// By spelling, which saves decoding a long mangled name at each use.
    global_cache: FxHashMap<&'a str, GlobalId>,
    type_cache: FxHashMap<&'a str, TypeId>,
    type_depths: crate::SecondaryMap<TypeId, u32>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, module: Module) -> Reader<'a> {
        let end = Token { kind: TokenKind::End, span: Span::default(), starts_line: true };
        let mut reader = Reader {
            text,
            lexer: Lexer::new(text),
            token: end,
            ahead: end,
            previous: Span::default(),
            claimed: 0,
            depth: 0,
            module,
            diagnostics: Vec::new(),
            metadata: FxHashMap::default(),
            scope: body::Scope::default(),
            global_cache: FxHashMap::default(),
            type_cache: FxHashMap::default(),
            type_depths: crate::SecondaryMap::new(),
        };
        reader.seek(Span::new(0, text.len() as u32));
        reader
    }
}

fn empty_module(source: Arc<str>) -> Module {
    Module {
        dialect: Dialect { typed_pointers: has_only_typed_pointers(&source) },
        source,
        triple: None,
        types: Types::new(),
        globals: Default::default(),
        items: Vec::new(),
        comdats: Default::default(),
        attribute_groups: Default::default(),
        module_asm: Vec::new(),
        metadata: Default::default(),
        added_flags: Vec::new(),
        global_ids: Default::default(),
    }
}

/// Text that mixes `T*` with `ptr` is read as today's LLVM reads it: every pointer is `ptr`.
fn has_only_typed_pointers(text: &str) -> bool {
    let mut starred = false;
    for token in Lexer::new(text) {
        match token.kind {
            TokenKind::Word if token.span.of(text) == "ptr" => return false,
            TokenKind::Punct(b'*') => starred = true,
            _ => {}
        }
    }
    starred
}

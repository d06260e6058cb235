//! Text to [`Module`].
//!
//! Reading takes two sweeps. The first reads the top level and only finds where each function body
//! ends; the second reads the bodies, knowing every type, attribute group and declaration. So order
//! in the text does not matter, and a body that cannot be read spoils nothing else.

mod advice;
mod attrs;
mod body;
mod call;
mod cursor;
mod globals;
mod inst;
mod pads;
mod result_type;
mod scope;
mod top_level;
mod types;
mod values;
mod vocabulary;

use crate::lex::{Lexer, Token, TokenKind};
use crate::verify::verify_body;
use crate::{Body, Diagnostic, Dialect, GlobalId, Module, Name, Span, TypeId, Types};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How deep types and constants may nest. They are walked recursively, on a small stack.
pub const MAX_NESTING: u32 = 100;

/// Text with this many errors is not IR, and reading stops.
pub const MAX_ERRORS: usize = 1000;

/// A module, and what was wrong with its text. The module holds whatever could be read, and always
/// prints back as the text it came from.
#[derive(Clone, Debug)]
pub struct Reading {
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn read(source: impl Into<Arc<str>>) -> Reading {
    let source: Arc<str> = source.into();
    let whole = Span::new(0, source.len() as u32);
    read_part(source, whole)
}

/// Reads only `part`, and the module prints as only that. Spans still count from the start.
pub fn read_part(source: Arc<str>, part: Span) -> Reading {
    let text = &source[..part.end as usize];
    let mut reader = Reader::new(text, part.start, empty_module(source.clone(), part));
    let bodies = reader.top_level();
    reader.resolve_function_headers();
    bodies.into_iter().for_each(|pending| reader.function_body(&pending));
    reader.check_block_addresses();
    let Reader { mut module, mut diagnostics, metadata, salvaged, .. } = reader;
    module.metadata = Arc::new(metadata);
    module.read_module_flags();
    module.types.lay_out_all();
    for Salvage { function, body, has_all_edges } in salvaged {
        diagnostics.extend(verify_body(&module, function, &body, has_all_edges));
    }
    Diagnostic::sort(&mut diagnostics);
    Reading { module, diagnostics }
}

/// Boxed, so that the results handed up through the reader stay small.
type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// What could be read of a faulty body.
struct Salvage {
    function: GlobalId,
    body: Body,
    has_all_edges: bool,
}

/// A `blockaddress`, whose block may be in a function that is yet to be read.
struct BlockAddress {
    function: GlobalId,
    block: Name,
    span: Span,
    user: Option<GlobalId>,
}

struct Reader<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    token: Token,
    ahead: Token,
    /// The spelling of `token` if it is a word, or else empty. It is asked for several times.
    word: &'a str,
    /// The last token consumed.
    previous: Span,
    /// Where the last construct's extent ended, and so where the next one's starts.
    claimed: u32,
    depth: u32,
    module: Module,
    diagnostics: Vec<Diagnostic>,
    metadata: FxHashMap<Name, Span>,
    salvaged: Vec<Salvage>,
    block_addresses: Vec<BlockAddress>,
    has_use_list_order: bool,
    /// The function being read, and its names.
    function: Option<GlobalId>,
    scope: scope::Scope<'a>,
    /// By spelling, which saves decoding a long mangled name at each use.
    global_cache: FxHashMap<&'a str, GlobalId>,
    type_cache: FxHashMap<&'a str, TypeId>,
    type_depths: crate::SecondaryMap<TypeId, u32>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, start: u32, module: Module) -> Reader<'a> {
        let end = Token { kind: TokenKind::End, span: Span::default(), starts_line: true };
        let mut reader = Reader {
            text,
            lexer: Lexer::new(text),
            token: end,
            ahead: end,
            word: "",
            previous: Span::default(),
            claimed: start,
            depth: 0,
            module,
            diagnostics: Vec::new(),
            metadata: FxHashMap::default(),
            salvaged: Vec::new(),
            block_addresses: Vec::new(),
            has_use_list_order: false,
            function: None,
            scope: scope::Scope::default(),
            global_cache: FxHashMap::default(),
            type_cache: FxHashMap::default(),
            type_depths: crate::SecondaryMap::new(),
        };
        reader.seek(Span::new(start, text.len() as u32));
        reader
    }

    fn check_block_addresses(&mut self) {
        let mut labels: FxHashMap<GlobalId, FxHashMap<&Name, _>> = FxHashMap::default();
        let mut addressed = std::mem::take(&mut self.module.addressed_blocks);
        for BlockAddress { function, block, span, user } in &self.block_addresses {
            let Some(body) = self.module.body(*function) else { continue };
            let after_entry =
                || body.order[1..].iter().map(|&it| (&body.blocks[it].name, it)).collect();
            if let Some(&id) = labels.entry(*function).or_insert_with(after_entry).get(block) {
                addressed.entry(*function).or_default().insert(block.clone(), id);
            } else {
                let error = Diagnostic::error(
                    *span,
                    format!("that function has no block `%{block}` to jump to"),
                );
                let error = error.with_help("name one of its blocks, other than the entry");
                self.diagnostics.push(Diagnostic { function: *user, ..error });
            }
        }
        self.module.addressed_blocks = addressed;
    }
}

fn empty_module(source: Arc<str>, part: Span) -> Module {
    Module {
        dialect: Dialect {
            typed_pointers: has_only_typed_pointers(part.of(&source)),
            ..Dialect::default()
        },
        source,
        triple: None,
        types: Types::new(),
        globals: Default::default(),
        items: Vec::new(),
        comdats: Default::default(),
        attribute_groups: Default::default(),
        module_asm: Vec::new(),
        addressed_blocks: Default::default(),
        metadata: Default::default(),
        added_flags: Vec::new(),
        written_flags: Default::default(),
        compiled_from: None,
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

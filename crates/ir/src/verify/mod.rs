//! Checks that a module makes sense, so that the passes after it need not.
//!
//! | File | Rules |
//! | --- | --- |
//! | `values` | A value has the type written in front of it |
//! | `types` | An instruction's operands have types that it can work on |
//! | `calls` | Arguments suit the callee; `musttail`, bundles and intrinsics are used as they must be |
//! | `frames` | Slots are escaped once, and only those are recovered |
//! | `flow` | Nothing enters the entry block; phis list the predecessors; definitions dominate uses |
//! | `pads` | Pads lead their blocks, have fit parents, and are reached only by unwinding |
//! | `unwinding` | Unwind edges leave pads outwards, agree on where to, and form no cycle |
//! | `globals` | Initialisers, aliases, function headers and struct definitions |
//!
//! An error is something that LLVM 22 refuses too. What the text leaves out, such as a declaration
//! or a struct's fields, is never an error here: filtered text is ordinary input.

mod calls;
mod flow;
mod frames;
mod globals;
mod pads;
mod types;
mod unwinding;
mod values;

use crate::cfg::Cfg;
use crate::lex::{Lexer, TokenKind};
use crate::{BlockId, Body, Diagnostic, GlobalId, InstId, Module, Name, Span, TypeId, unescape};

/// After so many messages about one function, more would not help.
pub(crate) const MOST_PER_FUNCTION: usize = 20;

/// Everything that is wrong with the module, in text order.
pub fn verify(module: &Module) -> Vec<Diagnostic> {
    let mut found = globals::check(module);
    let in_bodies = module.map_bodies(|function, body| verify_body(module, function, body, true));
    found.extend(in_bodies.into_iter().flatten());
    found.extend(frames::recoveries(module));
    Diagnostic::sort(&mut found);
    found
}

/// Also serves for what the reader saved of a faulty body. A value whose definition was lost has
/// the type `void` there, and `has_all_edges` is false if a terminator may have been lost.
pub(crate) fn verify_body(
    module: &Module,
    function: GlobalId,
    body: &Body,
    has_all_edges: bool,
) -> Vec<Diagnostic> {
    let verifier = Verifier { module, function, body };
    let mut report = Report::default();
    for &block in &body.order {
        for (index, &inst) in body.blocks[block].insts.iter().enumerate() {
            report.check(|| {
                verifier.values(inst)?;
                verifier.types(inst)?;
                verifier.call(block, index)
            });
        }
    }
    report.check(|| verifier.escapes());
    if has_all_edges {
        // A misplaced pad or edge breaks dominance too, and is the better thing to hear about.
        let before = report.found.len();
        verifier.pads(&mut report);
        let has_sound_pads = report.found.len() == before;
        verifier.flow(&Cfg::new(body), has_sound_pads, &mut report);
    }
    report.found.into_iter().map(|diagnostic| diagnostic.in_function(function)).collect()
}

/// A rule stops at the first thing that it finds wrong.
type Verdict = Result<(), Box<Diagnostic>>;

#[cold]
fn fault(span: Span, message: String, help: impl Into<String>) -> Verdict {
    Err(Box::new(Diagnostic::error(span, message).with_help(help)))
}

#[derive(Default)]
struct Report {
    found: Vec<Diagnostic>,
}

impl Report {
    /// Applies a rule, unless enough has been found. Says whether it is known to hold.
    fn check(&mut self, rule: impl FnOnce() -> Verdict) -> bool {
        self.found.len() < MOST_PER_FUNCTION && rule().map_err(|e| self.found.push(*e)).is_ok()
    }
}

#[derive(Clone, Copy)]
struct Verifier<'a> {
    module: &'a Module,
    function: GlobalId,
    body: &'a Body,
}

impl Verifier<'_> {
    fn span(&self, inst: InstId) -> Span {
        self.body.insts[inst].origin.span()
    }

    /// Where `inst` uses `%name`. Found only when there is something to say about it.
    fn span_of_use(&self, inst: InstId, name: &Name) -> Span {
        let (whole, source) = (self.span(inst), &*self.module.source);
        let plain = name.plain();
        let uses = Lexer::starting_at(&source[..whole.end as usize], whole.start).skip(1);
        uses.filter(|token| token.kind == TokenKind::Local)
            .find(|token| {
                unescape(token.span.of(source)[1..].trim_matches('"')) == plain.as_bytes()
            })
            .map_or(whole, |token| token.span)
    }

    fn span_of_edge(&self, from: InstId, to: BlockId) -> Span {
        self.span_of_use(from, self.label(to))
    }

    fn label(&self, block: BlockId) -> &Name {
        &self.body.blocks[block].name
    }

    fn spell(&self, ty: TypeId) -> String {
        self.module.spell_type(ty)
    }
}

//! The second sweep: blocks, and the names of a function's values.

use super::cursor::fail;
use super::globals::PendingBody;
use super::{Reader, Result};
use crate::lex::{Token, TokenKind};
use crate::{
    Block, BlockId, Body, Diagnostic, Extent, Inst, Local, LocalDef, LocalId, Name, Origin, Span,
    TypeId,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Blocks and values share one namespace, and either may be used before it is defined.
#[derive(Default)]
pub(super) struct Scope {
    body: Body,
    names: FxHashMap<Name, Entry>,
    /// The number that the next unnamed value or block takes.
    next_number: u32,
    open: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    meaning: Meaning,
    /// Its first use, for as long as it lacks a definition.
    undefined_at: Option<Span>,
}

#[derive(Clone, Copy)]
enum Meaning {
    Value(LocalId),
    Block(BlockId),
}

impl Scope {
    pub(super) fn is_open(&self) -> bool {
        self.open
    }

    fn entry(&mut self, name: Name, span: Span, is_block: bool) -> &mut Entry {
        let body = &mut self.body;
        self.names.entry(name).or_insert_with_key(|name| {
            let name = name.clone();
            let meaning = if is_block {
                let origin = Origin::written(Extent::default());
                Meaning::Block(body.blocks.push(Block { name, insts: Vec::new(), origin }))
            } else {
                let unknown = Local { name, ty: TypeId::VOID, def: LocalDef::Param(0) };
                Meaning::Value(body.locals.push(unknown))
            };
            Entry { meaning, undefined_at: Some(span) }
        })
    }

    fn value(&mut self, name: Name, span: Span) -> Result<LocalId> {
        match self.entry(name, span, false).meaning {
            Meaning::Value(local) => Ok(local),
            Meaning::Block(block) => {
                let name = &self.body.blocks[block].name;
                fail(span, format!("`%{name}` names a block, so it cannot also name a value"))
            }
        }
    }

    fn block(&mut self, name: Name, span: Span) -> Result<BlockId> {
        match self.entry(name, span, true).meaning {
            Meaning::Block(block) => Ok(block),
            Meaning::Value(local) => {
                let name = &self.body.locals[local].name;
                fail(span, format!("`%{name}` names a value, so it cannot also name a block"))
            }
        }
    }

    /// Marks a name as defined; something without a name takes the next number.
    fn define(&mut self, name: Option<Name>, span: Span, is_block: bool) -> Result<Name> {
        let name = name.unwrap_or(Name::Number(self.next_number));
        if self.entry(name.clone(), span, is_block).undefined_at.take().is_none() {
            return fail(span, format!("`%{name}` is defined twice"));
        }
        if let Name::Number(number) = name {
            if number < self.next_number {
                let least = self.next_number;
                return fail(span, format!("numbers must rise, so this must be {least} or more"));
            }
            self.next_number = number.saturating_add(1);
        }
        Ok(name)
    }

    fn define_value(
        &mut self,
        name: Option<Name>,
        span: Span,
        ty: TypeId,
        def: LocalDef,
    ) -> Result<LocalId> {
        let name = self.define(name, span, false)?;
        let local = self.value(name, span)?;
        (self.body.locals[local].ty, self.body.locals[local].def) = (ty, def);
        Ok(local)
    }

    fn undefined_names(&self) -> Vec<Diagnostic> {
        let complain = |(name, entry): (&Name, &Entry)| {
            let kind = if let Meaning::Block(_) = entry.meaning { "block" } else { "value" };
            let message = format!("this function has no {kind} called `%{name}`");
            Some(Diagnostic::error(entry.undefined_at?, message))
        };
        self.names.iter().filter_map(complain).collect()
    }
}

impl Reader<'_> {
    pub(super) fn local_use(&mut self) -> Result<LocalId> {
        let token = self.expect_kind(TokenKind::Local, "a value such as `%x`")?;
        let name = self.name_after_sigil(token)?;
        self.scope.value(name, token.span)
    }

    pub(super) fn block_use(&mut self) -> Result<BlockId> {
        let token = self.expect_kind(TokenKind::Local, "a block such as `%next`")?;
        let name = self.name_after_sigil(token)?;
        self.scope.block(name, token.span)
    }

    /// `label %name`
    pub(super) fn label(&mut self) -> Result<BlockId> {
        self.expect_word("label")?;
        self.block_use()
    }

    pub(super) fn function_body(&mut self, pending: PendingBody) {
        let PendingBody { function, extent, .. } = pending;
        self.scope = Scope { open: true, ..Scope::default() };
        self.seek(extent.span);
        self.claimed = extent.lead;
        let errors = match self.blocks(&pending) {
            Ok(()) => self.scope.undefined_names(),
            Err(error) => vec![*error],
        };
        let body = std::mem::take(&mut self.scope).body;
        if errors.is_empty() {
            self.function_mut(function).body = Some(Arc::new(body));
        } else {
            self.function_mut(function).unreadable = Some(extent);
            self.diagnostics.extend(errors.into_iter().map(|error| error.in_function(function)));
        }
    }

    fn blocks(&mut self, pending: &PendingBody) -> Result<()> {
        let header = self.module.globals[pending.function].origin.span();
        if !pending.closed {
            return fail(header, "this function has no closing `}`");
        }
        for (index, &token) in pending.param_names.iter().enumerate() {
            let ty = self.function_mut(pending.function).params[index].ty;
            let name = self.optional_name(token)?;
            let span = token.map_or(header, |token| token.span);
            let local = self.scope.define_value(name, span, ty, LocalDef::Param(index as u32))?;
            self.scope.body.params.push(local);
        }
        loop {
            self.block()?;
            self.skip_annotations()?;
            if self.eat(b'}') {
                break;
            }
        }
        if self.token.kind != TokenKind::End {
            return self.expected("the end of the function");
        }
        self.scope.body.close = Some(self.claim(self.previous));
        Ok(())
    }

    fn optional_name(&self, token: Option<Token>) -> Result<Option<Name>> {
        token.map(|token| self.name_after_sigil(token)).transpose()
    }

    /// label? instruction* terminator
    fn block(&mut self) -> Result<()> {
        let span = self.token.span;
        let (name, extent) = if self.eat_kind(TokenKind::Label) {
            let spelled = span.of(self.text);
            (Some(self.name(&spelled[..spelled.len() - 1], span)?), self.claim(span))
        } else {
            let here = self.claimed;
            (None, Extent { lead: here, span: Span::new(here, here), end: here })
        };
        let name = self.scope.define(name, span, true)?;
        let block = self.scope.block(name, span)?;
        self.scope.body.order.push(block);
        self.scope.body.blocks[block].origin = Origin::written(extent);
        loop {
            self.skip_annotations()?;
            if self.at(b'}') || self.token.kind == TokenKind::Label {
                let name = &self.scope.body.blocks[block].name;
                let last = if self.previous.range().is_empty() { span } else { self.previous };
                return fail(last, format!("the block `%{name}` ends without a terminator"));
            }
            let inst = self.instruction()?;
            let ends_block = inst.op.is_terminator();
            let id = self.scope.body.insts.push(inst);
            self.scope.body.blocks[block].insts.push(id);
            if ends_block {
                return Ok(());
            }
        }
    }

    /// Debug records and use-list orders travel, like comments, with what follows them.
    fn skip_annotations(&mut self) -> Result<()> {
        loop {
            if self.eat_kind(TokenKind::Hash) {
                if !self.at(b'(') {
                    return self.expected("`(`");
                }
                self.skip_tree()?;
            } else if self.word() == "uselistorder" {
                self.skip_line()?;
            } else {
                return Ok(());
            }
        }
    }

    /// ( `%name =` )? operation ( `, !kind !N` )*
    fn instruction(&mut self) -> Result<Inst> {
        let first = self.token.span;
        let named = (self.token.kind == TokenKind::Local).then(|| self.bump());
        if named.is_some() {
            self.expect(b'=')?;
        }
        let mut flags = Default::default();
        let op = self.operation(&mut flags)?;
        let metadata_start = self.token.span.start;
        while self.eat(b',') {
            self.expect_kind(TokenKind::Metadata, "metadata such as `!dbg`")?;
            self.skip_metadata()?;
        }
        let metadata = self.text_from(metadata_start);
        let span = self.span_from(first.start);

        let result = match self.result_type(&op, named.is_some(), span)? {
            TypeId::VOID if named.is_some() => {
                return fail(first, format!("this `{}` has no result to name", op.opcode()));
            }
            TypeId::VOID => None,
            ty => {
                let def = LocalDef::Inst(self.scope.body.insts.next_key());
                Some(self.scope.define_value(self.optional_name(named)?, first, ty, def)?)
            }
        };
        Ok(Inst { result, op, flags, metadata, origin: Origin::written(self.claim(span)) })
    }
}

//! The second sweep: blocks and their instructions.
//!
//! After a faulty instruction, reading goes on with the next, so that one attempt shows most of
//! what is wrong. What could be read of such a body goes to the verifier, and no further.

use super::cursor::{fail, fail_with};
use super::globals::PendingBody;
use super::scope::Scope;
use super::types::is_type_keyword;
use super::{MAX_ERRORS, Reader, Result, Salvage};
use crate::lex::{Token, TokenKind};
use crate::name::NameInText;
use crate::verify::MOST_PER_FUNCTION;
use crate::{
    BlockId, Diagnostic, EntityRef, Extent, Inst, InstId, LocalDef, LocalId, Origin, Span, TypeId,
};
use std::sync::Arc;

impl<'a> Reader<'a> {
    fn local_name(&mut self, what: &str) -> Result<(NameInText<'a>, Span)> {
        if self.at_next_result() {
            return self.expected(what);
        }
        let token = self.expect_kind(TokenKind::Local, what)?;
        Ok((self.name_in_text(token)?, token.span))
    }

    /// Whether this is the `%name =` of the next line, rather than more of this one.
    pub(super) fn at_next_result(&self) -> bool {
        self.token.kind == TokenKind::Local && self.ahead.kind == TokenKind::Punct(b'=')
    }

    pub(super) fn local_use(&mut self) -> Result<LocalId> {
        let (name, span) = self.local_name("a value such as `%x`")?;
        self.scope.value(name, span)
    }

    pub(super) fn block_use(&mut self) -> Result<BlockId> {
        let (name, span) = self.local_name("a block such as `%next`")?;
        self.scope.block(name, span)
    }

    /// `label %name`
    pub(super) fn label(&mut self) -> Result<BlockId> {
        self.expect_word("label")?;
        self.block_use()
    }

    pub(super) fn function_body(&mut self, pending: &PendingBody) {
        let &PendingBody { function, extent, .. } = pending;
        self.scope = Scope::open();
        self.seek(extent.span);
        self.claimed = extent.lead;
        self.function = Some(function);
        let outcome = self.blocks(pending);
        let Scope { mut body, mut errors, lost_edges, .. } = std::mem::take(&mut self.scope);
        let was_read_through = outcome.map_err(|error| errors.push(*error)).is_ok();
        if errors.is_empty() {
            body.shrink_to_fit();
            self.function_mut(function).body = Some(Arc::new(body));
            return;
        }
        self.function_mut(function).unreadable = Some(extent);
        if self.diagnostics.len() >= MAX_ERRORS {
            errors.truncate(1);
        } else if was_read_through {
            self.salvaged.push(Salvage { function, body, has_all_edges: !lost_edges });
        }
        self.diagnostics.extend(errors.into_iter().map(|error| error.in_function(function)));
    }

    /// Fails only with a fault that makes it useless to go on.
    fn blocks(&mut self, pending: &PendingBody) -> Result<()> {
        let header = self.module.globals[pending.function].origin.span();
        if !pending.closed && pending.extent.span.end as usize >= self.text.trim_end().len() {
            let help = "if it was pasted, the text was cut off: copy the rest. Otherwise add the closing `}`";
            return fail_with(header, "the text ends before this function does", help);
        } else if !pending.closed {
            return fail_with(
                header,
                "this function has no closing `}`",
                "add one after its last block",
            );
        }
        for (index, &token) in pending.param_names.iter().enumerate() {
            let ty = self.function_mut(pending.function).params[index].ty;
            let name = self.optional_name(token)?;
            let span = token.map_or(header, |token| token.span);
            let local = self.scope.define_value(name, span, ty, LocalDef::Param(index as u32));
            self.scope.body.params.push(local);
            self.give_up_if_hopeless()?;
        }
        loop {
            self.block()?;
            if self.eat(b'}') {
                break;
            }
        }
        if self.token.kind != TokenKind::End {
            return self.expected("the end of the function");
        }
        self.scope.body.close = Some(self.claim(self.previous));
        self.report_omissions();
        self.scope.report_undefined(MOST_PER_FUNCTION);
        Ok(())
    }

    fn give_up_if_hopeless(&self) -> Result<()> {
        if self.scope.errors.len() < MOST_PER_FUNCTION {
            return Ok(());
        }
        let message =
            format!("after {MOST_PER_FUNCTION} errors, the rest of this function was not read");
        fail(self.token.span, message)
    }

    fn optional_name(&self, token: Option<Token>) -> Result<Option<NameInText<'a>>> {
        token.map(|token| self.name_in_text(token)).transpose()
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
        let block = self.scope.define_block(name, span);
        self.scope.body.order.push(block);
        self.scope.body.blocks[block].origin = Origin::written(extent);
        let first = self.scope.body.insts.len();
        let outcome = self.instructions(block, span);
        let body = &mut self.scope.body;
        body.blocks[block].insts = (first..body.insts.len()).map(InstId::new).collect();
        outcome
    }

    fn instructions(&mut self, block: BlockId, label: Span) -> Result<()> {
        let (mut last, mut may_have_ended) = (label, false);
        loop {
            self.give_up_if_hopeless()?;
            self.skip_annotations()?;
            if self.at(b'}') || self.token.kind == TokenKind::Label {
                self.scope.lost_edges = true;
                if !may_have_ended {
                    self.scope.errors.push(self.no_terminator(block, last));
                }
                return Ok(());
            } else if self.token.kind == TokenKind::End {
                return self.expected("`}`");
            }
            let (first, second) = (self.token, self.ahead);
            match self.instruction() {
                Ok(inst) if self.scope.body.op(inst).is_terminator() => {
                    return self.skip_annotations();
                }
                Ok(inst) => {
                    (last, may_have_ended) = (self.scope.body.insts[inst].origin.span(), false)
                }
                Err(error) => {
                    self.recover(*error, first, second);
                    may_have_ended = true;
                }
            }
        }
    }

    #[cold]
    fn no_terminator(&self, block: BlockId, last: Span) -> Diagnostic {
        let help = match self.spelling().strip_suffix(':') {
            Some(next) => format!("control never falls through a label; to go on there, add `br label %{next}`"),
            None => "end it with `ret`, `br` or `unreachable`; a pad's code ends with `catchret` or `cleanupret`".into(),
        };
        let name = &self.scope.body.blocks[block].name;
        Diagnostic::error(last, format!("the block `%{name}` ends without a terminator"))
            .with_help(help)
    }

    /// Reports an instruction that began with these two tokens, and moves on to the next one.
    #[cold]
    fn recover(&mut self, error: Diagnostic, first: Token, second: Token) {
        let error = self.advise_on_instruction(error, first.span.start);
        self.scope.errors.push(error);
        if first.kind == TokenKind::Local
            && let Ok(name) = self.name_in_text(first)
        {
            match second.kind {
                TokenKind::Punct(b':') => _ = self.scope.define_block(Some(name), first.span),
                _ => {
                    _ = self.scope.define_value(
                        Some(name),
                        first.span,
                        TypeId::VOID,
                        LocalDef::Param(0),
                    )
                }
            }
        }
        self.scope.lost_edges |= self.may_shape_control_flow(first.span.start);
        while self.token.kind != TokenKind::End && (self.token == first || !self.at_instruction()) {
            self.bump();
        }
        self.claimed = self.previous.end;
    }

    /// Whether something new starts here, rather than a further line of an `invoke` or a `switch`.
    fn at_instruction(&self) -> bool {
        match self.token.kind {
            TokenKind::Punct(b'}') => self.ahead.kind == TokenKind::End,
            _ if !self.token.starts_line => false,
            TokenKind::Label | TokenKind::Hash | TokenKind::Stray => true,
            TokenKind::Local if self.ahead.kind == TokenKind::Punct(b':') => true,
            TokenKind::Word => {
                !matches!(self.word(), "to" | "unwind" | "cleanup" | "catch" | "filter")
                    && !is_type_keyword(self.word())
            }
            _ => self.at_next_result(),
        }
    }

    /// Debug records and use-list orders travel, like comments, with what follows them.
    fn skip_annotations(&mut self) -> Result<()> {
        loop {
            let is_record =
                self.token.kind == TokenKind::Hash && self.spelling().starts_with("#dbg");
            if is_record && self.ahead.kind == TokenKind::Punct(b'(') {
                self.bump();
                self.skip_tree()?;
            } else if self.word() == "uselistorder" {
                self.use_list_order()?;
            } else {
                return Ok(());
            }
        }
    }

    /// ( `%name =` )? operation ( `, !kind !N` )*
    fn instruction(&mut self) -> Result<InstId> {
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
                let message = format!("this `{}` has no result to name", op.opcode());
                return fail_with(first, message, format!("remove `{} =`", first.of(self.text)));
            }
            TypeId::VOID => None,
            ty => {
                let def = LocalDef::Inst(self.scope.body.insts.next_key());
                Some(self.scope.define_value(self.optional_name(named)?, first, ty, def))
            }
        };
        let origin = Origin::written(self.claim(span));
        Ok(self.scope.body.insts.push(Inst { result, op, flags, metadata, origin }))
    }
}

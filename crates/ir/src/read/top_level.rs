//! The first sweep: everything outside function bodies.

use super::advice::OUTSIDE_FUNCTION;
use super::cursor::{fail, fail_with, within_limit};
use super::globals::PendingBody;
use super::vocabulary::is_known;
use super::{MAX_ERRORS, Reader, Result};
use crate::lex::TokenKind;
use crate::{DataLayout, Diagnostic, Item, NamedType, Origin, Setting, Span};

const LONGEST_DATA_LAYOUT: usize = 1000;
/// A group is looked through for each function that names it.
const LONGEST_ATTRIBUTE_GROUP: usize = 16_000;

impl Reader<'_> {
    pub(super) fn top_level(&mut self) -> Vec<PendingBody> {
        let mut bodies = Vec::new();
        while self.token.kind != TokenKind::End {
            let (first, start) = (self.token, self.token.span.start);
            if self.diagnostics.len() >= MAX_ERRORS {
                let message =
                    format!("after the limit of {MAX_ERRORS} errors, the rest was not read");
                self.diagnostics.push(Diagnostic::error(first.span, message));
                break;
            } else if self.word() == "define" {
                self.definition(&mut bodies);
            } else if let Err(error) = self.item() {
                self.diagnostics.push(self.advise_on_top_level(*error, first));
                self.skip_to_top_level(start);
                self.keep_as_text(self.span_from(start));
            }
        }
        let end = self.text.len() as u32;
        if self.claimed < end {
            self.keep_as_text(Span::new(end, end));
        }
        bodies
    }

    /// Whether a line starts here that can only be a top-level construct.
    pub(super) fn at_top_level(&self) -> bool {
        let defines = self.ahead.kind == TokenKind::Punct(b'=');
        self.token.starts_line
            && match self.token.kind {
                TokenKind::Word => matches!(
                    self.word(),
                    "define" | "declare" | "attributes" | "target" | "source_filename" | "module"
                ),
                TokenKind::Global | TokenKind::Comdat | TokenKind::Metadata => defines,
                TokenKind::Local if defines => {
                    self.lexer.clone().next().is_some_and(|next| next.span.of(self.text) == "type")
                }
                _ => false,
            }
    }

    /// Recovers from an error in the construct that began at `start`.
    pub(super) fn skip_to_top_level(&mut self, start: u32) {
        while self.token.kind != TokenKind::End
            && (self.token.span.start == start || !self.at_top_level())
        {
            self.bump();
        }
    }

    pub(super) fn keep_as_text(&mut self, span: Span) {
        let origin = Origin::written(self.claim(span));
        self.module.items.push(Item::Other { text: Default::default(), origin });
    }

    fn item(&mut self) -> Result<()> {
        let start = self.token.span.start;
        match (self.token.kind, self.word()) {
            (TokenKind::Global, _) => return self.variable_or_alias(),
            (TokenKind::Local, _) => return self.type_definition(),
            (_, "declare") => return self.declaration(),
            (TokenKind::Comdat, _) => self.comdat_definition()?,
            (TokenKind::Metadata, _) => self.metadata_definition()?,
            (_, "attributes") => self.attribute_group()?,
            (_, "target") => self.target()?,
            (_, "source_filename") => _ = self.setting()?,
            (_, "module") => {
                self.bump();
                self.expect_word("asm")?;
                self.string()?;
                self.module.module_asm.push(self.span_from(start));
            }
            (_, "uselistorder" | "uselistorder_bb") => self.use_list_order()?,
            (TokenKind::Punct(b'^'), _) => self.skip_line()?,
            _ => return self.expected("a definition or a declaration"),
        }
        self.keep_as_text(self.span_from(start));
        Ok(())
    }

    pub(super) fn use_list_order(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.has_use_list_order, true) {
            let message =
                "`uselistorder` is ignored here, but it can change how LLVM numbers the states";
            let help = "remove these lines, and LLVM will number as trylevel does";
            self.diagnostics.push(Diagnostic::warning(self.token.span, message).with_help(help));
        }
        self.skip_line()
    }

    fn skip_line(&mut self) -> Result<()> {
        self.bump();
        while !self.token.starts_line {
            self.skip_tree()?;
        }
        Ok(())
    }

    /// word `=` string
    fn setting(&mut self) -> Result<Setting> {
        self.bump();
        self.expect(b'=')?;
        Ok(Setting { value: self.string()?, span: self.previous })
    }

    fn target(&mut self) -> Result<()> {
        self.bump();
        match self.word() {
            "triple" => self.module.triple = Some(self.setting()?),
            "datalayout" => {
                let Setting { value, span } = self.setting()?;
                within_limit(span, span.range().len(), LONGEST_DATA_LAYOUT, "a data layout")?;
                self.module.types.data_layout = DataLayout::parse(&value)
                    .or_else(|entry| fail(span, format!("`{entry}` is not a layout rule")))?;
            }
            _ => return self.expected("`triple` or `datalayout`"),
        }
        Ok(())
    }

    /// `%name = type` ( `opaque` | struct | type )
    fn type_definition(&mut self) -> Result<()> {
        let name = self.token.span;
        let ty = self.type_name()?;
        self.expect(b'=')?;
        if !self.eat_word("type") {
            return fail_with(name, "an instruction must be inside a function", OUTSIDE_FUNCTION);
        }
        let mut definition = NamedType { defined: true, span: name, ..NamedType::default() };
        if self.at(b'{') || self.at(b'<') && self.ahead.kind == TokenKind::Punct(b'{') {
            definition.body = Some(self.struct_body()?);
        } else if !self.eat_word("opaque") {
            definition.alias_of = Some(self.aliased_type(ty)?);
        }
        let first = &self.module.types.named[&ty];
        if first.defined {
            let message = format!("the type `{}` is defined twice", name.of(self.text));
            let error = Diagnostic::error(name, message).with_help("remove or rename one of them");
            return Err(Box::new(error.with_related(first.span, "first defined here")));
        }
        let span = self.span_from(name.start);
        match definition.alias_of {
            Some(_) if first.span != name => return self.alias_used_early(first.span, name),
            Some(_) => self.keep_as_text(span),
            None => {
                let origin = Origin::written(self.claim(span));
                self.module.items.push(Item::Type(ty, origin));
            }
        }
        self.module.types.named.insert(ty, definition);
        Ok(())
    }

    /// `$name = comdat` kind
    fn comdat_definition(&mut self) -> Result<()> {
        let token = self.bump();
        let name = self.name_after_sigil(token)?;
        self.expect(b'=')?;
        self.expect_word("comdat")?;
        if !is_known(self.word(), "comdat") {
            return self.expected("a selection kind such as `any`");
        }
        let kind = self.bump().span.of(self.text);
        self.module.comdats.insert(name, kind.into());
        Ok(())
    }

    /// `!name =` `distinct`? metadata
    fn metadata_definition(&mut self) -> Result<()> {
        let token = self.bump();
        let name = self.name_after_sigil(token)?;
        self.expect(b'=')?;
        self.eat_word("distinct");
        let start = self.token.span.start;
        self.skip_metadata()?;
        self.metadata.insert(name, self.span_from(start));
        Ok(())
    }

    /// `attributes #N = {` attributes `}`
    fn attribute_group(&mut self) -> Result<()> {
        self.bump();
        let span = self.expect_kind(TokenKind::Hash, "a group number such as `#0`")?.span;
        let Ok(number) = span.of(self.text)[1..].parse::<u32>() else {
            return fail(span, "an attribute group needs a number, such as `#0`");
        };
        self.expect(b'=')?;
        self.expect(b'{')?;
        let attrs = self.group_attrs()?;
        self.expect(b'}')?;
        let group = self.span_from(span.start);
        within_limit(group, group.range().len(), LONGEST_ATTRIBUTE_GROUP, "an attribute group")?;
        self.module.attribute_groups.insert(number, attrs);
        Ok(())
    }
}

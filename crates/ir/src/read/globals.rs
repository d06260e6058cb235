//! Reading variables, aliases and the headers of functions.

use super::cursor::within_limit;
use super::vocabulary::is_known;
use super::{Reader, Result};
use crate::lex::{Lexer, Token, TokenKind};
use crate::{
    Constant, Diagnostic, Extent, Function, Global, GlobalId, GlobalKind, Item, Linkage, Name,
    Operand, Origin, Param, Signature, Span, Type, TypeId, Value, Variable,
};

/// A function's name is part of each of its labels. MSVC's own names end at 4,096 bytes.
const LONGEST_NAME: usize = 16_000;

/// A function body that the first sweep stepped over.
pub(super) struct PendingBody {
    pub function: GlobalId,
    /// The token that names each parameter, if one does.
    pub param_names: Vec<Option<Token>>,
    /// Its span runs from after `{` through `}`.
    pub extent: Extent,
    pub closed: bool,
}

/// The kinds of word in front of a variable's `global`, in their order. A function has the first four.
const QUALIFIERS: [&str; 8] =
    ["linkage", "preemption", "visibility", "dll", "thread", "address", "space", "initialisation"];

fn placeholder(name: Name, span: Span) -> Global {
    let variable = Variable { ty: TypeId::I8, constant: false, initializer: None };
    let origin = Origin::written(Extent { lead: span.start, span, end: span.end });
    Global { assumed: true, ..Global::new(name, GlobalKind::Variable(variable), origin) }
}

impl Reader<'_> {
    /// A global counts as assumed from its first mention until its definition is met.
    pub(super) fn global_use(&mut self) -> Result<GlobalId> {
        let token = self.expect_kind(TokenKind::Global, "a name such as `@f`")?;
        let spelled = token.span.of(self.text);
        if let Some(&id) = self.global_cache.get(spelled) {
            return Ok(id);
        }
        within_limit(token.span, spelled.len(), LONGEST_NAME, "the name of a global")?;
        let name = self.name_after_sigil(token)?;
        let globals = &mut self.module.globals;
        let entry = self.module.global_ids.entry(name.clone());
        let id = *entry.or_insert_with(|| globals.push(placeholder(name, token.span)));
        self.global_cache.insert(spelled, id);
        Ok(id)
    }

    /// The name in a definition, with a blank global to fill in.
    fn new_global(&mut self) -> Result<(GlobalId, Global)> {
        let id = self.global_use()?;
        let known = &self.module.globals[id];
        if !known.assumed {
            let message = format!("`@{}` is defined or declared twice", known.name);
            let help = "remove or rename one of them; what is defined needs no `declare`";
            let error = Diagnostic::error(self.previous, message).with_help(help);
            return Err(Box::new(error.with_related(known.origin.span(), "first met here")));
        }
        Ok((id, Global { assumed: false, ..placeholder(known.name.clone(), self.previous) }))
    }

    fn finish_global(&mut self, id: GlobalId, mut global: Global, start: u32) {
        let linkage = global.qualifiers.split_whitespace().find_map(Linkage::from_keyword);
        global.linkage = linkage.unwrap_or(Linkage::External);
        global.origin = Origin::written(self.claim(self.span_from(start)));
        self.module.globals[id] = global;
        self.module.items.push(Item::Global(id));
    }

    /// `@name =` qualifiers ( `global` | `constant` | `alias` ) type ...
    pub(super) fn variable_or_alias(&mut self) -> Result<()> {
        let start = self.token.span.start;
        let (id, mut global) = self.new_global()?;
        self.expect(b'=')?;
        let qualifiers = self.token.span.start;
        self.qualifiers(&QUALIFIERS)?;
        if !matches!(self.word(), "global" | "constant" | "alias" | "ifunc") {
            self.at_word_of("grammar")?;
            return self.expected("`global` or `constant`");
        }
        global.qualifiers = self.text_from(qualifiers);
        let keyword = self.bump().span.of(self.text);
        let ty = self.ty()?;
        global.kind = if matches!(keyword, "alias" | "ifunc") {
            self.expect(b',')?;
            GlobalKind::Alias { ty, target: self.aliasee(ty)? }
        } else {
            let elsewhere = global.has_qualifier("external") || global.has_qualifier("extern_weak");
            let initializer = if elsewhere { None } else { Some(self.value(ty)?) };
            GlobalKind::Variable(Variable { ty, constant: keyword == "constant", initializer })
        };
        while self.eat(b',') {
            if self.eat_kind(TokenKind::Metadata) {
                self.skip_metadata()?;
            } else if self.at_word_of("variable")? {
                self.placement(&mut global)?;
            } else {
                return self.expected("`align`, `comdat` or `section`");
            }
        }
        self.function_attrs()?;
        self.finish_global(id, global, start);
        Ok(())
    }

    /// At most one word of each kind.
    fn qualifiers(&mut self, kinds: &[&str]) -> Result<()> {
        for kind in kinds {
            if is_known(self.word(), kind) {
                self.bump();
                if self.at(b'(') {
                    self.skip_tree()?;
                }
            }
        }
        Ok(())
    }

    /// A constant expression may stand here without a type in front.
    fn aliasee(&mut self, ty: TypeId) -> Result<Operand> {
        if !super::values::is_value_keyword(self.word()) {
            return self.operand();
        }
        let pointer = self.module.pointer_to(ty);
        self.operand_of(pointer)
    }

    fn placement(&mut self, global: &mut Global) -> Result<()> {
        match self.bump().span.of(self.text) {
            "section" => global.section = Some(self.string()?),
            "align" => global.align = Some(self.alignment()?),
            "comdat" if self.eat(b'(') => {
                let token = self.expect_kind(TokenKind::Comdat, "a comdat such as `$f`")?;
                global.comdat = Some(self.name_after_sigil(token)?);
                self.expect(b')')?;
            }
            "comdat" => global.comdat = Some(global.name.clone()),
            "prefix" | "prologue" => _ = self.operand()?,
            _ => _ = self.eat_kind(TokenKind::String),
        }
        Ok(())
    }

    pub(super) fn declaration(&mut self) -> Result<()> {
        let start = self.token.span.start;
        let (id, global, _) = self.function_header(false)?;
        self.finish_global(id, global, start);
        Ok(())
    }

    pub(super) fn definition(&mut self, bodies: &mut Vec<PendingBody>) {
        let (first, start) = (self.token, self.token.span.start);
        match self.function_header(true) {
            Ok((function, global, param_names)) => {
                self.finish_global(function, global, start);
                let (span, closed) = body_span(self.text, self.claimed);
                self.seek(Span::new(span.end, self.text.len() as u32));
                bodies.push(PendingBody {
                    function,
                    param_names,
                    extent: self.claim(span),
                    closed,
                });
            }
            Err(error) => {
                self.unreadable_definition(start, self.advise_on_top_level(*error, first))
            }
        }
    }

    /// Keeps a function whose header is faulty under its name, if it has one, so that the error is
    /// its alone.
    fn unreadable_definition(&mut self, start: u32, mut error: Diagnostic) {
        self.seek(Span::new(start, self.text.len() as u32));
        self.bump();
        while !self.token.starts_line && self.token.kind != TokenKind::Global {
            self.bump();
        }
        let named = (!self.token.starts_line).then(|| self.new_global().ok()).flatten();
        self.skip_to_top_level(start);
        match named {
            Some((id, mut global)) => {
                let signature = self.module.types.function(TypeId::VOID, &[], true);
                global.kind = GlobalKind::Function(Function::new(&self.module.types, signature));
                self.finish_global(id, global, start);
                let end = self.claimed;
                let nothing_more = Extent { lead: end, span: Span::new(end, end), end };
                self.function_mut(id).unreadable = Some(nothing_more);
                error.function = Some(id);
            }
            None => self.keep_as_text(self.span_from(start)),
        }
        self.diagnostics.push(error);
    }

    pub(super) fn function_mut(&mut self, id: GlobalId) -> &mut Function {
        self.module.globals[id].as_function_mut().expect("the header made it a function")
    }

    /// ( `define` | `declare` ) qualifiers convention type `@name(` parameters `)` attributes ...
    fn function_header(&mut self, defines: bool) -> Result<(GlobalId, Global, Vec<Option<Token>>)> {
        self.bump();
        let start = self.token.span.start;
        self.attachments()?;
        self.qualifiers(&QUALIFIERS[..4])?;
        let qualifiers = self.text_from(start);
        let (conv, result_attrs, result) = (self.call_conv()?, self.result_attrs()?, self.ty()?);
        let (id, mut global) = self.new_global()?;
        global.qualifiers = qualifiers;

        self.expect(b'(')?;
        let mut names = Vec::new();
        let (params, variadic) = self.parameter_list(|reader| {
            let param = Param { ty: reader.parameter_type()?, attrs: reader.param_attrs()? };
            names.push((reader.token.kind == TokenKind::Local).then(|| reader.bump()));
            Ok(param)
        })?;
        let types = params.iter().map(|param| param.ty).collect();
        let signature =
            self.intern(Type::Function(Signature { result, params: types, variadic }))?;
        let attrs = self.function_attrs()?;

        let start = self.token.span.start;
        while is_known(self.word(), "header") {
            self.placement(&mut global)?;
        }
        let placement = self.text_from(start);
        let personality = if self.eat_word("personality") { Some(self.operand()?) } else { None };
        let start = self.token.span.start;
        if defines {
            self.attachments()?;
        }
        let metadata = self.text_from(start);
        if defines {
            self.expect(b'{')?;
        }
        global.kind = GlobalKind::Function(Function {
            conv,
            result_attrs,
            signature,
            params,
            attrs,
            placement,
            personality,
            metadata,
            body: None,
            unreadable: None,
        });
        Ok((id, global, names))
    }

    fn attachments(&mut self) -> Result<()> {
        while self.eat_kind(TokenKind::Metadata) {
            self.skip_metadata()?;
        }
        Ok(())
    }

    /// What had to wait for the end of the first sweep: attribute groups come last in the text, and
    /// only now is it known which personalities were never declared.
    pub(super) fn resolve_function_headers(&mut self) {
        for id in self.module.globals.keys() {
            let Some(function) = self.module.globals[id].as_function_mut() else { continue };
            let text = &function.attrs.text;
            for token in Lexer::new(text).filter(|token| token.kind == TokenKind::Hash) {
                let number = token.span.of(text)[1..].parse::<u32>().ok();
                let group = number.and_then(|number| self.module.attribute_groups.get(&number));
                function.attrs.traits |= group.map(|group| group.traits).unwrap_or_default();
            }
            if let Some(personality) = function.personality.clone() {
                let signature = self.module.types.function(TypeId::I32, &[], true);
                self.assume_function(&personality.value, |types| Function::new(types, signature));
            }
        }
    }

    /// Learns from a use that an undeclared global is a function.
    pub(super) fn assume_function(
        &mut self,
        used: &Value,
        function: impl FnOnce(&crate::Types) -> Function,
    ) {
        let Some(global) = used.as_global().map(|id| &mut self.module.globals[id]) else { return };
        if global.assumed && global.as_function().is_none() {
            let mut function = function(&self.module.types);
            if let Some(Constant::Cast { value, .. }) = used.as_constant()
                && let Type::Pointer { pointee: Some(ty), .. } = self.module.types[value.ty]
                && self.module.types.signature(ty).is_some()
            {
                function = Function::new(&self.module.types, ty);
            }
            global.kind = GlobalKind::Function(function);
        }
    }
}

const TOP_LEVEL_WORDS: [&str; 3] = ["define ", "declare ", "attributes #"];

fn starts_top_level(line: &[u8]) -> bool {
    let indent = line.iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count();
    TOP_LEVEL_WORDS.iter().any(|word| line[indent..].starts_with(word.as_bytes()))
}

/// Finds the end of the body that starts at `start`, and whether it has its closing brace. A brace
/// in the first column closes it whatever is open, and so does the next top-level keyword.
fn body_span(text: &str, start: u32) -> (Span, bool) {
    let bytes = text.as_bytes();
    let find = |from: usize, stops: &[u8]| {
        bytes[from..].iter().position(|b| stops.contains(b)).map_or(bytes.len(), |at| from + at)
    };
    let (mut at, mut depth, mut line_start) = (start as usize, 0u32, true);
    let mut next_brace = 0;
    while at < bytes.len() {
        let rest = &bytes[at..];
        if line_start && starts_top_level(rest) {
            break;
        }
        // Most lines have no brace, and then their strings and comments do not matter.
        if line_start && next_brace < at {
            next_brace = at + memchr::memchr2(b'{', b'}', rest).unwrap_or(rest.len());
            let plain = &text[at..next_brace];
            if !TOP_LEVEL_WORDS.iter().any(|word| plain.contains(word))
                && let Some(length) = memchr::memrchr2(b'\n', b'\r', plain.as_bytes())
            {
                at += length + 1;
                continue;
            }
        }
        if line_start && let Some(length) = memchr::memchr2(b'\n', b'\r', &bytes[at..next_brace]) {
            at += length + 1;
            continue;
        }
        match rest[0] {
            b'}' if depth == 0 || line_start => return (Span::new(start, at as u32 + 1), true),
            b'}' => depth -= 1,
            b'{' => depth += 1,
            b'"' => at = find(at + 1, b"\"\n").min(bytes.len() - 1),
            b';' => at = find(at, b"\r\n") - 1,
            _ => {}
        }
        line_start = matches!(bytes[at], b'\n' | b'\r');
        at += 1;
        if !line_start {
            let notable = |byte: &u8| matches!(byte, b'{' | b'}' | b'"' | b';' | b'\n' | b'\r');
            at += bytes[at..].iter().position(notable).unwrap_or(bytes.len() - at);
        }
    }
    let end = start as usize + text[start as usize..at].trim_end().len();
    (Span::new(start, end as u32), false)
}

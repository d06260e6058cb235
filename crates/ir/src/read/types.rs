//! Reading types.

use super::advice::c_type;
use super::cursor::{fail, fail_with, too_deep, within_limit};
use super::{MAX_NESTING, Reader, Result};
use crate::lex::{Lexer, TokenKind, int_width, is_type};
use crate::{Diagnostic, FloatKind, NamedType, Signature, Span, StructBody, Type, TypeId};

/// LLVM's own limit.
const MAX_INT_BITS: u32 = 1 << 23;

/// Aliases of aliases could otherwise make a type that doubles in length with each line.
const LONGEST_ALIASED_TYPE: usize = 1000;

pub(super) fn is_type_keyword(word: &str) -> bool {
    is_type(word) || c_type(word).is_some()
}

impl Reader<'_> {
    /// type := simple ( `*` | `addrspace(N)*` | `(` params `)` )*
    pub(super) fn ty(&mut self) -> Result<TypeId> {
        let mut ty = self.simple_type()?;
        loop {
            ty = if self.eat(b'(') {
                self.nested(|reader| reader.function_type(ty))?
            } else if self.at(b'*') || self.word() == "addrspace" {
                let space = self.address_space()?;
                self.expect(b'*')?;
                if ty == TypeId::VOID {
                    return fail_with(self.previous, "IR has no `void*`", "write `ptr`");
                }
                let pointee = self.module.dialect.typed_pointers.then_some(ty);
                self.intern(Type::Pointer { pointee, space })?
            } else {
                return Ok(ty);
            }
        }
    }

    fn simple_type(&mut self) -> Result<TypeId> {
        match self.token.kind {
            TokenKind::Word => self.keyword_type(),
            TokenKind::Local if !self.at_next_result() => self.named_type(),
            TokenKind::Punct(b'[' | b'{' | b'<') => self.nested(Self::composite_type),
            _ => self.expected("a type"),
        }
    }

    fn keyword_type(&mut self) -> Result<TypeId> {
        let word = self.word();
        let ty = match word {
            "ptr" if self.word_ahead() == "addrspace" => {
                self.bump();
                let space = self.address_space()?;
                return self.intern(Type::Pointer { pointee: None, space });
            }
            "ptr" => TypeId::PTR,
            "i32" => TypeId::I32,
            "i8" => TypeId::I8,
            "i1" => TypeId::I1,
            "void" => TypeId::VOID,
            "token" => TypeId::TOKEN,
            "label" => TypeId::LABEL,
            "metadata" => TypeId::METADATA,
            _ => match (int_width(word).map(str::parse), FloatKind::from_keyword(word)) {
                (Some(Ok(bits @ 1..=MAX_INT_BITS)), _) => self.intern(Type::Int(bits))?,
                (Some(_), _) => return fail(self.token.span, "no integer has this width"),
                (_, Some(kind)) => self.intern(Type::Float(kind))?,
                _ => {
                    let Some(right) = c_type(word) else { return self.expected("a type") };
                    let message = format!("`{word}` is a type of C, not of IR");
                    return fail_with(self.token.span, message, format!("write `{right}`"));
                }
            },
        };
        self.bump();
        Ok(ty)
    }

    /// `%name`: a struct, or another name for some other type.
    fn named_type(&mut self) -> Result<TypeId> {
        let ty = self.type_name()?;
        match self.module.types.named[&ty] {
            NamedType { alias_of: None, .. } => Ok(ty),
            NamedType { alias_of: Some(meant), span, .. } if span < self.previous => Ok(meant),
            NamedType { span, .. } => self.alias_used_early(self.previous, span),
        }
    }

    pub(super) fn alias_used_early<T>(&self, used: Span, defined: Span) -> Result<T> {
        let message = format!("`{}` is used before it is defined", used.of(self.text));
        let error = Diagnostic::error(used, message)
            .with_help("only a struct can be used so early; move the definition up");
        Err(Box::new(error.with_related(defined, "defined here")))
    }

    /// What follows `%alias = type`, if that is no struct.
    pub(super) fn aliased_type(&mut self, alias: TypeId) -> Result<TypeId> {
        let (start, ty) = (self.token.span.start, self.ty()?);
        let (span, what) = (self.span_from(start), "an alias of a type, spelled out");
        within_limit(span, span.range().len(), LONGEST_ALIASED_TYPE, what)?;
        let (name, spelled) = (self.module.spell_type(alias), self.module.spell_type(ty));
        within_limit(span, spelled.len(), LONGEST_ALIASED_TYPE, what)?;
        if ty == TypeId::VOID {
            fail_with(span, "`void` cannot be given a name", "write `void` itself")
        } else if Lexer::new(&spelled).any(|token| token.span.of(&spelled) == name) {
            fail_with(span, format!("`{name}` contains itself"), "make the member a `ptr`")
        } else {
            Ok(ty)
        }
    }

    pub(super) fn type_name(&mut self) -> Result<TypeId> {
        let token = self.bump();
        let spelled = token.span.of(self.text);
        if let Some(&ty) = self.type_cache.get(spelled) {
            return Ok(ty);
        }
        let ty = self.intern(Type::Named(self.name_after_sigil(token)?))?;
        let first_use = NamedType { span: token.span, ..NamedType::default() };
        self.module.types.named.entry(ty).or_insert(first_use);
        self.type_cache.insert(spelled, ty);
        Ok(ty)
    }

    /// `[N x T]`, `<N x T>`, `{ T, ... }` or `<{ T, ... }>`
    fn composite_type(&mut self) -> Result<TypeId> {
        let ty = if self.eat(b'[') {
            let (length, element) = (self.number("a length")?, self.element_type(b']')?);
            Type::Array { length, element }
        } else if self.at(b'<') && self.ahead.kind != TokenKind::Punct(b'{') {
            self.bump();
            let (length, element) = (self.number("a length")?, self.element_type(b'>')?);
            if length == 0 || self.module.types.scalar_bits(element).is_none() {
                let message = "a vector holds one or more numbers or pointers";
                return fail_with(
                    self.previous,
                    message,
                    "for anything else use an array: `[2 x T]`",
                );
            }
            Type::Vector { length, element }
        } else {
            Type::Struct(self.struct_body()?)
        };
        self.intern(ty)
    }

    fn element_type(&mut self, close: u8) -> Result<TypeId> {
        self.expect_word("x")?;
        let element = self.member_type()?;
        self.expect(close)?;
        Ok(element)
    }

    fn member_type(&mut self) -> Result<TypeId> {
        let (start, ty) = (self.token.span.start, self.ty()?);
        match self.module.types[ty] {
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) => {
                let help = "a member is a number, a `ptr`, a struct or an array";
                fail_with(self.span_from(start), "nothing can hold a member of this type", help)
            }
            _ => Ok(ty),
        }
    }

    pub(super) fn parameter_type(&mut self) -> Result<TypeId> {
        let (start, ty) = (self.token.span.start, self.ty()?);
        let help = match self.module.types[ty] {
            Type::Void => "for no parameters, write `()`",
            Type::Function(_) => "a function is passed as a `ptr`",
            _ => return Ok(ty),
        };
        fail_with(self.span_from(start), "nothing can be passed with this type", help)
    }

    pub(super) fn struct_body(&mut self) -> Result<StructBody> {
        let packed = self.eat(b'<');
        self.expect(b'{')?;
        let fields = self.list(b'}', Self::member_type)?;
        if packed {
            self.expect(b'>')?;
        }
        Ok(StructBody { fields, packed })
    }

    fn function_type(&mut self, result: TypeId) -> Result<TypeId> {
        let (params, variadic) = self.parameter_list(Self::parameter_type)?;
        self.intern(Type::Function(Signature { result, params, variadic }))
    }

    /// After `(`: items, perhaps a closing `...`, and `)`.
    pub(super) fn parameter_list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<(Vec<T>, bool)> {
        let mut items = Vec::new();
        while !self.eat(b')') {
            if !items.is_empty() && !self.eat(b',') {
                return self.expected("`,` or `)`");
            }
            if self.eat_kind(TokenKind::Ellipsis) {
                self.expect(b')')?;
                return Ok((items, true));
            }
            items.push(item(self)?);
        }
        items.shrink_to_fit();
        Ok((items, false))
    }

    pub(super) fn address_space(&mut self) -> Result<u32> {
        if !self.eat_word("addrspace") {
            return Ok(0);
        }
        self.expect(b'(')?;
        let space = self.number("an address space")?;
        self.expect(b')')?;
        Ok(space)
    }

    /// Also bounds the depth of types such as `i8*****`, which grow without any recursion here.
    pub(super) fn intern(&mut self, ty: Type) -> Result<TypeId> {
        if let Type::Function(Signature { result, .. }) = ty
            && matches!(self.module.types[result], Type::Function(_) | Type::Label | Type::Metadata)
        {
            return fail(self.previous, "a function cannot return this type");
        }
        let deepest = |parts: &[TypeId]| parts.iter().map(|&part| self.type_depths[part]).max();
        let inner = match &ty {
            Type::Pointer { pointee: Some(element), .. }
            | Type::Array { element, .. }
            | Type::Vector { element, .. } => deepest(&[*element]),
            Type::Struct(body) => deepest(&body.fields),
            Type::Function(function) => deepest(&function.params).max(deepest(&[function.result])),
            _ => None,
        };
        let depth = inner.map_or(0, |depth| depth + 1);
        if depth > MAX_NESTING {
            return too_deep(self.previous);
        }
        let id = self.module.types.intern(ty);
        self.type_depths[id] = depth;
        Ok(id)
    }
}

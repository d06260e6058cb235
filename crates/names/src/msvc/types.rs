//! Types.

use super::{Function, Reader};

#[rustfmt::skip]
const BUILT_IN: &[(&str, &str)] = &[
    ("X", "void"), ("_N", "bool"), ("D", "char"), ("C", "signed char"), ("E", "unsigned char"), ("F", "short"),
    ("G", "unsigned short"), ("H", "int"), ("I", "unsigned int"), ("J", "long"), ("K", "unsigned long"),
    ("_J", "int64_t"), ("_K", "uint64_t"), ("M", "float"), ("N", "double"), ("O", "long double"),
    ("_W", "wchar_t"), ("_Q", "char8_t"), ("_S", "char16_t"), ("_U", "char32_t"), ("$$T", "std::nullptr_t"),
    ("_P", "auto"), ("_T", "decltype(auto)"),
];
const MICROSOFTS: &[(&str, &str)] = &[("_J", "__int64"), ("_K", "unsigned __int64")];
const TAGS: &[(&str, &str)] =
    &[("T", "union "), ("U", "struct "), ("V", "class "), ("W4", "enum "), ("$$Y", "")];
const POINTERS: &[(&str, &str)] = &[
    ("P", "*"),
    ("Q", "* const"),
    ("R", "* volatile"),
    ("S", "* const volatile"),
    ("A", "&"),
    ("$$Q", "&&"),
];
const QUALIFIERS: &[(&str, &str)] =
    &[("A", ""), ("B", " const"), ("C", " volatile"), ("D", " const volatile")];
/// The same for what a pointer to a member points at. Its class follows.
const MEMBER_QUALIFIERS: &[(&str, &str)] =
    &[("Q", ""), ("R", " const"), ("S", " volatile"), ("T", " const volatile")];

/// C++ writes a pointer in the middle of a function's or an array's type: `int (*)[3]`.
#[derive(Default)]
pub(super) struct Type {
    before: String,
    after: String,
}

impl Type {
    fn plain(text: impl Into<String>) -> Type {
        Type { before: text.into(), after: String::new() }
    }

    pub(super) fn text(&self) -> String {
        let space = if self.after.starts_with('(') { " " } else { "" };
        format!("{}{space}{}", self.before, self.after)
    }

    /// A pointer's own code may have said it already.
    fn qualified(mut self, qualifiers: &str) -> Type {
        if !self.before.ends_with(qualifiers) {
            self.before += qualifiers;
        }
        self
    }
}

impl From<Function> for Type {
    fn from(Function { result, parameters }: Function) -> Type {
        Type { before: result.before, after: parameters + &result.after }
    }
}

impl Reader<'_> {
    pub(super) fn ty(&mut self) -> Option<Type> {
        self.nested(|this| {
            let own_words = if this.style.tagged { this.one_of(MICROSOFTS) } else { None };
            if let Some(name) = own_words.or_else(|| this.one_of(BUILT_IN)) {
                Some(Type::plain(name))
            } else if let Some(tag) = this.one_of(TAGS) {
                Some(Type::plain(
                    if this.style.tagged { tag } else { "" }.to_owned() + &this.name()?,
                ))
            } else if let Some(pointer) = this.one_of(POINTERS) {
                this.pointer(pointer)
            } else if this.eat("?") || this.eat("$$C") {
                match this.qualifiers() {
                    Some(qualifiers) => Some(this.ty()?.qualified(qualifiers)),
                    // What a lambda returns: `?<auto>@@`.
                    None => this.identifier().and(this.expect("@")).map(|()| Type::plain("auto")),
                }
            } else if this.eat("$$A6") {
                Some(this.function(false)?.into())
            } else if this.eat("$$A8@@") {
                Some(this.function(true)?.into())
            } else {
                this.eat("$$B");
                this.array()
            }
        })
    }

    fn pointer(&mut self, pointer: &str) -> Option<Type> {
        let (class, target) = if self.eat("6") {
            (None, self.function(false)?.into())
        } else if self.eat("8") {
            (Some(self.name()?), self.function(true)?.into())
        } else {
            let (qualifiers, class) = self.pointee_qualifiers()?;
            (class, self.ty()?.qualified(qualifiers))
        };
        let Type { before, after } = target;
        let class = class.map(|class| class + "::").unwrap_or_default();
        Some(if after.starts_with(['(', '[']) {
            Type { before: format!("{before} ({class}{pointer}"), after: format!("){after}") }
        } else {
            let space = if self.style.tagged || !class.is_empty() { " " } else { "" };
            Type { before: format!("{before}{space}{class}{pointer}"), after }
        })
    }

    fn array(&mut self) -> Option<Type> {
        self.expect("Y")?;
        let length = |this: &mut Self| {
            this.number()
                .map(|length| if length == 0 { "[]".into() } else { format!("[{length}]") })
        };
        let lengths: String = (0..self.number()?).map(|_| length(self)).collect::<Option<_>>()?;
        let element = self.ty()?;
        Some(Type { before: element.before, after: lengths + &element.after })
    }

    pub(super) fn qualifiers(&mut self) -> Option<&'static str> {
        self.one_of(QUALIFIERS)
    }

    /// With the class, if the pointer is to a member.
    pub(super) fn pointee_qualifiers(&mut self) -> Option<(&'static str, Option<String>)> {
        self.skip_pointer_hints();
        match self.one_of(MEMBER_QUALIFIERS) {
            Some(qualifiers) => Some((qualifiers, Some(self.name()?))),
            None => Some((self.qualifiers()?, None)),
        }
    }

    /// `__ptr64`, `__restrict` and `__unaligned`.
    fn skip_pointer_hints(&mut self) {
        self.rest = self.rest.trim_start_matches(['E', 'I', 'F']);
    }

    /// The qualifiers of `this`, the calling convention, the result and the parameters.
    pub(super) fn function(&mut self, has_this: bool) -> Option<Function> {
        let (mut qualifiers, mut reference) = ("", "");
        if has_this {
            self.skip_pointer_hints();
            reference = self.one_of(&[("G", " &"), ("H", " &&")]).unwrap_or_default();
            qualifiers = self.qualifiers()?;
        }
        self.next()?;
        let result = if self.eat("@") { Type::default() } else { self.ty()? };
        let parameters = self.parameters()?.join(self.comma());
        let noexcept = self.one_of(&[("Z", ""), ("_E", " noexcept")])?;
        Some(Function {
            result,
            parameters: format!("({parameters}){qualifiers}{reference}{noexcept}"),
        })
    }

    fn parameters(&mut self) -> Option<Vec<String>> {
        let mut parameters = Vec::new();
        if self.eat("X") {
            return Some(parameters);
        }
        while !self.eat("@") {
            if self.eat("Z") {
                parameters.push("...".into());
                break;
            }
            if let Some(index) = self.digit() {
                self.repeat(self.seen.parameters.get(index)?.len())?;
                parameters.push(self.seen.parameters[index].clone());
                continue;
            }
            let start = self.rest.len();
            parameters.push(self.ty()?.text());
            // A digit would be no shorter than a type of one letter.
            if start - self.rest.len() > 1 {
                self.seen.parameters.extend(parameters.last().cloned());
            }
        }
        Some(parameters)
    }

    pub(super) fn comma(&self) -> &'static str {
        if self.style.tagged { "," } else { ", " }
    }
}

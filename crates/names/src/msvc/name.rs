//! Names. Each is followed by its scopes, from the innermost out, and then by an `@`.

use super::Reader;
use super::types::Type;

/// What follows `?` in place of an identifier.
#[rustfmt::skip]
const OPERATORS: &[(&str, &str)] = &[
    ("2", " new"), ("3", " delete"), ("_U", " new[]"), ("_V", " delete[]"), ("4", "="), ("5", ">>"), ("6", "<<"),
    ("7", "!"), ("8", "=="), ("9", "!="), ("A", "[]"), ("C", "->"), ("D", "*"), ("E", "++"), ("F", "--"), ("G", "-"),
    ("H", "+"), ("I", "&"), ("J", "->*"), ("K", "/"), ("L", "%"), ("M", "<"), ("N", "<="), ("O", ">"), ("P", ">="),
    ("Q", ","), ("R", "()"), ("S", "~"), ("T", "^"), ("U", "|"), ("V", "&&"), ("W", "||"), ("X", "*="), ("Y", "+="),
    ("Z", "-="), ("_0", "/="), ("_1", "%="), ("_2", ">>="), ("_3", "<<="), ("_4", "&="), ("_5", "|="), ("_6", "^="),
    ("__L", " co_await"), ("__M", "<=>"),
];

/// Likewise, for what the compiler makes up.
const HELPERS: &[(&str, &str)] = &[
    ("_7", "vftable"),
    ("_8", "vbtable"),
    ("_9", "vcall"),
    ("_D", "vbase destructor"),
    ("_E", "vector deleting destructor"),
    ("_F", "default constructor closure"),
    ("_G", "scalar deleting destructor"),
    ("_K", "virtual displacement map"),
    ("_L", "eh vector constructor iterator"),
    ("_M", "eh vector destructor iterator"),
    ("_O", "copy constructor closure"),
    ("_R2", "RTTI Base Class Array"),
    ("_R3", "RTTI Class Hierarchy Descriptor"),
    ("_R4", "RTTI Complete Object Locator"),
    ("_S", "local vftable"),
    ("__E", "dynamic initializer"),
    ("__F", "dynamic atexit destructor"),
];

/// What stands between two `::`.
#[derive(Clone, Default)]
pub(super) struct Part {
    kind: Kind,
    text: String,
    /// `<int, 3>`, or nothing.
    arguments: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Plain,
    /// A constructor or destructor: its class's name is still to be added.
    Structor,
    /// It goes by the type that it returns.
    Conversion,
}

impl Part {
    fn plain(text: impl Into<String>) -> Part {
        Part { text: text.into(), ..Part::default() }
    }

    pub(super) fn spelled(&self, result: Option<&Type>) -> String {
        match result.filter(|_| self.kind == Kind::Conversion) {
            Some(result) => format!("operator {}", result.text()),
            None => format!("{}{}", self.text, self.arguments),
        }
    }
}

impl Reader<'_> {
    /// The name of a class or an enum.
    pub(super) fn name(&mut self) -> Option<String> {
        let own = self.nested(Self::scope)?;
        let (own, scope) = self.with_scope(own)?;
        Some(scope + &own.spelled(None))
    }

    /// Of a function or a variable: the last part, and all before it with a closing `::`.
    pub(super) fn name_and_scope(&mut self) -> Option<(Part, String)> {
        // A function template, unlike a class template, is never referred back to.
        let own = if self.eat("?$") { self.template() } else { self.operator_or_identifier() }?;
        self.with_scope(own)
    }

    fn with_scope(&mut self, mut own: Part) -> Option<(Part, String)> {
        let mut scopes = Vec::new();
        while !self.eat("@") {
            scopes.push(self.nested(Self::scope)?);
        }
        if own.kind == Kind::Structor {
            let class = scopes.first()?;
            own.text += &if self.style.pedantic { class.spelled(None) } else { class.text.clone() };
        }
        let shown = scopes.iter().rev().filter(|scope| !scope.text.is_empty());
        Some((own, shown.map(|scope| scope.spelled(None) + "::").collect()))
    }

    fn scope(&mut self) -> Option<Part> {
        if self.eat("?$") {
            let template = self.template()?;
            self.seen.names.push(template.clone());
            return Some(template);
        }
        if self.eat("?A0x") {
            self.word()?;
            return Some(Part::plain(if self.style.pedantic {
                "`anonymous namespace'"
            } else {
                ""
            }));
        }
        if !self.eat("?") {
            return self.identifier();
        }
        // A block of a function, which holds a lambda, a local class or a static variable.
        let block = self.number()?;
        self.expect("?")?;
        let function = self.symbol()?;
        Some(Part::plain(if self.style.pedantic {
            format!("`{function}'::`{block}'")
        } else {
            function
        }))
    }

    pub(super) fn identifier(&mut self) -> Option<Part> {
        if let Some(index) = self.digit() {
            let part = self.seen.names.get(index)?.clone();
            return self.repeat(part.text.len() + part.arguments.len()).map(|()| part);
        }
        let part = Part::plain(self.word()?);
        self.seen.names.push(part.clone());
        Some(part)
    }

    fn operator_or_identifier(&mut self) -> Option<Part> {
        if !self.eat("?") {
            return self.identifier();
        }
        if let Some(tilde) = self.one_of(&[("0", ""), ("1", "~")]) {
            return Some(Part { kind: Kind::Structor, ..Part::plain(tilde) });
        }
        if self.eat("B") {
            return Some(Part { kind: Kind::Conversion, ..Part::plain("operator") });
        }
        let text = if let Some(operator) = self.one_of(OPERATORS) {
            format!("operator{operator}")
        } else if self.eat("__K") {
            format!("operator \"\"{}", self.identifier()?.text)
        } else if self.eat("_R1") {
            let [a, b, c, d] = [self.number()?, self.number()?, self.number()?, self.number()?];
            format!("`RTTI Base Class Descriptor at ({a}, {b}, {c}, {d})'")
        } else {
            let is_for_variable = self.rest.starts_with("__");
            let helper = self.one_of(HELPERS)?;
            if is_for_variable && self.rest.starts_with('?') && !self.rest.starts_with("?$") {
                // A static member is given as a whole symbol.
                let variable = self.nested(Self::symbol)?;
                self.expect("@")?;
                format!("{variable}::`{helper}'")
            } else {
                format!("`{helper}'")
            }
        };
        Some(Part::plain(text))
    }

    /// After `?$`.
    fn template(&mut self) -> Option<Part> {
        let outer = (std::mem::take(&mut self.seen), self.style.template_depth);
        self.style.template_depth = outer.1.saturating_sub(1);
        let mut part = self.operator_or_identifier()?;
        let mut arguments = Vec::new();
        while !self.eat("@") {
            // These mark an empty pack, or the end of one.
            if !["$$V", "$$$V", "$$Z", "$S"].iter().any(|mark| self.eat(mark)) {
                arguments.push(self.nested(Self::argument)?);
            }
        }
        (self.seen, self.style.template_depth) = outer;
        let list = if self.style.template_depth == 0 {
            "...".into()
        } else {
            arguments.join(self.comma())
        };
        let space = if self.style.pedantic && list.ends_with('>') { " " } else { "" };
        let gap = if part.text.ends_with('<') { " " } else { "" };
        part.arguments = format!("{gap}<{list}{space}>");
        Some(part)
    }

    fn argument(&mut self) -> Option<String> {
        if self.rest.starts_with("$$") || !self.eat("$") {
            return Some(self.ty()?.text());
        }
        // The value of an `auto` parameter comes after its type.
        if self.eat("M") {
            self.ty()?;
        }
        // A pointer to a member may need offsets besides its function, or in place of one.
        let (has_symbol, offsets) = match self.next()? {
            '0' => (false, 1),
            'F' => (false, 2),
            'G' => (false, 3),
            '1' | 'E' => (true, 0),
            'H' => (true, 1),
            'I' => (true, 2),
            'J' => (true, 3),
            _ => return None,
        };
        let address = if has_symbol { Some(format!("&{}", self.symbol()?)) } else { None };
        let numbers: Vec<i64> = (0..offsets).map(|_| self.number()).collect::<Option<_>>()?;
        address.or(numbers.first().map(i64::to_string))
    }
}

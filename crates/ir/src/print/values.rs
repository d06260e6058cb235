//! Spelling types and values.

use crate::{Body, Constant, Module, Name, Operand, StructBody, Type, TypeId, Value, escape};
use std::fmt::{Display, Write};

/// Builds one line of IR. `body` supplies the names of local values.
pub(super) struct Speller<'a> {
    pub module: &'a Module,
    pub body: Option<&'a Body>,
    pub out: String,
}

impl Module {
    pub(super) fn spell(&self, body: Option<&Body>, write: impl FnOnce(&mut Speller)) -> String {
        let mut speller = Speller { module: self, body, out: String::with_capacity(128) };
        write(&mut speller);
        speller.out
    }

    pub fn spell_type(&self, ty: TypeId) -> String {
        self.spell(None, |speller| _ = speller.ty(ty))
    }

    /// The value without its type. `body` is needed if it is a local one.
    pub fn spell_value(&self, body: Option<&Body>, operand: &Operand) -> String {
        self.spell(body, |speller| _ = speller.value(operand.ty, &operand.value))
    }
}

impl Speller<'_> {
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    pub fn show(&mut self, shown: impl Display) -> &mut Self {
        _ = write!(self.out, "{shown}");
        self
    }

    /// The same as [`Speller::show`], but quicker.
    pub fn name(&mut self, name: &Name) -> &mut Self {
        match name.bare() {
            Some(text) => self.text(text),
            None => self.show(name),
        }
    }

    /// The same as [`Speller::show`], but quicker.
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    /// `word` and a space, or nothing if it is empty.
    pub fn word(&mut self, word: &str) -> &mut Self {
        if word.is_empty() { self } else { self.text(word).text(" ") }
    }

    /// A space and `word`, or nothing if it is empty.
    pub fn suffix(&mut self, word: &str) -> &mut Self {
        if word.is_empty() { self } else { self.text(" ").text(word) }
    }

    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            each(self.text(if index == 0 { "" } else { ", " }), item);
        }
        self
    }

    /// The `...` that ends a list of `before` parameters.
    pub fn ellipsis(&mut self, variadic: bool, before: usize) -> &mut Self {
        match (variadic, before) {
            (false, _) => self,
            (true, 0) => self.text("..."),
            (true, _) => self.text(", ..."),
        }
    }

    pub fn ty(&mut self, ty: TypeId) -> &mut Self {
        match &self.module.types[ty] {
            Type::Void => self.text("void"),
            Type::Token => self.text("token"),
            Type::Label => self.text("label"),
            Type::Metadata => self.text("metadata"),
            Type::Int(bits) => self.text("i").number(*bits),
            Type::Float(kind) => self.text(kind.keyword()),
            Type::Named(name) => self.text("%").name(name),
            Type::Pointer { pointee: None, space } => self.text("ptr").address_space(*space),
            Type::Pointer { pointee: Some(to), space } => {
                self.ty(*to).address_space(*space).text("*")
            }
            Type::Array { length, element } => {
                self.text("[").number(*length).text(" x ").ty(*element).text("]")
            }
            Type::Vector { length, element } => {
                self.text("<").number(*length).text(" x ").ty(*element).text(">")
            }
            Type::Struct(body) => self.struct_body(body),
            Type::Function(function) => {
                self.ty(function.result).text(" (").list(&function.params, |s, &ty| s.ty(ty));
                self.ellipsis(function.variadic, function.params.len()).text(")")
            }
        }
    }

    fn address_space(&mut self, space: u32) -> &mut Self {
        if space == 0 { self } else { self.text(" addrspace(").number(space).text(")") }
    }

    pub fn struct_body(&mut self, body: &StructBody) -> &mut Self {
        self.braces(body.packed, &body.fields, |speller, &ty| speller.ty(ty))
    }

    fn braces<T>(
        &mut self,
        packed: bool,
        members: &[T],
        each: impl for<'s> FnMut(&'s mut Self, &T) -> &'s mut Self,
    ) -> &mut Self {
        let (open, close) = if packed { ("<{", "}>") } else { ("{", "}") };
        let pad = if members.is_empty() { "" } else { " " };
        let mut each = each;
        self.text(open).text(pad).list(members, |s, member| each(s, member)).text(pad).text(close)
    }

    pub fn operand(&mut self, operand: &Operand) -> &mut Self {
        self.ty(operand.ty).text(" ").value(operand.ty, &operand.value)
    }

    pub fn operands<'o>(&mut self, operands: impl IntoIterator<Item = &'o Operand>) -> &mut Self {
        self.list(operands, |speller, operand| speller.operand(operand))
    }

    pub fn value(&mut self, ty: TypeId, value: &Value) -> &mut Self {
        match value {
            Value::Local(local) => match self.body {
                Some(body) => self.text("%").name(&body.locals[*local].name),
                None => self.text("%").show(local),
            },
            Value::Global(global) => {
                let module = self.module;
                self.text("@").name(&module.globals[*global].name)
            }
            Value::Int(number) if ty == TypeId::I1 => self.show(*number != 0),
            Value::Int(number) => self.number(*number),
            Value::Float(bits) => self.float(*bits),
            Value::Null => self.text("null"),
            Value::Zero => self.text("zeroinitializer"),
            Value::Undef => self.text("undef"),
            Value::Poison => self.text("poison"),
            Value::None => self.text("none"),
            Value::Constant(constant) => self.constant(ty, constant),
        }
    }

    /// Small multiples of 1/64 are exact in six decimals; the bits are exact for everything.
    fn float(&mut self, bits: u64) -> &mut Self {
        let number = f64::from_bits(bits);
        if number.abs() < 1e9 && (number * 64.0).fract() == 0.0 {
            let millionths = (number.abs() * 1e6) as u64;
            self.text(if number.is_sign_negative() { "-" } else { "" });
            self.show(format_args!("{}.{:06}", millionths / 1_000_000, millionths % 1_000_000))
        } else {
            self.show(format_args!("0x{bits:016X}"))
        }
    }

    fn constant(&mut self, ty: TypeId, constant: &Constant) -> &mut Self {
        match constant {
            Constant::Aggregate(members) => match self.module.types[ty] {
                Type::Array { .. } => self.text("[").operands(members).text("]"),
                Type::Vector { .. } => self.text("<").operands(members).text(">"),
                _ => {
                    let packed = self.module.types.struct_body(ty).is_some_and(|body| body.packed);
                    self.braces(packed, members, |speller, member| speller.operand(member))
                }
            },
            Constant::Bytes(bytes) => self.text("c\"").text(&escape(bytes)).text("\""),
            Constant::Splat(lane) => self.text("splat (").operand(lane).text(")"),
            Constant::WideInt(number) => self.show(number),
            Constant::Cast { op, value, to } => {
                self.text(op.keyword()).text(" (").operand(value).text(" to ").ty(*to).text(")")
            }
            Constant::Gep { flags, source, base, indices } => {
                self.text("getelementptr ").word(flags).text("(").ty(*source).text(", ");
                self.operands([base].into_iter().chain(indices)).text(")")
            }
            Constant::Binary { op, flags, lhs, rhs } => {
                self.word(op.keyword()).word(flags).text("(").operands([lhs, rhs]).text(")")
            }
            Constant::ICmp { predicate, lhs, rhs } => self
                .text("icmp ")
                .word(predicate.keyword())
                .text("(")
                .operands([lhs, rhs])
                .text(")"),
            Constant::Select { condition, then, otherwise } => {
                self.text("select (").operands([condition, then, otherwise]).text(")")
            }
            Constant::BlockAddress { function, block } => {
                self.text("blockaddress(").value(ty, &Value::Global(*function));
                self.text(", %").name(block).text(")")
            }
            Constant::InlineAsm(text) | Constant::Metadata(text) | Constant::Verbatim(text) => {
                self.text(text)
            }
        }
    }
}

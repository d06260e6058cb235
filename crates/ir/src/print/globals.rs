//! Spelling top-level constructs.

use super::values::Speller;
use crate::{Function, Global, GlobalId, GlobalKind, Module, TypeId, Value, escape};

impl Module {
    /// `%name = type { ... }`.
    pub fn spell_type_definition(&self, ty: TypeId) -> String {
        self.spell(None, |speller| {
            speller.ty(ty).text(" = type ");
            match self.types.struct_body(ty) {
                Some(body) => speller.struct_body(body),
                None => speller.text("opaque"),
            };
        })
    }

    /// A variable, an alias, a declaration, or the header of a definition.
    pub fn spell_global(&self, id: GlobalId) -> String {
        let global = &self.globals[id];
        self.spell(self.body(id), |speller| {
            let named = |speller: &mut Speller, linkage: &str| {
                speller.text("@").name(&global.name).text(" = ");
                speller.word(linkage).word(&global.qualifiers);
            };
            match &global.kind {
                GlobalKind::Function(function) => speller.header(global, function),
                GlobalKind::Alias { ty, target } => {
                    named(speller, "");
                    speller.text("alias ").ty(*ty).text(", ").operand(target);
                }
                GlobalKind::Variable(variable) => {
                    let says_so =
                        variable.initializer.is_some() || global.qualifiers.contains("extern");
                    named(speller, if says_so { "" } else { "external" });
                    speller
                        .word(if variable.constant { "constant" } else { "global" })
                        .ty(variable.ty);
                    if let Some(value) = &variable.initializer {
                        speller.text(" ").value(variable.ty, value);
                    }
                    speller.variable_placement(global);
                }
            }
        })
    }
}

impl Speller<'_> {
    fn variable_placement(&mut self, global: &Global) {
        if let Some(section) = &global.section {
            self.text(", section \"").text(&escape(section.as_bytes())).text("\"");
        }
        if let Some(comdat) = &global.comdat {
            self.text(", comdat($").name(comdat).text(")");
        }
        self.alignment(global.align);
    }

    fn header(&mut self, global: &Global, function: &Function) {
        let Some(signature) = self.module.types.signature(function.signature) else { return };
        let body = self.body;
        self.word(if body.is_some() { "define" } else { "declare" }).word(&global.qualifiers);
        self.word(function.conv.keyword()).word(&function.result_attrs.text).ty(signature.result);
        self.text(" @").name(&global.name).text("(");
        self.list(function.params.iter().enumerate(), |speller, (index, param)| {
            speller.ty(param.ty).suffix(&param.attrs.text);
            match body {
                Some(body) => speller.text(" ").value(param.ty, &Value::Local(body.params[index])),
                None => speller,
            }
        });
        self.ellipsis(signature.variadic, function.params.len()).text(")");
        self.suffix(&function.attrs.text).suffix(&function.placement);
        if let Some(personality) = &function.personality {
            self.text(" personality ").operand(personality);
        }
        self.suffix(&function.metadata).suffix(if body.is_some() { "{" } else { "" });
    }
}

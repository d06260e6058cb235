//! Adding to a module. Everything here spells pointers as the module does, typed or opaque.

use crate::{
    Access, Attrs, BinaryOp, Body, Call, CastOp, Constant, Function, Global, GlobalId, GlobalKind,
    InstId, Item, Module, Name, NamedType, Op, Operand, Origin, Reason, StructBody, Type, TypeId,
    Value,
};
use cranelift_entity::EntityRef;
use std::sync::Arc;

impl Module {
    /// Lends out a function's body so that it and the rest of the module can be edited together.
    /// Meanwhile the function looks like a declaration.
    pub fn edit_body<R>(
        &mut self,
        id: GlobalId,
        edit: impl FnOnce(&mut Module, &mut Body) -> R,
    ) -> R {
        let taken = self.globals[id].as_function_mut().and_then(|function| function.body.take());
        let mut body = taken.expect("only a function with a body is edited");
        let result = edit(self, Arc::make_mut(&mut body));
        if let Some(function) = self.globals[id].as_function_mut() {
            function.body = Some(body);
        }
        result
    }

    /// `hint`, or `hint.1`, `hint.2` and so on if that is taken.
    pub fn fresh_global_name(&self, hint: &str) -> Name {
        let numbered = (1u32..).map(|suffix| format!("{hint}.{suffix}"));
        let mut candidates = std::iter::once(hint.to_owned()).chain(numbered);
        let name = candidates.find(|name| self.global_named(name).is_none()).unwrap_or_default();
        name.as_str().into()
    }

    /// Adds a global whose name is not in use. It prints at the end.
    pub fn add_global(&mut self, global: Global) -> GlobalId {
        let name = global.name.clone();
        let id = self.globals.push(global);
        self.global_ids.insert(name, id);
        self.items.push(Item::Global(id));
        id
    }

    /// The module's own global of this name, whatever its type, or else a new declaration.
    pub fn declare(&mut self, name: &str, kind: GlobalKind, reason: Arc<dyn Reason>) -> GlobalId {
        let global = Global::new(name.into(), kind, Origin::inserted(reason));
        match self.global_named(name) {
            None => self.add_global(global),
            Some(id) => {
                if self.globals[id].assumed {
                    self.globals[id] = global;
                    self.items.push(Item::Global(id));
                }
                id
            }
        }
    }

    /// [`Module::declare`] for a function with the C convention and no attributes.
    pub fn declare_function(
        &mut self,
        name: &str,
        signature: TypeId,
        reason: Arc<dyn Reason>,
    ) -> GlobalId {
        self.declare(name, GlobalKind::Function(Function::new(&self.types, signature)), reason)
    }

    /// The module's own struct of this name if it has these fields, or else a new one. `fields` is
    /// given the struct itself, so that it can point to its own kind.
    pub fn declare_struct(
        &mut self,
        name: &str,
        fields: impl Fn(&mut Module, TypeId) -> Vec<TypeId>,
        reason: Arc<dyn Reason>,
    ) -> TypeId {
        let mut candidate = name.to_owned();
        for suffix in 0u32.. {
            let known = self.types.find(&Type::Named(candidate.as_str().into()));
            let ty = self.types.intern(Type::Named(candidate.as_str().into()));
            let body = StructBody { fields: fields(self, ty), packed: false };
            if self.types.struct_body(ty) == Some(&body) {
                return ty;
            }
            if self.types.named(ty).is_none_or(|named| !named.defined) {
                let named = NamedType { body: Some(body), defined: true, ..NamedType::default() };
                self.types.named.insert(ty, named);
                match known {
                    Some(_) => self.types.lay_out_all(),
                    None => self.types.layouts[ty.index()] = self.types.compute_layout(ty),
                }
                // LLVM wants a struct defined before an instruction needs its size.
                let first_global = self.items.iter().position(|i| matches!(i, Item::Global(_)));
                let before = &self.items[..first_global.unwrap_or(self.items.len())];
                let last_type = before.iter().rposition(|item| matches!(item, Item::Type(..)));
                let at = last_type.map_or(before.len(), |at| at + 1);
                self.items.insert(at, Item::Type(ty, Origin::inserted(reason)));
                return ty;
            }
            candidate = format!("{name}.{suffix}");
        }
        unreachable!("a module has fewer than 2^32 types")
    }

    /// The address of a global.
    pub fn address_of(&mut self, id: GlobalId) -> Operand {
        let pointee = match &self.globals[id].kind {
            GlobalKind::Function(function) => function.signature,
            GlobalKind::Variable(variable) => variable.ty,
            GlobalKind::Alias { ty, .. } => *ty,
        };
        Operand::new(self.pointer_to(pointee), Value::Global(id))
    }

    /// The address of a global as a pointer to `pointee`.
    pub fn address_as(&mut self, id: GlobalId, pointee: TypeId) -> Operand {
        let (address, to) = (self.address_of(id), self.pointer_to(pointee));
        if address.ty == to {
            return address;
        }
        Operand::new(to, Constant::Cast { op: CastOp::Bitcast, value: address, to }.into())
    }

    /// A direct call that sees the callee as having `signature`.
    pub fn call_to(&mut self, callee: GlobalId, signature: TypeId, args: Vec<Operand>) -> Call {
        Call::new(signature, self.address_as(callee, signature).value, args)
    }

    /// Adds an attribute such as `"safeseh"` to a function that lacks it.
    pub fn add_attribute(&mut self, id: GlobalId, attribute: &str, reason: Arc<dyn Reason>) {
        let has = |attrs: &Attrs| self.attributes(attrs).contains(&attribute);
        if self.function(id).is_none_or(|function| has(&function.attrs)) {
            return;
        }
        let global = &mut self.globals[id];
        global.origin.edit(reason);
        if let Some(function) = global.as_function_mut() {
            function.attrs.push(attribute);
        }
    }
}

/// Makes a run of instructions, which the caller then puts in a block.
pub struct Builder<'a> {
    pub module: &'a mut Module,
    pub body: &'a mut Body,
    /// Given to each instruction made from now on.
    pub reason: Arc<dyn Reason>,
    made: Vec<InstId>,
}

impl<'a> Builder<'a> {
    pub fn new(module: &'a mut Module, body: &'a mut Body, reason: impl Reason) -> Builder<'a> {
        Builder { module, body, reason: Arc::new(reason), made: Vec::new() }
    }

    pub fn because(&mut self, reason: impl Reason) -> &mut Builder<'a> {
        self.reason = Arc::new(reason);
        self
    }

    /// The instructions made since the last call.
    pub fn take(&mut self) -> Vec<InstId> {
        std::mem::take(&mut self.made)
    }

    /// [`Builder::take`] for a run that goes in front of `next`, whose source line it then shares.
    pub fn take_before(&mut self, next: InstId) -> Vec<InstId> {
        self.body.share_source_line(&self.made, next);
        self.take()
    }

    /// An instruction without a result.
    pub fn effect(&mut self, op: Op) -> InstId {
        let inst = self.body.add_inst(op, Origin::inserted(self.reason.clone()));
        self.made.push(inst);
        inst
    }

    /// An instruction whose result has type `ty` and is named after `hint`.
    pub fn value(&mut self, hint: &str, ty: TypeId, op: Op) -> Operand {
        let inst = self.effect(op);
        self.body.add_result(inst, hint, ty)
    }

    pub fn alloca(&mut self, hint: &str, ty: TypeId) -> Operand {
        let op = Op::Alloca { ty, count: None, align: self.access(ty).align, inalloca: false };
        let pointer = self.module.pointer_to(ty);
        self.value(hint, pointer, op)
    }

    pub fn load(&mut self, hint: &str, ty: TypeId, address: Operand) -> Operand {
        self.value(hint, ty, Op::Load { ty, address, access: self.access(ty) })
    }

    pub fn store(&mut self, value: Operand, address: Operand) -> InstId {
        self.effect(Op::Store { access: self.access(value.ty), value, address })
    }

    /// The address of field `index` of the struct `source` at `base`.
    pub fn field(&mut self, hint: &str, source: TypeId, base: Operand, index: u32) -> Operand {
        let field = self.module.types.member(source, index.into()).expect("the field exists");
        let ty = self.module.pointer_to(field);
        let indices = vec![Operand::i32(0), Operand::i32(index as i32)];
        let inst = self.effect(Op::Gep { source, base, indices });
        // LLVM learnt `nuw` here long after it lost typed pointers.
        let flags = if self.module.dialect.typed_pointers { "inbounds" } else { "inbounds nuw" };
        self.body.insts[inst].flags = flags.into();
        self.body.add_result(inst, hint, ty)
    }

    pub fn cast(&mut self, hint: &str, op: CastOp, value: Operand, to: TypeId) -> Operand {
        self.value(hint, to, Op::Cast { op, value, to })
    }

    /// `pointer` as a pointer to `pointee`, which takes an instruction only with typed pointers.
    pub fn pointer_cast(&mut self, hint: &str, pointer: Operand, pointee: TypeId) -> Operand {
        let to = self.module.pointer_to(pointee);
        match pointer.value {
            _ if pointer.ty == to || !self.module.dialect.typed_pointers => pointer,
            Value::Local(_) => self.cast(hint, CastOp::Bitcast, pointer, to),
            Value::Null => Operand::new(to, Value::Null),
            _ => {
                Operand::new(to, Constant::Cast { op: CastOp::Bitcast, value: pointer, to }.into())
            }
        }
    }

    pub fn binary(&mut self, hint: &str, op: BinaryOp, lhs: Operand, rhs: Operand) -> Operand {
        self.value(hint, lhs.ty, Op::Binary { op, lhs, rhs })
    }

    /// The result is `poison` of type `void` if the callee returns nothing.
    pub fn call(&mut self, hint: &str, call: Call) -> Operand {
        let result = self.module.types.signature(call.signature).map_or(TypeId::VOID, |s| s.result);
        let inst = self.effect(Op::Call(Box::new(call)));
        match result {
            TypeId::VOID => Operand::new(result, Value::Poison),
            _ => self.body.add_result(inst, hint, result),
        }
    }

    fn access(&self, ty: TypeId) -> Access {
        let align = self.module.types.layout(ty).ok().map(|layout| layout.align as u32);
        let align = align.filter(|_| !self.module.dialect.implied_alignment);
        Access { align, ..Access::default() }
    }
}

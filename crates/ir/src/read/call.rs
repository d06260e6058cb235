//! Reading `call`, `invoke` and `callbr`.

use super::vocabulary::is_known;
use super::{Reader, Result};
use crate::{Arg, BlockId, Bundle, Call, Function, Op, Signature, Tail, Type};
use smol_str::SmolStr;

impl Reader<'_> {
    /// convention attributes type callee `(` arguments `)` attributes bundles
    pub(super) fn call(&mut self, tail: Option<Tail>, flags: &mut SmolStr) -> Result<Box<Call>> {
        let start = self.token.span.start;
        while is_known(self.word(), "call") {
            self.bump();
        }
        *flags = self.text_from(start);
        let (conv, result_attrs, ty) = (self.call_conv()?, self.result_attrs()?, self.ty()?);
        let pointer = self.module.pointer_to(ty);
        let callee = self.value(pointer)?;
        self.expect(b'(')?;
        let (args, forwards_varargs) = self.parameter_list(Self::argument)?;
        let attrs = self.function_attrs()?;
        let bundles = if self.eat(b'[') { self.list(b']', Self::bundle)? } else { Vec::new() };

        // Only a variadic call has to spell out its function type.
        let signature = if self.module.types.signature(ty).is_some() {
            ty
        } else {
            let params = args.iter().map(|arg| arg.operand.ty).collect();
            self.intern(Type::Function(Signature { result: ty, params, variadic: false }))?
        };
        self.assume_function(&callee, |types| {
            let mut function = Function { conv: conv.clone(), ..Function::new(types, signature) };
            for (param, arg) in function.params.iter_mut().zip(&args) {
                param.attrs = arg.attrs.clone();
            }
            function
        });
        Ok(Box::new(Call {
            tail,
            conv,
            result_attrs,
            signature,
            callee,
            args,
            forwards_varargs,
            attrs,
            bundles,
        }))
    }

    pub(super) fn invoke(&mut self, flags: &mut SmolStr) -> Result<Op> {
        let call = self.call(None, flags)?;
        let (normal, unwind) = self.normal_and_unwind()?;
        Ok(Op::Invoke { call, normal, unwind })
    }

    pub(super) fn callbr(&mut self, flags: &mut SmolStr) -> Result<Op> {
        let call = self.call(None, flags)?;
        self.expect_word("to")?;
        Ok(Op::CallBr { call, normal: self.label()?, indirect: self.labels()? })
    }

    /// `to label %a unwind label %b`
    pub(super) fn normal_and_unwind(&mut self) -> Result<(BlockId, BlockId)> {
        self.expect_word("to")?;
        let normal = self.label()?;
        self.expect_word("unwind")?;
        Ok((normal, self.label()?))
    }

    fn argument(&mut self) -> Result<Arg> {
        let ty = self.parameter_type()?;
        let attrs = match ty {
            crate::TypeId::METADATA => Default::default(),
            _ => self.param_attrs()?,
        };
        Ok(Arg { operand: self.operand_of(ty)?, attrs })
    }

    /// `"tag"(` operands `)`
    fn bundle(&mut self) -> Result<Bundle> {
        let tag = self.string()?;
        self.expect(b'(')?;
        Ok(Bundle { tag, operands: self.list(b')', Self::operand)? })
    }
}

//! Calls: their arguments, their bundles, and what `musttail` and the intrinsics demand.

use super::globals::only_data;
use super::types::{Class, sized};
use super::values::{alike, all_alike, constant};
use super::{Verdict, Verifier, fault};
use crate::{BlockId, Call, CastOp, Constant, InstId, Op, Signature, Tail, Traits, TypeId, Value};

/// The intrinsics whose operands later stages look into, by shape: the result, a colon, and the
/// parameters. `v` is void, `p` a pointer, `i` an integer, `n` an integer constant, `g` a function's
/// name; `I` and `F` are integers and floats, or vectors of them, of the result's own type.
const SHAPES: &[(&str, &str)] = &[
    ("v:", "donothing trap debugtrap seh.try.begin seh.try.end seh.scope.begin seh.scope.end"),
    ("v:p", "stackrestore va_start va_end x86.seh.ehregnode x86.seh.ehguard"),
    ("v:pp", "va_copy"),
    ("v:i", "assume"),
    ("v:ppin", "memcpy memmove"),
    ("v:piin", "memset"),
    ("p:", "stacksave localaddress"),
    ("p:n", "frameaddress returnaddress"),
    ("p:p", "x86.seh.lsda threadlocal.address"),
    ("p:pp", "eh.recoverfp"),
    ("p:gpn", "localrecover"),
    ("I:I", "bswap bitreverse ctpop"),
    ("I:In", "abs ctlz cttz"),
    ("I:II", "smax smin umax umin sadd.sat ssub.sat uadd.sat usub.sat"),
    ("I:III", "fshl fshr"),
    ("F:F", "fabs sqrt floor ceil trunc round rint nearbyint sin cos exp log"),
    ("F:FF", "copysign minnum maxnum pow"),
    ("F:FFF", "fma fmuladd"),
];

/// Every other intrinsic is expanded in place, and so has no unwind edge.
const MAY_BE_INVOKED: [&str; 6] = ["donothing", "seh", "wasm", "coro", "experimental", "objc"];

impl Verifier<'_> {
    /// Checks the instruction at `index` in `block`, if it is a call.
    pub(super) fn call(&self, block: BlockId, index: usize) -> Verdict {
        let insts = &self.body.blocks[block].insts[index..];
        let inst = insts[0];
        let Some(call) = self.body.op(inst).as_call() else { return Ok(()) };
        let Some(signature) = self.module.types.signature(call.signature) else { return Ok(()) };
        match call.callee {
            Value::Local(local) => self.local(inst, TypeId::PTR, local)?,
            _ if matches!(call.callee.as_constant(), Some(Constant::InlineAsm(_))) => {}
            _ => constant(self.module, TypeId::PTR, &call.callee, self.span(inst))?,
        }
        self.arguments(inst, call, signature)?;
        self.funclet_bundle(inst, call)?;
        if let Some(name) = self.module.callee_name(call).filter(|name| name.starts_with("llvm.")) {
            self.intrinsic(inst, call, signature, name)?;
        } else {
            only_data(self.module, signature, self.span(inst))?;
        }
        if call.tail == Some(Tail::Must) { self.must_tail(insts, signature) } else { Ok(()) }
    }

    fn arguments(&self, inst: InstId, call: &Call, signature: &Signature) -> Verdict {
        let (given, wanted) = (call.args.len(), signature.params.len());
        let help = || format!("the call has the type `{}`", self.spell(call.signature));
        if given < wanted || (given > wanted && !signature.variadic) {
            let message = format!("this call passes {given} arguments, but needs {wanted}");
            return fault(self.span(inst), message, help());
        }
        for (number, (arg, &param)) in (1..).zip(call.args.iter().zip(&signature.params)) {
            if !alike(&self.module.types, arg.operand.ty, param) {
                let (found, wanted) = (self.spell(arg.operand.ty), self.spell(param));
                let message = format!("argument {number} must be `{wanted}`, not `{found}`");
                return fault(self.span(inst), message, help());
            }
        }
        let by_address = Traits::BYVAL | Traits::SRET | Traits::INALLOCA;
        for arg in call.args.iter().filter(|arg| arg.attrs.traits.intersects(by_address)) {
            if !self.module.types.is_pointer(arg.operand.ty) {
                let message = format!("`{}` is for pointers", arg.attrs.text);
                return fault(self.span(inst), message, "pass the address of the object");
            }
            arg.attrs.pointee.map_or(Ok(()), |ty| sized(self.module, ty, self.span(inst)))?;
        }
        Ok(())
    }

    fn funclet_bundle(&self, inst: InstId, call: &Call) -> Verdict {
        let mut bundles = call.bundles.iter().filter(|bundle| bundle.tag == "funclet");
        let Some(bundle) = bundles.next() else { return Ok(()) };
        let message = match &bundle.operands[..] {
            _ if bundles.next().is_some() => "a call can have only one `\"funclet\"` bundle",
            [pad] if self.names(&pad.value, super::pads::opens_funclet) => return Ok(()),
            _ => "a `\"funclet\"` bundle must name one `catchpad` or `cleanuppad`",
        };
        let help = "name the pad that the call is inside; outside all pads, leave the bundle out";
        fault(self.span(inst), message.into(), help)
    }

    fn intrinsic(&self, inst: InstId, call: &Call, signature: &Signature, name: &str) -> Verdict {
        let (module, span) = (self.module, self.span(inst));
        let is = |stem: &str| module.calls_intrinsic(call, stem);
        if matches!(self.body.op(inst), Op::Invoke { .. })
            && crate::intrinsics::traits(name, Traits::empty()).is_some()
            && !MAY_BE_INVOKED.into_iter().any(is)
        {
            let help = "use `call`, and a `br` after it";
            return fault(span, format!("`@{name}` cannot be invoked"), help);
        }
        // Until 2018 the memory intrinsics had one more operand, the alignment.
        if module.dialect.typed_pointers && name.starts_with("llvm.mem") && call.args.len() == 5 {
            return Ok(());
        }
        match shape_of(name) {
            Some(shape) if !self.has_shape(call, signature, shape) => {
                let message = format!("this is not how `@{name}` is called");
                fault(span, message, describe(shape))
            }
            _ => Ok(()),
        }
    }

    fn has_shape(&self, call: &Call, signature: &Signature, shape: &str) -> bool {
        let types = &self.module.types;
        let fits = |letter: u8, ty: TypeId, value: &Value| match letter {
            b'v' => ty == TypeId::VOID,
            b'p' => types.is_pointer(ty),
            b'i' => Class::Integer.holds(types, ty),
            b'n' => Class::Integer.holds(types, ty) && value.as_int().is_some(),
            b'g' => value.as_global().is_some(),
            b'I' => ty == signature.result && Class::Integer.holds_lanes(types, ty),
            _ => ty == signature.result && Class::Float.holds_lanes(types, ty),
        };
        let (result, params) = (shape.as_bytes()[0], &shape.as_bytes()[2..]);
        fits(result, signature.result, &Value::Undef)
            && params.len() == call.args.len()
            && params
                .iter()
                .zip(&call.args)
                .all(|(&l, arg)| fits(l, arg.operand.ty, &arg.operand.value))
    }

    /// `insts` runs from the call to the end of its block.
    fn must_tail(&self, insts: &[InstId], callee: &Signature) -> Verdict {
        let (body, types, span) = (self.body, &self.module.types, self.span(insts[0]));
        let is_cast = |inst| matches!(body.op(inst), Op::Cast { op: CastOp::Bitcast, .. });
        let last = usize::from(insts.get(1).is_some_and(|&next| is_cast(next)));
        let result = body.insts[insts[last]].result;
        let returns_it = match insts.get(last + 1).map(|&next| body.op(next)) {
            Some(Op::Ret(None)) => true,
            Some(Op::Ret(Some(returned))) => {
                returned.value.as_local() == result
                    || matches!(returned.value, Value::Undef | Value::Poison)
            }
            _ => false,
        };
        if !returns_it {
            let message = "a `musttail` call must be followed by a `ret` of its result".into();
            return fault(span, message, "move the `ret` up, or write `tail`");
        }
        let caller = self.module.function(self.function).and_then(|f| types.signature(f.signature));
        if caller.is_some_and(|caller| {
            caller.variadic == callee.variadic
                && alike(types, caller.result, callee.result)
                && all_alike(types, &caller.params, &callee.params)
        }) {
            return Ok(());
        }
        let message = "a `musttail` call must have the type of the function that makes it".into();
        fault(span, message, "make the parameters and results agree, or write `tail`")
    }
}

fn shape_of(name: &str) -> Option<&'static str> {
    static TABLE: std::sync::LazyLock<rustc_hash::FxHashMap<&str, &str>> =
        std::sync::LazyLock::new(|| {
            let rows = |&(shape, names): &(&'static str, &'static str)| {
                names.split(' ').map(move |name| (name, shape))
            };
            SHAPES.iter().flat_map(rows).collect()
        });

    // Overloads add their types, and each of those ends in a digit: `llvm.memcpy.p0.p0.i32`.
    let mut stem = name.strip_prefix("llvm.")?;
    while stem.ends_with(|last: char| last.is_ascii_digit()) {
        stem = stem.rsplit_once('.')?.0;
    }
    TABLE.get(stem).copied()
}

fn describe(shape: &str) -> String {
    let words = |letter: char| match letter {
        'v' => "nothing",
        'p' => Class::Pointer.words(),
        'i' | 'I' => Class::Integer.words(),
        'n' => "a constant",
        'g' => "the name of a function",
        _ => Class::Float.words(),
    };
    let params: Vec<&str> = shape[2..].chars().map(words).collect();
    let params = if params.is_empty() { "nothing".to_owned() } else { params.join(", ") };
    let result: String = shape[..1].chars().map(words).collect();
    format!("it takes {params}, and returns {result}")
}

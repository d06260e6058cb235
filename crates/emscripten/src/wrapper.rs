//! The wrapped call, on which both of Emscripten's own schemes rest:
//!
//! ```text
//! store i32 0, ptr @__THREW__
//! %result = call cc99 i32 @__invoke_i32_i32(ptr @callee, i32 %argument)
//! %threw = load i32, ptr @__THREW__
//! store i32 0, ptr @__THREW__
//! ```

use trylevel_ir::{
    Arg, Attrs, Call, CallConv, InstId, Module, Op, Operand, Signature, Type, TypeId, Value,
};

use crate::rewriter::Rewriter;
use crate::{Why, runtime};

/// What every wrapper's name starts with.
pub const PREFIX: &str = "__invoke_";

/// Keeps the call or invoke `inst` as a wrapped call, and returns what it left in the flag.
pub fn wrap(edit: &mut Rewriter, inst: InstId, call: &Call) -> Operand {
    let (flag, word) = (runtime::threw(edit.module), runtime::word(edit.module));
    let zero = Operand::new(word, Value::Int(0));
    edit.because(Why::ClearFlag(inst)).store(zero.clone(), flag.clone());

    let wrapped = through_wrapper(edit.module, call);
    edit.because(Why::Wrapped(inst));
    edit.keep_as(inst, Op::Call(Box::new(wrapped)));

    let threw = edit.because(Why::ReadFlag(inst)).load("threw", word, flag.clone());
    edit.because(Why::ResetFlag(inst)).store(zero, flag);
    threw
}

fn through_wrapper(module: &mut Module, call: &Call) -> Call {
    let callee = Operand::new(module.pointer_to(call.signature), call.callee.clone());
    let mut signature =
        module.types.signature(call.signature).expect("a call has a function type").clone();
    let name = wrapper_name(module, &signature);
    signature.params.insert(0, callee.ty);
    let signature = module.types.intern(Type::Function(signature));
    let purpose = "Written in JavaScript, one for each signature: calls its first argument inside \
                   `try`, and sets `__THREW__` if that throws.";
    let wrapper = runtime::import(module, &name, signature, purpose);
    Call {
        // This convention tells the back end that the first argument is the real callee.
        conv: CallConv::Other("cc99".into()),
        result_attrs: call.result_attrs.clone(),
        args: std::iter::once(Arg::from(callee)).chain(call.args.iter().cloned()).collect(),
        attrs: wrapper_attributes(module, &call.attrs),
        ..module.call_to(wrapper, signature, Vec::new())
    }
}

/// `__invoke_`, then the result and parameter types as LLVM prints them.
fn wrapper_name(module: &Module, signature: &Signature) -> String {
    let spell = |&ty: &TypeId| match module.types[ty] {
        Type::Named(_) => module.spell_type_definition(ty),
        _ => module.spell_type(ty),
    };
    let types = std::iter::once(&signature.result).chain(&signature.params).map(spell);
    let parts: Vec<String> = types.chain(signature.variadic.then(|| "...".to_owned())).collect();
    format!("{PREFIX}{}", parts.join("_").replace(' ', "").replace(',', "."))
}

/// A wrapper returns even if its callee does not, and each argument is one place further on.
fn wrapper_attributes(module: &Module, attrs: &Attrs) -> Attrs {
    let written = module.attributes(attrs);
    if !written
        .iter()
        .any(|attribute| *attribute == "noreturn" || attribute.starts_with("allocsize"))
    {
        return attrs.clone();
    }
    let mut kept = Attrs::default();
    for attribute in written.into_iter().filter(|attribute| *attribute != "noreturn") {
        let Some(places) = attribute.strip_prefix("allocsize") else {
            kept.push(attribute);
            continue;
        };
        let places =
            places.split(['(', ',', ')', ' ']).filter_map(|place| place.parse::<u32>().ok());
        let places: Vec<String> = places.map(|place| (u64::from(place) + 1).to_string()).collect();
        kept.push(&format!("allocsize({})", places.join(",")));
    }
    kept
}

//! The routines and variables that lowered code uses. Each is declared when it is first needed.

use std::sync::Arc;

use trylevel_ir::{
    Attrs, Call, Function, GlobalId, GlobalKind, Module, Operand, TypeId, Variable, escape,
};

use crate::Why;

#[derive(Clone, Copy)]
pub enum Routine {
    GetTempRet,
    SetTempRet,
    /// With the number of types to match.
    FindMatchingCatch(usize),
    ResumeException,
    TypeIdFor,
    Setjmp,
    SetjmpTest,
    EmscriptenLongjmp,
    WasmLongjmp,
    WasmCatch,
    WasmPersonality,
}

/// The integer type as wide as a pointer.
pub fn word(module: &Module) -> TypeId {
    let is_wasm64 = module.triple.as_ref().is_some_and(|triple| triple.value.starts_with("wasm64"));
    let wide = is_wasm64 || module.types.data_layout().pointer_bits(0) == 64;
    if wide { TypeId::I64 } else { TypeId::I32 }
}

impl Routine {
    /// The routine and its function type.
    pub fn declare(self, module: &mut Module) -> (GlobalId, TypeId) {
        const VOID: TypeId = TypeId::VOID;
        const I32: TypeId = TypeId::I32;
        let (ptr, word) = (module.pointer_to(TypeId::I8), word(module));
        let (name, result, params, attribute) = match self {
            Routine::GetTempRet => ("getTempRet0", I32, vec![], "nounwind"),
            Routine::SetTempRet => ("setTempRet0", VOID, vec![I32], "nounwind"),
            Routine::FindMatchingCatch(types) => {
                // The number in the name also counts the two parts of the landing pad's result.
                let name = format!("__cxa_find_matching_catch_{}", types + 2);
                let signature = module.types.function(ptr, &vec![ptr; types], false);
                return (import(module, &name, signature, self.purpose()), signature);
            }
            Routine::ResumeException => ("__resumeException", VOID, vec![ptr], "noreturn"),
            Routine::TypeIdFor => ("llvm_eh_typeid_for", I32, vec![ptr], ""),
            Routine::Setjmp => ("__wasm_setjmp", VOID, vec![ptr, I32, ptr], ""),
            Routine::SetjmpTest => ("__wasm_setjmp_test", I32, vec![ptr, ptr], ""),
            Routine::EmscriptenLongjmp => ("emscripten_longjmp", VOID, vec![word, I32], "noreturn"),
            Routine::WasmLongjmp => ("__wasm_longjmp", VOID, vec![ptr, I32], "noreturn"),
            Routine::WasmCatch => ("llvm.wasm.catch", ptr, vec![I32], ""),
            Routine::WasmPersonality => ("__gxx_wasm_personality_v0", I32, vec![], ""),
        };
        let variadic = matches!(self, Routine::WasmPersonality);
        let signature = module.types.function(result, &params, variadic);
        (declare(module, name, signature, attribute, self.purpose()), signature)
    }

    /// A call whose arguments already have the right types.
    pub fn call(self, module: &mut Module, args: Vec<Operand>) -> Call {
        let (id, signature) = self.declare(module);
        module.call_to(id, signature, args)
    }

    fn purpose(self) -> &'static str {
        match self {
            Routine::GetTempRet => {
                "Reads the runtime's spare variable, which holds a second result."
            }
            Routine::SetTempRet => "Writes the runtime's spare variable.",
            Routine::FindMatchingCatch(_) => {
                "Matches the exception in flight against a list of types, in JavaScript."
            }
            Routine::ResumeException => "Throws an exception again, from JavaScript.",
            Routine::TypeIdFor => "Gives the selector that stands for a type.",
            Routine::Setjmp => {
                "Writes a label and the identity of a running function into a `jmp_buf`."
            }
            Routine::SetjmpTest => {
                "Gives the label in a `jmp_buf` if this function wrote it, or else 0."
            }
            Routine::EmscriptenLongjmp => {
                "Sets `__THREW__` and `__threwValue`, and throws from JavaScript."
            }
            Routine::WasmLongjmp => "Throws a Wasm exception that holds the buffer and the value.",
            Routine::WasmCatch => "Stands for WebAssembly's `catch` instruction.",
            Routine::WasmPersonality => "The personality of functions that use Wasm exceptions.",
        }
    }
}

/// Declares a function that JavaScript provides.
pub fn import(
    module: &mut Module,
    name: &str,
    signature: TypeId,
    purpose: &'static str,
) -> GlobalId {
    let spelled = escape(name.as_bytes());
    let attributes = format!(r#""wasm-import-module"="env" "wasm-import-name"="{spelled}""#);
    declare(module, name, signature, &attributes, purpose)
}

fn declare(
    module: &mut Module,
    name: &str,
    signature: TypeId,
    attributes: &str,
    purpose: &'static str,
) -> GlobalId {
    let function =
        Function { attrs: Attrs::of(attributes), ..Function::new(&module.types, signature) };
    module.declare(name, GlobalKind::Function(function), Arc::new(Why::Runtime(purpose)))
}

pub const THREW: &str = "__THREW__";

/// The address of the flag that says how the last wrapped call ended.
pub fn threw(module: &mut Module) -> Operand {
    let purpose = "How the last wrapped call ended: 0 for a return, 1 for an exception, or the \
                   address of a `jmp_buf` for a longjmp.";
    thread_local(module, THREW, word(module), purpose)
}

/// The address of the value that was given to `longjmp`.
pub fn threw_value(module: &mut Module) -> Operand {
    thread_local(module, "__threwValue", TypeId::I32, "The value that was given to `longjmp`.")
}

fn thread_local(module: &mut Module, name: &str, ty: TypeId, purpose: &'static str) -> Operand {
    let is_new = module.global_named(name).is_none_or(|id| module.globals[id].assumed);
    let kind = GlobalKind::Variable(Variable { ty, constant: false, initializer: None });
    let id = module.declare(name, kind, Arc::new(Why::Runtime(purpose)));
    if is_new {
        module.globals[id].qualifiers = "thread_local".into();
    }
    module.address_as(id, ty)
}

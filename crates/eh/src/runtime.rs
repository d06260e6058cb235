//! The intrinsics and runtime routines that inserted code calls. Each is declared on first need,
//! unless the module has its own declaration.

use crate::Why;
use std::sync::Arc;
use trylevel_ir::{Builder, GlobalId, GlobalKind, Module, Operand, TypeId, Variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    StackSave,
    MarkRecord,
    MarkGuard,
    Lsda,
    FrameAddress,
    RecoverFrame,
    LocalEscape,
    LocalRecover,
    RestoreFrame,
    CxxExceptionFilter,
}

impl Routine {
    /// Overloaded intrinsics have been spelled in several ways. The module's own spelling wins;
    /// failing that, the first is today's and the last suits typed pointers.
    fn names(self) -> &'static [&'static str] {
        match self {
            Routine::StackSave => &["llvm.stacksave.p0", "llvm.stacksave"],
            Routine::MarkRecord => &["llvm.x86.seh.ehregnode"],
            Routine::MarkGuard => &["llvm.x86.seh.ehguard"],
            Routine::Lsda => &["llvm.x86.seh.lsda"],
            Routine::FrameAddress => {
                &["llvm.frameaddress.p0", "llvm.frameaddress", "llvm.frameaddress.p0i8"]
            }
            Routine::RecoverFrame => &["llvm.eh.recoverfp"],
            Routine::LocalEscape => &["llvm.localescape"],
            Routine::LocalRecover => &["llvm.localrecover"],
            Routine::RestoreFrame => &["llvm.x86.seh.restoreframe"],
            Routine::CxxExceptionFilter => &["__CxxExceptionFilter"],
        }
    }

    fn signature(self, module: &mut Module) -> TypeId {
        let (pointer, int, void) = (module.pointer_to(TypeId::I8), TypeId::I32, TypeId::VOID);
        let (result, params): (TypeId, &[TypeId]) = match self {
            Routine::StackSave => (pointer, &[]),
            Routine::MarkRecord | Routine::MarkGuard => (void, &[pointer]),
            Routine::Lsda => (pointer, &[pointer]),
            Routine::FrameAddress => (pointer, &[int]),
            Routine::RecoverFrame => (pointer, &[pointer, pointer]),
            Routine::LocalEscape | Routine::RestoreFrame => (void, &[]),
            Routine::LocalRecover => (pointer, &[pointer, pointer, int]),
            Routine::CxxExceptionFilter => (int, &[pointer, pointer, int, pointer]),
        };
        module.types.function(result, params, self == Routine::LocalEscape)
    }

    pub(crate) fn declare_as(self, module: &mut Module, name: &str) -> (GlobalId, TypeId) {
        let signature = self.signature(module);
        (module.declare_function(name, signature, Arc::new(Why::Declares(self))), signature)
    }

    pub(crate) fn call(self, builder: &mut Builder, hint: &str, args: Vec<Operand>) -> Operand {
        let names = self.names();
        let own = names.iter().find(|name| builder.module.global_named(name).is_some());
        let usual = if builder.module.dialect.typed_pointers { names.len() - 1 } else { 0 };
        let (callee, signature) = self.declare_as(builder.module, own.unwrap_or(&names[usual]));
        let call = builder.module.call_to(callee, signature, args);
        builder.call(hint, call)
    }

    pub(crate) fn purpose(self) -> &'static str {
        match self {
            Routine::StackSave => "reads ESP",
            Routine::MarkRecord => {
                "tells the code generator which variable is the record, and produces no code"
            }
            Routine::MarkGuard => {
                "tells the code generator which variable is the guard, and produces no code"
            }
            Routine::Lsda => "gives the address of a function's exception tables",
            Routine::FrameAddress => {
                "reads EBP: this function's, or with 1, the one it was entered with"
            }
            Routine::RecoverFrame => {
                "finds a function's frame from the EBP that the runtime gave a filter"
            }
            Routine::LocalEscape => {
                "lets other functions find some local variables, and produces no code"
            }
            Routine::LocalRecover => "finds a local variable in another function's frame",
            Routine::RestoreFrame => "puts ESP and EBP right after the runtime has jumped here",
            Routine::CxxExceptionFilter => {
                "lets a filter match a C++ exception against one type and initialise the catch block's parameter"
            }
        }
    }
}

/// The address of the function's tables, which the back end will write.
pub(crate) fn tables_of(builder: &mut Builder, function: GlobalId) -> Operand {
    let function = builder.module.address_as(function, TypeId::I8);
    Routine::Lsda.call(builder, "eh.tables", vec![function])
}

/// The address of `__security_cookie`, a word that the C runtime picks at random on start-up.
pub(crate) fn cookie_address(module: &mut Module) -> Operand {
    let variable = Variable { ty: TypeId::I32, constant: false, initializer: None };
    let reason = Arc::new(Why::DeclaresCookie);
    let cookie = module.declare("__security_cookie", GlobalKind::Variable(variable), reason);
    module.address_as(cookie, TypeId::I32)
}

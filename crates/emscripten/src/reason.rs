//! Why each line was inserted or changed, in words for a learner.

use trylevel_ir::{Body, InstId, Module, Op, Reason};

/// An `InstId` here is the user's call, landing pad or `resume` that the line serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    /// A routine or variable of Emscripten's runtime, with what it is for.
    Runtime(&'static str),
    SameRoutine,
    PhiFollowsEdge,

    ClearFlag(InstId),
    Wrapped(InstId),
    ReadFlag(InstId),
    ResetFlag(InstId),

    TestForThrow(InstId),
    CannotThrow(InstId),
    TestForForeignLongjmp(InstId),
    PassOnLongjmp,
    FindCatch(InstId),
    Selector(InstId),
    Resume(InstId),
    TypeId,

    Longjmp(InstId),
    LongjmpAddress,
    InvocationId,
    SplitEntry,
    KeptInEntry,
    Setjmp {
        call: InstId,
        label: u32,
    },
    SetjmpResult(InstId),
    SetjmpDeleted,
    AfterCall(InstId),
    RepairSsa,

    TestForEscapingThrow(InstId),
    PassOnThrow,
    TestForLongjmp(InstId),
    LookUpLabel(InstId),
    CarryValue(InstId),
    NoLongjmp(InstId),
    JumpToLabel(InstId),

    Personality,
    Dispatch,
    BecomesInvoke(InstId),
    LosesNounwind,
    UnwindsToHandler,
    CatchLongjmp,
    LookUpCaught,
    ReturnToDispatch,
}

impl Reason for Why {
    fn explain(
        &self,
        module: &Module,
        body: Option<&Body>,
        readable: &dyn Fn(&str) -> String,
    ) -> String {
        let callee = self.serves().zip(body).and_then(|(inst, body)| callee(module, body.op(inst)));
        let callee = callee.map_or("the callee".to_owned(), |name| format!("`{}`", readable(name)));
        let label = match self {
            Why::Setjmp { label, .. } => label.to_string(),
            _ => String::new(),
        };
        self.text().replace("{label}", &label).replace("{callee}", &callee)
    }

    fn serves(&self) -> Option<InstId> {
        match *self {
            Why::ClearFlag(inst)
            | Why::Wrapped(inst)
            | Why::ReadFlag(inst)
            | Why::ResetFlag(inst)
            | Why::TestForThrow(inst)
            | Why::CannotThrow(inst)
            | Why::TestForForeignLongjmp(inst)
            | Why::FindCatch(inst)
            | Why::Selector(inst)
            | Why::Resume(inst)
            | Why::Longjmp(inst)
            | Why::Setjmp { call: inst, .. }
            | Why::SetjmpResult(inst)
            | Why::AfterCall(inst)
            | Why::TestForEscapingThrow(inst)
            | Why::TestForLongjmp(inst)
            | Why::LookUpLabel(inst)
            | Why::CarryValue(inst)
            | Why::NoLongjmp(inst)
            | Why::JumpToLabel(inst)
            | Why::BecomesInvoke(inst) => Some(inst),
            _ => None,
        }
    }
}

/// The function that the user called, which for a wrapped call is the first argument.
fn callee<'a>(module: &'a Module, op: &Op) -> Option<&'a str> {
    let call = op.as_call()?;
    let name = module.callee_name(call)?;
    if !name.starts_with(crate::wrapper::PREFIX) {
        return Some(name);
    }
    module.globals[call.args.first()?.operand.value.as_global()?].name.text()
}

impl Why {
    fn text(self) -> &'static str {
        match self {
            Why::Runtime(purpose) => purpose,
            Why::SameRoutine => {
                "Emscripten has no signal masks to save, so the names with and without `_` are one routine."
            }
            Why::PhiFollowsEdge => {
                "The ways into this block have changed, and a `phi` has one entry for each of them."
            }

            Why::ClearFlag(_) => {
                "Clears `__THREW__`, so that anything else found there afterwards came from {callee}."
            }
            Why::Wrapped(_) => {
                "This code cannot catch anything itself. A JavaScript wrapper calls {callee} inside \
                 `try`, and if that throws it sets `__THREW__` and returns as usual."
            }
            Why::ReadFlag(_) => {
                "Reads how {callee} ended: 0 for a return, 1 for an exception, or the address of a \
                 `jmp_buf` for a longjmp."
            }
            Why::ResetFlag(_) => {
                "Clears the flag again. Otherwise a caller further out would think that its own call had thrown."
            }

            Why::TestForThrow(_) => {
                "The two ways out of the `invoke` are now an ordinary branch: to the landing pad if \
                 {callee} threw, and onward if not. This test runs even when nothing is thrown."
            }
            Why::CannotThrow(_) => {
                "No C++ exception can come out of {callee}, so the invoke becomes a call and a jump."
            }
            Why::TestForForeignLongjmp(_) => {
                "The wrapper catches longjmps too, which leave neither 0 nor 1 in the flag. This \
                 function has no `setjmp`, so one from {callee} must be sent on."
            }
            Why::PassOnLongjmp => {
                "The longjmp is for a function further out, so it is thrown again with the same \
                 buffer and value."
            }
            Why::FindCatch(_) => {
                "In place of the landing pad, the runtime is asked to match the exception against \
                 the types caught here. It returns the exception."
            }
            Why::Selector(_) => {
                "The number of the type that matched is a second result, fetched with `getTempRet0`. \
                 Together the two make the pair that the landing pad gave."
            }
            Why::Resume(_) => {
                "Emscripten has no unwinder that could carry on. The runtime throws the exception again, and the \
                 next wrapper up the stack catches it."
            }
            Why::TypeId => {
                "Asks the runtime for the number of this type, to compare it with that of the exception."
            }

            Why::Longjmp(_) => {
                "WebAssembly cannot move its own call stack, so `longjmp` becomes a throw that carries \
                 the buffer and the value. Each caller of `setjmp` on the way checks whether the jump is for it."
            }
            Why::LongjmpAddress => "`longjmp` no longer exists, so this names its replacement.",
            Why::InvocationId => {
                "Nothing is stored in this slot. Its address tells this call of the function from \
                 any other that is running, so that a longjmp stops in the right one."
            }
            Why::SplitEntry => {
                "The entry block keeps only the stack slots, which must exist wherever a longjmp lands."
            }
            Why::KeptInEntry => "This stack slot moves up to stay in the entry block.",
            Why::Setjmp { .. } => {
                "No registers are saved. The buffer just records this call of the function and the \
                 label {label}, which stands for the place after this line."
            }
            Why::SetjmpResult(_) => {
                "`setjmp` returns twice, so what follows it is a block of its own. The result is 0 \
                 on first arrival, and the value given to `longjmp` after that."
            }
            Why::SetjmpDeleted => {
                "Nothing that this function calls can longjmp, so `setjmp` is deleted and its result is 0."
            }
            Why::AfterCall(_) => "The code goes on here when {callee} returns without a longjmp.",
            Why::RepairSsa => {
                "A longjmp can now get here without passing the definition of a value, so phis \
                 carry that value along the new edges."
            }

            Why::TestForEscapingThrow(_) => {
                "The wrapper is there for longjmps but catches exceptions too. Nothing here handles \
                 one from {callee}, so it must be sent on."
            }
            Why::PassOnThrow => "Fetches the exception that a wrapper caught, and throws it again.",
            Why::TestForLongjmp(_) => {
                "Did {callee} longjmp? Then the flag holds the buffer's address and `__threwValue` \
                 is not 0. This test runs after every call that might."
            }
            Why::LookUpLabel(_) | Why::LookUpCaught => {
                "Asks which `setjmp` of this call of the function filled the buffer. 0 means none did."
            }
            Why::CarryValue(_) => {
                "The longjmp is for this function. Its value is put aside for `setjmp` to return."
            }
            Why::NoLongjmp(_) => {
                "There was no longjmp, so the label will be -1, which matches no `setjmp`."
            }
            Why::JumpToLabel(_) => {
                "Goes to the place after the `setjmp` with this label, or with -1 carries on after \
                 the call of {callee}."
            }

            Why::Personality => "A function needs a personality before it can hold a catch.",
            Why::Dispatch => {
                "The function starts here with label -1, which runs it from the top. A caught \
                 longjmp comes back with the label of its `setjmp`."
            }
            Why::BecomesInvoke(_) => {
                "A longjmp out of {callee} is a Wasm exception, so the call becomes an invoke. \
                 Nothing is tested when it returns normally."
            }
            Why::LosesNounwind => {
                "A longjmp now unwinds, so this function can no longer be `nounwind`."
            }
            Why::UnwindsToHandler => {
                "What unwinds from here may be a longjmp for this function, so it goes to the \
                 longjmp handler instead of the caller."
            }
            Why::CatchLongjmp => {
                "Catches longjmps, which have tag 1, and no C++ exceptions. What was thrown is the \
                 address of the buffer and the value."
            }
            Why::ReturnToDispatch => {
                "The longjmp is for this function, so this leaves the catch block and goes to its label."
            }
        }
    }
}

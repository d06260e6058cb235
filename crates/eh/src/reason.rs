//! Why each line was inserted, and the words for it.

use crate::form2015::Why2015;
use crate::runtime::Routine;
use crate::{Personality, Placement, State, Store, StoreCause, sites};
use trylevel_ir::{Body, GlobalId, InstId, Module, Op, Origin, Reason, Traits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    NodeType,
    RecordType(Personality),
    Declares(Routine),
    DeclaresCookie,
    DeclaresPersonality,
    DeclaresLongjmpUnwind,
    SafeSeh,

    Record(Personality),
    MarksRecord,
    GuardSlot,
    Guard,
    SavesEsp,
    RefreshesEsp {
        after: InstId,
    },
    BaseState(State),
    ScopeTable(Personality),
    Node,
    Handler(Personality),
    KeepsOldHead,
    Link,
    Unlink {
        tail_call: bool,
    },

    Thunk {
        parent: GlobalId,
    },
    ThunkFindsTables,
    ThunkJumps,

    /// The prologue's store, under the `fewest` placement.
    FirstStateNeeded(State),
    Stores {
        store: Store,
        personality: Personality,
        placement: Placement,
    },
    Setjmp(Personality),
    SetjmpArgument {
        call: InstId,
    },
}

impl Reason for Why {
    fn explain(
        &self,
        module: &Module,
        body: Option<&Body>,
        readable: &dyn Fn(&str) -> String,
    ) -> String {
        match (*self, body) {
            (Why::Declares(routine), _) => {
                format!("The inserted code needs this declaration. It {}.", routine.purpose())
            }
            (Why::BaseState(_), _) => {
                "Every function starts in this state. Articles and debuggers call the state `trylevel`.".into()
            }
            (Why::FirstStateNeeded(state), _) => format!(
                "Nothing can throw before state {state} is needed, so the function starts in it and \
                 saves a store."
            ),
            (Why::Thunk { parent }, _) => format!(
                "This thunk is the frame handler that `{}` puts in its record. The C++ record has no \
                 field for the function's tables (its `FuncInfo`), so each function gets a thunk that \
                 knows where they are. `\"safeseh\"` lists it as a handler that Windows may call.",
                readable(&module.globals[parent].name.plain())
            ),
            (Why::Stores { store, personality, placement }, Some(body)) => {
                let call = store.serves.map(|call| name_call(module, body, call, readable));
                let does = match store.serves.filter(|_| placement == Placement::Scopes) {
                    Some(site) => what_a_site_does(module, body.op(site), personality),
                    None => raises(personality),
                };
                explain_store(store, call, does)
            }
            _ => self.fixed_words().into(),
        }
    }

    fn serves(&self) -> Option<InstId> {
        match *self {
            Why::Stores { store, .. } => store.serves,
            Why::RefreshesEsp { after: inst } | Why::SetjmpArgument { call: inst } => Some(inst),
            _ => None,
        }
    }
}

/// The state that a line stores, if the pass made it to store one.
pub fn stored_state(origin: &Origin) -> Option<State> {
    match origin.reason_as() {
        Some(&(Why::BaseState(state) | Why::FirstStateNeeded(state))) => Some(state),
        Some(Why::Stores { store, .. }) => Some(store.state),
        _ => origin.reason_as::<Why2015>()?.stored_state(),
    }
}

impl Why {
    fn fixed_words(self) -> &'static str {
        use Personality::{Cxx, Seh3, Seh4};
        match self {
            Why::NodeType => {
                "The part of a record that Windows itself reads, known as `EXCEPTION_REGISTRATION`: the next record in the chain, and the frame handler to call."
            }
            Why::RecordType(Cxx) => {
                "The C++ registration record holds the saved ESP, the next record in the chain, the frame handler and the state."
            }
            Why::RecordType(_) => {
                "The SEH registration record holds the saved ESP, a pointer to the exception's details, the next record in the chain, the frame handler, the scope table and the state."
            }
            Why::DeclaresCookie => {
                "The security cookie is a secret number that the C runtime picks at start-up. It lets the runtime notice that a record has been overwritten."
            }
            Why::DeclaresPersonality => {
                "Declares the personality function, which the input uses without declaring."
            }
            Why::DeclaresLongjmpUnwind => {
                "`longjmp` calls this function of the runtime to run the cleanups of the frame that it lands in."
            }
            Why::SafeSeh => {
                "`\"safeseh\"` lists this function as a frame handler. Windows calls only listed ones, so an overwritten record cannot send it to just any code."
            }

            Why::Record(Cxx) => {
                "Makes room on the stack for this function's registration record. Its 16 bytes hold the saved ESP, the next record in the chain, the frame handler and the state."
            }
            Why::Record(_) => {
                "Makes room on the stack for this function's registration record. Its 24 bytes hold the saved ESP, a pointer to the exception's details, the next record in the chain, the frame handler, the scope table and the state."
            }
            Why::MarksRecord => {
                "Tells the code generator which variable is the record, because the runtime finds the rest of the frame from it. This line produces no machine code."
            }
            Why::GuardSlot => {
                "Makes room for a guard value, which `_except_handler4` checks. The scope table says where it is."
            }
            Why::Guard => {
                "The guard value is EBP XOR the security cookie. `_except_handler4` checks it before it trusts the frame, and so notices a buffer overrun."
            }
            Why::SavesEsp => {
                "Saves the stack pointer, ESP, in the record. An exception may be thrown many calls deeper, and once it has been handled the function goes on with this value."
            }
            Why::RefreshesEsp { .. } => {
                "The line above moved ESP, so ESP is saved again. Otherwise the old value would come back after a catch block, and later calls would overwrite this memory."
            }
            Why::ScopeTable(Seh4) => {
                "Stores the address of the scope table, which says what each state means. The address is XORed with the security cookie, so that an attacker cannot put a forged table in its place."
            }
            Why::ScopeTable(_) => {
                "Stores the address of the scope table, which says what each state means. All SEH functions share one frame handler, and this is how it tells them apart."
            }
            Why::Node => {
                "The address of the record's Next field. `fs:[0]` and the chain point there, and not to the start of the record."
            }
            Why::Handler(Cxx) => {
                "Stores the frame handler, the function that Windows calls when an exception gets here. It is a thunk that passes this function's tables to `__CxxFrameHandler3`."
            }
            Why::Handler(_) => {
                "Stores the frame handler, the function that Windows calls when an exception gets here. It is the personality function itself, which finds the scope table in the record."
            }
            Why::KeepsOldHead => {
                "`fs:[0]` points to the first record in the chain, which belongs to a caller. That pointer is saved in this record's Next, so that the chain stays whole."
            }
            Why::Link => {
                "Links the record: it is now the first in the chain. From here on, Windows asks this function about every exception before it asks the callers."
            }
            Why::Unlink { tail_call: false } => {
                "Unlinks the record by giving `fs:[0]` its old value back. The record's memory is released when the function returns, so it must not stay in the chain."
            }
            Why::Unlink { tail_call: true } => {
                "Unlinks the record by giving `fs:[0]` its old value back. The `musttail` call below releases this frame, so the record must leave the chain first."
            }

            Why::ThunkFindsTables => {
                "The address of the function's `FuncInfo`, which leads to its unwind map, its try map and its catch blocks."
            }
            Why::ThunkJumps => {
                "Jumps to the personality function with the `FuncInfo` in EAX (`inreg`). The four arguments from Windows, of which the first is the `EXCEPTION_RECORD`, stay on the stack."
            }

            Why::Setjmp(Cxx) => {
                "`_setjmp3` is also given a function that unwinds, the current state and the tables, so that `longjmp` can destroy the objects made after this point."
            }
            Why::Setjmp(Seh3) => {
                "`_setjmp3` is also given a function that unwinds and the current state, so that `longjmp` can run the `__finally` of each `__try` entered after this point."
            }
            Why::Setjmp(Seh4) => {
                "`_setjmp3` is also given a function that unwinds, the current state and the security cookie, so that `longjmp` can run the `__finally` of each `__try` entered after this point."
            }
            Why::SetjmpArgument { .. } => {
                "An extra argument for the `_setjmp3` below, with which `longjmp` will unwind this frame."
            }
            Why::Stores { .. } => "Stores the state that the next call needs.",
            Why::Declares(_) | Why::BaseState(_) | Why::FirstStateNeeded(_) | Why::Thunk { .. } => {
                ""
            }
        }
    }
}

/// `` `step()` ``, or words for a call that has no name.
pub(crate) fn name_call(
    module: &Module,
    body: &Body,
    inst: InstId,
    readable: &dyn Fn(&str) -> String,
) -> String {
    match body.op(inst).as_call().map(|call| module.callee_name(call)) {
        Some(Some(name)) => format!("`{}`", readable(name)),
        Some(None) => "The indirect call".into(),
        None => format!("The `{}`", body.op(inst).opcode()),
    }
}

fn raises(personality: Personality) -> &'static str {
    if personality.is_seh() { "may fault or raise an exception" } else { "may throw" }
}

/// Under the `scopes` placement, more than calls that may throw need a state.
fn what_a_site_does(module: &Module, site: &Op, personality: Personality) -> &'static str {
    match site.as_call() {
        Some(call) if sites::begins_scope(module, call) || sites::ends_scope(module, call) => {
            "marks that what follows may fault"
        }
        Some(call) if !module.call_traits(call).contains(Traits::NOUNWIND) => raises(personality),
        _ => "may fault",
    }
}

/// What the state means is for [`Names`](crate::Names) to say.
fn explain_store(store: Store, call: Option<String>, does: &str) -> String {
    let (state, call) = (store.state, call.unwrap_or_else(|| "What follows".into()));
    let why_here = match store.cause {
        StoreCause::Changes { from } => &format!("Until here the state was {from}."),
        StoreCause::PathsDisagree => {
            "The code can get here in more than one way, and the state may differ between them."
        }
        StoreCause::AfterRuntime => {
            "The runtime changed the state when it caught an exception, and LLVM does not rely on what it left."
        }
        StoreCause::EveryCall => {
            "This placement stores it before every such call, whatever the state was."
        }
        StoreCause::Hoisted => {
            "It is stored early, to spare the code that follows a store. LLVM sometimes stores it there all the same."
        }
        StoreCause::LeavesLoop => "It is stored once before the loop, and not on every round.",
        StoreCause::AtMarker => {
            return format!(
                "{call} produces no code, but the code after it can fault or throw, and needs state {state}."
            );
        }
    };
    format!("{call} {does}, so the record must hold {state} by then. {why_here}")
}

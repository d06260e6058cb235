//! Why each line was inserted, and the words for it.

use crate::form2015::Why2015;
use crate::runtime::Routine;
use crate::{Action, Personality, Placement, State, Store, StoreCause, sites};
use trylevel_ir::{BlockId, Body, GlobalId, InstId, Module, Op, Origin, Reason, Traits};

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
    /// `scope` is the pad that the state stands for, and what it does.
    Stores {
        store: Store,
        scope: Option<(BlockId, Action)>,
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
                format!("Declared for the inserted code: it {}.", routine.purpose())
            }
            (Why::BaseState(state), _) => format!(
                "The state starts at {state}: no scope is live yet, so an exception has nothing to do here."
            ),
            (Why::FirstStateNeeded(state), _) => format!(
                "Nothing can raise before state {state} is needed, so the prologue stores it at once \
                 and a second store is saved."
            ),
            (Why::Thunk { parent }, _) => format!(
                "The handler that `{}` puts in its node. The C++ record has no field for the tables, \
                 so each function gets a stub that knows its own. `\"safeseh\"` lists the stub as a \
                 handler that Windows may call.",
                readable(&module.globals[parent].name.plain())
            ),
            (Why::Stores { store, scope, personality, placement }, Some(body)) => {
                let call = store.serves.map(|call| name_call(module, body, call, readable));
                let does = match store.serves.filter(|_| placement == Placement::Scopes) {
                    Some(site) => what_a_site_does(module, body.op(site), personality),
                    None => raises(personality),
                };
                explain_store(store, call, does, &describe_scope(body, scope, personality))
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
                "A node of the list at `fs:[0]`: the next older node, and the handler to call. It is all that Windows itself knows of a frame."
            }
            Why::RecordType(Cxx) => {
                "The C++ record: the saved ESP, the node and the state. The runtime finds the other two by their distance from the node."
            }
            Why::RecordType(_) => {
                "The SEH record: the saved ESP, a slot for the exception's details, the node, the scope table and the state."
            }
            Why::DeclaresCookie => {
                "A secret word that the C runtime picks at start-up. Whoever overwrites a record without knowing it is found out."
            }
            Why::DeclaresPersonality => {
                "The personality routine, which the text used without declaring."
            }
            Why::DeclaresLongjmpUnwind => {
                "The runtime routine that `longjmp` calls to unwind the frame it lands in."
            }
            Why::SafeSeh => {
                "`\"safeseh\"` lists this routine as a handler. Windows calls no other, so an overwritten node cannot point just anywhere."
            }

            Why::Record(Cxx) => {
                "Room in this frame for the 16-byte record: the saved ESP, the list node and the state."
            }
            Why::Record(_) => {
                "Room in this frame for the 24-byte record: the saved ESP, the exception's details, the list node, the scope table and the state."
            }
            Why::MarksRecord => {
                "Tells the back end which alloca is the record, since the runtime finds the whole frame from it. It emits no code."
            }
            Why::GuardSlot => {
                "A slot for the guard that `_except_handler4` checks. The scope table says where it is."
            }
            Why::Guard => {
                "The guard is EBP XOR the cookie. `_except_handler4` checks it before it trusts the frame, so a buffer overrun is noticed."
            }
            Why::SavesEsp => {
                "Saves ESP. A handler is reached deep in the thrower's stack, and the function goes on afterwards with this value."
            }
            Why::RefreshesEsp { .. } => {
                "The line above moved ESP, so it is saved again. Otherwise a catch would put back the old value, and later calls would overwrite this memory."
            }
            Why::ScopeTable(Seh4) => {
                "Stores the address of the scope table, which says what each state means. It is XORed with the cookie, so that it cannot be swapped for a forged table."
            }
            Why::ScopeTable(_) => {
                "Stores the address of the scope table, which says what each state means. All SEH functions share one handler, and this is how it tells them apart."
            }
            Why::Node => {
                "The address of the node inside the record. The list links nodes, not whole records."
            }
            Why::Handler(Cxx) => {
                "Names the routine that Windows calls for this frame: a stub that passes this function's tables to `__CxxFrameHandler3`."
            }
            Why::Handler(_) => {
                "Names the routine that Windows calls for this frame: the personality itself, which finds the scope table in the record."
            }
            Why::KeepsOldHead => {
                "`fs:[0]` points to the newest node, which belongs to some caller. It becomes this node's Next, so that the list stays whole."
            }
            Why::Link => {
                "Makes this node the head of the list. From here on, Windows asks this frame about every exception before its callers."
            }
            Why::Unlink { tail_call: false } => {
                "Puts the caller's node back at `fs:[0]`. The record dies with this frame, and must not stay on the list."
            }
            Why::Unlink { tail_call: true } => {
                "Puts the caller's node back at `fs:[0]`. The `musttail` call below gives up this frame, so the record must leave the list first."
            }

            Why::ThunkFindsTables => {
                "The address of the function's tables: the unwind map, the try map and the handlers."
            }
            Why::ThunkJumps => {
                "Jumps to the personality with the tables in EAX (`inreg`), and Windows' four arguments still on the stack."
            }

            Why::Setjmp(Cxx) => {
                "`_setjmp3` is also given an unwind routine, the state here and the tables, so that `longjmp` can run destructors down to this state."
            }
            Why::Setjmp(Seh3) => {
                "`_setjmp3` is also given an unwind routine and the state here, so that `longjmp` can run `__finally` blocks down to this state."
            }
            Why::Setjmp(Seh4) => {
                "`_setjmp3` is also given an unwind routine, the state here and the cookie, so that `longjmp` can run `__finally` blocks down to this state."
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

/// Finishes the sentence "f may throw ...".
fn describe_scope(
    body: &Body,
    scope: Option<(BlockId, Action)>,
    personality: Personality,
) -> String {
    let Some((pad, action)) = scope else {
        return "outside every scope, where this function has nothing to do".into();
    };
    let label = &body.blocks[pad].name;
    match action {
        Action::Try => format!("inside the `try` whose handlers are at `%{label}`"),
        Action::Catch => {
            format!("inside a handler of the `try` at `%{label}`, which must not catch it again")
        }
        Action::Except { .. } => format!("inside the `__try` whose filter is at `%{label}`"),
        Action::Cleanup(_) => match destroyed_by(body, pad) {
            Some(object) => {
                format!("while `%{object}` is alive and the cleanup at `%{label}` has to run")
            }
            None if personality.is_seh() => {
                format!("while the `__finally` at `%{label}` has to run")
            }
            None => format!("while the cleanup at `%{label}` has to run"),
        },
    }
}

/// The named local that a cleanup's first call is a method of.
fn destroyed_by(body: &Body, pad: BlockId) -> Option<&trylevel_ir::Name> {
    let call = body.blocks[pad].insts.iter().find_map(|&inst| body.op(inst).as_call())?;
    let this = &call.args.first().filter(|_| call.conv == trylevel_ir::CallConv::ThisCall)?.operand;
    let is_variable = matches!(body.op(body.definition(&this.value)?), Op::Alloca { .. });
    Some(&body.locals[this.value.as_local()?].name)
        .filter(|name| is_variable && name.text().is_some())
}

fn raises(personality: Personality) -> &'static str {
    if personality.is_seh() { "may fault or raise" } else { "may throw" }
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

fn explain_store(store: Store, call: Option<String>, does: &str, scope: &str) -> String {
    let (state, call) = (store.state, call.unwrap_or_else(|| "What follows".into()));
    let need = format!("{call} {does} {scope}, so the state must be {state}.");
    let why_here = match store.cause {
        StoreCause::Changes { from } => format!("Until here it was {from}."),
        StoreCause::PathsDisagree => {
            "The paths that lead here are not known to agree on it.".into()
        }
        StoreCause::AfterRuntime => {
            "The runtime has had a hand in it, and LLVM assumes nothing about what it left.".into()
        }
        StoreCause::EveryCall => {
            "This placement stores before every such call, whatever the state was.".into()
        }
        StoreCause::Hoisted => {
            "It is stored at the end of this block, so that the blocks that follow need not.".into()
        }
        StoreCause::LeavesLoop => {
            "It is stored once, ahead of the loop, rather than on every round.".into()
        }
        StoreCause::AtMarker => {
            return format!(
                "{call} emits no code, but what follows it can fault or raise and relies on this \
                 store of {state}."
            );
        }
    };
    format!("{need} {why_here}")
}

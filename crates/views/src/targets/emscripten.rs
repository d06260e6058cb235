//! Emscripten: which calls go through JavaScript, and what follows when one of them throws.

use trylevel_emscripten::Why;
use trylevel_ir::{BlockId, InstId, Op};
use trylevel_targets::is_real_call;
use trylevel_targets::itanium::{Actions, Tables};

use super::MOST_CALLS;
use super::account::{Account, step};
use super::itanium::{after_landing, label, pad_anchor};
use super::side::{Group, Listing, Side};

/// How an exception gets from a call to the code that deals with it.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    Direct,
    /// Without a pad, the call is wrapped only for the sake of `longjmp`.
    Wrapped(Option<BlockId>),
    /// By WebAssembly's own exceptions.
    Native(BlockId),
}

pub(super) fn listing(side: &Side) -> Listing {
    let function = side.subject.function;
    let lowered = side.subject.lowered().ok().and_then(|it| it.module.body(function));
    let tables = Tables::of(side.module(), function);
    let insts = side.body.walk().map(|(_, inst)| inst);
    let calls =
        insts.filter(|&it| is_real_call(side.module(), side.body.op(it)) && side.can_throw(it));

    let (mut groups, mut last) = (Vec::<Group>::new(), None);
    for inst in calls.take(MOST_CALLS + 1) {
        let is_wrapped = lowered.is_some_and(|body| {
            matches!(body.insts[inst].origin.reason_as(), Some(Why::Wrapped(_)))
        });
        let route = match *side.body.op(inst) {
            Op::Invoke { unwind, .. } => match side.body.op(side.body.head(unwind)) {
                Op::LandingPad { .. } if is_wrapped || lowered.is_none() => {
                    Route::Wrapped(Some(unwind))
                }
                Op::LandingPad { .. } => Route::Direct,
                _ => Route::Native(unwind),
            },
            _ if is_wrapped => Route::Wrapped(None),
            _ => Route::Direct,
        };
        if last.replace(route) != Some(route) {
            groups.push(group(side, route));
        }
        let mut call = side.entry(inst);
        call.account = account(side, tables.as_ref().map(|it| &it.actions), route, inst);
        groups.last_mut().expect("one was just begun").calls.push((Some(inst), call));
    }
    Listing { groups, caption: "Calls that cannot throw are left out.".into(), tables: Vec::new() }
}

fn group(side: &Side, route: Route) -> Group {
    let (title, meaning, pad) = match route {
        Route::Direct => ("Direct", "An exception passes this function by.".into(), None),
        Route::Wrapped(None) => (
            "Through JavaScript",
            "After each call, a flag is tested for a `longjmp`.".into(),
            None,
        ),
        Route::Wrapped(Some(pad)) => (
            "Through JavaScript",
            format!("After each call, a flag is tested. If it is set, {} runs.", label(side, pad)),
            Some(pad),
        ),
        Route::Native(pad) => {
            ("In a Wasm try", format!("An exception goes to {}.", label(side, pad)), Some(pad))
        }
    };
    Group { title: title.into(), meaning, anchor: pad_anchor(side, pad), ..Group::default() }
}

fn account(side: &Side, actions: Option<&Actions>, route: Route, inst: InstId) -> Account {
    let address = format!(
        "An exception comes out of {}. WebAssembly code cannot read its own stack, so there is no \
         return address to look up, and no table.",
        side.site_name(inst)
    );
    let mut told = vec![step("Return address", address)];
    let caught = "The call was made through a JavaScript function, which catches the exception, sets \
        the flag `__THREW__` and returns.";
    match route {
        Route::Direct => {
            told.push(step("Wrapper", "This call has none, so the browser discards the function's frame."));
            told.extend(after_landing(side, None, None));
        }
        Route::Wrapped(pad) => {
            let next = match pad {
                Some(pad) => format!(
                    "The function tests the flag and jumps to {}, which asks the runtime which type was thrown.",
                    label(side, pad)
                ),
                None => "The function tests the flag, finds that this is no `longjmp`, and throws again.".into(),
            };
            told.extend([step("Wrapper", caught), step("Flag", next)]);
            told.extend(after_landing(side, actions, pad));
        }
        Route::Native(pad) => told.push(step(
            "Handler",
            format!(
                "The call is inside one of WebAssembly's own `try` instructions, so the browser itself \
                 jumps to {}. The code there runs the cleanups and picks the catch block.",
                label(side, pad)
            ),
        )),
    }
    told
}

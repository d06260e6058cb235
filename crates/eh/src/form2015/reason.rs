//! Why each line was inserted that only the 2015 form has.

use crate::State;
use crate::reason::name_call;
use trylevel_ir::{BlockId, Body, InstId, Module, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why2015 {
    KeepsFramePointer,
    EscapesRecord,
    RecoversRecord,
    RestoresFrame,
    StoresPadState {
        call: InstId,
        state: State,
        pad: BlockId,
    },
    StoresBase {
        call: InstId,
        state: State,
    },
    /// The invoke's pad has no state.
    StoresZero {
        call: InstId,
    },
}

impl Reason for Why2015 {
    fn explain(
        &self,
        module: &Module,
        body: Option<&Body>,
        readable: &dyn Fn(&str) -> String,
    ) -> String {
        const ALWAYS: &str = "In 2015 every such call got a store, needed or not.";
        match (*self, body) {
            (Why2015::KeepsFramePointer, _) => "The runtime finds the frame through EBP, so the function must keep a frame pointer.".into(),
            (Why2015::EscapesRecord, _) => "Lets the catch blocks find the record. In 2015 they were separate functions.".into(),
            (Why2015::RecoversRecord, _) => "This handler has no record of its own. It finds its parent's from the EBP that the runtime passed, to store states there.".into(),
            (Why2015::RestoresFrame, _) => "The runtime jumps here with its own ESP and EBP. This puts the function's back, from the record.".into(),
            (Why2015::StoresPadState { call, state, pad }, Some(body)) => format!(
                "{} unwinds to `%{}`, whose actions were numbered as state {state}. {ALWAYS}",
                name_call(module, body, call, readable),
                body.blocks[pad].name
            ),
            (Why2015::StoresBase { call, state }, Some(body)) => format!(
                "{} has no pad, so it runs in the state that this function starts in, {state}. {ALWAYS}",
                name_call(module, body, call, readable)
            ),
            (Why2015::StoresZero { .. }, _) => "This invoke's pad lists no actions and so has no state. The 2015 pass stores 0 for it, by accident.".into(),
            (_, None) => ALWAYS.into(),
        }
    }

    fn serves(&self) -> Option<InstId> {
        match *self {
            Why2015::StoresPadState { call, .. }
            | Why2015::StoresBase { call, .. }
            | Why2015::StoresZero { call } => Some(call),
            _ => None,
        }
    }
}

impl Why2015 {
    pub(crate) fn stored_state(self) -> Option<State> {
        match self {
            Why2015::StoresPadState { state, .. } | Why2015::StoresBase { state, .. } => {
                Some(state)
            }
            Why2015::StoresZero { .. } => Some(State(0)),
            _ => None,
        }
    }
}

//! One target's form of the function, and what is made of it on the way to the page.

use std::rc::Rc;

use trylevel_eh::Lines;
use trylevel_ir::{Body, InstId, Module, Op, Traits};
use trylevel_protocol::{
    Anchor, CallGroup, EmscriptenMode, JoinedCall, State, Table, Target, Unavailable,
};
use trylevel_session::{Facts, Subject};

use crate::explain::Explainer;
use crate::explain::describe::call_name;
use crate::text::readable;

pub(super) struct Side<'a> {
    pub target: Target,
    pub subject: Subject<'a>,
    pub body: &'a Body,
    pub lines: Lines,
    pub explainer: Explainer<'a>,
    /// It is the text in the editor.
    pub is_own: bool,
}

/// All that one target has to show.
pub(super) struct Listing {
    pub groups: Vec<Group>,
    pub caption: String,
    pub tables: Vec<Table>,
}

/// A [`CallGroup`] whose calls still know their instructions.
#[derive(Default)]
pub(super) struct Group {
    pub title: String,
    pub state: Option<State>,
    pub meaning: String,
    pub anchor: Anchor,
    pub calls: Vec<(Option<InstId>, JoinedCall)>,
}

impl From<Group> for CallGroup {
    fn from(Group { title, state, meaning, anchor, calls }: Group) -> CallGroup {
        let calls = calls.into_iter().map(|(_, call)| call).collect();
        CallGroup { title, state, meaning, anchor, calls }
    }
}

impl<'a> Side<'a> {
    pub fn new(
        mut subject: Subject<'a>,
        target: Target,
        is_own: bool,
    ) -> Result<Self, Unavailable> {
        subject.options.emscripten =
            (target == Target::WasmExceptions).then_some(EmscriptenMode::WasmSjlj);
        let explainer = Explainer::of(&subject);
        let (body, lines) =
            (explainer.body(subject.function)?, Lines::of(explainer.module, subject.function));
        Ok(Side { target, body, lines, subject, explainer, is_own })
    }

    pub fn module(&self) -> &'a Module {
        self.explainer.module
    }

    pub fn facts(&self) -> Option<Rc<Facts>> {
        self.explainer.facts(self.subject.function)
    }

    pub fn is_lowered(&self) -> bool {
        matches!(self.target, Target::Emscripten | Target::WasmExceptions)
    }

    /// The mode that lowers everything.
    pub fn mode(&self) -> EmscriptenMode {
        self.subject.emscripten_mode()
    }

    /// The function's name, in backquotes.
    pub fn name(&self) -> String {
        format!("`{}`", readable(&self.subject.name()))
    }

    pub fn anchor(&self, inst: InstId) -> Anchor {
        self.adopt(self.explainer.anchor(self.subject.function, inst))
    }

    /// Another text has only the source's lines in common with what the rest of the page shows.
    pub fn adopt(&self, anchor: Anchor) -> Anchor {
        if self.is_own {
            anchor
        } else {
            Anchor { source_line: anchor.source_line, ..Anchor::default() }
        }
    }

    /// What an instruction is called in a sentence.
    pub fn site_name(&self, inst: InstId) -> String {
        site_name(self.module(), self.body, &self.lines, inst)
    }

    pub fn can_throw(&self, inst: InstId) -> bool {
        let call = self.body.op(inst).as_call();
        call.is_none_or(|call| !self.module().call_traits(call).contains(Traits::NOUNWIND))
    }

    /// An entry of the list, with no account yet.
    pub fn entry(&self, inst: InstId) -> JoinedCall {
        JoinedCall {
            name: self.site_name(inst),
            anchor: self.anchor(inst),
            ..JoinedCall::default()
        }
    }
}

pub(super) fn site_name(module: &Module, body: &Body, lines: &Lines, inst: InstId) -> String {
    match body.op(inst) {
        Op::Resume(_) => "the end of the cleanups".into(),
        op => match op.as_call() {
            Some(call) => match module.callee_name(call) {
                Some("_CxxThrowException" | "__cxa_throw" | "__cxa_rethrow") => {
                    "the `throw`".into()
                }
                Some(symbol) if trylevel_names::is_finally(symbol) => {
                    "the `__finally` block".into()
                }
                Some("__cxa_begin_catch") => "the start of a catch block".into(),
                Some("__cxa_end_catch") => "the end of a catch block".into(),
                _ => format!("`{}`", call_name(module, body, lines, inst)),
            },
            None => "an access to memory".into(),
        },
    }
}

/// A run of instructions, by its ends.
pub(super) fn run_name(module: &Module, body: &Body, lines: &Lines, sites: &[InstId]) -> String {
    let name = |&inst| site_name(module, body, lines, inst);
    match sites {
        [] => "no call".into(),
        [only] => name(only),
        [first, .., last] => format!("from {} to {}", name(first), name(last)),
    }
}

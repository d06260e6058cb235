//! What is said about an instruction, wherever it is shown: its anchor, its reason and its notes.

pub mod describe;
mod scopes;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use trylevel_ir::{Body, EntityRef, GlobalId, InstId, Module, Op, Origin};
use trylevel_protocol::{Anchor, Badge, BadgeRole, InstKey, Note, Placement, State, Unavailable};
use trylevel_session::{Facts, Pipeline, Reading, Subject, debug_info, severity};

use crate::text::readable;
use describe::Describer;
pub use scopes::Scopes;

#[derive(Clone)]
pub struct Explainer<'a> {
    pub reading: &'a Reading,
    pub module: &'a Module,
    /// The source of the personality switch's notes, if they are shown.
    notes_from: Option<&'a Pipeline>,
    /// The source of what is said of calls and pads, once the module has its stores.
    states_from: Option<(&'a Pipeline, Placement)>,
    /// On the left of a comparison, the last module that both sides come from.
    shared: Option<&'a Module>,
    in_main_file: RefCell<FxHashMap<GlobalId, bool>>,
}

impl<'a> Explainer<'a> {
    pub fn new(reading: &'a Reading, module: &'a Module) -> Explainer<'a> {
        Explainer {
            reading,
            module,
            notes_from: None,
            states_from: None,
            shared: None,
            in_main_file: RefCell::default(),
        }
    }

    /// Explains the module after its last stage.
    pub fn of(subject: &Subject<'a>) -> Explainer<'a> {
        Explainer::placed(subject, subject.options.placement)
    }

    /// The same, with the stores of some other placement.
    pub fn placed(subject: &Subject<'a>, placement: Placement) -> Explainer<'a> {
        Explainer {
            states_from: Some((subject.pipeline, placement)),
            ..Explainer::new(subject.reading, &subject.pipeline.stored(placement).module)
        }
    }

    pub fn with_notes(self, pipeline: &'a Pipeline) -> Explainer<'a> {
        Explainer { notes_from: Some(pipeline), ..self }
    }

    /// Two passes over one module give the same ids to different new lines, which must not light
    /// each other. So on one side, only the lines of `shared` keep their keys.
    pub fn sharing_only(self, shared: &'a Module) -> Explainer<'a> {
        Explainer { shared: Some(shared), ..self }
    }

    pub fn key(&self, function: GlobalId, inst: InstId) -> Option<InstKey> {
        let is_shared = |shared: &Module| {
            shared.globals.is_valid(function)
                && shared.body(function).is_some_and(|body| body.insts.is_valid(inst))
        };
        self.shared
            .is_none_or(is_shared)
            .then(|| InstKey { function: function.index() as u32, inst: inst.index() as u32 })
    }

    pub fn body(&self, function: GlobalId) -> Result<&'a Body, Unavailable> {
        self.module.body(function).ok_or_else(|| "This function could not be read.".into())
    }

    pub fn facts(&self, function: GlobalId) -> Option<Rc<Facts>> {
        let (pipeline, placement) = self.states_from?;
        pipeline.facts(function, placement)
    }

    /// The state that an instruction stores, runs in or, being a pad, stands for.
    pub fn state(&self, function: GlobalId, id: InstId) -> Option<State> {
        let stored = trylevel_eh::stored_state(&self.module.body(function)?.insts[id].origin);
        stored.or_else(|| self.facts(function)?.state(id)).map(|state| State(state.0))
    }

    pub fn anchor(&self, function: GlobalId, id: InstId) -> Anchor {
        let Some(body) = self.module.body(function) else { return Anchor::default() };
        let inst = &body.insts[id];
        let reason = inst.origin.reason.as_deref();
        let serves = reason.and_then(|reason| reason.serves());
        // An inserted line is in neither text, so it points at the line that it is there for.
        let mut written =
            [Some(inst), serves.map(|served| &body.insts[served])].into_iter().flatten();
        let in_main_file = self.is_in_main_file(function);
        Anchor {
            insts: self.key(function, id).into_iter().collect(),
            serves: serves.and_then(|served| self.key(function, served)),
            state: self.state(function, id),
            input_line: written.clone().find_map(|inst| self.reading.line_of(inst.origin.span())),
            source_line: written.find_map(|inst| {
                in_main_file.then(|| debug_info::source_line(self.module, inst))?
            }),
        }
    }

    /// Why the instruction was inserted or changed, and what it has to do with the state.
    pub fn reason(&self, function: GlobalId, id: InstId) -> Option<String> {
        let body = self.module.body(function)?;
        let origin = &body.insts[id].origin;
        let sentences = [
            self.about_store(function, origin),
            self.explain(origin, Some(body)),
            self.about_state(function, body, id),
        ];
        sentences.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
    }

    pub fn explain(&self, origin: &Origin, body: Option<&Body>) -> Option<String> {
        Some(origin.reason.as_ref()?.explain(self.module, body, &readable))
    }

    /// The notes on an instruction or, with none, on the function's header.
    pub fn notes(&self, function: GlobalId, inst: Option<InstId>) -> Vec<Note> {
        let losses =
            self.notes_from.into_iter().flat_map(|pipeline| pipeline.losses_at(function, inst));
        losses
            .map(|loss| Note { severity: severity(loss.severity), text: loss.message.clone() })
            .collect()
    }

    /// What the state means that the pass stores here.
    fn about_store(&self, function: GlobalId, origin: &Origin) -> Option<String> {
        let (state, facts) = (trylevel_eh::stored_state(origin)?, self.facts(function)?);
        Some(format!("Stores {}.", facts.names.state_in_full(state)))
    }

    fn about_state(&self, function: GlobalId, body: &Body, id: InstId) -> Option<String> {
        let facts = self.facts(function)?;
        if let Some(call) = facts.call(id) {
            return Some(call.explain(self.module, body, &facts.names));
        }
        let state = facts.state(id)?;
        let describer = Describer { module: self.module, body, facts: &facts };
        let in_full = facts.names.state_in_full(state);
        Some(match body.op(id) {
            op if op.is_pad() => {
                format!("This pad belongs to {in_full}. {}", describer.unwinding(state))
            }
            Op::Store { .. } => format!("Stores {in_full}."),
            _ if facts.win64.is_some() => format!(
                "The return address of this call lies in a range that stands for {in_full}."
            ),
            _ => format!("This call must run in {in_full}."),
        })
    }

    fn is_in_main_file(&self, function: GlobalId) -> bool {
        *self
            .in_main_file
            .borrow_mut()
            .entry(function)
            .or_insert_with(|| debug_info::is_in_main_file(self.module, function))
    }
}

/// The badge of an instruction that has this anchor.
pub fn badge(op: &Op, anchor: &Anchor) -> Option<Badge> {
    let role = match op {
        Op::Store { .. } => BadgeRole::Store,
        _ if op.is_pad() => BadgeRole::Pad,
        _ => op.as_call().map(|_| BadgeRole::Call)?,
    };
    Some(Badge { state: anchor.state?, role })
}

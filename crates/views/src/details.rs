//! All that the analysis says of one function, as plain data and with nothing left out.

use trylevel_eh::{Action, State, Verdict};
use trylevel_ir::{BlockId, Body, GlobalId, InstId, Op};
use trylevel_protocol::{Personality, Placement, Target};
use trylevel_session::{Subject, from_eh_personality};

use crate::explain::{Explainer, Scopes};

#[derive(Default)]
pub struct Details {
    pub personality: Personality,
    /// From state 0 up.
    pub states: Vec<StateDetail>,
    pub stores: Vec<Site>,
    pub calls: Vec<Site>,
    /// Empty if the function came with its record.
    pub store_counts: Vec<(Placement, u32)>,
}

pub struct StateDetail {
    pub parent: i32,
    pub action: Action,
    /// The label of its pad.
    pub pad: String,
    pub line: Option<u32>,
    /// That of the object's declaration, or of the `try` or the first `catch`.
    pub source_line: Option<u32>,
    pub unwinding: String,
}

/// A state store or a call.
pub struct Site {
    pub block: String,
    /// For a store, the line of the call that needs it.
    pub line: Option<u32>,
    pub source_line: Option<u32>,
    pub state: Option<i32>,
    pub callee: Option<String>,
    /// The label of the pad that it unwinds to, on a target that has no states.
    pub landing_pad: Option<String>,
    pub verdict: Option<Verdict>,
    pub reason: String,
}

impl Site {
    pub(crate) fn of(
        explainer: &Explainer,
        function: GlobalId,
        body: &Body,
        block: BlockId,
        inst: InstId,
    ) -> Site {
        let anchor = explainer.anchor(function, inst);
        let callee = body.op(inst).as_call().and_then(|call| explainer.module.callee_name(call));
        // The prologue's store is there for no line, though it borrows that of the first instruction.
        let is_of_prologue = body.op(inst).as_call().is_none()
            && block == body.entry()
            && anchor.input_line.is_none();
        Site {
            block: body.blocks[block].name.plain().into(),
            line: anchor.input_line,
            source_line: anchor.source_line.filter(|_| !is_of_prologue),
            state: anchor.state.map(|state| state.0),
            callee: callee.map(str::to_owned),
            landing_pad: None,
            verdict: None,
            reason: explainer.reason(function, inst).unwrap_or_default(),
        }
    }
}

/// `None` if the function is for Win32 and has no record.
pub fn details(subject: &Subject) -> Option<Details> {
    match subject.reading.form.target()? {
        Target::Win32 => of_states(subject),
        target => Some(Details {
            states: of_states(subject).unwrap_or_default().states,
            calls: crate::targets::calls(subject, target),
            ..Details::default()
        }),
    }
}

fn of_states(subject: &Subject) -> Option<Details> {
    let scopes = Scopes::of(subject).ok()?;
    let (explainer, function, describer) = (&scopes.explainer, scopes.function, scopes.describer());
    let body = describer.body;
    let numbering = &scopes.facts.numbering;
    let states = (0..).map(State).zip(&numbering.states).map(|(state, row)| StateDetail {
        parent: row.parent.0,
        action: row.action,
        pad: body.blocks[row.pad].name.plain().into(),
        line: scopes.anchor(state).input_line,
        source_line: scopes.facts.names.state(state).scope.first_line,
        unwinding: describer.unwinding(state),
    });

    let (mut stores, mut calls) = (Vec::new(), Vec::new());
    for (block, inst) in body.walk() {
        let op = body.op(inst);
        if !matches!(op, Op::Store { .. }) && op.as_call().is_none() {
            continue;
        }
        let verdict = scopes.facts.call(inst).map(|call| call.verdict);
        let sites = if op.as_call().is_some() { &mut calls } else { &mut stores };
        if explainer.state(function, inst).is_some() || verdict.is_some() {
            sites.push(Site { verdict, ..Site::of(explainer, function, body, block, inst) });
        }
    }
    Some(Details {
        personality: from_eh_personality(numbering.personality),
        states: states.collect(),
        stores,
        calls,
        store_counts: subject.pipeline.store_counts(function),
    })
}

//! All that the analysis says of one function, as plain data and with nothing left out.

use trylevel_eh::{Action, State, Verdict};
use trylevel_ir::Op;
use trylevel_protocol::{Options, Personality, Placement};

use crate::Session;
use crate::pipeline::from_eh_personality;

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
    pub unwinding: String,
}

/// A state store or a call.
pub struct Site {
    pub block: String,
    /// For a store, the line of the call that needs it.
    pub line: Option<u32>,
    pub state: Option<i32>,
    pub callee: Option<String>,
    pub verdict: Option<Verdict>,
    pub reason: String,
}

impl Session {
    /// `None` if the function that the options name has no record.
    pub fn details(&self, options: &Options) -> Option<Details> {
        let subject = self.subject(options).ok()?;
        let (explainer, function, describer) =
            (&subject.explainer, subject.function, subject.describer());
        let body = describer.body;
        let numbering = &subject.facts.numbering;
        let states = (0..).map(State).zip(&numbering.states).map(|(state, row)| StateDetail {
            parent: row.parent.0,
            action: row.action,
            pad: body.blocks[row.pad].name.plain().into(),
            line: subject.anchor(state).input_line,
            unwinding: describer.unwinding(state),
        });

        let (mut stores, mut calls) = (Vec::new(), Vec::new());
        for (block, inst) in body.walk() {
            let op = body.op(inst);
            if !matches!(op, Op::Store { .. }) && op.as_call().is_none() {
                continue;
            }
            let anchor = explainer.anchor(function, inst);
            let verdict = subject.facts.call(inst).map(|call| call.verdict);
            let sites = if op.as_call().is_some() { &mut calls } else { &mut stores };
            if anchor.state.is_some() || verdict.is_some() {
                sites.push(Site {
                    block: body.blocks[block].name.plain().into(),
                    line: anchor.input_line,
                    state: anchor.state.map(|state| state.0),
                    callee: op
                        .as_call()
                        .and_then(|call| explainer.module.callee_name(call))
                        .map(str::to_owned),
                    verdict,
                    reason: explainer.reason(function, inst).unwrap_or_default(),
                });
            }
        }
        Some(Details {
            personality: from_eh_personality(numbering.personality),
            states: states.collect(),
            stores,
            calls,
            store_counts: self.pipeline(options).store_counts(function),
        })
    }
}

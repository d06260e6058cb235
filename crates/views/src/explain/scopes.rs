//! The states of a function that has a record, and the pads that they stand for.

use std::rc::Rc;

use trylevel_eh::{self as eh, Outcome};
use trylevel_ir::{Body, GlobalId};
use trylevel_protocol::{Anchor, State, Unavailable};
use trylevel_session::{Facts, Subject};

use super::{Describer, Explainer};
use crate::text::readable;

pub struct Scopes<'a> {
    pub explainer: Explainer<'a>,
    pub function: GlobalId,
    pub body: &'a Body,
    pub facts: Rc<Facts>,
}

impl<'a> Scopes<'a> {
    /// Fails with the reason why the function has no states.
    pub fn of(subject: &Subject<'a>) -> Result<Scopes<'a>, Unavailable> {
        let (explainer, function) = (Explainer::of(subject), subject.function);
        let facts = explainer.facts(function).ok_or_else(|| {
            match subject.pipeline.lowering().outcome(function) {
                Some(Outcome::LeftAlone(why)) => {
                    format!(
                        "This function has no states. {}",
                        why.explain(explainer.module, &readable)
                    )
                }
                _ => "This function has no states.".into(),
            }
        })?;
        Ok(Scopes { body: explainer.body(function)?, explainer, function, facts })
    }

    pub fn describer(&self) -> Describer<'_> {
        Describer { module: self.explainer.module, body: self.body, facts: &self.facts }
    }

    /// That of the pad which the state stands for.
    pub fn anchor(&self, state: eh::State) -> Anchor {
        let pad = self.facts.numbering.row(state).map(|row| self.body.head(row.pad));
        let anchor = pad.map(|pad| self.explainer.anchor(self.function, pad)).unwrap_or_default();
        Anchor { state: Some(State(state.0)), ..anchor }
    }
}

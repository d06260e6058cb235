//! What the states of a function mean: its record, the tree of states, and the runtime's tables.

mod comparison;
mod maps;
mod record;

use std::rc::Rc;

use trylevel_eh::{self as eh, Outcome, form2015};
use trylevel_ir::{GlobalId, Item};
use trylevel_protocol::{Anchor, Options, State, StateNode, Tables, Unavailable};

use crate::Session;
use crate::describe::Describer;
use crate::diff::lines_with_states;
use crate::explain::Explainer;
use crate::export::file_stem;
use crate::facts::Facts;
use crate::overview::unavailable;
use crate::text::readable;

/// The most states, rows of one table, or lines that are sent.
const MOST_ROWS: usize = 300;

/// One function with a record, after the last stage.
pub(crate) struct Subject<'a> {
    pub explainer: Explainer<'a>,
    pub function: GlobalId,
    body: &'a trylevel_ir::Body,
    pub facts: Rc<Facts>,
}

impl Session {
    pub(crate) fn tables(&self, options: &Options) -> Result<Tables, Unavailable> {
        // An outlined handler of 2015 has no tables but its parent's.
        let parent =
            form2015::parent_of(&self.pipeline(options).switched().module, self.selected(options)?);
        let parent = parent.map(|parent| self.function_name(options, parent));
        let options = &Options { function: parent.or(options.function.clone()), ..options.clone() };
        let subject = self.subject(options)?;
        let items = [Item::Global(subject.function)];
        let explainer = Explainer::of_states(self, self.pipeline(options), options.placement);
        let mut uses = lines_with_states(explainer, &items, MOST_ROWS + 1);
        let numbering = &subject.facts.numbering;
        let handlers: usize = numbering.tries.iter().map(|block| block.handlers.len()).sum();
        let is_cut =
            [uses.len(), numbering.states.len() + 1, handlers].iter().any(|&rows| rows > MOST_ROWS);
        uses.truncate(MOST_ROWS);
        Ok(Tables {
            file_stem: file_stem(&self.function_name(options, subject.function)),
            record: record::layout(
                numbering.personality,
                &self.function_name(options, subject.function),
            ),
            tree: subject.tree(MOST_ROWS),
            tables: maps::of(&subject),
            uses,
            left_out: is_cut.then(|| {
                format!("This function is large, so each list stops at {MOST_ROWS} rows.")
            }),
        })
    }

    /// The function on view, or else why it has no states.
    pub(crate) fn subject(&self, options: &Options) -> Result<Subject<'_>, Unavailable> {
        let function = self.selected(options)?;
        let pipeline = self.pipeline(options);
        let explainer = Explainer::of_states(self, pipeline, options.placement);
        let facts = explainer.facts(function).ok_or_else(|| {
            match pipeline.lowering().outcome(function) {
                Some(Outcome::LeftAlone(why)) => unavailable(&format!(
                    "This function has no states. {}",
                    why.explain(explainer.module, &readable)
                )),
                _ => unavailable("This function has no states."),
            }
        })?;
        Ok(Subject { body: explainer.body(function)?, explainer, function, facts })
    }
}

impl Subject<'_> {
    pub fn describer(&self) -> Describer<'_> {
        Describer { module: self.explainer.module, body: self.body, facts: &self.facts }
    }

    /// That of the pad which the state stands for.
    pub fn anchor(&self, state: eh::State) -> Anchor {
        let pad = self.facts.numbering.row(state).map(|row| self.body.head(row.pad));
        let anchor = pad.map(|pad| self.explainer.anchor(self.function, pad)).unwrap_or_default();
        Anchor { state: Some(State(state.0)), ..anchor }
    }

    fn tree(&self, limit: usize) -> Vec<StateNode> {
        let numbering = &self.facts.numbering;
        // The base state, whichever number it has, is at index 0.
        let index = |state: eh::State| (state.0 + 1).max(0) as usize;
        let mut children = vec![Vec::new(); numbering.states.len() + 1];
        for (state, row) in (0..).zip(&numbering.states) {
            children[index(row.parent)].push(eh::State(state));
        }

        let describer = self.describer();
        let mut tree = Vec::new();
        let mut pending = vec![(numbering.personality.base_state(), None, 0)];
        while let Some((state, parent, depth)) = pending.pop().filter(|_| tree.len() < limit) {
            let own_index = Some(tree.len() as u32);
            pending.extend(
                children[index(state)].iter().rev().map(|&child| (child, own_index, depth + 1)),
            );
            let (title, unwinding) = (describer.title(state), describer.unwinding(state));
            tree.push(StateNode {
                state: State(state.0),
                parent,
                depth,
                title,
                unwinding,
                anchor: self.anchor(state),
            });
        }
        tree
    }
}

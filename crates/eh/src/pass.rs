//! The two stages, run over a whole module.

use crate::record::Record;
use crate::scope::{self, Refusal};
use crate::{
    CallFact, Funclets, LeftAlone, Numbering, Personality, Placed, Placement, State, form2015,
    numbering, placement, prepare, registration, setjmp, stores,
};
use rustc_hash::FxHashMap;
use trylevel_ir::{Body, Diagnostic, GlobalId, InstId, Module};

/// What the first stage did, and what the second needs.
#[derive(Clone, Debug, Default)]
pub struct Lowering {
    /// One for each function that had a readable body, in text order.
    pub outcomes: Vec<(GlobalId, Outcome)>,
    pub diagnostics: Vec<Diagnostic>,
    positions: FxHashMap<GlobalId, usize>,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Transformed(Box<Analysis>),
    LeftAlone(LeftAlone),
    /// It has an error, which is among the diagnostics.
    Faulty,
}

#[derive(Clone, Debug)]
pub struct Analysis {
    pub numbering: Numbering,
    pub funclets: Funclets,
    /// The handler that the node names: this function's thunk, or the SEH personality.
    pub handler: GlobalId,
    pub(crate) record: Record,
    pub(crate) rules: Rules,
}

/// Whose rules the second stage follows.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rules {
    /// `first_store` is the prologue's, which a placement may change.
    Today { first_store: InstId },
    /// `base` is what a plain call stores.
    Of2015 { base: State },
}

/// The first stage. Every function with a body must have passed the verifier.
pub fn register(module: &mut Module) -> Lowering {
    if trylevel_win32::is_of_2015(module) {
        return form2015::register(module);
    }
    let mut lowering = Lowering::default();
    for id in module.bodies().map(|(id, _)| id).collect::<Vec<_>>() {
        let mut warnings = Vec::new();
        let result = register_function(module, id, &mut warnings);
        lowering.add(module, id, result, warnings);
    }
    lowering
}

fn register_function(
    module: &mut Module,
    id: GlobalId,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Analysis, Refusal> {
    let personality = scope::admit(module, id)?;
    let funclets = prepare::function(module, id, personality, warnings)?;
    if funclets.pads.all.is_empty() {
        return Err(LeftAlone::NoPads.into());
    }

    let body = module.body(id).expect("it was admitted");
    let numbering = numbering::number(body, &funclets.pads, personality)?;
    warnings.extend(numbering::null_filters(body, &numbering));

    let handler = registration::declare_handler(module, id, personality);
    let (record, first_store) = registration::insert(module, id, personality, handler);
    Ok(Analysis { numbering, funclets, handler, record, rules: Rules::Today { first_store } })
}

impl Lowering {
    /// For a module that is not for Windows, of which every function is left alone.
    pub fn of_other_target(module: &Module) -> Lowering {
        let mut lowering = Lowering::default();
        for (id, _) in module.bodies() {
            lowering.add(module, id, Err(LeftAlone::OtherTarget.into()), Vec::new());
        }
        lowering
    }

    /// The second stage, on the module as [`register`] left it, or a clone of that.
    pub fn store_states(&self, module: &mut Module, placement: Placement) {
        let chosen = module.map_bodies(|id, body| {
            let analysis = self.analysis(id)?;
            Some((id, analysis, analysis.place(module, body, placement)))
        });
        for (id, analysis, placed) in chosen.into_iter().flatten() {
            module.edit_body(id, |module, body| match analysis.rules {
                Rules::Today { first_store } => {
                    placed.initial.inspect(|&state| stores::start_in(body, first_store, state));
                    stores::insert(module, body, analysis, &placed);
                    setjmp::rewrite(module, body, id, analysis);
                }
                Rules::Of2015 { .. } => form2015::insert_stores(module, body, analysis, &placed),
            });
        }
    }

    /// Where the stores of one function would go. `module` is as [`register`] left it.
    pub fn place(&self, module: &Module, id: GlobalId, placement: Placement) -> Option<Placed> {
        Some(self.analysis(id)?.place(module, module.body(id)?, placement))
    }

    /// One fact for each of the user's calls and invokes in a function, in text order. `module` is
    /// as [`register`] left it.
    pub fn call_facts(
        &self,
        module: &Module,
        id: GlobalId,
        placement: Placement,
    ) -> Option<Vec<CallFact>> {
        let (body, analysis) = (module.body(id)?, self.analysis(id)?);
        let placed = analysis.place(module, body, placement);
        Some(match analysis.rules {
            Rules::Today { .. } => placement::call_facts(module, body, analysis, &placed),
            Rules::Of2015 { .. } => form2015::call_facts(module, body, &placed),
        })
    }

    /// A note for each place in a function where the placement has had to guess which scope the code
    /// is in. Only [`Placement::Scopes`] guesses. `module` is as [`register`] left it.
    pub fn doubts(&self, module: &Module, id: GlobalId, placement: Placement) -> Vec<Diagnostic> {
        match (placement, self.analysis(id)) {
            (Placement::Scopes, Some(analysis @ Analysis { rules: Rules::Today { .. }, .. })) => {
                let notes = placement::doubts(module, id, analysis).into_iter();
                notes.map(|note| note.in_function(id)).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn outcome(&self, id: GlobalId) -> Option<&Outcome> {
        Some(&self.outcomes[*self.positions.get(&id)?].1)
    }

    pub fn analysis(&self, id: GlobalId) -> Option<&Analysis> {
        match self.outcome(id)? {
            Outcome::Transformed(analysis) => Some(analysis),
            _ => None,
        }
    }

    /// Records what became of the next function in the text.
    pub(crate) fn add(
        &mut self,
        module: &Module,
        id: GlobalId,
        result: Result<Analysis, Refusal>,
        mut found: Vec<Diagnostic>,
    ) {
        let outcome = match result {
            Ok(analysis) => Outcome::Transformed(Box::new(analysis)),
            Err(Refusal::LeftAlone(why)) => {
                found.extend(scope::surprise(module, id, &why));
                Outcome::LeftAlone(why)
            }
            Err(Refusal::Error(error)) => {
                found.push(*error);
                Outcome::Faulty
            }
        };
        self.diagnostics.extend(found.into_iter().map(|found| found.in_function(id)));
        self.positions.insert(id, self.outcomes.len());
        self.outcomes.push((id, outcome));
    }
}

impl Analysis {
    pub fn personality(&self) -> Personality {
        self.numbering.personality
    }

    fn place(&self, module: &Module, body: &Body, placement: Placement) -> Placed {
        match self.rules {
            Rules::Today { .. } => placement::place(module, body, self, placement),
            Rules::Of2015 { base } => form2015::place(module, body, self, base),
        }
    }
}

//! The two stages, run over a whole module.

use crate::record::Record;
use crate::{
    Action, Funclets, LeftAlone, Numbering, Personality, Placed, Placement, numbering, placement,
    registration, scope, separate, setjmp, stores,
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
    asynchronous: bool,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Transformed(Box<Analysis>),
    LeftAlone(LeftAlone),
    /// It has an error: one that the caller knew of, or one among the diagnostics.
    Faulty,
}

#[derive(Clone, Debug)]
pub struct Analysis {
    pub numbering: Numbering,
    pub funclets: Funclets,
    /// The handler that the node names: this function's thunk, or the SEH personality.
    pub handler: GlobalId,
    pub(crate) record: Record,
    /// The prologue's store of the base state.
    pub first_store: InstId,
}

/// The first stage. Functions for which `is_faulty` holds are passed over; the rest must have
/// passed the verifier.
pub fn register(module: &mut Module, is_faulty: &dyn Fn(GlobalId) -> bool) -> Lowering {
    let mut lowering =
        Lowering { asynchronous: crate::is_asynchronous(module), ..Lowering::default() };
    let functions: Vec<GlobalId> = module.bodies().map(|(id, _)| id).collect();
    for id in functions {
        let mut diagnostics = Vec::new();
        let outcome = match is_faulty(id) {
            true => Outcome::Faulty,
            false => register_one(module, id, &mut diagnostics).unwrap_or_else(|error| {
                diagnostics.push(error);
                Outcome::Faulty
            }),
        };
        lowering.diagnostics.extend(diagnostics.into_iter().map(|found| found.in_function(id)));
        lowering.positions.insert(id, lowering.outcomes.len());
        lowering.outcomes.push((id, outcome));
    }
    lowering
}

fn body(module: &Module, id: GlobalId) -> &Body {
    module.body(id).expect("only functions with a body have an outcome")
}

fn register_one(
    module: &mut Module,
    id: GlobalId,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Outcome, Diagnostic> {
    let personality = match scope::admit(module, id, body(module, id))? {
        Ok(personality) => personality,
        Err(why) => {
            diagnostics.extend(surprise(module, id, &why));
            return Ok(Outcome::LeftAlone(why));
        }
    };
    let mut funclets = Funclets::of(body(module, id));
    let numbering = numbering::number(body(module, id), &funclets.pads, personality)?;
    diagnostics.extend(null_filters(body(module, id), &numbering));

    if separate::shares_calls(module, body(module, id), &funclets) {
        match module.edit_body(id, |_, body| separate::separate_funclets(body)) {
            Ok(()) => funclets = Funclets::of(body(module, id)),
            Err(why) => {
                diagnostics.push(Diagnostic { severity: trylevel_ir::Severity::Warning, ..why })
            }
        }
    }
    let handler = registration::declare_handler(module, id, personality);
    let (record, first_store) = registration::insert(module, id, personality, handler);
    Ok(Outcome::Transformed(Box::new(Analysis {
        numbering,
        funclets,
        handler,
        record,
        first_store,
    })))
}

/// The reasons for doing nothing that a user would not think to look for.
fn surprise(module: &Module, id: GlobalId, why: &LeftAlone) -> Option<Diagnostic> {
    match why {
        LeftAlone::VanishedTry(escape) => Some(
            Diagnostic::warning(
                body(module, id).insts[*escape].origin.span(),
                "clang dropped this function's `__try`, because the block holds no call",
            )
            .with_help(
                "put the access in a function of its own, or compile with `-fasync-exceptions`",
            ),
        ),
        LeftAlone::AlreadyLowered => Some(Diagnostic::note(
            module.globals[id].origin.span(),
            "this function has been through the pass already, so no second record is added",
        )),
        _ => None,
    }
}

fn null_filters<'a>(
    body: &'a Body,
    numbering: &'a Numbering,
) -> impl Iterator<Item = Diagnostic> + 'a {
    numbering.states.iter().filter_map(|row| {
        let Action::Except { filter: None, handler } = row.action else { return None };
        let span = body.insts[body.head(handler)].origin.span();
        let message =
            "a null filter is not a catch-all on x86: the runtime takes it for a `__finally`";
        Some(Diagnostic::warning(span, message).with_help("name a filter function that returns 1"))
    })
}

impl Lowering {
    pub fn outcome(&self, id: GlobalId) -> Option<&Outcome> {
        Some(&self.outcomes[*self.positions.get(&id)?].1)
    }

    pub fn analysis(&self, id: GlobalId) -> Option<&Analysis> {
        match self.outcome(id)? {
            Outcome::Transformed(analysis) => Some(analysis),
            _ => None,
        }
    }

    /// Where the stores of one function would go. `module` is as [`register`] left it.
    pub fn place(&self, module: &Module, id: GlobalId, placement: Placement) -> Option<Placed> {
        let analysis = self.analysis(id)?;
        Some(placement::place(module, body(module, id), analysis, placement, self.asynchronous))
    }

    /// The second stage, on the module as [`register`] left it, or a clone of that.
    pub fn store_states(&self, module: &mut Module, placement: Placement) {
        for &(id, _) in &self.outcomes {
            self.store_states_in(module, id, placement);
        }
    }

    /// The second stage for one function.
    pub fn store_states_in(&self, module: &mut Module, id: GlobalId, placement: Placement) {
        let (Some(analysis), Some(placed)) = (self.analysis(id), self.place(module, id, placement))
        else {
            return;
        };
        module.edit_body(id, |module, body| {
            stores::insert(module, body, analysis, &placed);
            setjmp::rewrite(module, body, id, analysis);
        });
    }
}

impl Analysis {
    pub fn personality(&self) -> Personality {
        self.numbering.personality
    }
}

//! The pass as LLVM runs it today, on funclets.

use crate::pass::StoreRules;
use crate::{
    Action, Analysis, CallFact, Funclets, LeftAlone, Lowering, Numbering, Outcome, Placed,
    Placement, numbering, placement, registration, scope, separate, setjmp, stores,
};
use std::sync::Arc;
use trylevel_ir::{Body, Diagnostic, GlobalId, Module};

pub(crate) fn register(module: &mut Module) -> Lowering {
    let rules = Rules { asynchronous: crate::is_asynchronous(module) };
    let (mut outcomes, mut diagnostics) = (Vec::new(), Vec::new());
    for (id, plan) in module.map_bodies(|id, body| (id, plan(module, id, body))) {
        let mut found = Vec::new();
        let outcome = match plan {
            Ok(Ok(plan)) => Outcome::Transformed(Box::new(carry_out(module, id, plan, &mut found))),
            Ok(Err(why)) => {
                found.extend(scope::surprise(module, id, &why));
                Outcome::LeftAlone(why)
            }
            Err(error) => {
                found.push(error);
                Outcome::Faulty
            }
        };
        diagnostics.extend(found.into_iter().map(|found| found.in_function(id)));
        outcomes.push((id, outcome));
    }
    Lowering::new(outcomes, diagnostics, Arc::new(rules))
}

/// What can be worked out about a function before anything is changed.
struct Plan {
    funclets: Funclets,
    numbering: Numbering,
    shares_calls: bool,
    moves_esp: bool,
}

fn plan(module: &Module, id: GlobalId, body: &Body) -> Result<Result<Plan, LeftAlone>, Diagnostic> {
    let personality = match scope::admit(module, id, body)? {
        Ok(personality) => personality,
        Err(why) => return Ok(Err(why)),
    };
    let funclets = Funclets::of(body);
    let numbering = numbering::number(body, &funclets.pads, personality)?;
    let shares_calls = separate::shares_calls(module, body, &funclets);
    let moves_esp =
        body.walk().any(|(block, inst)| registration::moves_esp(module, body, block, inst));
    Ok(Ok(Plan { funclets, numbering, shares_calls, moves_esp }))
}

fn carry_out(
    module: &mut Module,
    id: GlobalId,
    plan: Plan,
    diagnostics: &mut Vec<Diagnostic>,
) -> Analysis {
    let Plan { mut funclets, numbering, shares_calls, moves_esp } = plan;
    diagnostics.extend(null_filters(body(module, id), &numbering));
    if shares_calls {
        match module.edit_body(id, |_, body| separate::separate_funclets(body)) {
            Ok(()) => funclets = Funclets::of(body(module, id)),
            Err(why) => {
                diagnostics.push(Diagnostic { severity: trylevel_ir::Severity::Warning, ..why })
            }
        }
    }
    let handler = registration::declare_handler(module, id, numbering.personality);
    let (record, first_store) =
        registration::insert(module, id, numbering.personality, handler, moves_esp);
    Analysis { numbering, funclets, handler, record, first_store: Some(first_store) }
}

fn body(module: &Module, id: GlobalId) -> &Body {
    module.body(id).expect("only functions with a body are registered")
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

#[derive(Debug)]
struct Rules {
    asynchronous: bool,
}

impl StoreRules for Rules {
    fn place(
        &self,
        module: &Module,
        _: GlobalId,
        body: &Body,
        analysis: &Analysis,
        placement: Placement,
    ) -> Placed {
        placement::place(module, body, analysis, placement, self.asynchronous)
    }

    fn call_facts(
        &self,
        module: &Module,
        body: &Body,
        analysis: &Analysis,
        placed: &Placed,
    ) -> Vec<CallFact> {
        placement::call_facts(module, body, analysis, placed)
    }

    fn store_states(
        &self,
        module: &mut Module,
        functions: &[(GlobalId, &Analysis)],
        placement: Placement,
    ) {
        module.edit_bodies(functions, |module, body, analysis| {
            let placed = placement::place(module, body, analysis, placement, self.asynchronous);
            stores::insert(body, analysis, &placed);
        });
        for &(id, analysis) in functions {
            module.edit_body(id, |module, body| setjmp::rewrite(module, body, id, analysis));
        }
    }
}

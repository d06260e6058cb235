//! The pass as LLVM runs it today, on funclets.

use crate::pass::StoreRules;
use crate::{
    Action, Analysis, CallFact, Funclets, Lowering, Numbering, Outcome, Placed, Placement,
    numbering, placement, registration, scope, separate, setjmp, stores,
};
use std::sync::Arc;
use trylevel_ir::{Body, Diagnostic, GlobalId, Module};

pub(crate) fn register(module: &mut Module, is_faulty: &dyn Fn(GlobalId) -> bool) -> Lowering {
    let rules = Rules { asynchronous: crate::is_asynchronous(module) };
    let functions: Vec<GlobalId> = module.bodies().map(|(id, _)| id).collect();
    let (mut outcomes, mut diagnostics) = (Vec::new(), Vec::new());
    for id in functions {
        let mut found = Vec::new();
        let result =
            if is_faulty(id) { Ok(Outcome::Faulty) } else { register_one(module, id, &mut found) };
        let outcome = result.unwrap_or_else(|error| {
            found.push(error);
            Outcome::Faulty
        });
        diagnostics.extend(found.into_iter().map(|found| found.in_function(id)));
        outcomes.push((id, outcome));
    }
    Lowering::new(outcomes, diagnostics, Arc::new(rules))
}

fn body(module: &Module, id: GlobalId) -> &Body {
    module.body(id).expect("only functions with a body are registered")
}

fn register_one(
    module: &mut Module,
    id: GlobalId,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Outcome, Diagnostic> {
    let personality = match scope::admit(module, id, body(module, id))? {
        Ok(personality) => personality,
        Err(why) => {
            diagnostics.extend(scope::surprise(module, id, &why));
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
        first_store: Some(first_store),
    })))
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

    fn insert(
        &self,
        module: &mut Module,
        id: GlobalId,
        body: &mut Body,
        analysis: &Analysis,
        placed: &Placed,
    ) {
        stores::insert(module, body, analysis, placed);
        setjmp::rewrite(module, body, id, analysis);
    }
}

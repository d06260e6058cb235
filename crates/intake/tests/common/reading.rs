//! What must hold of reading, whatever the text. The reader's fuzz target checks the same.

use std::sync::Arc;
use trylevel_ir::{Body, InstId, Module, Reason, print};

pub fn holds_for(text: &str) {
    assert_eq!(
        print::module(&trylevel_ir::read(text).module),
        text,
        "it should print back byte for byte"
    );

    let intake = trylevel_intake::take(text);
    let source = &*intake.module.source;
    if !source.is_empty() {
        assert_eq!(
            source.encode_utf16().count(),
            text.encode_utf16().count(),
            "tidying should move nothing"
        );
    }
    for found in &intake.diagnostics {
        let mut spans = found.related.iter().map(|(span, _)| *span).chain([found.span]);
        assert!(
            spans.all(|span| source.get(span.range()).is_some()),
            "{found:?} points outside the text"
        );
    }
    if intake.diagnostics.iter().all(|found| !found.is_error()) {
        reprints_from_fields(intake.module);
    }
}

#[derive(Debug)]
struct Reprinted;

impl Reason for Reprinted {
    fn explain(&self, _: &Module, _: Option<&Body>, _: &dyn Fn(&str) -> String) -> String {
        String::new()
    }
}

/// Spelling every instruction from its fields gives text that reads as the same instructions.
fn reprints_from_fields(mut module: Module) {
    let written = print::module(&module);
    let functions: Vec<_> = module.bodies().map(|(id, _)| id).collect();
    for &id in &functions {
        module.edit_body(id, |_, body| {
            body.insts.values_mut().for_each(|it| it.origin.edit(Arc::new(Reprinted)))
        });
    }
    let reprinted = print::module(&module);
    let again = trylevel_ir::read(&*reprinted);
    let errors: Vec<_> = again.diagnostics.iter().filter(|found| found.is_error()).collect();
    assert!(errors.is_empty(), "{errors:?} in\n{reprinted}\nfrom\n{written}");
    let spelled = |module: &Module| -> Vec<String> {
        let of_body = |(_, body): (_, &Body)| {
            let spell = |(_, inst): (_, InstId)| module.spell_inst(body, inst);
            body.walk().map(spell).collect::<Vec<_>>()
        };
        module.bodies().flat_map(of_body).collect()
    };
    assert_eq!(spelled(&again.module), spelled(&module));
}

//! Helpers for the tests of this crate.
#![allow(dead_code, reason = "each test target uses some of them")]

pub mod mutate;
pub mod reading;

use trylevel_intake::{Intake, take};
use trylevel_ir::{LineIndex, Module, Span, print};

/// Every notice and diagnostic, with the text that each points at.
pub fn messages(intake: &Intake) -> String {
    let source = &*intake.module.source;
    let lines = LineIndex::new(source);
    let place = |span: Span| {
        let at = lines.position(source, span.start);
        format!("{}:{} «{}»", at.line, at.column, span.of(source).lines().next().unwrap_or(""))
    };
    let mut text = String::new();
    for notice in &intake.notices {
        text += &format!("{:?}: {}\n", notice.severity, notice.message);
    }
    for found in &intake.diagnostics {
        text += &format!("{}\n  {:?}: {}\n", place(found.span), found.severity, found.message);
        text.extend(found.help.iter().map(|help| format!("  help: {help}\n")));
        text.extend(
            found.related.iter().map(|(span, label)| format!("  {label}: {}\n", place(*span))),
        );
    }
    text
}

pub fn has_errors(intake: &Intake) -> bool {
    intake.diagnostics.iter().any(|found| found.is_error())
        || intake.notices.iter().any(|it| it.severity == trylevel_protocol::Severity::Error)
}

/// The module after both stages of the pass.
pub fn lowered(text: &str) -> Module {
    let mut module = take(text).module;
    let lowering = trylevel_eh::register(&mut module);
    lowering.store_states(&mut module, trylevel_eh::Placement::Llvm);
    module
}

pub fn lowered_text(text: &str) -> String {
    print::module(&lowered(text))
}

/// The constants stored to the state field, in text order.
pub fn stores(text: &str) -> Vec<i32> {
    let module = lowered(text);
    let mut stores = Vec::new();
    for (id, body) in module.bodies() {
        let Ok(Some(frame)) = trylevel_eh::Frame::of(&module, id) else { continue };
        for (_, inst) in body.walk().filter(|&(_, inst)| body.op(inst).opcode() == "store") {
            if let Some(trylevel_eh::Role::StoresState(Some(state))) = frame.roles[inst] {
                stores.push(state.0);
            }
        }
    }
    stores
}

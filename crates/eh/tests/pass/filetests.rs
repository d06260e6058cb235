//! Each file in `tests/filetests` goes through the pass. Its `; show:` line lists what to print:
//!
//! - `outcomes`: what became of each function.
//! - `stores`: the blocks and states of each placement's stores.
//! - `calls`: the state of each call, and why it has a store or none.
//! - `reasons`: what is said of each store that the placement chose.
//! - `added`: the lines that were inserted or changed.
//! - `prepared`: the functions as the pass finds them once they are prepared, with the reasons.
//!
//! `; placement:` and `; personality:` choose as the command's flags do.

use crate::common;
use std::fmt::Write;
use trylevel_eh::{
    Lowering, Outcome, Personality, Placement, Prepared, Why, register, switch_personality,
};
use trylevel_ir::{Change, Diagnostic, Module, Op, Reason, print, verify};
use trylevel_testkit::filetest::{self, Findings, Message};

#[test]
fn filetests() {
    filetest::run("tests/filetests", |file| {
        let mut module = common::module(&file.input);
        assert_eq!(verify(&module), []);
        let mut diagnostics = Vec::new();
        if let Some(name) = file.setting("personality") {
            let notes = switch_personality(&mut module, named(Personality::ALL, name));
            diagnostics.extend(notes.iter().map(|note| note.diagnostic()));
        }
        let lowering = register(&mut module);
        diagnostics.extend(lowering.diagnostics.iter().cloned());
        let placement = named(Placement::ALL, file.setting("placement").unwrap_or("llvm"));
        diagnostics
            .extend(module.bodies().flat_map(|(id, _)| lowering.doubts(&module, id, placement)));
        let mut stored = module.clone();
        lowering.store_states(&mut stored, placement);
        assert_eq!(verify(&common::module(&print::module(&stored))), []);

        let show = |what| match what {
            "outcomes" => outcomes(&module, &lowering),
            "stores" => stores(&module, &lowering),
            "calls" => calls(&module, &lowering, placement),
            "reasons" => reasons(&stored),
            "added" => added(&stored),
            "prepared" => prepared(&common::without_registration(module.clone())),
            _ => panic!("there is no `{what}` to show"),
        };
        let output = file.setting("show").unwrap_or("outcomes").split(", ").map(show).collect();
        Findings { messages: diagnostics.iter().map(message).collect(), output }
    });
}

fn named<T: std::fmt::Debug>(all: impl IntoIterator<Item = T>, name: &str) -> T {
    let is_named = |it: &T| format!("{it:?}").eq_ignore_ascii_case(&name.replace('-', ""));
    all.into_iter().find(is_named).unwrap_or_else(|| panic!("`{name}` names nothing"))
}

fn message(found: &Diagnostic) -> Message {
    let kind = format!("{:?}", found.severity).to_lowercase();
    Message { span: found.span.range(), kind, text: found.message.to_string() }
}

fn outcomes(module: &Module, lowering: &Lowering) -> String {
    let line = |(id, outcome): &(_, Outcome)| {
        let words = match outcome {
            Outcome::Transformed(it) => format!("states: {}", it.numbering.states.len()),
            Outcome::LeftAlone(why) => why.explain(module, &str::to_owned),
            Outcome::Faulty => "faulty".into(),
        };
        format!("{}: {words}\n", module.globals[*id].name)
    };
    lowering.outcomes.iter().map(line).collect()
}

fn stores(module: &Module, lowering: &Lowering) -> String {
    let mut text = String::new();
    for (id, body) in module.bodies().filter(|&(id, _)| lowering.analysis(id).is_some()) {
        _ = writeln!(text, "{}", module.globals[id].name);
        for placement in Placement::ALL {
            let placed = lowering.place(module, id, placement).unwrap();
            _ = write!(text, "  {placement:?}: prologue {}", placed.initial.unwrap());
            for store in placed.stores {
                _ = write!(text, ", {} {}", body.blocks[store.block].name, store.state);
            }
            text.push('\n');
        }
    }
    text
}

fn calls(module: &Module, lowering: &Lowering, placement: Placement) -> String {
    let mut text = String::new();
    for (id, body) in module.bodies() {
        let Some(analysis) = lowering.analysis(id) else { continue };
        let names = trylevel_eh::Names::of(module, id, &analysis.numbering, &analysis.funclets);
        for fact in lowering.call_facts(module, id, placement).unwrap_or_default() {
            _ = writeln!(
                text,
                "{}: {}",
                module.globals[id].name,
                fact.explain(module, body, &names)
            );
        }
    }
    text
}

fn reasons(module: &Module) -> String {
    let mut text = String::new();
    for (id, body) in module.bodies() {
        for inst in body.walk().map(|(_, inst)| &body.insts[inst]) {
            if let (Op::Store { .. }, Some(why @ Why::Stores { .. })) =
                (&inst.op, inst.origin.reason_as())
            {
                let words = why.explain(module, Some(body), &str::to_owned);
                _ = writeln!(text, "{}: {words}", module.globals[id].name);
            }
        }
    }
    text
}

fn added(module: &Module) -> String {
    let lines = print::lines(module, &module.items);
    let is_new = |line: &&print::Line| line.origin.is_some_and(|it| it.change != Change::Untouched);
    lines.iter().filter(is_new).map(|line| format!("{}\n", line.text)).collect()
}

fn prepared(module: &Module) -> String {
    let mut text = String::new();
    for line in print::lines(module, &module.items) {
        let (print::Subject::Inst(id, _) | print::Subject::Label(id, _)) = line.key.subject else {
            continue;
        };
        let Some(origin) = line.origin else { continue };
        _ = writeln!(text, "{}", line.text);
        if let Some(reason) =
            origin.reason.as_ref().filter(|_| origin.reason_as::<Prepared>().is_some())
        {
            _ = writeln!(text, "    ; {}", reason.explain(module, module.body(id), &str::to_owned));
        }
    }
    text
}

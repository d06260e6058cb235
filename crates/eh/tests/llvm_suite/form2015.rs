//! The 2015 form against that revision's own output. No LLVM of today reads it, so both sides are
//! put into one spelling here.

use crate::common;
use trylevel_eh::form2015::Family;
use trylevel_eh::{Action, Code, Personality, Placement, register};
use trylevel_ir::{Body, GlobalId, Module, Name, read};
use trylevel_testkit::{check_all, compare, suite};

const PAIRS: usize = 19;

#[test]
#[ignore = "needs LLVM's test files"]
fn prepared_pairs() {
    let cases = suite::cases("2015/prepared");
    let inputs: Vec<_> = cases.iter().filter(|case| case.name.contains(".in")).collect();
    assert_eq!(inputs.len(), PAIRS);
    check_all(inputs, |input| {
        let name = input.name.replace(".in", ".out");
        let expected =
            &cases.iter().find(|case| case.name == name).expect("each input has an output").text;
        let ours = common::transformed(&input.text, Placement::Llvm);
        compare::same_text(&canonical(&ours), &canonical(expected))?;

        let mut tables: Vec<_> =
            expected.lines().filter_map(|line| line.strip_prefix("; numbering:")).collect();
        let ours = numbering(&common::module(&input.text));
        let mut ours: Vec<_> = ours.iter().map(String::as_str).collect();
        for lines in [&mut tables, &mut ours] {
            lines.iter_mut().for_each(|line| *line = line.trim());
            // Bases and pads come out of hash tables; the two maps keep their order.
            for function in lines.split_mut(|line| line.starts_with("function")) {
                let ordered = function
                    .iter()
                    .filter(|l| l.starts_with("state") || l.starts_with("try"))
                    .count();
                function[ordered..].sort();
            }
        }
        compare::same_text(&ours.join("\n"), &tables.join("\n"))
    });
}

#[test]
#[ignore = "needs LLVM's test files"]
fn handlers_not_yet_outlined_are_named_as_the_cause() {
    let mut cases = suite::cases("2015");
    cases.retain(|case| case.text.contains("call void @llvm.eh.begincatch"));
    check_all(cases, |case| {
        let found = register(&mut read(case.text.as_str()).module).diagnostics;
        let named =
            found.iter().any(|it| it.is_error() && it.message.contains("not been outlined"));
        if named { Ok(()) } else { Err(format!("{found:?}")) }
    });
}

/// Every definition with its values numbered and its attributes spelled out and sorted, and the
/// declarations that carry `"safeseh"`.
fn canonical(text: &str) -> String {
    let mut module = common::module(text);
    let mut functions = Vec::new();
    for id in module.listed_globals().collect::<Vec<_>>() {
        let Some(function) = module.function(id) else { continue };
        let mut attrs = module.attributes(&function.attrs);
        attrs.sort();
        let mut lines = format!("@{} {}\n", module.globals[id].name, attrs.join(" "));
        if function.body.is_some() {
            module.edit_body(id, |module, body| lines += &canonical_body(module, body));
        } else if !lines.contains("safeseh") {
            continue;
        }
        functions.push(lines);
    }
    functions.sort();
    functions.concat()
}

fn canonical_body(module: &Module, body: &mut Body) -> String {
    let insts: Vec<_> = body.walk().map(|(_, inst)| inst).collect();
    let results = insts.iter().filter_map(|&inst| body.insts[inst].result);
    for (number, local) in (0..).zip(body.params.iter().copied().chain(results).collect::<Vec<_>>())
    {
        body.locals[local].name = Name::Number(number);
    }
    for (number, &block) in body.order.iter().enumerate() {
        body.blocks[block].name = format!("b{number}").as_str().into();
    }
    for &inst in &insts {
        if let Some(call) = body.insts[inst].op.as_call_mut() {
            call.attrs.text = module.attributes(&call.attrs).join(" ").into();
        }
    }
    insts.iter().map(|&inst| module.spell_inst(body, inst) + "\n").collect()
}

/// The lines of the `; numbering:` comments.
fn numbering(module: &Module) -> Vec<String> {
    let name = |id: GlobalId| module.globals[id].name.plain().to_string();
    let label = |id, block| module.body(id).unwrap().blocks[block].name.plain().to_string();
    let mut lines = Vec::new();
    for (id, _) in module.bodies() {
        let is_handler = trylevel_eh::form2015::parent_of(module, id).is_some();
        if is_handler || Personality::of(module, id) != Some(Personality::Cxx) {
            continue;
        }
        let Family { numbering, handler_bases, handler_pads } =
            Family::of(module, id, Personality::Cxx).unwrap();
        let code = |code| match code {
            Code::Outlined(function) => name(function),
            Code::Funclet(block) => label(id, block),
        };
        lines.push(format!("function {}", name(id)));
        for (state, row) in numbering.states.iter().enumerate() {
            let cleanup = if let Action::Cleanup(it) = row.action { code(it) } else { "-".into() };
            lines.push(format!("state {state} to {} cleanup {cleanup}", row.parent));
        }
        for block in &numbering.tries {
            let handlers: Vec<_> =
                block.handlers.iter().map(|handler| code(handler.code)).collect();
            let range =
                format!("low {} high {} catchhigh {}", block.low, block.high, block.catch_high);
            lines.push(format!("try {range} handlers {}", handlers.join(" ")));
        }
        lines.extend(
            handler_bases.iter().map(|&(handler, base)| format!("base {} {base}", name(handler))),
        );
        for (&owner, pads) in handler_pads.iter().chain([(&id, &numbering.pad_states)]) {
            lines.extend(
                pads.iter().map(|(&pad, state)| {
                    format!("pad {} {} {state}", name(owner), label(owner, pad))
                }),
            );
        }
    }
    lines
}

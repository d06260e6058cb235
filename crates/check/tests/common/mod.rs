//! Helpers for the tests of this crate.
#![allow(dead_code, reason = "each test target uses some of them")]

use trylevel_check::check;
use trylevel_eh::Placement;
use trylevel_ir::{Diagnostic, LineIndex, Module, print};
use trylevel_testkit::Outcome;
use trylevel_testkit::generate::{Personality, funclet_module};

pub fn random_module(seed: u64) -> String {
    funclet_module(
        seed,
        [Personality::Cxx, Personality::Seh3, Personality::Seh4][seed as usize % 3],
    )
}

pub fn read(ir: &str) -> Module {
    let reading = trylevel_ir::read(ir);
    assert_eq!(reading.diagnostics, []);
    assert_eq!(trylevel_ir::verify(&reading.module), []);
    reading.module
}

pub fn lowered(ir: &str, placement: Placement) -> Module {
    let mut module = read(ir);
    trylevel_eh::register(&mut module).store_states(&mut module, placement);
    module
}

pub fn lowered_text(ir: &str, placement: Placement) -> String {
    print::module(&lowered(ir, placement))
}

pub fn findings(module: &Module) -> Vec<Diagnostic> {
    module
        .bodies()
        .filter_map(|(id, _)| check(module, id))
        .flat_map(|verdict| verdict.findings)
        .collect()
}

/// Each finding, with the text that it points at.
pub fn report(module: &Module) -> String {
    let lines = LineIndex::new(&module.source);
    let quote = |span: trylevel_ir::Span| {
        format!(
            "{}: {}",
            lines.line(span.start),
            span.of(&module.source).lines().next().unwrap_or("")
        )
    };
    let mut text = String::new();
    for found in findings(module) {
        text += &format!("{}\n  {:?}: {}\n", quote(found.span), found.severity, found.message);
        text.extend(found.help.iter().map(|help| format!("  help: {help}\n")));
        text.extend(
            found.related.iter().map(|(span, label)| format!("  {label}: {}\n", quote(*span))),
        );
    }
    text
}

pub fn accepts(module: &Module) -> Outcome {
    if findings(module).iter().any(Diagnostic::is_error) { Err(report(module)) } else { Ok(()) }
}

pub fn accepts_every_placement(ir: &str) -> Outcome {
    Placement::ALL.into_iter().try_for_each(|placement| {
        accepts(&lowered(ir, placement)).map_err(|why| format!("{placement:?}\n{why}"))
    })
}

/// Breaks lowered text in ways that are wrong whatever the placement, and says how many it tried.
/// The faults are found in the text, so the checker has no part in choosing them.
pub fn rejects_mutants(ir: &str, seed: u64, most: usize) -> Outcome<usize> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let lines: Vec<&str> = ir.lines().collect();
    let is_live = live_lines(ir);
    let mut mutants: Vec<(usize, String)> = Vec::new();
    for (index, pair) in lines.windows(2).enumerate().filter(|&(index, _)| is_live[index]) {
        let (line, next) = (pair[0].trim(), pair[1].trim());
        let is_real_call = next.contains("invoke ")
            && (next.contains("@may_throw") || next.contains("@\"?"))
            && !next.contains('#');
        if let Some((state, rest)) =
            line.strip_prefix("store i32 ").and_then(|it| it.split_once(','))
            && let Ok(state) = state.parse::<i32>()
            && is_real_call
            && index > 0
            && lines[index - 1].contains("ExceptionRegistration,")
        {
            let other = state + rng.choice([-2, -1, 1, 2]).unwrap();
            mutants.push((index, format!("  store i32 {other},{rest}")));
        } else if line.starts_with("store ")
            && line.contains("addrspace(257) null")
            && next.starts_with("ret ")
        {
            mutants.push((index, String::new()));
        }
    }
    rng.shuffle(&mut mutants);
    for (index, replacement) in mutants.iter().take(most) {
        let mut mutant = lines.clone();
        mutant[*index] = replacement;
        if accepts(&read(&mutant.join("\n"))).is_ok() {
            return Err(format!(
                "accepted line {} changed from `{}` to `{replacement}`",
                index + 1,
                lines[*index]
            ));
        }
    }
    Ok(mutants.len().min(most))
}

/// Whether each line is in a block that control can reach.
fn live_lines(ir: &str) -> Vec<bool> {
    let (module, index) = (read(ir), LineIndex::new(ir));
    let mut is_live = vec![false; ir.lines().count()];
    for (_, body) in module.bodies() {
        let cfg = trylevel_ir::cfg::Cfg::new(body);
        for (block, inst) in body.walk() {
            is_live[index.line(body.insts[inst].origin.span().start) as usize - 1] =
                cfg.is_reachable(block);
        }
    }
    is_live
}

//! Our tables and the size of our code, beside `llc`'s, and what LLVM's assembler makes of our text.

#[path = "../common/mod.rs"]
mod common;

mod data;

use std::collections::{BTreeMap, HashMap};

use trylevel_testkit::generate::{Personality, funclet_module};
use trylevel_testkit::{Level, Outcome, check_all, compare, llvm, par_map, programs, seeds};
use trylevel_x86::listing::{self, Syntax};

#[test]
#[ignore = "needs LLVM 22"]
fn tables_of_the_programs_agree() {
    check_all(programs(), |program| {
        [Level::O0, Level::O2].into_iter().try_for_each(|level| {
            let ir = program.ir_with("clang-22", level, &["-fno-discard-value-names"]);
            same_tables(&ir)?;
            if program.uses_seh() {
                same_tables(&ir.replace("@_except_handler3", "@_except_handler4"))
            } else {
                Ok(())
            }
        })
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn tables_of_random_functions_agree() {
    let personalities = [Personality::Cxx, Personality::Seh3, Personality::Seh4];
    // In a module with no metadata at all, we would take /EHa's markers to mean that its flag was cut.
    let module = |seed, personality| funclet_module(seed, personality) + "!llvm.ident = !{}\n";
    check_all(seeds(10), |&seed| {
        personalities
            .into_iter()
            .try_for_each(|personality| same_tables(&module(seed, personality)))
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn code_is_about_as_short_as_llcs() {
    let counts = par_map(&programs(), |program| {
        let ir = program.ir(Level::O2);
        let ours = listing::text(&common::compiled(&ir).unwrap(), Syntax::Att);
        [ours, llvm::llc(&["-O2"], &ir).unwrap()].map(|assembly| count_instructions(&assembly))
    });
    let [ours, theirs] = [0, 1].map(|side| counts.iter().map(|count| count[side]).sum::<usize>());
    println!("{ours} instructions, llc -O2 has {theirs}: {:.3}", ours as f64 / theirs as f64);
    assert!(ours > 0 && ours * 10 <= theirs * 12);
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_rest_assembles_when_something_is_left_out() {
    check_all(common::files("left_out", &["ll"]), |file| {
        let (program, _) = common::compiled_in_part(&file.text);
        llvm::assemble(&listing::text(&program, Syntax::Att)).map(drop)
    });
}

fn count_instructions(assembly: &str) -> usize {
    let is_instruction = |line: &&str| {
        line.starts_with([' ', '\t'])
            && line.trim_start().starts_with(|first: char| first.is_ascii_lowercase())
    };
    assembly.lines().filter(is_instruction).count()
}

fn same_tables(ir: &str) -> Outcome {
    let prepared = llvm::opt(&["-mtriple", llvm::TRIPLE, "-passes=win-eh-prepare"], ir)?;
    let ours = listing::text(&common::compiled(&prepared)?, Syntax::Att);
    llvm::assemble(&ours)?;
    let theirs = llvm::llc(&["-O0", "-start-before=x86-winehstate"], &prepared)?;
    let (ours, theirs) = (tables(&ours), tables(&theirs));
    assert_eq!(ours.is_empty(), !prepared.contains("pad within"));
    compare::same_text(&ours, &theirs)
}

/// Each exception table's fields. A handler is named by its IR block, which both compilers note in
/// a comment, and a frame offset says only whether there is one.
fn tables(assembly: &str) -> String {
    let lines: Vec<(&str, &str)> =
        assembly.lines().map(|line| line.split_once(" # ").unwrap_or((line, ""))).collect();
    let label = |index: usize| {
        lines[index].0.trim_end().strip_suffix(':').map(|label| label.trim_matches('"'))
    };
    let mut blocks = HashMap::new();
    for index in 0..lines.len() {
        if let Some(name) = label(index)
            .filter(|name| ["?catch$", "?dtor$", "LBB"].iter().any(|start| name.starts_with(start)))
        {
            let comment = lines[index..]
                .iter()
                .map(|line| line.1)
                .find(|comment| !["", "Block address taken"].contains(comment));
            blocks.insert(name, comment.unwrap().trim().trim_matches(['%', '"']));
        }
    }

    let mut tables = BTreeMap::new();
    for index in 0..lines.len() {
        let starts = ["L__ehtable$", "$stateUnwindMap$", "$tryMap$", "$handlerMap$"];
        let Some(name) =
            label(index).filter(|name| starts.iter().any(|start| name.starts_with(start)))
        else {
            continue;
        };
        let fields = lines[index + 1..].iter().map_while(|(text, comment)| {
            let value = text.trim().strip_prefix(".long")?.trim().trim_matches('"');
            let is_offset = ["CatchObjOffset", "catch object", "EHCookieOffset"]
                .iter()
                .any(|field| comment.contains(field));
            Some(match value.strip_prefix("0x") {
                Some(hex) => i64::from_str_radix(hex, 16).unwrap().to_string(),
                None if is_offset && value != "0" => "offset".into(),
                None => blocks.get(value).unwrap_or(&value).to_string(),
            })
        });
        tables.insert(name, fields.collect::<Vec<_>>().join(" "));
    }
    tables.iter().map(|(name, fields)| format!("{name}: {fields}\n")).collect()
}

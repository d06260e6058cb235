//! Comparing our lowering with `opt-22`'s, apart from value names, the order of phis and of their
//! entries, and which number each `setjmp` gets.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use trylevel_emscripten::{Modes, lower};
use trylevel_testkit::compare::{self, Bodies};
use trylevel_testkit::{Outcome, llvm};

/// A combination of modes, as the flags that ask `opt` for it.
pub type Flags = &'static [&'static str];

pub const EXCEPTIONS: Flags = &["-enable-emscripten-cxx-exceptions"];
pub const SJLJ: Flags = &["-enable-emscripten-sjlj"];
pub const BOTH: Flags = &[EXCEPTIONS[0], SJLJ[0]];
pub const WASM_SJLJ: Flags = &["-wasm-enable-sjlj"];

/// Our output, or our first error.
pub fn ours(ir: &str, flags: Flags) -> Outcome<String> {
    let [exceptions, sjlj, wasm] =
        [EXCEPTIONS, SJLJ, WASM_SJLJ].map(|mode| flags.contains(&mode[0]));
    let mut reading = trylevel_ir::read(ir);
    assert!(!reading.diagnostics.iter().any(|d| d.is_error()), "{:?}", reading.diagnostics);
    let diagnostics = lower(&mut reading.module, Modes::new(exceptions, sjlj, wasm).unwrap());
    match diagnostics.into_iter().find(|diagnostic| diagnostic.is_error()) {
        Some(error) => Err(error.message),
        None => Ok(trylevel_ir::print::module(&reading.module)),
    }
}

pub fn theirs(ir: &str, flags: Flags) -> Outcome<String> {
    llvm::opt(&[&["-wasm-lower-em-ehsjlj"], flags].concat(), ir)
}

/// Checks that both lower `ir` to the same valid functions.
pub fn agree(ir: &str, flags: Flags) -> Outcome {
    agree_after(ir, flags, order_phis)
}

/// Checks that both lower `ir` to valid functions that are the same once `even_phis` has run.
pub fn agree_after(ir: &str, flags: Flags, even_phis: fn(Vec<String>) -> Vec<String>) -> Outcome {
    let even = |ir: &str| -> Outcome<Bodies> {
        let even = |(name, lines)| (name, even_phis(number_without_phis(renumber_labels(lines))));
        Ok(compare::bodies(ir)?.into_iter().map(even).collect())
    };
    let ours = ours(ir, flags)?;
    llvm::verify(&ours)?;
    compare::same_functions(&even(&ours)?, &even(&theirs(ir, flags)?)?)
}

/// Numbers the blocks and the other values afresh, as if the phis were not there.
fn number_without_phis(lines: Vec<String>) -> Vec<String> {
    let as_definition = |line: String| match line.strip_suffix(':') {
        Some(label) => format!("%{label} = block"),
        None => line,
    };
    let lines: Vec<String> = lines.into_iter().map(as_definition).collect();
    let others = lines.iter().filter(|line| as_phi(line).is_none());
    let defined = others.filter_map(|line| Some(line.trim_start().split_once(" = ")?.0));
    let names = defined.enumerate().map(|(index, name)| (name, format!("%v{index}"))).collect();
    lines.iter().map(|line| rename(line, &names)).collect()
}

/// Numbers the `setjmp`s in text order, and rewrites the switches on their labels to match.
fn renumber_labels(mut lines: Vec<String>) -> Vec<String> {
    // From the label that a `setjmp` had and the block after it, to its new label.
    let mut cases = HashMap::new();
    for index in 0..lines.len() {
        if !lines[index].contains("call void @__wasm_setjmp(") {
            continue;
        }
        let (before, rest) = lines[index].rsplit_once(", i32 ").unwrap();
        let (old, after) = rest.split_once(',').unwrap();
        let landing =
            lines[index + 1].split([' ', ',']).find(|word| word.starts_with('%')).unwrap();
        let new = cases.len() + 1;
        cases.insert(
            format!("    i32 {old}, label {landing}"),
            format!("    i32 {new}, label {landing}"),
        );
        lines[index] = format!("{before}, i32 {new},{after}");
    }
    for run in lines.chunk_by_mut(|a, b| cases.contains_key(a) && cases.contains_key(b)) {
        if cases.contains_key(&run[0]) {
            run.iter_mut().for_each(|line| *line = cases[line].clone());
            run.sort();
        }
    }
    lines
}

/// Names each phi after what it computes instead of where it stands, then sorts them.
///
/// Phis refer to each other in cycles, so the names are refined in rounds: each round hashes a
/// phi's entries under the last round's names, until no more phis are told apart.
fn order_phis(lines: Vec<String>) -> Vec<String> {
    let mut names = HashMap::new();
    let mut block = "";
    for line in &lines {
        block = line.strip_suffix(" = block").unwrap_or(block);
        if let Some((result, _)) = as_phi(line) {
            names.insert(result, format!("%phi{block}"));
        }
    }
    let distinct = |names: &HashMap<&str, String>| names.values().collect::<HashSet<_>>().len();
    loop {
        let refine = |(result, rest)| {
            let mut hasher = DefaultHasher::new();
            (&names[result], sorted_entries(&rename(rest, &names))).hash(&mut hasher);
            (result, format!("%phi{:x}", hasher.finish()))
        };
        let refined: HashMap<&str, String> =
            lines.iter().filter_map(|line| as_phi(line)).map(refine).collect();
        if distinct(&refined) == distinct(&names) {
            break;
        }
        names = refined;
    }
    let respell = |line: &String| match as_phi(line) {
        Some(_) => sorted_entries(&rename(line, &names)),
        None => rename(line, &names),
    };
    let mut lines: Vec<String> = lines.iter().map(respell).collect();
    lines.chunk_by_mut(|a, b| as_phi(a).is_some() && as_phi(b).is_some()).for_each(<[_]>::sort);
    lines
}

pub fn as_phi(line: &str) -> Option<(&str, &str)> {
    line.trim_start().split_once(" = phi ")
}

pub fn rename(text: &str, names: &HashMap<&str, String>) -> String {
    const BREAKS: [char; 5] = [' ', ',', '(', ')', ']'];
    let pieces = text.split_inclusive(BREAKS).map(|piece| {
        let word = piece.trim_end_matches(BREAKS);
        names.get(word).map_or(piece.to_owned(), |name| piece.replace(word, name))
    });
    pieces.collect()
}

fn sorted_entries(phi: &str) -> String {
    let Some((head, rest)) = phi.split_once("[ ") else { return phi.to_owned() };
    let (entries, tail) = rest.rsplit_once(" ]").unwrap();
    let mut entries: Vec<&str> = entries.split(" ], [ ").collect();
    entries.sort_unstable();
    format!("{head}[ {} ]{tail}", entries.join(" ], [ "))
}

//! Comparisons whose failures show where the two sides part.

use std::collections::BTreeMap;

use crate::{Outcome, llvm};

const LINES_BEFORE: usize = 8;
const LINES_AFTER: usize = 5;

/// The lines of each defined function, from `define` to the last instruction, by function name.
pub type Bodies = BTreeMap<String, Vec<String>>;

/// Checks that two modules are valid and define the same functions, instruction for instruction,
/// whatever their values and blocks are called. Attributes are compared by what they say.
pub fn same_bodies(ours: &str, theirs: &str) -> Outcome {
    let ours = bodies(ours).map_err(|e| format!("our IR: {e}"))?;
    same_functions(&ours, &bodies(theirs).map_err(|e| format!("the expected IR: {e}"))?)
}

/// The comparison in [`same_bodies`], for a test that first evens out more differences.
pub fn same_functions(ours: &Bodies, theirs: &Bodies) -> Outcome {
    let names = |bodies: &Bodies| bodies.keys().cloned().collect::<Vec<_>>().join("\n");
    same_text(&names(ours), &names(theirs)).map_err(|e| format!("the defined functions: {e}"))?;
    ours.iter().try_for_each(|(name, lines)| {
        same_text(&lines.join("\n"), &theirs[name].join("\n")).map_err(|e| format!("@{name}: {e}"))
    })
}

/// The functions of `ir` as LLVM 22 prints them, with values numbered, comments and blank lines
/// dropped, and each `#N` replaced by the attributes that it stands for.
pub fn bodies(ir: &str) -> Outcome<Bodies> {
    let text = llvm::without_names(ir)?;
    let groups: BTreeMap<&str, &str> = (text.lines())
        .filter_map(|line| line.strip_prefix("attributes ")?.split_once(" = "))
        .collect();
    let tidy = |line: &str| {
        let code = line.split_once(" ; preds = ").map_or(line, |(label, _)| label.trim_end());
        let words = code.split(' ').map(|word| {
            let bare = word.trim_end_matches(',');
            groups.get(bare).map_or(word.to_owned(), |group| word.replace(bare, group))
        });
        words.collect::<Vec<_>>().join(" ")
    };
    let mut bodies = Bodies::new();
    let mut lines = text.lines();
    while let Some(header) = lines.find(|line| line.starts_with("define ")) {
        let rest = lines.by_ref().take_while(|line| *line != "}").filter(|line| !line.is_empty());
        bodies
            .insert(defined_name(header), std::iter::once(header).chain(rest).map(tidy).collect());
    }
    Ok(bodies)
}

fn defined_name(header: &str) -> String {
    let (_, rest) = header.split_once('@').expect("a definition has a name");
    let end = match rest.strip_prefix('"') {
        Some(quoted) => quoted.find('"').map(|end| end + 2),
        None => rest.find('('),
    };
    rest[..end.expect("a name is followed by parameters")].to_owned()
}

/// Checks that two texts are equal, and otherwise shows the lines around the first difference.
pub fn same_text(ours: &str, expected: &str) -> Outcome {
    if ours == expected {
        return Ok(());
    }
    let [ours, expected] = [ours, expected].map(|text| text.split('\n').collect::<Vec<_>>());
    let common = ours.iter().zip(&expected).take_while(|(a, b)| a == b).count();
    let show = |mark: &str, lines: &[&str], limit| -> String {
        lines.iter().take(limit).map(|line| format!("{mark:>8} | {line}\n")).collect()
    };
    Err(format!(
        "first difference at line {} (ours has {} lines, expected {})\n{}{}{}",
        common + 1,
        ours.len(),
        expected.len(),
        show("", &ours[common.saturating_sub(LINES_BEFORE)..common], LINES_BEFORE),
        show("ours", &ours[common..], LINES_AFTER),
        show("expected", &expected[common..], LINES_AFTER),
    ))
}

//! The source's names for variables, from those that clang gives to their values.

use super::lines::Lines;
use trylevel_ir::{Body, GlobalId, LocalId, Module, Op, Value};
use trylevel_names::printable;

/// How the source would write a value that it uses on `line`: `n` for a variable's contents, and
/// `&guard` for its address. `None` for a value that is computed.
pub fn value_name(
    module: &Module,
    body: &Body,
    lines: &Lines,
    value: LocalId,
    line: Option<u32>,
) -> Option<String> {
    let op = |local| body.definition(&Value::Local(local)).map(|inst| body.op(inst));
    let name = |local: LocalId| {
        // Clang copies each parameter to a slot with this ending.
        let name = body.locals[local].name.text()?;
        in_source(module, lines, name.strip_suffix(".addr").unwrap_or(name), line)
    };
    match op(value) {
        None => name(value),
        Some(Op::Alloca { .. }) => Some(format!("&{}", name(value)?)),
        Some(Op::Load { address, .. }) => {
            name(address.value.as_local().filter(|&it| matches!(op(it), Some(Op::Alloca { .. })))?)
        }
        Some(_) => None,
    }
}

/// What the source calls the variable that the IR calls `name`. `None` for a temporary.
pub fn variable_name(module: &Module, function: GlobalId, name: &str) -> Option<String> {
    let body = module.body(function)?;
    let lines = Lines::of(module, function);
    let ends = body.order.iter().map(|&block| body.terminator(block));
    let has_number = name.ends_with(|it: char| it.is_ascii_digit());
    let end =
        ends.take_while(|_| has_number).filter_map(|it| lines.of_inst(module, body, it)).max();
    in_source(module, &lines, name, end)
}

/// LLVM adds a number to a name that is taken, and `.i` to one that is inlined. `end` is a line
/// that the declaration cannot come after.
pub(super) fn in_source(
    module: &Module,
    lines: &Lines,
    name: &str,
    end: Option<u32>,
) -> Option<String> {
    let is_digit = |it: char| it.is_ascii_digit();
    let mut name = name;
    while let Some(outer) = name.trim_end_matches(is_digit).strip_suffix(".i") {
        name = outer;
    }
    let stem = name.trim_end_matches(is_digit);
    if stem.contains(['.', '%']) || stem.is_empty() {
        return None;
    }
    let among = lines.first.zip(end).map_or(0..=u32::MAX, |(first, end)| first..=end);
    let is_written = |name: &&str| {
        lines.text(module).is_some_and(|text| text.first_mention(name, among.clone()).is_some())
    };
    let mut shorter = (stem.len()..=name.len()).rev().take(10).map(|length| &name[..length]);
    // Clang has these names for values of its own, and so may the source.
    let may_be_made_up = ["tmp", "argmem", "arrayidx", "retval"].contains(&stem);
    Some(printable(shorter.find(is_written).or((!may_be_made_up).then_some(name))?).into())
}

//! One function under C++ and under SEH: both records, and the state of each call under each.

use trylevel_eh::Verdict;
use trylevel_ir::InstId;
use trylevel_protocol::{Anchor, Cell, Personality, PersonalityComparison, TableRow, Unavailable};
use trylevel_session::Subject;

use super::maps::{state, table, words};
use super::{MOST_ROWS, record};
use crate::explain::Scopes;
use crate::explain::describe::{call_name, is_intrinsic};

pub fn compare_personalities(subject: &Subject) -> Result<PersonalityComparison, Unavailable> {
    let (shown, name) = (Scopes::of(subject)?, subject.name());
    let has_cookie = shown.facts.numbering.personality == trylevel_eh::Personality::Seh4;
    let under = |personality| Scopes::of(&subject.another(name.clone(), personality)?);
    let sides = [
        under(Personality::Cxx)?,
        under(if has_cookie { Personality::Seh4 } else { Personality::Seh3 })?,
    ];
    let personalities = sides.each_ref().map(|side| side.facts.numbering.personality);
    if personalities[0] == personalities[1] {
        return Err("This function cannot be rewritten for the other personality, so there is nothing to compare.".into());
    }

    // The input's own calls are the ones that both sides have.
    let input = &subject.reading.input.module;
    let body = input.body(shown.function).ok_or("This function is not in the input.")?;
    let lines = trylevel_eh::Lines::of(input, shown.function);
    let rows = body.walk().filter_map(|(_, inst)| {
        let call = body.op(inst).as_call()?;
        if is_intrinsic(input, call)
            && !sides.iter().any(|side| verdict(side, inst) == Some(Verdict::Stored))
        {
            return None;
        }
        let under_each = sides.iter().flat_map(|side| cells(side, inst));
        Some(TableRow {
            cells: [Cell::Code(call_name(input, body, &lines, inst))]
                .into_iter()
                .chain(under_each)
                .collect(),
            states: None,
            anchor: Anchor { state: None, ..shown.explainer.anchor(shown.function, inst) },
        })
    });
    let caption = "A `try` takes two states under C++ and one under SEH. Under C++ the state must be right only at \
        calls that can throw. Under SEH it must be right at every call that touches memory, since that can fault.";
    let columns = ["Call", "C++ state", "C++ store", "SEH state", "SEH store"];
    let mut calls = table(("Calls", ""), caption, &columns, rows);
    let count = calls.rows.len();
    calls.rows.truncate(MOST_ROWS);
    Ok(PersonalityComparison {
        records: personalities
            .iter()
            .map(|&personality| record::layout(personality, &name))
            .collect(),
        calls,
        left_out: (count > MOST_ROWS).then(|| {
            format!("This function is large, so only the first {MOST_ROWS} of its {count} calls are listed.")
        }),
    })
}

fn verdict(side: &Scopes, inst: InstId) -> Option<Verdict> {
    side.facts.call(inst).map(|call| call.verdict)
}

fn cells(side: &Scopes, inst: InstId) -> [Cell; 2] {
    let store = match verdict(side, inst) {
        None => return [words("none"), words("the call is removed")],
        Some(Verdict::Stored) => "yes",
        Some(Verdict::AlreadyInState | Verdict::SetByPrologue) => "no: already set",
        Some(Verdict::SetByRuntime) => "no: the runtime sets it",
        Some(Verdict::Hoisted(_)) => "yes, earlier",
        Some(Verdict::CannotRaise(_)) if side.facts.numbering.personality.is_seh() => {
            "no: cannot fault"
        }
        Some(Verdict::CannotRaise(_)) => "no: cannot throw",
        Some(Verdict::InsideCleanup) => "no: in a cleanup",
        Some(Verdict::Unreachable) => return [words("none"), words("unreachable")],
    };
    [side.facts.state(inst).map_or(words("varies"), state), words(store)]
}

//! One function under C++ and under SEH: both records, and the state of each call under each.

use trylevel_eh::Verdict;
use trylevel_ir::InstId;
use trylevel_protocol::{Anchor, Cell, Personality, PersonalityComparison, TableRow, Unavailable};
use trylevel_session::Subject;

use super::maps::{state, table, words};
use super::record;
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
    let rows = body.walk().filter_map(|(_, inst)| {
        let call = body.op(inst).as_call()?;
        if is_intrinsic(input, call)
            && !sides.iter().any(|side| verdict(side, inst) == Some(Verdict::Stored))
        {
            return None;
        }
        let under_each = sides.iter().flat_map(|side| cells(side, inst));
        Some(TableRow {
            cells: [Cell::Code(call_name(input, body, call))]
                .into_iter()
                .chain(under_each)
                .collect(),
            states: None,
            anchor: Anchor { state: None, ..shown.explainer.anchor(shown.function, inst) },
        })
    });
    let caption = "A `try` takes two states under C++ and one under SEH. C++ needs the state only where a call can \
        throw; SEH needs it wherever a call can touch memory, and so fault.";
    Ok(PersonalityComparison {
        records: personalities
            .iter()
            .map(|&personality| record::layout(personality, &name))
            .collect(),
        calls: table(
            "Calls",
            caption,
            &["Call", "C++ state", "C++ store", "SEH state", "SEH store"],
            rows,
        ),
    })
}

fn verdict(side: &Scopes, inst: InstId) -> Option<Verdict> {
    side.facts.call(inst).map(|call| call.verdict)
}

fn cells(side: &Scopes, inst: InstId) -> [Cell; 2] {
    let store = match verdict(side, inst) {
        None => return [words("none"), words("the call is removed")],
        Some(Verdict::Stored) => "yes",
        Some(Verdict::AlreadyInState | Verdict::SetByPrologue) => "already in it",
        Some(Verdict::SetByRuntime) => "by the runtime",
        Some(Verdict::Hoisted(_)) => "hoisted",
        Some(Verdict::CannotRaise(_)) => "cannot raise",
        Some(Verdict::InsideCleanup) => "in a cleanup",
        Some(Verdict::Unreachable) => return [words("none"), words("unreachable")],
    };
    [side.facts.state(inst).map_or(words("varies"), state), words(store)]
}

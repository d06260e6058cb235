//! The assembly against itself without its exception code, or against another personality's.

use trylevel_ir::GlobalId;
use trylevel_protocol::{
    Detail, Diff, DiffKind, DiffQuestion, Options, Personality, Side, Unavailable,
};
use trylevel_x86::listing::LineKind;

use super::align::{self, Pair};
use super::asm_pane::{AsmPane, Entry};
use super::headings;
use super::sheet::{Sheet, Slot, Weight};
use crate::Session;
use crate::assembly::syntax;
use crate::explain::Explainer;
use crate::overview::unavailable;

pub(super) fn diff(
    session: &Session,
    options: &Options,
    function: GlobalId,
    question: &DiffQuestion,
) -> Result<Diff, Unavailable> {
    let right = pane(session, options, function, Side::Right)?;
    let left = match options.compare_personality {
        Some(_) => pane(session, options, function, Side::Left)?,
        None => right.without_exception_code(),
    };
    let pairs = match options.compare_personality {
        Some(_) => {
            let input = &session.reading().input.module;
            align::by_key(left.kinship(input), right.kinship(input))
        }
        None => align::by_key(
            left.entries.iter().map(|entry| entry.number),
            right.entries.iter().map(|entry| entry.number),
        ),
    };
    let slot = |pair| {
        let (pane, index, differs) = match pair {
            Pair::Left(index) => (&left, index, false),
            Pair::Right(index) => (&right, index, false),
            Pair::Both(before, after) => {
                (&right, after, left.entries[before].line.text != right.entries[after].line.text)
            }
        };
        Slot { pair, differs, weight: weight(pane, &pane.entries[index], options.detail) }
    };
    let slots = pairs.into_iter().map(slot).collect();
    let headings = headings::of(session, options, DiffKind::Assembly, function, true);
    Ok(Sheet { left: Box::new(left), right: Box::new(right), headings, slots }.answer(question))
}

pub(crate) fn pane<'a>(
    session: &'a Session,
    options: &Options,
    function: GlobalId,
    side: Side,
) -> Result<AsmPane<'a>, Unavailable> {
    let rival = options.compare_personality.filter(|_| side == Side::Left);
    let own = Options { personality: rival.unwrap_or(options.personality), ..options.clone() };
    let pipeline = session.pipeline(&own);
    let mut explainer = Explainer::of_states(session, pipeline, own.placement);
    if let Some(rival) = rival.filter(|&rival| rival != options.personality) {
        if !session.reading().input.lists(function) || !pipeline.switched().lists(function) {
            return Err(unavailable(&only_here(rival)));
        }
        explainer = explainer.sharing_only(&session.reading().input.module);
    }
    let pane =
        AsmPane::new(explainer, &session.units(&own, function)?, syntax(options), options.detail);
    Ok(if side == Side::Left && rival.is_none() { pane.without_exception_code() } else { pane })
}

fn only_here(rival: Personality) -> String {
    format!(
        "This filter does not exist under “{}”, so there is nothing to compare it with.",
        rival.label()
    )
}

fn weight(pane: &AsmPane, entry: &Entry, detail: Detail) -> Weight {
    let facts = entry.line.facts;
    match facts.kind {
        _ if pane.is_call(entry) => Weight::Landmark,
        _ if detail == Detail::Exact || facts.index.is_some_and(|index| index > 0) => {
            Weight::Ordinary
        }
        _ if facts.index.is_some() => Weight::Landmark,
        _ if facts.exception_code => Weight::Aside("tables and directives"),
        LineKind::Directive => Weight::Aside("directives"),
        _ => Weight::Ordinary,
    }
}

//! The assembly against itself without its exception code, or against another personality's.

use trylevel_protocol::{Detail, Diff, DiffKind, DiffQuestion, Side, Unavailable};
use trylevel_session::{Subject, Units};
use trylevel_x86::listing::LineKind;

use super::align::{self, Pair};
use super::asm_pane::{AsmPane, Entry};
use super::headings;
use super::sheet::{Sheet, Slot, Weight};
use crate::explain::Explainer;
use crate::export::syntax;

pub(super) fn diff(subject: &Subject, question: &DiffQuestion) -> Result<Diff, Unavailable> {
    let options = &subject.options;
    let right = pane(subject, Side::Right)?;
    let left = match options.compare_personality {
        Some(_) => pane(subject, Side::Left)?,
        None => right.without_exception_code(),
    };
    let pairs = match options.compare_personality {
        Some(_) => {
            let input = &subject.reading.input.module;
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
    let headings = headings::of(subject, DiffKind::Assembly, true);
    let text = &subject.reading.input.module.source;
    Ok(Sheet { left: Box::new(left), right: Box::new(right), headings, slots, text }
        .answer(question))
}

fn pane<'a>(subject: &Subject<'a>, side: Side) -> Result<AsmPane<'a>, Unavailable> {
    let (options, own) = (&subject.options, subject_of(subject, side)?);
    let mut explainer = Explainer::of(&own);
    if own.options.personality != options.personality {
        explainer = explainer.sharing_only(&subject.reading.input.module);
    }
    Ok(AsmPane::new(explainer, &units(&own)?, syntax(options), options.detail))
}

/// The function under the personality that one side has.
pub fn subject_of<'a>(subject: &Subject<'a>, side: Side) -> Result<Subject<'a>, Unavailable> {
    let &Subject { function, ref options, reading, .. } = subject;
    let rival = options.compare_personality.filter(|_| side == Side::Left);
    let own = subject.under(rival.unwrap_or(options.personality));
    let is_in_both = reading.input.lists(function) && own.pipeline.switched().lists(function);
    if own.options.personality != options.personality && !is_in_both {
        let rival = own.options.personality.label();
        return Err(format!(
            "This filter does not exist under “{rival}”, so there is nothing to compare it with."
        )
        .into());
    }
    Ok(own)
}

/// The machine code of the function and its companions, or else why there is none.
pub fn units(subject: &Subject) -> Result<Units, Unavailable> {
    let units = subject.units().map_err(|error| subject.reading.blame(&error))?;
    if units.is_empty() {
        return Err(
            "No code is emitted for this function: its body is there only to be inlined.".into()
        );
    }
    Ok(units)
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

//! The words above a diff: what each side is, and what the stage did.

use trylevel_eh::{Outcome, Prepared};
use trylevel_protocol::{DiffKind, Personality, Placement};
use trylevel_session::{Subject, from_eh_personality};

use crate::of2015;
use crate::text::{count, readable};

#[derive(Default)]
pub struct Headings {
    pub left: String,
    pub right: String,
    pub summary: String,
}

pub(super) fn of(subject: &Subject, kind: DiffKind, changed: bool) -> Headings {
    let &Subject { function, ref options, pipeline, .. } = subject;
    let module = &pipeline.switched().module;
    let personality = trylevel_eh::Personality::of(module, function);
    let headings = |left: &str, right: &str, summary: String| Headings {
        left: left.into(),
        right: right.into(),
        summary,
    };
    // For a function that the pass leaves alone, the reason is all that there is to say.
    let unless_left_alone = |summary: String| match pipeline.lowering().outcome(function) {
        Some(Outcome::LeftAlone(why)) => why.explain(module, &readable),
        _ => summary,
    };

    match kind {
        DiffKind::Personality => {
            let summary = match personality {
                Some(personality) if changed => format!("The function is rewritten for `{}`.", personality.symbol()),
                Some(personality) => format!("The function already uses `{}`.", personality.symbol()),
                None => "The function has none of the three personalities, so there is nothing to rewrite.".into(),
            };
            headings(
                "As written",
                &format!("Rewritten for {}", options.personality.label()),
                summary,
            )
        }
        DiffKind::Registration => {
            let summary = personality.map(|personality| {
                let (size, name) = (personality.record_size(), from_eh_personality(personality).label());
                format!("The function links a {size}-byte {name} record into the chain at `fs:[0]`, and unlinks it before each return.")
            });
            let summary = of2015::registration_summary(subject).or(summary);
            let left = if options.personality == Personality::AsWritten {
                "Input"
            } else {
                "Rewritten input"
            };
            let mut summary = unless_left_alone(summary.unwrap_or_default());
            if pipeline.registered().module.body(function).is_some_and(Prepared::has_changed) {
                summary.insert_str(0, "The function is first tidied, as LLVM would tidy it. ");
            }
            headings(left, "With registration", summary)
        }
        DiffKind::States => {
            let stores = pipeline.store_count(function, options.placement).unwrap_or(0);
            let states = pipeline
                .lowering()
                .analysis(function)
                .map_or(0, |analysis| analysis.numbering.states.len());
            let stores = count(stores as usize, "state store");
            let summary = unless_left_alone(format!(
                "The function has {} and {stores}, counting the one at its start.",
                count(states, "state")
            ));
            let of = |placement: Placement| format!("Placement: {}", placement.label());
            match options.compare_placement {
                Some(rival) => headings(&of(rival), &of(options.placement), summary),
                None => headings("With registration", "With state stores", summary),
            }
        }
        DiffKind::Assembly => {
            match options.compare_personality {
                Some(rival) => {
                    let summary = "The same function is compiled in two ways. Lines that come from the same IR are side by side.".into();
                    headings(rival.label(), options.personality.label(), summary)
                }
                None => {
                    let summary = "The left side leaves out every instruction that is there only for exceptions.".into();
                    headings(
                        "Without exception code",
                        "With exception code",
                        unless_left_alone(summary),
                    )
                }
            }
        }
        DiffKind::Emscripten => headings(
            "Input",
            "Lowered for Emscripten",
            crate::emscripten::summary(subject, changed),
        ),
    }
}

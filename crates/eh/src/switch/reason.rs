//! Why the switch changed each line.

use crate::Personality;
use trylevel_ir::{Body, Module, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewrite {
    Personality { from: Personality, to: Personality },
    DeclaresPersonality,

    NamesFilter,
    Filter,
    FilterAcceptsAll,
    FilterFindsException,
    FilterFindsVariable,
    FilterMatches,
    FilterRecordsWinner,
    FilterReturnsVerdict,
    Escapes,
    WinnerSlot,
    MergedPad,
    PicksHandler,
    FollowsMerge,
    Renumbered,

    CatchAll,
    AsynchronousFlag,
    MayFault,
}

impl Reason for Rewrite {
    fn explain(&self, _: &Module, _: Option<&Body>, _: &dyn Fn(&str) -> String) -> String {
        let words = match *self {
            Rewrite::Personality { from, to } => {
                let rest = match from.is_seh() == to.is_seh() {
                    true => "The two read the same pads, so nothing else in the function changes.",
                    false => {
                        "Cleanups mean the same to both, but each catchpad has to be rewritten."
                    }
                };
                return format!(
                    "The personality is now `{}` instead of `{}`. {rest}",
                    to.symbol(),
                    from.symbol()
                );
            }
            Rewrite::DeclaresPersonality => {
                "The new personality routine, which the C runtime supplies."
            }

            Rewrite::NamesFilter => {
                "SEH knows nothing of types. A catchpad names a filter instead: a function that the runtime calls to ask whether this handler wants the exception."
            }
            Rewrite::Filter => {
                "A filter that does the work of the C++ handler map. It runs during the search, before anything is unwound."
            }
            Rewrite::FilterAcceptsAll => {
                "1 means that the handler takes the exception, as `catch (...)` always does."
            }
            Rewrite::FilterFindsException => {
                "The runtime enters a filter with EBP just past the record, and has left a pointer to the exception's details 20 bytes below that."
            }
            Rewrite::FilterFindsVariable => {
                "Finds a variable of the function that holds the `try`, through the offsets that it published."
            }
            Rewrite::FilterMatches => {
                "Asks the C++ runtime whether the thrown object suits this `catch`. If so, it builds the caught variable and returns 1."
            }
            Rewrite::FilterRecordsWinner => {
                "Notes which `catch` is being tried, so that the merged handler knows which matched."
            }
            Rewrite::FilterReturnsVerdict => {
                "1 means that the handler takes the exception, and 0 that the search goes on."
            }
            Rewrite::Escapes => {
                "Publishes the offsets of the variables that filters write, since a filter is a function of its own."
            }
            Rewrite::WinnerSlot => "Where a filter notes which of several `catch` clauses matched.",
            Rewrite::MergedPad => {
                "A `__try` has one handler, so the `catch` clauses share one pad and one filter. Separate `__try` blocks would let one clause catch what its sibling throws."
            }
            Rewrite::PicksHandler => "Goes to the `catch` clause that the filter found to match.",
            Rewrite::FollowsMerge => "Now refers to the one pad that the `catch` clauses share.",
            Rewrite::Renumbered => "Only renumbered, to close the gap that a deleted value left.",

            Rewrite::CatchAll => {
                "C++ has no filters, so the `__except` becomes `catch (...)`. Adjectives of 0 rather than 64 let it take faults as well as thrown objects."
            }
            Rewrite::AsynchronousFlag => {
                "The flag that /EHa sets. Without it the C++ personality would ignore every exception that is not a C++ `throw`."
            }
            Rewrite::MayFault => {
                "No longer `nounwind`: the C++ personality stores no state for such a call, and a fault inside it would go to the wrong handler."
            }
        };
        words.into()
    }
}

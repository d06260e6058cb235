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
                "Declares the new personality function, which the C runtime supplies."
            }

            Rewrite::NamesFilter => {
                "SEH knows nothing of types. A catchpad names a filter instead: a function that the runtime calls to ask whether this handler wants the exception."
            }
            Rewrite::Filter => {
                "This filter compares types, as the C++ runtime would. It runs during the search, before anything is unwound."
            }
            Rewrite::FilterAcceptsAll => {
                "A result of 1 accepts the exception, as `catch (...)` always does."
            }
            Rewrite::FilterFindsException => {
                "The runtime enters a filter with EBP just past the record, and has left a pointer to the exception's details 20 bytes below that."
            }
            Rewrite::FilterFindsVariable => {
                "Finds a variable of the function that holds the `try`, which that function named in its `llvm.localescape`."
            }
            Rewrite::FilterMatches => {
                "Asks the C++ runtime whether the exception object suits this `catch`. If so, it initialises the catch block's parameter and returns 1."
            }
            Rewrite::FilterRecordsWinner => {
                "Notes which `catch` is being tried, so that the merged handler knows which matched."
            }
            Rewrite::FilterReturnsVerdict => {
                "A result of 1 accepts the exception, and 0 lets the search go on."
            }
            Rewrite::Escapes => {
                "Lets the filters find the variables that they write. A filter is a separate function, so it could not otherwise reach them."
            }
            Rewrite::WinnerSlot => {
                "The filter notes here which of several `catch` clauses matched."
            }
            Rewrite::MergedPad => {
                "A `__try` has one handler, so the `catch` clauses share one pad and one filter. Separate `__try` blocks would let one clause catch what its sibling throws."
            }
            Rewrite::PicksHandler => "Goes to the `catch` clause that the filter found to match.",
            Rewrite::FollowsMerge => "Now refers to the one pad that the `catch` clauses share.",
            Rewrite::Renumbered => "Only renumbered, to close the gap that a deleted value left.",

            Rewrite::CatchAll => {
                "C++ has no filters, so the `__except` becomes `catch (...)`. Its flags are 0 and not 64, so that it catches hardware faults as well as C++ exceptions."
            }
            Rewrite::AsynchronousFlag => {
                "This is the flag that /EHa sets. Without it the C++ personality would ignore every exception that is not a C++ `throw`."
            }
            Rewrite::MayFault => {
                "This call is no longer `nounwind`, because the C++ personality stores no state for such a call, and a fault inside it would go to the wrong handler."
            }
        };
        words.into()
    }
}

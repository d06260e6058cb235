//! The bar under a diff, which says why the line in focus is there.

use trylevel_protocol::Line;
use yew::prelude::*;

use crate::glossary;
use crate::widgets::{ThrowHere, call_of, prose, state_badge};

#[derive(Properties, PartialEq)]
pub struct ExplanationProps {
    pub line: Option<Line>,
    /// Shown when the line has no reason of its own.
    pub summary: AttrValue,
}

#[component]
pub fn Explanation(ExplanationProps { line, summary }: &ExplanationProps) -> Html {
    let reason = line.as_ref().and_then(|line| line.reason.as_deref());
    let terms = line.as_ref().and_then(terms_of);
    html! {
        <div class="explanation" role="region" aria-label="Explanation" aria-live="polite" tabindex="0">
            if let Some(reason) = reason {
                <strong>{"Why"}</strong>
                <p>{prose(reason)}{terms}</p>
                if let Some(badge) = line.as_ref().and_then(|line| line.badge) { {state_badge(badge)} }
            } else {
                <p>{prose(summary)}<span class="hint">{" Point at a line, or click it, to see why it is there."}</span>{terms}</p>
            }
            if let Some(call) = line.as_ref().and_then(call_of) { <ThrowHere {call} /> }
        </div>
    }
}

/// The line's own terms once more, where the keyboard can reach them.
fn terms_of(line: &Line) -> Option<Html> {
    let entries = line.tokens.iter().filter_map(|token| glossary::of_code(&token.text));
    let titles: Vec<_> = entries.map(|entry| entry.title).collect();
    let text = format!(" On this line: {}.", titles.join(", "));
    (!titles.is_empty()).then(|| html! { <span class="hint">{prose(&text)}</span> })
}

//! The list of problems under the editor. Each leads to its place in the source or the IR.

use trylevel_link::IrFrom;
use trylevel_protocol::{Place, Problem};
use yew::prelude::*;

use crate::engine::use_overview;
use crate::state::{Action, Pane, Store, use_store};
use crate::widgets::{prose, severity_class, severity_icon};

#[component]
pub fn Problems() -> Html {
    let store = use_store();
    // Beside a source that they are not about, the IR's problems would mislead.
    let has_ir = store.pane == Pane::Ir
        || !store.lags_source() && store.settings().ir_from != IrFrom::Elsewhere;
    let shown = (use_overview(), store.build.problems.clone(), store.pane, has_ir);
    let list = use_memo(shown, |(overview, in_source, _, _)| {
        let in_ir = if has_ir { &overview.problems[..] } else { &[] };
        html! {
            if !in_source.0.is_empty() || !in_ir.is_empty() {
                <ul class="problems" aria-label="Problems">
                    {for in_source.0.iter().map(|problem| item(&store, Pane::Source, problem))}
                    {for in_ir.iter().map(|problem| item(&store, Pane::Ir, problem))}
                    if has_ir && overview.problems_left_out > 0 {
                        <li class="more">{format!("There are {} more problems.", overview.problems_left_out)}</li>
                    }
                </ul>
            }
        }
    });
    Html::clone(&list)
}

fn item(store: &Store, pane: Pane, problem: &Problem) -> Html {
    let other_pane = match pane {
        _ if pane == store.pane => "",
        Pane::Source => "Source ",
        Pane::Ir => "IR ",
    };
    let jump = |Place { line, column, .. }: Place, content: Html| {
        html! {
            <button onclick={store.on(move |_| Action::JumpTo { pane, line, column })}>
                <span class="place">{format!("{other_pane}{line}:{column} ")}</span>{content}
            </button>
        }
    };
    html! {
        <li class={severity_class(problem.severity)}>
            {severity_icon(problem.severity)}
            <div>
                {jump(problem.place, prose(&problem.message))}
                if let Some(help) = &problem.help { <p>{prose(help)}</p> }
                {for problem.related.iter().map(|(place, text)| jump(*place, prose(text)))}
            </div>
        </li>
    }
}

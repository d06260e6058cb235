//! The list of problems under the editor. Each leads to its place in the text.

use trylevel_protocol::{Place, Problem};
use yew::prelude::*;

use crate::engine::use_overview;
use crate::state::{Action, Store, use_store};
use crate::widgets::{prose, severity_class, severity_icon};

#[component]
pub fn Problems() -> Html {
    let (store, overview) = (use_store(), use_overview());
    let list = use_memo(overview, |overview| {
        html! {
            if !overview.problems.is_empty() {
                <ul class="problems" aria-label="Problems">
                    {for overview.problems.iter().map(|problem| item(&store, problem))}
                    if overview.problems_left_out > 0 {
                        <li class="more">{format!("and {} more", overview.problems_left_out)}</li>
                    }
                </ul>
            }
        }
    });
    Html::clone(&list)
}

fn item(store: &Store, problem: &Problem) -> Html {
    let jump = |Place { line, column, .. }: Place, content: Html| {
        html! {
            <button onclick={store.on(move |_| Action::JumpTo { line, column })}>
                <span class="place">{format!("{line}:{column} ")}</span>{content}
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

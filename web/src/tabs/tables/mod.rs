//! The Tables tab: what the numbers mean.

mod decoded;
mod record;
mod tree;

use decoded::{table, uses};
use record::RecordDrawing;
use tree::StateTree;
use trylevel_protocol::{Answer, Control, Focus, PersonalityComparison, Question, Tables};
use yew::prelude::*;

use crate::engine::{use_overview, use_reply};
use crate::state::{Store, use_store};
use crate::widgets::{Segmented, labels, reveal, unavailable};

#[component]
pub fn TablesView() -> Html {
    let (store, overview) = (use_store(), use_overview());
    let disabled = overview.why_disabled(Control::Personality).map(str::to_owned);
    let compares = store.settings().compare_tables && disabled.is_none();
    let around = match &store.pinned {
        Some(Focus::Item(anchor)) => anchor.state,
        _ => store.chosen_state(),
    };
    let reply = use_reply(Some(if compares {
        Question::PersonalityComparison
    } else {
        Question::Tables { around }
    }));
    let view = use_node_ref();
    // A state is chosen here, where the view must stay put. Anything else was chosen in another pane.
    let from_elsewhere = store.pinned.clone().filter(|focus| !matches!(focus, Focus::State(_)));
    use_effect_with((view.clone(), from_elsewhere, reply.clone()), |(view, chosen, _)| {
        if let Some(view) = view.cast().filter(|_| chosen.is_some()) {
            _ = reveal(&view, "tr.lit") || reveal(&view, ".lit");
        }
    });
    let content = match reply.as_ref().map(|reply| &reply.answer) {
        Some(Answer::Tables(tables)) => own_tables(&store, tables),
        Some(Answer::PersonalityComparison(comparison)) => both_personalities(&store, comparison),
        Some(Answer::Unavailable(why)) => unavailable(&store, why),
        _ => Html::default(),
    };
    html! {
        <>
            <div class="pane-bar tables-bar">
                <Segmented
                    label="Tables to show"
                    choices={labels(["This function", "C++ beside SEH"])}
                    chosen={usize::from(compares)}
                    onchange={store.setter(|settings, index: usize| settings.compare_tables = index == 1)}
                    {disabled}
                />
                if !compares { <p class="hint">{"Click a state to highlight its rows and the code that runs in it."}</p> }
            </div>
            <div ref={view} class="tables" role="region" aria-label="Tables" tabindex="0">{content}</div>
        </>
    }
}

fn own_tables(store: &Store, tables: &Tables) -> Html {
    let stem = &tables.file_stem;
    html! {
        <>
            if let Some(left_out) = &tables.left_out { <p class="left-out">{left_out}</p> }
            <div class="column drawings">
                if let Some(record) = &tables.record {
                    <RecordDrawing record={record.clone()} file_name={format!("{stem}.record.svg")} />
                }
                <StateTree nodes={tables.tree.clone()} file_name={format!("{stem}.states.svg")} />
            </div>
            <div class="column">
                {for tables.tables.iter().map(|decoded| table(store, decoded))}
                {uses(store, &tables.uses)}
            </div>
        </>
    }
}

fn both_personalities(store: &Store, comparison: &PersonalityComparison) -> Html {
    let records = comparison.records.iter().zip(["cxx", "seh"]).map(|(record, name)| {
        html! { <div class="column drawings"><RecordDrawing record={record.clone()} file_name={format!("{name}-record.svg")} /></div> }
    });
    html! {
        <>
            if let Some(left_out) = &comparison.left_out { <p class="left-out">{left_out}</p> }
            {for records}
            <div class="column wide">{table(store, &comparison.calls)}</div>
        </>
    }
}

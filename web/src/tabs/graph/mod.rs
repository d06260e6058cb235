//! The Graph tab: the function's control flow, with its funclets, states and stores.

mod drawing;
mod viewport;

use trylevel_protocol::{Answer, Focus, Graph, GraphPart, Line, Question};
use viewport::use_viewport;
use yew::prelude::*;

use crate::diff::Explanation;
use crate::engine::use_reply;
use crate::state::{Store, use_store};
use crate::widgets::drawing::save_button;
use crate::widgets::{Select, labels, unavailable};

#[component]
pub fn GraphView() -> Html {
    let (store, svg) = (use_store(), use_node_ref());
    let part = use_part(&store);
    let reply = use_reply(Some(Question::Graph((*part).clone())));
    let answer = reply.as_ref().map(|reply| &reply.answer);
    let graph = answer
        .and_then(|answer| if let Answer::Graph(graph) = answer { Some(graph) } else { None });
    let subject = graph.map(|graph| (graph.file_stem.clone(), graph.part));
    let viewport = use_viewport(subject, store.pinned.clone());
    let Some(graph) = graph else {
        return if let Some(Answer::Unavailable(why)) = answer {
            unavailable(&store, why)
        } else {
            Html::default()
        };
    };

    let parts =
        (1..=graph.part_count).map(|number| format!("Part {number} of {}", graph.part_count));
    html! {
        <>
            <div class="pane-bar graph-bar">
                {drawing::legend()}
                if graph.part_count > 1 {
                    <Select
                        label="Part of the function"
                        choices={labels(parts)}
                        chosen={graph.part as usize}
                        onchange={move |index| part.set(GraphPart::Index(index as u32))}
                    />
                }
                {viewport.controls()}
                {save_button(&svg, "the graph", format!("{}.graph.svg", graph.file_stem))}
            </div>
            {viewport.around(drawing::whole(&store, graph, viewport.scale(), &svg))}
            <Explanation line={explained(&store, graph)} summary={format!("{}.", graph.summary)} />
        </>
    }
}

/// Which part to ask for. It follows whatever is chosen elsewhere, until the user picks another.
#[hook]
fn use_part(store: &Store) -> UseStateHandle<GraphPart> {
    let chosen = store.pinned.clone();
    let part = use_state_eq(|| chosen.clone().map_or(GraphPart::Index(0), GraphPart::Around));
    let (function, setter) = (store.settings().function.clone(), part.setter());
    let last_function = use_mut_ref(|| function.clone());
    use_effect_with((function, chosen), move |(function, chosen)| {
        let is_another = last_function.replace(function.clone()) != *function;
        match chosen {
            Some(focus) => setter.set(GraphPart::Around(focus.clone())),
            None if is_another => setter.set(GraphPart::Index(0)),
            None => {}
        }
    });
    part
}

/// The line in focus, as far as the explanation needs it.
fn explained(store: &Store, graph: &Graph) -> Option<Line> {
    let Focus::Item(anchor) = store.focus()? else { return None };
    let mut lines = graph.blocks.iter().flat_map(|block| block.lines.iter().chain([&block.title]));
    let line = lines.find(|line| line.anchor == *anchor)?;
    Some(Line { badge: line.badge, reason: line.reason.clone(), ..Line::default() })
}

//! The Graph tab: the function's control flow, with its funclets, states and stores.

mod drawing;
mod viewport;

use trylevel_protocol::{Answer, Focus, Graph, Line, Question};
use viewport::use_viewport;
use yew::prelude::*;

use crate::diff::Explanation;
use crate::engine::use_reply;
use crate::state::{Store, use_store};
use crate::widgets::drawing::save_button;
use crate::widgets::{Select, labels, unavailable};

#[component]
pub fn GraphView() -> Html {
    let (store, part, svg) = (use_store(), use_state_eq(|| 0), use_node_ref());
    let first_part = part.setter();
    use_effect_with(store.settings().function.clone(), move |_| first_part.set(0));
    let reply = use_reply(Some(Question::Graph { part: *part }));
    let answer = reply.as_ref().map(|reply| &reply.answer);
    let graph = answer
        .and_then(|answer| if let Answer::Graph(graph) = answer { Some(graph) } else { None });
    let viewport = use_viewport(
        graph.map(|graph| (graph.file_stem.clone(), graph.part)),
        graph.map(drawing::size),
    );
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
                        onchange={move |index| part.set(index as u32)}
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

/// The line in focus, as far as the explanation needs it.
fn explained(store: &Store, graph: &Graph) -> Option<Line> {
    let Focus::Item(anchor) = store.focus()? else { return None };
    let mut lines = graph.blocks.iter().flat_map(|block| block.lines.iter().chain([&block.title]));
    let line = lines.find(|line| line.anchor == *anchor)?;
    Some(Line { badge: line.badge, reason: line.reason.clone(), ..Line::default() })
}

//! For examples that lower one source in several ways: what each way costs, and the way to each.

use trylevel_gallery::{EXAMPLES, Example};
use trylevel_protocol::{Answer, Overhead, Question};
use yew::prelude::*;

use crate::engine::use_reply;
use crate::state::{Action, Origin, use_store};

const COLUMNS: [&str; 5] = ["Loads", "Stores", "Tests", "Runtime calls", "Calls via JavaScript"];

/// Shown only while the IR is exactly such an example's, since the other rows would not follow an edit.
#[component]
pub fn Comparison() -> Html {
    let store = use_store();
    let is_open = |example: &Example| example.files.ir == store.work.ir.as_str();
    let open = EXAMPLES.iter().find(|example| is_open(example));
    let name = open.and_then(|example| example.about.comparison.as_ref());
    let rivals: Vec<&'static Example> = EXAMPLES
        .iter()
        .filter(|example| name.is_some() && example.about.comparison.as_ref() == name)
        .collect();
    let texts = rivals.iter().map(|example| example.files.ir.to_owned()).collect();
    let question = name.map(|_| Question::Overhead(texts));
    let reply =
        use_reply(question.clone()).filter(|reply| Some(&reply.question) == question.as_ref());
    let Some(Answer::Overhead(overheads)) = reply.as_ref().map(|reply| &reply.answer) else {
        return Html::default();
    };

    let row = |(&example, overhead): (&&'static Example, &Overhead)| {
        let Overhead { loads, stores, tests, calls, wrapped_calls } = *overhead;
        let title = &example.about.settings.title;
        let onclick = store.on(move |_| Action::Open(example.into(), Origin::Opened));
        html! {
            <tr aria-current={is_open(example).then_some("true")}>
                <th scope="row">
                    if is_open(example) { {title} } else { <button {onclick}>{title}</button> }
                </th>
                {for [loads, stores, tests, calls, wrapped_calls].map(|count| html! { <td>{count}</td> })}
            </tr>
        }
    };
    html! {
        <div class="overhead" role="region" aria-label="What each scheme adds" tabindex="0">
            <table>
                <thead>
                    <tr>
                        <th scope="col">{"Added when nothing is thrown"}</th>
                        {for COLUMNS.map(|column| html! { <th scope="col">{column}</th> })}
                    </tr>
                </thead>
                <tbody>{for rivals.iter().zip(overheads).map(row)}</tbody>
            </table>
        </div>
    }
}

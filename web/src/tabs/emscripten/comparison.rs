//! For examples that lower one source in several ways: what each way costs, and the way to each.

use trylevel_gallery::{EXAMPLES, Example};
use trylevel_protocol::{Answer, Overhead, Question};
use yew::prelude::*;

use crate::engine::use_reply;
use crate::state::{Action, Origin, use_store, use_text};

const COLUMNS: [&str; 5] = ["Loads", "Stores", "Tests", "Runtime calls", "Calls via JavaScript"];

/// Shown only while the IR is exactly such an example's, since the other rows would not follow an edit.
#[component]
pub fn Comparison() -> Html {
    let (store, text) = (use_store(), use_text());
    let is_open =
        |example: &Example| example.about.comparison.is_some() && text.is(example.files.ir);
    let open = EXAMPLES.iter().find(|example| is_open(example));
    let name = open.and_then(|example| Some(&example.about.comparison.as_ref()?.name));
    let as_rival = |example: &'static Example| {
        let comparison = example.about.comparison.as_ref()?;
        (Some(&comparison.name) == name).then_some((example, &comparison.scheme))
    };
    let rivals: Vec<_> = EXAMPLES.iter().filter_map(as_rival).collect();
    let texts = rivals.iter().map(|(example, _)| example.files.ir.to_owned()).collect();
    let question = name.map(|_| Question::Overhead(texts));
    let reply =
        use_reply(question.clone()).filter(|reply| Some(&reply.question) == question.as_ref());
    let Some(Answer::Overhead(overheads)) = reply.as_ref().map(|reply| &reply.answer) else {
        return Html::default();
    };

    let row = |((example, scheme), overhead): ((&'static Example, &String), &Overhead)| {
        let Overhead { loads, stores, tests, calls, wrapped_calls } = *overhead;
        let onclick = store.on(move |_| Action::Open(example.into(), Origin::Opened));
        html! {
            <tr aria-current={is_open(example).then_some("true")}>
                <th scope="row">
                    if is_open(example) { {scheme} } else { <button {onclick}>{scheme}</button> }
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
                <tbody>{for rivals.into_iter().zip(overheads).map(row)}</tbody>
            </table>
        </div>
    }
}

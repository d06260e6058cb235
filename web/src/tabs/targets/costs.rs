//! What each scheme adds to the function on view.

use trylevel_protocol::{Cost, Overhead, Target};
use yew::prelude::*;

use super::builds::Builds;
use super::progress;

const COLUMNS: [&str; 6] =
    ["Loads", "Stores", "Tests", "Runtime calls", "Calls via JavaScript", "Table rows"];

const CAPTION: &str = "Each instruction that a scheme adds to this function's IR is counted once, if \
    it can run when nothing throws. Tables take space, but no time. What a back end adds is left \
    out, such as the one slot that an x64 C++ function sets on entry.";

pub fn table(costs: &[Cost], shown: Target, builds: &Builds) -> Html {
    let row = |target: Target| {
        let cells = match costs.iter().find(|cost| cost.target == target) {
            Some(&Cost { overhead, table_rows, .. }) => {
                let Overhead { loads, stores, tests, calls, wrapped_calls } = overhead;
                let counts = [loads, stores, tests, calls, wrapped_calls].map(Some);
                let cell = |count: Option<u32>| {
                    html! {
                        <td class={classes!((count == Some(0)).then_some("zero"))}>{count.map_or("not counted".into(), |it| it.to_string())}</td>
                    }
                };
                counts.into_iter().chain([table_rows]).map(cell).collect()
            }
            None => {
                let why = if builds.has_failed(target) {
                    "The source does not compile for it."
                } else if builds.missing.contains(&target) {
                    "Not compiled yet."
                } else if builds.texts.iter().any(|text| text.0 == target) {
                    "This function cannot be counted there."
                } else {
                    return None;
                };
                html! { <td class="absent" colspan={COLUMNS.len().to_string()}>{why}</td> }
            }
        };
        Some(html! {
            <tr aria-current={(target == shown).then_some("true")}><th scope="row">{target.label()}</th>{cells}</tr>
        })
    };
    let targets = Target::SCHEMES.iter().copied().chain([Target::WasmExceptions]);
    html! {
        <section class="costs">
            <h2>{"What it costs when nothing throws"}</h2>
            <div class="wide" role="region" aria-label="What each scheme adds" tabindex="0">
                <table>
                    <thead>
                        <tr>
                            <th scope="col">{"Scheme"}</th>
                            {for COLUMNS.map(|column| html! { <th scope="col">{column}</th> })}
                        </tr>
                    </thead>
                    <tbody>{for targets.filter_map(row)}</tbody>
                </table>
            </div>
            <p class="caption">{CAPTION}</p>
            if !builds.missing.is_empty() && !builds.missing.contains(&shown) { {progress::of_clang(builds)} }
        </section>
    }
}

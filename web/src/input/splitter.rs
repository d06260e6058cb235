//! The line between the input and the results, which can be dragged or moved with the arrow keys.

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::glue;

/// At the start the results get this many pixels, which a diff needs to wrap few of its lines.
const RESULTS_WIDTH: i32 = 820;
const LEAST_PERCENT: i32 = 15;
const MOST_PERCENT: i32 = 70;

fn percent_at_start() -> i32 {
    let width = glue::document().body().map_or(0, |body| body.client_width());
    (100 - RESULTS_WIDTH * 100 / width.max(1)).clamp(36, 44)
}

#[component]
pub fn Splitter() -> Html {
    let (node, percent) = (use_node_ref(), use_state_eq(percent_at_start));
    use_effect_with((node.clone(), *percent), |(node, percent)| {
        let workspace = node.cast::<HtmlElement>().and_then(|splitter| splitter.parent_element());
        if let Some(workspace) = workspace.map(wasm_bindgen::JsCast::unchecked_into::<HtmlElement>)
        {
            let _ = workspace.style().set_property("--input-width", &format!("{percent}%"));
        }
    });

    let (now, setter) = (*percent, percent.setter());
    let set = move |percent: i32| setter.set(percent.clamp(LEAST_PERCENT, MOST_PERCENT));
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
    };
    let drag = set.clone();
    let onpointermove = move |event: PointerEvent| {
        let splitter = event.target_unchecked_into::<Element>();
        if let Some(workspace) =
            splitter.parent_element().filter(|_| splitter.has_pointer_capture(event.pointer_id()))
        {
            drag(event.client_x() * 100 / workspace.client_width().max(1));
        }
    };
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" => set(now - 2),
        "ArrowRight" => set(now + 2),
        _ => {}
    };
    html! {
        <div
            ref={node}
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label="Width of the input"
            aria-orientation="vertical"
            aria-valuenow={now.to_string()}
            {onpointerdown}
            {onpointermove}
            {onkeydown}
        />
    }
}

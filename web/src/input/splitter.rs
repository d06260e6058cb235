//! The line between the input and the results, which can be dragged or moved with the arrow keys.

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

const LEAST_PERCENT: i32 = 15;
const MOST_PERCENT: i32 = 70;

/// Until the line is moved, `workspace.css` decides where it is.
fn percent_now(splitter: &NodeRef) -> Option<i32> {
    let splitter = splitter.cast::<HtmlElement>()?;
    let width = splitter.parent_element()?.client_width().max(1);
    Some((splitter.offset_left() * 100 + width / 2) / width)
}

#[component]
pub fn Splitter() -> Html {
    let (node, percent) = (use_node_ref(), use_state_eq(|| LEAST_PERCENT));
    let measure = {
        let (node, percent) = (node.clone(), percent.setter());
        move || percent_now(&node).into_iter().for_each(|now| percent.set(now))
    };
    let on_mount = measure.clone();
    use_effect_with((), move |()| on_mount());

    let (now, setter, splitter) = (*percent, percent.setter(), node.clone());
    let set = move |percent: i32| {
        let percent = percent.clamp(LEAST_PERCENT, MOST_PERCENT);
        setter.set(percent);
        let workspace = splitter.cast::<Element>().and_then(|splitter| splitter.parent_element());
        if let Some(workspace) = workspace.map(wasm_bindgen::JsCast::unchecked_into::<HtmlElement>)
        {
            let _ = workspace.style().set_property("--input-width", &format!("{percent}%"));
        }
    };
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
            onfocus={move |_| measure()}
            {onpointerdown}
            {onpointermove}
            {onkeydown}
        />
    }
}

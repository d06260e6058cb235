//! A button that opens a panel. The browser sees to Escape, clicks outside and the order of focus.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::Icon;
use crate::glue;

#[derive(Properties, PartialEq)]
pub struct PopoverProps {
    pub id: &'static str,
    pub label: AttrValue,
    /// Takes the place of the arrow, and of the label too where room is short.
    #[prop_or_default]
    pub icon: Option<Icon>,
    /// Drawn only while the panel is open. Clicking a `.menu-item` in it closes the panel.
    pub children: Html,
}

#[component]
pub fn Popover(props: &PopoverProps) -> Html {
    let (button, panel, open) = (use_node_ref(), use_node_ref(), use_state_eq(|| false));

    let place = {
        let (button, panel) = (button.clone(), panel.clone());
        move |_| {
            let (Some(button), Some(panel)) =
                (button.cast::<Element>(), panel.cast::<HtmlElement>())
            else {
                return;
            };
            let bounds = button.get_bounding_client_rect();
            let height = glue::window().inner_height().ok().and_then(|it| it.as_f64());
            let is_low = height.is_some_and(|height| bounds.top() > height * 0.6);
            let _ = panel.toggle_attribute_with_force("data-above", is_low);
            let y = if is_low { bounds.top() } else { bounds.bottom() };
            for (name, pixels) in [("--x", bounds.left()), ("--y", y)] {
                let _ = panel.style().set_property(name, &format!("{}px", pixels as i32));
            }
        }
    };
    let ontoggle = {
        let open = open.setter();
        move |event: Event| {
            open.set(event.target_unchecked_into::<Element>().matches(":popover-open") == Ok(true))
        }
    };
    let close_after_choice = {
        let panel = panel.clone();
        move |event: MouseEvent| {
            let item = event.target().and_then(|target| {
                target.unchecked_into::<Element>().closest(".menu-item").ok()?
            });
            if let (Some(_), Some(panel)) = (item, panel.cast::<HtmlElement>()) {
                let _ = panel.hide_popover();
            }
        }
    };
    html! {
        <>
            <button ref={button} class={classes!("quiet", props.icon.map(|_| "has-icon"))} popovertarget={props.id} onclick={place}>
                <span>{&props.label}</span>{props.icon.unwrap_or(Icon::Chevron).html()}
            </button>
            <div ref={panel} id={props.id} class="popover" popover="auto" {ontoggle} onclick={close_after_choice}>
                if *open { {props.children.clone()} }
            </div>
        </>
    }
}

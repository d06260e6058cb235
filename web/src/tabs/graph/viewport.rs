//! Pans and zooms a drawing. Panning is the browser's own scrolling, so keys and touch need no code.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use trylevel_protocol::Focus;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::widgets::reveal;

const SMALLEST: f64 = 0.05;
const LARGEST: f64 = 3.0;
/// A drawing starts as wide as the view, but no smaller than can be read.
const SMALLEST_AT_START: f64 = 0.75;
const STEP: f64 = 1.25;
/// A press that travels further than this is a drag, and no click.
const CLICK_SLACK: i32 = 4;

#[derive(Clone)]
pub struct Viewport {
    node: NodeRef,
    scale: UseStateHandle<f64>,
    shared: Rc<Shared>,
}

#[derive(Default)]
struct Shared {
    /// Where to scroll once the drawing has its new size.
    pending_scroll: Cell<Option<(i32, i32)>>,
    /// Where the pointer last was, and how far it has come since the press.
    drag: Cell<Option<((i32, i32), i32)>>,
}

/// The view starts afresh whenever `subject` changes, and goes to what `chosen` lights.
#[hook]
pub fn use_viewport(subject: Option<(String, u32)>, chosen: Option<Focus>) -> Viewport {
    let viewport = Viewport {
        node: use_node_ref(),
        scale: use_state_eq(|| 1.0),
        shared: use_memo((), |()| Shared::default()),
    };

    let this = viewport.clone();
    use_effect_with(subject.clone(), move |_| {
        if let Some(view) = this.element() {
            view.scroll_to_with_x_and_y(0.0, 0.0);
            let scale = this.fitting(&view).0.clamp(SMALLEST_AT_START, 1.0);
            let middle = (view.client_width() / 2, view.client_height() / 2);
            let fixed = if reveal(&view, ".lit") { middle } else { (0, 0) };
            this.zoom(&view, scale, fixed);
        }
    });
    use_effect_with((viewport.node.clone(), chosen), |(view, _)| {
        view.cast().inspect(|view| _ = reveal(view, ".lit"));
    });

    // Yew's listeners are passive, and so could not keep Ctrl and the wheel from zooming the whole page.
    let this = viewport.clone();
    use_effect_with((subject, *viewport.scale), move |_| {
        let listener = this.element().map(|view| {
            if let Some((left, top)) = this.shared.pending_scroll.take() {
                view.scroll_to_with_x_and_y(left.into(), top.into());
            }
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&view, "wheel", options, move |event| {
                this.on_wheel(event.unchecked_ref())
            })
        });
        move || drop(listener)
    });
    viewport
}

impl Viewport {
    pub fn scale(&self) -> f64 {
        *self.scale
    }

    pub fn controls(&self) -> Html {
        let button = |label: &'static str, face: String, scale: fn(&Viewport, &Element) -> f64| {
            let this = self.clone();
            let onclick = move |_| {
                if let Some(view) = this.element() {
                    this.zoom(
                        &view,
                        scale(&this, &view),
                        (view.client_width() / 2, view.client_height() / 2),
                    );
                }
            };
            html! { <button aria-label={label} title={label} {onclick}>{face}</button> }
        };
        let percent = (self.scale() * 100.0).round() as i32;
        html! {
            <div class="zoom" role="group" aria-label="Zoom">
                {button("Zoom out", "−".into(), |this, _| this.scale() / STEP)}
                {button("Full size", format!("{percent}%"), |_, _| 1.0)}
                {button("Zoom in", "+".into(), |this, _| this.scale() * STEP)}
                {button("Fit", "Fit".into(), |this, view| {
                    let (across, down) = this.fitting(view);
                    across.min(down)
                })}
            </div>
        }
    }

    pub fn around(&self, drawing: Html) -> Html {
        let position = |event: &MouseEvent| (event.client_x(), event.client_y());
        let shared = self.shared.clone();
        let onmousedown = move |event: MouseEvent| shared.drag.set(Some((position(&event), 0)));
        let this = self.clone();
        let onmousemove = move |event: MouseEvent| {
            let (Some(((x, y), travelled)), Some(view)) = (this.shared.drag.get(), this.element())
            else {
                return;
            };
            if event.buttons() != 1 {
                this.shared.drag.set(None);
                return view.set_class_name("viewport");
            }
            let (left, up) = (x - event.client_x(), y - event.client_y());
            let travelled = travelled + left.abs() + up.abs();
            this.shared.drag.set(Some((position(&event), travelled)));
            view.scroll_by_with_x_and_y(left.into(), up.into());
            // While this class is set the drawing gets no events, so letting go clicks nothing.
            if travelled > CLICK_SLACK {
                view.set_class_name("viewport dragged");
            }
        };
        html! {
            <div ref={&self.node} class="viewport" role="region" aria-label="Graph" tabindex="0" {onmousedown} {onmousemove}>
                {drawing}
            </div>
        }
    }

    fn element(&self) -> Option<Element> {
        self.node.cast()
    }

    /// The scales at which the drawing is as wide, and as tall, as the view.
    fn fitting(&self, view: &Element) -> (f64, f64) {
        let Some(drawing) = view.first_element_child() else { return (1.0, 1.0) };
        let drawn = drawing.get_bounding_client_rect();
        let ratio = |room: i32, length: f64| self.scale() * f64::from(room - 2) / length.max(1.0);
        (ratio(view.client_width(), drawn.width()), ratio(view.client_height(), drawn.height()))
    }

    fn on_wheel(&self, event: &WheelEvent) {
        if let Some(view) = self.element().filter(|_| event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            let corner = view.get_bounding_client_rect();
            let at =
                (event.client_x() - corner.left() as i32, event.client_y() - corner.top() as i32);
            self.zoom(&view, self.scale() * (1.0 - event.delta_y().clamp(-40.0, 40.0) / 200.0), at);
        }
    }

    /// Keeps whatever is at `fixed` in the view where it is.
    fn zoom(&self, view: &Element, scale: f64, fixed: (i32, i32)) {
        let scale = scale.clamp(SMALLEST, LARGEST);
        if scale == self.scale() {
            return;
        }
        let keep =
            |scrolled: i32, at: i32| (f64::from(scrolled + at) * scale / self.scale()) as i32 - at;
        self.shared
            .pending_scroll
            .set(Some((keep(view.scroll_left(), fixed.0), keep(view.scroll_top(), fixed.1))));
        self.scale.set(scale);
    }
}

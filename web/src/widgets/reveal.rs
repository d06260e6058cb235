//! Scrolling to what has lit up.

use wasm_bindgen::JsCast;
use web_sys::Element;

/// Brings the first element that matches `selector` to the middle of `view`, unless one that matches
/// is in view already. Only `view` scrolls, never the page. Returns whether any element matches.
pub fn reveal(view: &Element, selector: &str) -> bool {
    let Ok(matches) = view.query_selector_all(selector) else { return false };
    let frame = view.get_bounding_client_rect();
    let areas: Vec<_> = (0..matches.length())
        .filter_map(|index| {
            Some(matches.item(index)?.dyn_ref::<Element>()?.get_bounding_client_rect())
        })
        .collect();
    let Some(first) = areas.first() else { return false };
    let is_in_view = areas.iter().any(|area| {
        area.top() >= frame.top()
            && area.bottom() <= frame.bottom()
            && (frame.left()..frame.right()).contains(&area.left())
    });
    if !is_in_view {
        view.scroll_by_with_x_and_y(
            first.x() - frame.x() + (first.width() - frame.width()) / 2.0,
            first.y() - frame.y() + (first.height() - frame.height()) / 2.0,
        );
    }
    true
}

//! Where rows lie in the scrolling element.
//!
//! Drawn rows may wrap, so they are measured. Each of the others counts as one line high.

use std::ops::Range;

use trylevel_protocol::Diff;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::WINDOW_ROWS;
use crate::glue;

pub struct Viewport {
    scroller: HtmlElement,
    body: HtmlElement,
    pub drawn: Range<u32>,
    row_count: u32,
}

/// A row, and how far its top lies above the top of the view.
#[derive(Clone, Copy, Default)]
pub struct Bookmark {
    row: u32,
    hidden: i32,
}

impl Viewport {
    pub fn new(scroller: HtmlElement, diff: &Diff) -> Option<Self> {
        let body = scroller.first_element_child()?.unchecked_into();
        let drawn = diff.first_row..diff.first_row + diff.rows.len() as u32;
        Some(Self { scroller, body, drawn, row_count: diff.row_count })
    }

    /// Makes room for the rows that are not drawn.
    pub fn pad(&self) {
        for (name, rows) in
            [("--rows-above", self.drawn.start), ("--rows-below", self.row_count - self.drawn.end)]
        {
            let _ = self.body.style().set_property(name, &rows.to_string());
        }
    }

    pub fn bookmark(&self) -> Bookmark {
        let top = self.scroller.scroll_top();
        let row = self.row_at(top);
        Bookmark { row, hidden: top - self.top_of(row) }
    }

    pub fn restore(&self, Bookmark { row, hidden }: Bookmark) {
        self.scroller.set_scroll_top(self.top_of(row) + hidden);
    }

    /// Scrolls as little as it takes to show `row`.
    pub fn nudge_to(&self, row: u32) {
        let (top, height) = (self.scroller.scroll_top(), self.scroller.client_height());
        self.scroller.set_scroll_top(top.max(self.top_of(row + 1) - height).min(self.top_of(row)));
    }

    /// Brings `row` to the upper part of the view, unless it is in view already.
    pub fn show(&self, row: u32) {
        let visible = self.visible();
        if row <= visible.start || row + 3 >= visible.end {
            self.scroller.set_scroll_top(self.top_of(row) - self.scroller.client_height() / 4);
        }
    }

    pub fn visible(&self) -> Range<u32> {
        let top = self.scroller.scroll_top();
        self.row_at(top)..self.row_at(top + self.scroller.client_height()) + 1
    }

    /// The rows that are on view, and those that would be if none wrapped.
    pub fn room(&self) -> Range<u32> {
        let first = self.row_at(self.scroller.scroll_top());
        first..first + (self.scroller.client_height() / self.lines(1).max(1)) as u32 + 2
    }

    /// The first row of a better window, if the view is near an edge of this one.
    pub fn better_window(&self) -> Option<u32> {
        if self.drawn.len() as u32 == self.row_count {
            return None;
        }
        better_window(self.visible(), &self.drawn, self.row_count)
    }

    fn top_of(&self, row: u32) -> i32 {
        let Range { start, end } = self.drawn;
        let drawn = |row: u32| {
            self.body.children().item(row - start).map(JsCast::unchecked_into::<HtmlElement>)
        };
        if row <= start || start == end {
            return self.lines(row);
        }
        match drawn(row) {
            Some(element) => element.offset_top(),
            None => {
                drawn(end - 1).map_or(0, |last| last.offset_top() + last.offset_height())
                    + self.lines(row.saturating_sub(end))
            }
        }
    }

    fn lines(&self, count: u32) -> i32 {
        // The styles give the scroller's last child, which is empty, the height of a hundred lines.
        let ruler = self.scroller.last_element_child().map_or(0, |ruler| ruler.client_height());
        (i64::from(ruler) * i64::from(count) / 100) as i32
    }

    fn row_at(&self, y: i32) -> u32 {
        let (mut low, mut high) = (0, self.row_count);
        while high - low > 1 {
            let middle = low.midpoint(high);
            if self.top_of(middle) <= y { low = middle } else { high = middle }
        }
        low
    }
}

/// Calls the latest `on_resize` whenever the element changes its size.
#[hook]
pub fn use_resizing(node: &NodeRef, on_resize: Callback<()>) {
    let latest = use_mut_ref(Callback::noop);
    latest.replace(on_resize);
    use_effect_with(node.clone(), move |node| {
        let report = glue::function::<dyn Fn()>(move || latest.borrow().clone().emit(()));
        let observer = node.cast().map(|element| glue::observe_size(&element, report));
        move || observer.iter().for_each(glue::ResizeObserver::disconnect)
    });
}

fn better_window(visible: Range<u32>, drawn: &Range<u32>, row_count: u32) -> Option<u32> {
    let spare = WINDOW_ROWS.saturating_sub(visible.len() as u32);
    let near_top = drawn.start > 0 && visible.start < drawn.start + spare / 4;
    let near_bottom = drawn.end < row_count && visible.end + spare / 4 > drawn.end;
    (near_top || near_bottom).then(|| visible.start.saturating_sub(spare / 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_moves_only_near_an_edge_with_more_beyond_it() {
        let window = |start: u32| start..start + WINDOW_ROWS;
        assert_eq!(better_window(0..40, &window(0), 1000), None);
        assert_eq!(better_window(550..590, &window(500), 1000), None);
        assert_eq!(better_window(960..1000, &window(860), 1000), None);
        assert_eq!(better_window(590..630, &window(500), 1000), Some(540));
        assert_eq!(better_window(10..50, &window(500), 1000), Some(0));
    }
}

//! The rows of a diff: scrolling through them, pointing at them and choosing them.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use trylevel_link::Lines;
use trylevel_protocol::{Diff, Focus, Line, Row, Side, Window};
use web_sys::Element;
use yew::prelude::*;

use super::explanation::Explanation;
use super::keys::{self, Command};
use super::row::{DiffRow, cell_id, side_class};
use super::viewport::{Bookmark, Viewport, use_resizing};
use crate::state::{Action, Pane, Store, use_store};

#[derive(Properties, PartialEq)]
pub struct GridProps {
    pub diff: Rc<Diff>,
    /// The window that `diff` is the answer for.
    pub window: Window,
    pub on_window: Callback<Window>,
    /// Where the grid keeps [`Viewport::room`] up to date.
    pub on_view: Rc<RefCell<Option<Range<u32>>>>,
}

/// What the grid remembers between renders, none of which is drawn.
#[derive(Default)]
struct Memory {
    bookmark: Bookmark,
    drawn: Range<u32>,
    window: Option<Window>,
    /// End was pressed, and the last row has yet to arrive.
    wants_last_row: bool,
}

#[component]
pub fn Grid(props: &GridProps) -> Html {
    let (store, diff) = (use_store(), &props.diff);
    let (side, hovered) = (use_state_eq(|| Side::Right), use_state_eq(|| None));
    let grid = Rc::new(Controller {
        store: store.clone(),
        diff: diff.clone(),
        node: use_node_ref(),
        on_view: props.on_view.clone(),
        memory: use_mut_ref(Memory::default),
        side: side.clone(),
        hovered: hovered.setter(),
        on_window: props.on_window.clone(),
    });

    let settling = grid.clone();
    use_effect_with((diff.clone(), props.window.clone()), move |(_, window)| {
        settling.settle(window)
    });

    use_resizing(&grid.node, grid.handler(|grid, ()| grid.scrolled()));

    let chosen_line = grid.chosen().and_then(|index| line_of(&diff.rows[index], *side));
    let pin = store.on(|anchor| Action::Follow(Some(Focus::Item(anchor))));
    let is_typing = store.typing;
    use_effect_with(chosen_line.map(|line| line.anchor.clone()), move |anchor| {
        anchor.clone().filter(|_| !is_typing).map_or((), |anchor| pin.emit(anchor))
    });

    let hovered_line =
        hovered.and_then(|(index, side): (usize, Side)| line_of(diff.rows.get(index)?, side));
    let related_line = || {
        let lines = diff.rows.iter().filter_map(|row| line_of(row, Side::Right));
        lines.filter(|line| store.lights(&line.anchor)).find(|line| line.reason.is_some())
    };
    let explained =
        hovered_line.or(chosen_line.filter(|_| store.pointed.is_none())).or_else(related_line);

    let rows =
        use_memo(diff.clone(), |diff| diff.rows.iter().cloned().map(Rc::new).collect::<Vec<_>>());
    let chosen = store.settings().lines.map(|Lines { from, to }| from.min(to)..=from.max(to));
    let row = |((row, number), index): ((&Rc<Row>, &u32), u32)| {
        let lit = [Side::Left, Side::Right]
            .map(|side| row.line(side).is_some_and(|line| store.lights(&line.anchor)));
        let chosen = chosen.as_ref().is_some_and(|chosen| chosen.contains(number));
        html! { <DiffRow key={index} row={row.clone()} {index} {lit} {chosen} /> }
    };
    html! {
        <>
            <div class="diff-frame">
                <div
                    ref={&grid.node}
                    class={classes!("diff-rows", side_class(*side))}
                    role="grid"
                    tabindex="0"
                    aria-label={format!("{} against {}", diff.left_label, diff.right_label)}
                    aria-rowcount={diff.row_count.to_string()}
                    aria-multiselectable="true"
                    aria-readonly="true"
                    aria-activedescendant={grid.chosen().map(|index| cell_id(diff.first_row + index as u32, *side))}
                    onfocus={store.on(|_| Action::Browse)}
                    onscroll={grid.handler(|grid, _| grid.scrolled())}
                    onmousemove={grid.handler(|grid, event| grid.point(grid.cell_at(&event)))}
                    onmouseleave={grid.handler(|grid, _| grid.point(None))}
                    onmousedown={grid.handler(Controller::press)}
                    onclick={grid.handler(Controller::click)}
                    ondblclick={grid.handler(|grid, _| grid.chosen().map_or((), |index| grid.activate(index)))}
                    onkeydown={grid.handler(Controller::key)}
                >
                    <div role="rowgroup">{for rows.iter().zip(&diff.numbers).zip(diff.first_row..).map(row)}</div>
                    <div class="ruler" />
                </div>
            </div>
            <Explanation line={explained.cloned()} summary={diff.summary.clone()} />
        </>
    }
}

/// The line on `side`, or the other one if that side is blank.
pub fn line_of(row: &Row, side: Side) -> Option<&Line> {
    row.line(side).or(row.line(Side::Right)).or(row.line(Side::Left))
}

/// The grid as of one render. An `index` here counts the drawn rows.
struct Controller {
    store: Store,
    diff: Rc<Diff>,
    node: NodeRef,
    on_view: Rc<RefCell<Option<Range<u32>>>>,
    memory: Rc<RefCell<Memory>>,
    side: UseStateHandle<Side>,
    hovered: UseStateSetter<Option<(usize, Side)>>,
    on_window: Callback<Window>,
}

impl Controller {
    fn handler<E>(self: &Rc<Self>, handle: fn(&Self, E)) -> Callback<E>
    where
        E: 'static,
    {
        let this = self.clone();
        Callback::from(move |event| handle(&this, event))
    }

    fn viewport(&self) -> Option<Viewport> {
        Viewport::new(self.node.cast()?, &self.diff)
    }

    /// The row that the choice ends on, or the fold that hides it.
    fn chosen(&self) -> Option<usize> {
        let number = self.store.settings().lines?.to;
        let index = self.diff.numbers.iter().rposition(|&first| first <= number)?;
        (self.diff.numbers[index] == number || matches!(self.diff.rows[index], Row::Fold { .. }))
            .then_some(index)
    }

    /// Puts the view where it belongs after other rows have been drawn.
    fn settle(&self, window: &Window) {
        let Some(viewport) = self.viewport() else { return };
        viewport.pad();
        let mut memory = self.memory.borrow_mut();
        let moved = std::mem::replace(&mut memory.drawn, viewport.drawn.clone()) != viewport.drawn;
        let is_new = memory.window.replace(window.clone()).as_ref() != Some(window);
        if moved {
            viewport.restore(memory.bookmark);
        }
        if let Some(target) = self.diff.target_row.filter(|_| is_new) {
            viewport.show(target);
        }
        let (wants_last_row, has_last_row) =
            (memory.wants_last_row, viewport.drawn.end == self.diff.row_count);
        memory.wants_last_row &= !has_last_row;
        drop(memory);
        if wants_last_row && has_last_row {
            self.choose(self.diff.rows.len().saturating_sub(1), false);
        } else if wants_last_row {
            viewport.nudge_to(self.diff.row_count - 1);
        }
        if moved || is_new {
            self.scrolled();
        }
    }

    fn scrolled(&self) {
        // On a busy page an event can come between drawing other rows and settling them.
        let is_settled = |viewport: &Viewport| viewport.drawn == self.memory.borrow().drawn;
        let Some(viewport) = self.viewport().filter(is_settled) else { return };
        self.memory.borrow_mut().bookmark = viewport.bookmark();
        let room = Some(viewport.room());
        let has_moved = self.on_view.replace(room.clone()) != room;
        if self.store.typing {
            if has_moved {
                self.store.dispatch(Action::Browse);
            }
        } else if let Some(first_row) = viewport.better_window() {
            self.go(Window::From(first_row));
        }
    }

    fn go(&self, window: Window) {
        if let Some(fold) = self.diff.opened {
            self.store.dispatch(Action::Unfold(fold));
        }
        self.on_window.emit(window);
    }

    fn cell_at(&self, event: &MouseEvent) -> Option<(usize, Side)> {
        let cell = event.target_unchecked_into::<Element>().closest(".cell").ok()??;
        let row: u32 = cell.parent_element()?.get_attribute("aria-rowindex")?.parse().ok()?;
        let index = row.checked_sub(self.diff.first_row + 1)? as usize;
        let side = if cell.previous_element_sibling().is_some() { Side::Right } else { Side::Left };
        (index < self.diff.rows.len()).then_some((index, side))
    }

    fn point(&self, cell: Option<(usize, Side)>) {
        self.hovered.set(cell);
        let line = cell.and_then(|(index, side)| line_of(&self.diff.rows[index], side));
        self.store.dispatch(Action::Point(line.map(|line| Focus::Item(line.anchor.clone()))));
    }

    fn press(&self, event: MouseEvent) {
        // Shift extends the chosen rows, not the browser's selection of text.
        if event.shift_key() {
            event.prevent_default();
        }
        if let Some((_, side)) = self.cell_at(&event) {
            self.side.set(side);
        }
    }

    fn click(&self, event: MouseEvent) {
        match self.cell_at(&event) {
            Some((index, _)) if matches!(self.diff.rows[index], Row::Fold { .. }) => {
                self.activate(index)
            }
            Some((index, _)) => self.choose(index, event.shift_key()),
            None => self.store.dispatch(Action::Pin(None)),
        }
    }

    fn key(&self, event: KeyboardEvent) {
        let modified = event.ctrl_key() || event.alt_key() || event.meta_key();
        let Some(viewport) = self.viewport().filter(|_| !modified) else { return };
        let visible = viewport.visible();
        // With nothing chosen yet, moving starts from the top of the view.
        let at = self
            .chosen()
            .or(visible.start.checked_sub(self.diff.first_row + 1).map(|index| index as usize));
        let Some(command) =
            keys::command(&event.key(), &self.diff.rows, at, visible.len().saturating_sub(2))
        else {
            return;
        };
        event.prevent_default();
        self.point(None);
        let drawn_end = self.diff.first_row + self.diff.rows.len() as u32;
        match command {
            Command::MoveTo(index) => self.choose(index, event.shift_key()),
            Command::Start => {
                self.choose_number(0, event.shift_key());
                viewport.nudge_to(0);
            }
            Command::End if drawn_end == self.diff.row_count => {
                self.choose(self.diff.rows.len() - 1, event.shift_key())
            }
            Command::End => {
                self.memory.borrow_mut().wants_last_row = true;
                viewport.nudge_to(self.diff.row_count - 1);
            }
            Command::Side(side) => self.side.set(side),
            Command::Activate => self.chosen().map_or((), |index| self.activate(index)),
            Command::Clear => self.store.dispatch(Action::Pin(None)),
        }
    }

    fn choose(&self, index: usize, extend: bool) {
        if let (Some(&number), Some(viewport)) = (self.diff.numbers.get(index), self.viewport()) {
            self.choose_number(number, extend);
            viewport.nudge_to(self.diff.first_row + index as u32);
        }
    }

    fn choose_number(&self, row: u32, extend: bool) {
        self.store.dispatch(Action::Choose { row, extend });
    }

    /// Opens a fold, or goes to a line's place in the editor.
    fn activate(&self, index: usize) {
        let row = &self.diff.rows[index];
        if let Row::Fold { id, .. } = row {
            self.store.dispatch(Action::Unfold(*id));
        } else if let Some(line) = line_of(row, *self.side).and_then(|line| line.anchor.input_line)
        {
            self.store.dispatch(Action::JumpTo { pane: Pane::Ir, line, column: 1 });
        }
    }
}

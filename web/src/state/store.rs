//! How components reach the state.

use std::ops::Deref;
use std::rc::Rc;

use trylevel_link::Settings;
use trylevel_protocol::{Anchor, Focus};
use yew::prelude::*;

use super::{Action, Message, State, Text};
use crate::glue;

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}

/// The state, and the way to change it. A component that holds it is drawn again at each change but
/// one: typing in the IR, which has to be quick. See [`use_text`].
#[derive(Clone)]
pub struct Store(UseReducerHandle<State>, Rc<State>);

impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        self.1.is_same_but_for_typing(&other.1)
    }
}

impl From<UseReducerHandle<State>> for Store {
    fn from(handle: UseReducerHandle<State>) -> Self {
        let when_drawn = Rc::new(State::clone(&handle));
        Self(handle, when_drawn)
    }
}

#[hook]
pub fn use_store() -> Store {
    use_context().expect("the app provides the store")
}

/// The IR, for the few components that must be drawn again at each keystroke.
#[hook]
pub fn use_text() -> Text {
    use_context().expect("the app provides the text")
}

/// Gives the latest state, also in an event handler.
impl Deref for Store {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl Store {
    pub fn dispatch(&self, action: Action) {
        self.0.dispatch(action);
    }

    /// Changes the settings, and with them the link.
    pub fn change(&self, change: impl FnOnce(&mut Settings) + 'static) {
        self.dispatch(Action::Change(Box::new(change)));
    }

    /// An event handler that dispatches an action.
    pub fn on<E>(&self, action: impl Fn(E) -> Action + 'static) -> Callback<E> {
        let dispatcher = self.0.dispatcher();
        Callback::from(move |event| dispatcher.dispatch(action(event)))
    }

    /// An event handler that changes the settings.
    pub fn setter<E: 'static>(&self, set: fn(&mut Settings, E)) -> Callback<E> {
        self.on(move |value| Action::Change(Box::new(move |settings| set(settings, value))))
    }

    /// The handlers for the pointer entering and leaving something that has this anchor.
    pub fn pointing_at(&self, anchor: &Anchor) -> (Callback<MouseEvent>, Callback<MouseEvent>) {
        let focus = Focus::Item(anchor.clone());
        (self.on(move |_| Action::Point(Some(focus.clone()))), self.on(|_| Action::Point(None)))
    }

    /// An event handler that opens the state stores at the line that has this anchor.
    pub fn show_line(&self, anchor: &Anchor) -> Callback<()> {
        let (store, focus) = (self.0.dispatcher(), Focus::Item(anchor.clone()));
        Callback::from(move |()| {
            store.dispatch(Action::Pin(Some(focus.clone())));
            store.dispatch(Action::Change(Box::new(|settings| {
                settings.tab = Some("states".into())
            })));
        })
    }

    /// Puts `text` on the clipboard, and tells the user that `what` was copied.
    pub fn copy(&self, what: &'static str, text: &str) {
        let report = self.on(move |copied| match copied {
            true => Action::Tell(Some(Message::Done(format!("{what} copied")))),
            false => Action::fail("The browser did not allow copying to the clipboard."),
        });
        glue::copy_text(text, glue::function::<dyn Fn(bool)>(move |copied| report.emit(copied)));
    }
}

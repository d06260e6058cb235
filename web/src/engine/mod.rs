//! Asking the engine.
//!
//! A component calls [`use_reply`] with what it wants to know, and is drawn again whenever the text or
//! the options change the answer. For an answer that is wanted once, there is [`Engine::ask`].

mod askers;
mod client;
mod short_cut;

use std::rc::Rc;

pub use client::{Engine, Status};
use trylevel_protocol::{Answer, Overview, Question};
use yew::prelude::*;

use crate::state::{Action, Store, options};

#[derive(PartialEq)]
pub struct Reply {
    pub question: Question,
    pub answer: Answer,
    /// It is about the last text without errors, not the present one.
    pub stale: bool,
}

#[hook]
pub fn use_engine() -> Engine {
    use_context().expect("the app provides the engine")
}

#[hook]
pub fn use_overview() -> Rc<Overview> {
    use_context().expect("the app provides the overview")
}

/// The latest reply. While a newer one is on its way this is the one before, which may be to an
/// earlier question, so that nothing flickers. `None` asks nothing.
#[hook]
pub fn use_reply(question: Option<Question>) -> Option<Rc<Reply>> {
    let engine = use_engine();
    let reply = use_state_eq(|| None);
    let watch = use_memo(engine.clone(), |engine| {
        let reply = reply.setter();
        engine.watch(Callback::from(move |latest| reply.set(Some(Rc::new(latest)))))
    });
    let is_asking = question.is_some();
    use_effect_with((question, engine), move |(question, _)| watch.set(question.clone()));
    (*reply).clone().filter(|_| is_asking)
}

/// Tells the state which function is on view, while it has choices or answers that are tied to one.
#[hook]
pub fn use_function_on_view(store: &Store, overview: &Overview) {
    let (engine, dispatch) = (use_engine(), store.on(|action| action));
    let function = overview.selected_function().map(|it| (it.name.clone(), it.status.clone()));
    let watched = (store.generation, options(store.settings()), function);
    use_effect_with(store.is_tied_to_function().then_some(watched), move |watched| {
        let Some((generation, options, _)) = watched.clone() else { return };
        // `overview` may still be that of the work before.
        engine.ask(Question::Overview, move |reply| {
            if let Answer::Overview(overview) = reply.answer {
                dispatch.emit(Action::Shown { generation, options: options.clone(), overview });
            }
        });
    });
}

//! The root: it owns the state and the engine, joins the two, and lays out the page.

use std::rc::Rc;

use trylevel_protocol::{Answer, Options, Overview, Question};
use yew::prelude::*;

use crate::address::{arrival, use_address};
use crate::clang::use_clang;
use crate::engine::{Engine, use_engine, use_function_on_view, use_reply};
use crate::glue;
use crate::header::Header;
use crate::input::use_arrivals;
use crate::results::{Results, use_printing};
use crate::state::{State, Store, Text, options, use_store};
use crate::widgets::Messages;
use crate::widgets::description::LONGEST_TITLE;
use crate::widgets::drawing::shortened;
use crate::workspace::Workspace;

#[component]
pub fn App() -> Html {
    let fragment = use_memo((), |()| glue::fragment_at_start());
    let store = Store::from(use_reducer_eq(|| State::at_start(arrival(&fragment))));
    let engine = Engine::clone(&use_memo((), |()| Engine::default()));
    use_address(&store);
    html! {
        <ContextProvider<Text> context={store.work.ir.clone()}>
            <ContextProvider<Store> context={store}>
                <ContextProvider<Engine> context={engine}><Page first_visit={fragment.is_empty()} /></ContextProvider<Engine>>
            </ContextProvider<Store>>
        </ContextProvider<Text>>
    }
}

#[derive(Properties, PartialEq)]
struct PageProps {
    first_visit: bool,
}

#[component]
fn Page(&PageProps { first_visit }: &PageProps) -> Html {
    let store = use_store();
    use_feeding(&store);
    use_clang(&store);
    use_arrivals(&store);
    use_printing(&store);
    use_effect_with(shortened(&store.settings().title, LONGEST_TITLE), |title| {
        glue::document().set_title(&if title.is_empty() {
            "trylevel".into()
        } else {
            format!("{title} · trylevel")
        });
    });

    let reply = use_reply(Some(Question::Overview));
    let overview =
        use_memo(reply.clone(), |reply| match reply.as_ref().map(|reply| &reply.answer) {
            Some(Answer::Overview(overview)) => overview.clone(),
            _ => Overview::default(),
        });
    use_function_on_view(&store, &overview);
    html! {
        <ContextProvider<Rc<Overview>> context={overview}>
            <Header />
            <Workspace {first_visit}>
                <Results ready={reply.is_some()} stale={reply.is_some_and(|reply| reply.stale)} />
            </Workspace>
            <Messages />
        </ContextProvider<Rc<Overview>>>
    }
}

/// Tells the engine of other IR and other options. Edits reach it straight from the editor.
#[hook]
fn use_feeding(store: &Store) {
    let engine = use_engine();
    let (opener, latest) = (engine.clone(), store.clone());
    use_effect_with(store.ir_loads, move |_| opener.open(latest.work.ir.clone()));
    let source = store.source_of_ir().map(String::from);
    let options = Options { source, ..options(store.settings()) };
    use_effect_with(options, move |options| engine.set_options(options.clone()));
}

//! What follows any exercise: checking it, its solution, and handing it in.

use trylevel_homework::LONGEST_NAME;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::address::TOO_LARGE;
use crate::state::{Action, Store, Work, use_store, use_text};
use crate::widgets::{copyable, save_as_file, url};

/// What an exercise's form does when it is submitted.
pub fn check(store: &Store, blanks: usize) -> Callback<SubmitEvent> {
    store.on(move |event: SubmitEvent| {
        event.prevent_default();
        Action::Change(Box::new(move |settings| {
            let exercise = settings.exercise.get_or_insert_default();
            exercise.answers.truncate(blanks);
            exercise.checked = !exercise.no_solution;
        }))
    })
}

#[derive(Properties, PartialEq)]
pub struct FooterProps {
    /// The id of the form that Check submits.
    pub form: &'static str,
    pub result: Html,
}

#[component]
pub fn Footer(FooterProps { form, result }: &FooterProps) -> Html {
    let (store, ir, handed_in) = (use_store(), use_text(), use_state_eq(|| None));
    let saved = store.settings().exercise.clone().unwrap_or_default();
    let work = Work { ir, ..store.work.clone() }.as_exercise();
    let reveal = store.setter(|settings, _: MouseEvent| {
        let exercise = settings.exercise.get_or_insert_default();
        // The other tabs come with the solution, and are there to be tried.
        (exercise.solution, exercise.fixed) = (!exercise.solution, false);
    });
    let set_name = store.setter(|settings, event: InputEvent| {
        let name = event.target_unchecked_into::<HtmlInputElement>().value();
        settings.exercise.get_or_insert_default().name = name;
    });
    let hand_in = {
        let (store, work, handed_in) = (store.clone(), work.clone(), handed_in.setter());
        move |event: SubmitEvent| {
            event.prevent_default();
            let Some(link) = url(&work) else { return store.dispatch(Action::fail(TOO_LARGE)) };
            store.copy("Link", &link);
            handed_in.set(Some((work.clone(), link)));
        }
    };
    html! {
        <footer>
            if !saved.no_solution { <button class="primary" type="submit" form={*form}>{"Check"}</button> }
            <p role="status" aria-label="Result">{result.clone()}</p>
            if !saved.no_solution {
                <button onclick={reveal}>{if saved.solution { "Hide the solution" } else { "Show the solution" }}</button>
            }
            <form class="hand-in" onsubmit={hand_in}>
                <input aria-label="Your name" placeholder="Your name" autocomplete="name" required=true pattern=r".*\S.*"
                    maxlength={LONGEST_NAME.to_string()} value={saved.name} oninput={set_name} />
                <button class={classes!(saved.no_solution.then_some("primary"))} type="submit">{"Hand in"}</button>
            </form>
            // A link that was made before the last change no longer holds the answers on view.
            if let Some((_, link)) = handed_in.as_ref().filter(|(then, _)| *then == work) {
                <div class="form handed-in">
                    {copyable(&store, "Your link", "Copy your link", link)}
                    <p>{"Nothing has been sent. Give this link to your teacher: it holds your name and your answers."}</p>
                    {save_as_file(&store, work.clone())}
                </div>
            }
        </footer>
    }
}

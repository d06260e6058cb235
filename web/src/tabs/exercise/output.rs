//! The exercise "predict the output".

use trylevel_homework::{mistake_in, scenario};
use trylevel_protocol::{Answer, Question};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::footer::{Footer, check};
use crate::engine::use_reply;
use crate::state::{Action, hides_solution, use_store};
use crate::widgets::{Icon, prose, unavailable};

const FORM: &str = "exercise-output";
const LONGEST_PREDICTION: usize = 10_000;

#[component]
pub fn PredictOutput() -> Html {
    let store = use_store();
    let saved = store.settings().exercise.clone().unwrap_or_default();
    let prediction = saved.prediction.unwrap_or_default();
    let reply = use_reply(Some(Question::RunSummary(scenario(&prediction.run))));
    let run = match reply.as_ref().map(|reply| &reply.answer) {
        Some(Answer::RunSummary(run)) => run,
        Some(Answer::Unavailable(why)) => return unavailable(&store, why),
        _ => return Html::default(),
    };
    let oninput = store.on(|event: InputEvent| {
        Action::Predict(event.target_unchecked_into::<HtmlTextAreaElement>().value())
    });
    let watch = store.setter(|settings, _: MouseEvent| {
        let prediction = settings.exercise.as_ref().and_then(|it| it.prediction.clone());
        (settings.run, settings.tab) = (prediction.unwrap_or_default().run, Some("run".into()));
    });
    let result = match mistake_in(&prediction.answer, &run.output) {
        _ if !saved.checked || saved.no_solution => Html::default(),
        None => "Right. That is what it prints.".into(),
        Some(mistake) => html! { <>{"Not right. "}{prose(&mistake)}</> },
    };
    html! {
        <div class="exercise">
            <p class="exercise-task">{prose(&run.story)}{" What is printed? Spaces and line breaks do not count."}</p>
            <form id={FORM} class="form exercise-output" onsubmit={check(&store, 0)}>
                <label>
                    {"Your prediction"}
                    <textarea rows="6" spellcheck="false" autocapitalize="off" maxlength={LONGEST_PREDICTION.to_string()} value={prediction.answer} {oninput} />
                </label>
                if !hides_solution(store.settings()) {
                    <h2>{"What it prints"}</h2>
                    <pre class="exercise-solution">{run.output.chars().take(LONGEST_PREDICTION).collect::<String>()}</pre>
                    <button type="button" onclick={watch}>{Icon::Play.html()}{"Watch it run"}</button>
                }
            </form>
            <Footer form={FORM} {result} />
        </div>
    }
}

//! The lesson's question. The student commits to a guess, and only then is the program run.

use trylevel_gallery::lessons;
use trylevel_link::IrFrom;
use trylevel_protocol::{Answer, Question, Scenario};
use yew::prelude::*;

use crate::engine::use_reply;
use crate::state::{Action, use_store, use_text};
use crate::widgets::prose;

/// An edited program may print far more than a line.
const SHOWN_CHARS: usize = 200;

#[derive(Properties, PartialEq)]
pub struct PredictionProps {
    pub position: usize,
    pub onwatch: Callback<()>,
}

#[component]
pub fn Prediction(&PredictionProps { position, ref onwatch }: &PredictionProps) -> Html {
    let (store, text) = (use_store(), use_text());
    let guess = store.guess(0);
    let as_written =
        Scenario { entry: Some("main".into()), calls: Some(Vec::new()), ..Scenario::default() };
    let reply = use_reply(guess.is_some().then_some(Question::RunSummary(as_written)));
    let Some((example, lesson)) = lessons().nth(position) else { return Html::default() };
    let guess = lesson.choices.iter().position(|choice| Some(choice.as_str()) == guess);

    let reply = reply.filter(|_| guess.is_some());
    let answer = reply
        .as_ref()
        .filter(|reply| !reply.stale && !store.is_behind_source())
        .map(|reply| &reply.answer);
    let right = match answer {
        Some(Answer::RunSummary(run)) => lesson.choice_for(&run.output),
        _ => None,
    };
    let choice = |(at, text): (usize, &String)| {
        let is_guess = guess == Some(at);
        let (class, mark) = match (right == Some(at), is_guess && answer.is_some()) {
            (true, _) => ("right", "✓"),
            (false, true) => ("wrong", "✗"),
            (false, false) => ("", ""),
        };
        let chosen = text.clone();
        html! {
            <button {class} aria-pressed={is_guess.to_string()} onclick={store.on(move |_| Action::Guess { question: 0, choice: chosen.clone() })}>
                <code>{text}</code><span aria-hidden="true">{mark}</span>
            </button>
        }
    };

    let (own, now) = (&example.about.settings, store.settings());
    let is_own_source = now.ir_from == IrFrom::Source
        && (now.source.trim_end(), now.compile) == (&own.source, own.compile);
    let is_unchanged = (is_own_source || text.is(example.files.ir))
        && (now.personality, now.placement) == (own.personality, own.placement);
    let verdict = match answer {
        Some(Answer::RunSummary(run)) => {
            let output: String = run.output.trim().chars().take(SHOWN_CHARS).collect();
            html! {
                <>
                    <strong>{if right == guess { "Right. " } else { "Not so. " }}</strong>
                    if output.is_empty() { {"It prints nothing. "} } else { {"It prints "}<code>{output}</code>{". "} }
                    if is_unchanged { {prose(&lesson.why)} } else { {"That is with your changes. "}{prose(&run.ending)} }
                    {" "}
                    <button class="watch" onclick={onwatch.reform(drop)}>
                        {"Watch it run"}
                    </button>
                </>
            }
        }
        Some(Answer::Unavailable(why)) => prose(&why.message),
        _ if guess.is_some() && store.is_behind_source() => match store.build.problems.has_errors()
        {
            true => "The source has an error, so it cannot be run.".into(),
            false => "Your guess is marked once the source has been compiled.".into(),
        },
        _ if reply.is_some() => "The IR has an error, so it cannot be run.".into(),
        _ => Html::default(),
    };
    html! {
        <div class="lesson-question" role="group" aria-labelledby="lesson-question">
            <p id="lesson-question"><strong>{"Predict. "}</strong>{prose(&lesson.question)}</p>
            <div class="lesson-choices">{for lesson.choices.iter().enumerate().map(choice)}</div>
            <p role="status">{verdict}</p>
        </div>
    }
}

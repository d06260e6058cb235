//! One of a lesson's questions. The student commits to a guess, and only then is the engine asked.

use trylevel_gallery::{Example, lessons};
use trylevel_link::IrFrom;
use trylevel_protocol::{Answer, Question, Quiz};
use yew::prelude::*;

use super::{open, progress};
use crate::engine::use_reply;
use crate::state::{Action, Store, Text, scenario, use_store, use_text};
use crate::widgets::prose;

#[derive(Properties, PartialEq)]
pub struct QuestionProps {
    pub position: usize,
    /// Counts from 0.
    pub number: usize,
    /// Is given the key of the tab that shows the answer.
    pub onsee: Callback<&'static str>,
    /// What leads on, once there is a guess.
    pub children: Html,
}

#[component]
pub fn QuestionView(props: &QuestionProps) -> Html {
    let (store, text, number) = (use_store(), use_text(), props.number);
    let (example, lesson) = lessons().nth(props.position).expect("the lesson is in the course");
    let question = &lesson.questions[number];
    let guess = store.guess(number).filter(|guess| question.choices.iter().any(|it| it == guess));
    let asked = Question::Quiz((scenario(&example.about.settings.run), question.asks.clone()));
    let reply = use_reply(guess.map(|_| asked.clone())).filter(|reply| reply.question == asked);

    let current = reply.as_ref().filter(|reply| !reply.stale && !store.is_behind_source());
    let answer = current.map(|reply| &reply.answer);
    let right = if let Some(Answer::Quiz(right)) = answer { Some(right.as_str()) } else { None };
    let choice = |text: &'static String| {
        let is_guess = guess == Some(text);
        let (class, mark) = match (right == Some(text), is_guess && right.is_some()) {
            (true, _) => ("right", "✓"),
            (false, true) => ("wrong", "✗"),
            (false, false) => ("", ""),
        };
        let is_last_open = (0..lesson.questions.len())
            .all(|other| other == number || store.guess(other).is_some());
        let onclick = store.on(move |_| {
            if is_last_open {
                progress::finish(example);
            }
            Action::Guess { question: number, choice: text.clone() }
        });
        html! {
            <button {class} aria-pressed={is_guess.to_string()} {onclick}>
                <code>{text}</code><span aria-hidden="true">{mark}</span>
            </button>
        }
    };

    let verdict = match answer {
        Some(Answer::Quiz(right)) => html! {
            <>
                <strong>{if guess == Some(right) { "Right. " } else { "Not so. " }}</strong>
                {in_words(&question.asks, right)}
                if is_unchanged(&store, &text, example) {
                    {prose(&question.why)}
                } else {
                    {"That is for the program on screen, which differs from the lesson's. "}
                    <button class="watch" onclick={open(&store, example)}>{"Open the lesson's program"}</button>
                }
                {" "}
                <button class="watch" onclick={props.onsee.reform(|_| question.see.as_str())}>
                    {if question.see == "run" { "Watch it run" } else { "Show me" }}
                </button>
            </>
        },
        Some(Answer::Unavailable(why)) => prose(&why.message),
        _ if guess.is_some() && store.is_behind_source() => match store.build.problems.has_errors()
        {
            true => "The source has an error, so it cannot be run.".into(),
            false => "Your guess is marked once the source has been compiled.".into(),
        },
        _ if reply.is_some() => "The IR has an error, so it cannot be run.".into(),
        _ => Html::default(),
    };
    let heading = match lesson.questions.len() {
        1 => "Question. ".to_owned(),
        all => format!("Question {} of {all}. ", number + 1),
    };
    html! {
        <div class="lesson-question" role="group" aria-labelledby="lesson-question" tabindex="-1">
            <p id="lesson-question"><strong>{heading}</strong>{prose(&question.text)}</p>
            <div class="lesson-choices">{for question.choices.iter().map(choice)}</div>
            <p role="status">{verdict}</p>
            if guess.is_some() { {props.children.clone()} }
        </div>
    }
}

fn in_words(asks: &Quiz, answer: &str) -> Html {
    match asks {
        Quiz::Output if answer.is_empty() => "It prints nothing. ".into(),
        Quiz::Output => html! { <>{"It prints "}<code>{answer}</code>{". "}</> },
        _ => html! { <>{"The answer is "}<code>{answer}</code>{". "}</> },
    }
}

/// Whether what the lesson says of its own program is true of the one on screen.
fn is_unchanged(store: &Store, ir: &Text, example: &Example) -> bool {
    let (own, now) = (&example.about.settings, store.settings());
    let is_own_source = now.ir_from == IrFrom::Source
        && (now.source.trim_end(), now.compile) == (&own.source, own.compile);
    (is_own_source || ir.is(example.files.ir))
        && (now.personality, now.placement) == (own.personality, own.placement)
}

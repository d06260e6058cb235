//! A lesson: a few paragraphs and some questions, above the live playground that they are about.

mod menu;
mod progress;
mod question;

pub use menu::LessonMenu;
pub use progress::next_lesson;
use question::QuestionView;
use trylevel_gallery::{Example, lessons};
use trylevel_link::Settings;
use trylevel_protocol::Quiz;
use yew::prelude::*;

use crate::glue;
use crate::state::{Action, Origin, Store, use_store};
use crate::widgets::{Icon, description, prose};
use crate::workspace::reveal_results;

/// The place of the open lesson in the course. A link from a release with other lessons has none,
/// and opens as a plain example.
pub fn position(settings: &Settings) -> Option<usize> {
    let key = settings.lesson.as_ref()?;
    lessons().position(|(example, _)| example.about.settings.lesson.as_ref() == Some(key))
}

/// In a lesson that is not about personalities, the choice would only distract.
pub fn ignores_personality(settings: &Settings) -> bool {
    let lesson = position(settings).and_then(|position| lessons().nth(position));
    lesson.is_some_and(|(example, _)| example.about.settings.personality.is_none())
        && settings.personality.is_none()
}

/// The lesson has yet to ask which state is stored, and the marks on the source would tell.
pub fn is_open_question(store: &Store) -> bool {
    let lesson = position(store.settings()).and_then(|position| lessons().nth(position));
    let mut questions = lesson.iter().flat_map(|(_, lesson)| lesson.questions.iter().enumerate());
    questions.any(|(number, question)| {
        matches!(question.asks, Quiz::StateOfCall { .. }) && store.guess(number).is_none()
    })
}

fn open(store: &Store, example: &'static Example) -> Callback<MouseEvent> {
    store.on(move |_| Action::Open(example.into(), Origin::Opened))
}

#[derive(Properties, PartialEq)]
pub struct LessonProps {
    pub position: usize,
}

#[component]
pub fn LessonView(&LessonProps { position }: &LessonProps) -> Html {
    let (store, folded) = (use_store(), use_state_eq(|| false));
    let (example, lesson) = lessons().nth(position).expect("the lesson is in the course");
    let last = lesson.questions.len() - 1;
    let number = use_state_eq(|| (0..last).find(|&it| store.guess(it).is_none()).unwrap_or(last));
    let Settings { title, note, .. } = store.settings();
    // The button that led here has gone with the last lesson.
    use_effect_with(store.origin == Origin::Opened, |&is_opened| {
        if is_opened && glue::document().active_element() == glue::document().body().map(Into::into)
        {
            glue::focus(".lesson");
        }
    });
    let step = |label: &str, icon: Icon, to: Option<usize>| {
        let onclick = to.and_then(|to| lessons().nth(to)).map(|(other, _)| open(&store, other));
        let label = format!("{label} lesson");
        html! { <button class="icon-button" aria-label={label.clone()} title={label} disabled={onclick.is_none()} {onclick}>{icon.html()}</button> }
    };
    // By then the text has been read, and the source needs its room.
    let onsee = {
        let (store, folded) = (store.clone(), folded.setter());
        move |tab: &'static str| {
            folded.set(true);
            // The run that was marked, whatever was tried in the meantime.
            let run = example.about.settings.run.clone();
            store.change(|settings| (settings.tab, settings.run) = (Some(tab.into()), run));
            reveal_results();
            glue::focus(".run");
        }
    };
    let turn = |label: &str, to: usize| {
        let number = number.setter();
        // The button is about to go, and would take the focus with it.
        let onclick = move |_| {
            number.set(to);
            glue::focus(".lesson-question");
        };
        html! { <button class={(to > 0).then_some("primary")} {onclick}>{label}</button> }
    };
    let onward = html! {
        <div class="lesson-onward">
            if *number < last {
                {turn("Next question", *number + 1)}
            } else {
                {reading(&lesson.reading)}
                if let Some((next, _)) = lessons().nth(position + 1) {
                    <button class="primary" onclick={open(&store, next)}>{format!("Next: {}", next.about.settings.title)}</button>
                }
                if last > 0 { {turn("Back to the first question", 0)} }
            }
        </div>
    };
    let unfold = folded.setter();
    html! {
        <section class="lesson" aria-label="Lesson" tabindex="-1">
            <div class="lesson-heading">
                <h2>{description::title(if title.is_empty() { &example.about.settings.title } else { title })}</h2>
                if *folded { <button class="quiet unfold" onclick={move |_| unfold.set(false)}>{"Show the text"}</button> }
                <nav aria-label="Lessons">
                    {step("Previous", Icon::Back, position.checked_sub(1))}
                    <span>{format!("{} of {}", position + 1, lessons().count())}</span>
                    {step("Next", Icon::Forward, Some(position + 1))}
                </nav>
            </div>
            <div class={classes!("lesson-text", folded.then_some("read"))} tabindex="0">
                if !note.is_empty() { <p class="lesson-note">{description::note(note)}</p> }
                {for lesson.paragraphs.iter().map(|paragraph| html! { <p>{prose(paragraph)}</p> })}
                {listing(&lesson.listing)}
            </div>
            <QuestionView {position} number={*number} {onsee}>{onward}</QuestionView>
        </section>
    }
}

fn listing(lines: &[(String, String)]) -> Html {
    let row = |(code, meaning): &(String, String)| {
        html! { <tr><th scope="row"><code>{code}</code></th><td>{prose(meaning)}</td></tr> }
    };
    html! { if !lines.is_empty() { <table class="lesson-listing"><tbody>{for lines.iter().map(row)}</tbody></table> } }
}

fn reading(sources: &[(String, String)]) -> Html {
    let link = |(title, address): &(String, String)| {
        html! { <>{" "}<a href={address.clone()} target="_blank" rel="noreferrer">{title}</a>{"."}</> }
    };
    html! { <p class="lesson-reading">{"Read more:"}{for sources.iter().map(link)}</p> }
}

//! A lesson: a few paragraphs and a question, above the live playground that they are about.

mod prediction;

use prediction::Prediction;
use trylevel_gallery::{Example, lessons};
use trylevel_link::Settings;
use yew::prelude::*;

use crate::state::{Action, Origin, Store, Work, use_store};
use crate::widgets::prose;

/// The place of the open lesson in the course. A link from a release with other lessons has none,
/// and opens as a plain example.
pub fn position(settings: &Settings) -> Option<usize> {
    let key = settings.lesson.as_ref()?;
    lessons().position(|(example, _)| example.about.settings.lesson.as_ref() == Some(key))
}

fn open(store: &Store, example: &'static Example) -> Callback<MouseEvent> {
    let embed = store.settings().embed;
    store.on(move |_| Action::Open(Work::from(example).with_embed(embed), Origin::Opened))
}

#[derive(Properties, PartialEq)]
pub struct LessonProps {
    pub position: usize,
}

#[component]
pub fn LessonView(&LessonProps { position }: &LessonProps) -> Html {
    let store = use_store();
    let Some((example, lesson)) = lessons().nth(position) else { return Html::default() };
    let step = |label: &str, to: Option<usize>| {
        let onclick = to.and_then(|to| lessons().nth(to)).map(|(other, _)| open(&store, other));
        html! { <button class="quiet" aria-label={format!("{label} lesson")} disabled={onclick.is_none()} {onclick}>{label}</button> }
    };
    html! {
        <section class="lesson" aria-label="Lesson">
            <div class="lesson-text" tabindex="0">
                <div class="lesson-heading">
                    <h2>{&example.about.settings.title}</h2>
                    <nav aria-label="Lessons">
                        {step("Previous", position.checked_sub(1))}
                        <span>{format!("{} of {}", position + 1, lessons().count())}</span>
                        {step("Next", Some(position + 1))}
                    </nav>
                </div>
                {for lesson.paragraphs.iter().map(|paragraph| html! { <p>{prose(paragraph)}</p> })}
            </div>
            <Prediction key={store.generation} {position} />
        </section>
    }
}

#[component]
pub fn LessonMenu() -> Html {
    let store = use_store();
    let current = position(store.settings());
    let item = |(at, (example, _)): (usize, (&'static Example, _))| {
        html! {
            <button class="menu-item" aria-current={(current == Some(at)).then_some("step")} onclick={open(&store, example)}>
                {format!("{}. {}", at + 1, example.about.settings.title)}
            </button>
        }
    };
    html! { <div class="menu">{for lessons().enumerate().map(item)}</div> }
}

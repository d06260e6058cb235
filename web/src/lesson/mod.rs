//! A lesson: a few paragraphs and a question, above the live playground that they are about.

mod prediction;

use prediction::Prediction;
use trylevel_gallery::{Example, lessons};
use trylevel_link::Settings;
use yew::prelude::*;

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

/// A lesson is open, and its question has not been answered.
pub fn is_open_question(store: &Store) -> bool {
    position(store.settings()).is_some() && store.guess(0).is_none()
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
    let Some((example, lesson)) = lessons().nth(position) else { return Html::default() };
    let Settings { title, note, .. } = store.settings();
    let step = |label: &str, icon: Icon, to: Option<usize>| {
        let onclick = to.and_then(|to| lessons().nth(to)).map(|(other, _)| open(&store, other));
        let label = format!("{label} lesson");
        html! { <button class="icon-button" aria-label={label.clone()} title={label} disabled={onclick.is_none()} {onclick}>{icon.html()}</button> }
    };
    // By then the text has been read, and the source needs its room.
    let onwatch = {
        let (store, folded) = (store.clone(), folded.setter());
        move |()| {
            folded.set(true);
            // The run that was marked, whatever was tried in the meantime.
            let run = example.about.settings.run.clone();
            store.change(|settings| (settings.tab, settings.run) = (Some("run".into()), run));
            reveal_results();
        }
    };
    let unfold = folded.setter();
    html! {
        <section class="lesson" aria-label="Lesson">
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
            </div>
            <Prediction {position} {onwatch} />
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

//! The Lessons menu: the course in its groups, with what the reader has finished.

use trylevel_gallery::{Example, lessons};
use yew::prelude::*;

use super::{open, position, progress};
use crate::state::use_store;

#[component]
pub fn LessonMenu() -> Html {
    let store = use_store();
    let current = position(store.settings());
    let item = |&(at, example): &(usize, &'static Example)| {
        html! {
            <button class="menu-item" aria-current={(current == Some(at)).then_some("step")} onclick={open(&store, example)}>
                {format!("{}. {}", at + 1, example.about.settings.title)}
                if progress::is_finished(example) { <span class="finished" role="img" aria-label="finished">{"✓"}</span> }
            </button>
        }
    };
    let group = |group: &[(usize, &'static Example)]| {
        html! { <section><h2>{&group[0].1.about.group}</h2>{for group.iter().map(item)}</section> }
    };
    let course: Vec<_> = lessons().map(|(example, _)| example).enumerate().collect();
    let groups = course.chunk_by(|(_, a), (_, b)| a.about.group == b.about.group);
    html! { <div class="menu course">{for groups.map(group)}</div> }
}

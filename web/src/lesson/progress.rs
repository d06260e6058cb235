//! Which lessons this browser's reader has finished, by answering all their questions.

use trylevel_gallery::{Example, lessons};

use crate::glue;

/// It holds the lessons' keys, each followed by a space.
const PREFERENCE: &str = "finishedLessons";

fn key(lesson: &Example) -> &str {
    lesson.about.settings.lesson.as_deref().unwrap_or_default()
}

pub fn is_finished(lesson: &Example) -> bool {
    glue::load_preference(PREFERENCE).split_whitespace().any(|finished| finished == key(lesson))
}

pub fn finish(lesson: &Example) {
    if !is_finished(lesson) {
        let earlier = glue::load_preference(PREFERENCE);
        glue::save_preference(PREFERENCE, &format!("{earlier}{} ", key(lesson)));
    }
}

/// The first lesson that is not finished, or else the first of all.
pub fn next_lesson() -> Option<&'static Example> {
    let all = || lessons().map(|(example, _)| example);
    all().find(|lesson| !is_finished(lesson)).or(all().next())
}

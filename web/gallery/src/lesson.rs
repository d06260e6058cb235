//! The examples that are lessons. Each is a whole program, and asks what it will print.
//!
//! A lesson does not hold its answer: the right choice is the one that the run prints.

use serde::Deserialize;

use crate::{EXAMPLES, Example};

/// Code in any of the texts is quoted in backticks.
#[derive(Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub paragraphs: Vec<String>,
    pub question: String,
    /// Outputs to choose from.
    pub choices: Vec<String>,
    /// Shown once the question is answered, if the program is still the lesson's own.
    pub why: String,
}

impl Lesson {
    pub fn choice_for(&self, output: &str) -> Option<usize> {
        self.choices.iter().position(|choice| choice == output.trim())
    }
}

/// In the order in which they are meant to be taken.
pub fn lessons() -> impl Iterator<Item = (&'static Example, &'static Lesson)> {
    EXAMPLES.iter().filter_map(|example| Some((example, example.about.lesson.as_ref()?)))
}

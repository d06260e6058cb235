//! The examples that are lessons. Each is a whole program, with some questions about it.
//!
//! A lesson does not hold its answers: the right choice is the one that the engine finds.

use serde::Deserialize;
use trylevel_protocol::Quiz;

use crate::{Example, examples};

/// Code in any of the texts is quoted in backticks.
#[derive(Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub paragraphs: Vec<String>,
    /// Lines of code, each with what it does.
    #[serde(default)]
    pub listing: Vec<(String, String)>,
    pub questions: Vec<Question>,
    /// Where to read more: titles, each with its address.
    pub reading: Vec<(String, String)>,
}

#[derive(Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub text: String,
    pub asks: Quiz,
    pub choices: Vec<String>,
    /// Shown once the question is answered, if the program is still the lesson's own.
    pub why: String,
    /// The key of the tab on which the answer can be seen.
    pub see: String,
}

/// In the order in which they are meant to be taken.
pub fn lessons() -> impl Iterator<Item = (&'static Example, &'static Lesson)> {
    examples().iter().filter_map(|example| Some((example, example.about.lesson.as_ref()?)))
}

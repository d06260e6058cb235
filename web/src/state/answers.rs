//! A student's answers, to exercises and to lessons.

use std::mem::take;
use std::rc::Rc;

use trylevel_link::{Exercise, Run, Settings, Sheet, Task};
use trylevel_protocol::{FunctionStatus, Overview, Personality};

use super::undo::is_an_examples;
use super::{PERSONALITIES, State, Work, index_of};

/// The student's numbers, up to the first that is missing.
pub fn answers(exercise: &Exercise) -> Vec<i32> {
    exercise.answers.iter().map_while(|&answer| answer).collect()
}

/// The answers to each task that has any.
pub(super) fn filled_in(exercise: &Exercise) -> impl Iterator<Item = &Vec<Option<i32>>> {
    let all = exercise.others.iter().map(|sheet| &sheet.answers).chain([&exercise.answers]);
    all.filter(|answers| answers.iter().any(Option::is_some))
}

/// An exercise is being worked on, so nothing may show the compiler's numbers.
pub fn hides_solution(settings: &Settings) -> bool {
    settings.exercise.as_ref().is_some_and(|exercise| !exercise.solution || exercise.no_solution)
}

/// A teacher has set this program, and any change to it would keep the answers from being marked.
pub fn is_fixed(settings: &Settings) -> bool {
    settings.exercise.as_ref().is_some_and(|exercise| exercise.fixed)
}

pub fn is_prediction(settings: &Settings) -> bool {
    predicted(settings).is_some()
}

/// What the student says that the program prints, if that is the exercise.
pub(super) fn predicted(settings: &Settings) -> Option<&str> {
    Some(&settings.exercise.as_ref()?.prediction.as_ref()?.answer)
}

/// Whether a run may be watched. It shows the output, and which of the student's numbers go wrong.
pub fn allows_run(settings: &Settings) -> bool {
    let is_open = settings.exercise.as_ref().is_none_or(|exercise| !exercise.no_solution);
    is_open && !(is_prediction(settings) && hides_solution(settings))
}

impl Work {
    /// The function on view set as an exercise, with any answers that have been given.
    pub fn as_exercise(&self) -> Self {
        self.with(|settings| {
            settings.exercise.get_or_insert_default().solution = false;
            (settings.tab, settings.run) = (Some("exercise".into()), Run::default());
            (settings.lines, settings.line_names, settings.open_folds) = Default::default();
            (settings.state, settings.step_name) = (None, None);
            // A lesson's text and an example's note name the states.
            (settings.lesson, settings.guesses) = Default::default();
            if is_an_examples(&settings.note, |settings| &settings.note) {
                settings.note.clear();
            }
        })
    }
}

impl State {
    pub(super) fn answer(&mut self, blank: usize, number: Option<i32>) {
        let exercise = self.settings_mut().exercise.get_or_insert_default();
        exercise.answers.resize(exercise.answers.len().max(blank + 1), None);
        (exercise.answers[blank], exercise.checked) = (number, false);
    }

    pub(super) fn predict(&mut self, text: String) {
        let exercise = self.settings_mut().exercise.get_or_insert_default();
        (exercise.prediction.get_or_insert_default().answer, exercise.checked) = (text, false);
    }

    /// The text of the choice that was made for one of the open lesson's questions.
    pub fn guess(&self, question: usize) -> Option<&str> {
        let Settings { lesson, guesses, .. } = self.settings();
        guesses.get(lesson.as_ref()?)?.get(question)?.as_deref()
    }

    pub(super) fn set_guess(&mut self, question: usize, choice: String) {
        let Some(lesson) = self.settings().lesson.clone() else { return };
        let guesses = self.settings_mut().guesses.entry(lesson).or_default();
        guesses.resize(guesses.len().max(question + 1), None);
        guesses[question] = Some(choice);
    }

    /// Brings out the answers for the function on view, and puts the last ones by.
    pub(super) fn turn_sheet(&mut self, overview: &Overview) {
        let Some(function) = overview.selected_function() else { return };
        let FunctionStatus::Transformed(personality) = function.status else { return };
        let task = Task {
            function: function.name.clone(),
            personality: PERSONALITIES[index_of(Personality::ALL, personality)],
            placement: self.settings().placement,
        };
        if self.settings().exercise.as_ref().is_none_or(|it| it.task.as_ref() == Some(&task)) {
            return;
        }
        let exercise = Rc::make_mut(&mut self.work.settings).exercise.get_or_insert_default();
        let Some(last) = exercise.task.replace(task.clone()) else { return };
        let is_another_function = last.function != task.function
            && overview.functions.iter().any(|function| function.name == last.function);
        let last = Sheet {
            task: last,
            answers: take(&mut exercise.answers),
            checked: take(&mut exercise.checked),
        };
        let begun = exercise.others.extract_if(.., |sheet| sheet.task == task).next();
        match begun {
            Some(sheet) => (exercise.answers, exercise.checked) = (sheet.answers, sheet.checked),
            None if is_another_function => {}
            None => exercise.answers = last.answers.clone(),
        }
        if last.answers.iter().any(Option::is_some) {
            exercise.others.push(last);
        }
    }
}

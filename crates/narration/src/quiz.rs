//! The true answers to a lesson's questions.

use trylevel_protocol::{Quiz, Scenario, Unavailable};
use trylevel_session::Subject;
use trylevel_sim::{Event, Process};
use trylevel_views::details::{Details, details};
use trylevel_views::text::answers_to;

use crate::{Loaded, run_summary};

/// An edited program may print or unwind without end.
const LONGEST_ANSWER: usize = 200;

/// `scenario` is the run that the lesson is about.
pub fn quiz(subject: &Subject, scenario: &Scenario, quiz: &Quiz) -> Result<String, Unavailable> {
    let answer = match quiz {
        Quiz::Output => run_summary(subject, scenario)?.output.trim().to_owned(),
        Quiz::StateOfCall { function, callee, nth } => {
            let (_, details) = Loaded::new(subject)?.function_with_record(function)?;
            let mut calls = details
                .calls
                .iter()
                .filter(|call| call.callee.as_ref().is_some_and(|it| answers_to(it, callee)));
            let call = calls.nth(nth.saturating_sub(1) as usize);
            let call =
                call.ok_or(format!("`{function}` no longer makes that call of `{callee}`."))?;
            call.state.ok_or(format!("That call of `{callee}` now needs no state."))?.to_string()
        }
        Quiz::RowsUnwound { function } | Quiz::PadsEntered { function } => {
            let loaded = Loaded::new(subject)?;
            let (unit, details) = loaded.function_with_record(function)?;
            let name = |row: i32| match (quiz, details.states.get(row as usize)) {
                (Quiz::PadsEntered { .. }, Some(state)) => format!("%{}", state.pad),
                _ => row.to_string(),
            };
            let rows: Vec<_> = loaded.cleanups_run(scenario, unit)?.into_iter().map(name).collect();
            if rows.is_empty() { "none".into() } else { rows.join(", then ") }
        }
    };
    Ok(answer.chars().take(LONGEST_ANSWER).collect())
}

impl Loaded<'_> {
    fn function_with_record(&self, name: &str) -> Result<(u32, Details), Unavailable> {
        let unit = self.find_unit(name).ok_or(format!("The program no longer has `{name}`."))?;
        let symbol = self.image.unit(unit).name.to_string();
        let function = self.subject.another(symbol, self.subject.options.personality)?;
        Ok((unit, details(&function).ok_or(format!("`{name}` no longer has a record."))?))
    }

    /// The states of one function that the runtime leaves by running a cleanup, in order.
    fn cleanups_run(&self, scenario: &Scenario, unit: u32) -> Result<Vec<i32>, Unavailable> {
        let mut states = Vec::new();
        Process::new(self.image.clone(), self.resolve(scenario)?.scenario).run(|_, moment| {
            if let Event::Leave { record, state, funclet: Some(_), .. } = moment.event
                && record.function == Some(unit)
                && states.len() < LONGEST_ANSWER
            {
                states.push(state);
            }
        });
        Ok(states)
    }
}

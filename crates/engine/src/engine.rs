//! Follows the editor's text through its edits, and answers the page's requests.

use std::rc::Rc;

use trylevel_ir::Diagnostic;
use trylevel_protocol::{
    Answer, Form, Input, Options, Overview, Question, Request, Response, Splice, Unavailable,
};

use crate::{Session, debug_info, editor, of2015};

pub struct Engine {
    current: Rc<Session>,
    last_good: Option<Shown>,
}

/// A text that had no error in the way of the function on view.
struct Shown {
    session: Rc<Session>,
    function: String,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine { current: Rc::new(Session::new("")), last_good: None }
    }
}

impl Engine {
    pub fn respond(&mut self, request: Request) -> Response {
        let Request { id, input, options, questions } = request;
        self.take(input, &options);
        let stale = self.stand_in(&options);
        let session = stale.as_ref().unwrap_or(&self.current);
        let options =
            if session.form() == Form::Of2015 { of2015::effective(&options) } else { options };
        let answers = questions.iter().map(|question| {
            self.answer(session, &options, question).unwrap_or_else(Answer::Unavailable)
        });
        Response { id, stale: stale.is_some(), answers: answers.collect() }
    }

    /// What any engine would respond, whatever it had been told before. `None` if that depends on
    /// an earlier text: the request holds only an edit, or its text has an error.
    pub fn respond_alone(request: Request) -> Option<Response> {
        let Input::Replace(text) = &request.input else { return None };
        let session = Rc::new(Session::new(text));
        let is_sound = !session.reading().diagnostics.iter().any(Diagnostic::is_error)
            && session.selected(&request.options).is_ok();
        let mut engine = Engine { current: session, last_good: None };
        is_sound.then(|| engine.respond(Request { input: Input::Unchanged, ..request }))
    }

    fn answer(
        &self,
        session: &Session,
        options: &Options,
        question: &Question,
    ) -> Result<Answer, Unavailable> {
        Ok(match question {
            Question::Overview => {
                let Overview { problems, problems_left_out, notices, .. } =
                    self.current.overview_of_text(options);
                Answer::Overview(Overview {
                    problems,
                    problems_left_out,
                    notices,
                    ..session.overview_of_module(options)
                })
            }
            Question::EmbeddedSource => Answer::EmbeddedSource(
                debug_info::embedded_source(&session.reading().input.module).ok_or_else(|| {
                    crate::overview::unavailable("This IR does not embed its source.")
                })?,
            ),
            Question::HowToGetIr => Answer::HowToGetIr(trylevel_intake::how_to_get_ir()),
            Question::Diff(question) => Answer::Diff(session.diff(options, question)?),
            Question::StoreCounts => Answer::StoreCounts(session.store_counts(options)?),
            Question::Tables => Answer::Tables(session.tables(options)?),
            Question::PersonalityComparison => {
                Answer::PersonalityComparison(session.compare_personalities(options)?)
            }
            Question::Graph { part } => Answer::Graph(session.graph(options, *part)?),
            Question::Overhead(texts) => {
                Answer::Overhead(crate::emscripten::overheads(texts, options)?)
            }
            Question::Run(question) => Answer::Run(session.run(options, question)?.into()),
            Question::RunSummary(scenario) => {
                Answer::RunSummary(session.run_summary(options, scenario)?)
            }
            Question::Exercise => Answer::Exercise(session.exercise(options)?),
            Question::Marks(answers) => Answer::Marks(session.marks(options, answers)?),
            Question::Export(question) => Answer::Export(session.export(options, *question)?),
        })
    }

    fn take(&mut self, input: Input, options: &Options) {
        match input {
            Input::Unchanged => {}
            Input::Replace(text) => {
                *self = Engine { current: Rc::new(Session::new(&text)), last_good: None }
            }
            Input::Edit(splices) => {
                let mut text = self.current.text().to_owned();
                let pasted_over = replaces_most(&text, &splices);
                editor::apply(&mut text, &splices);
                self.current = Rc::new(Session::new(&text));
                // Half of a new module is more use than all of the one that it replaced.
                if pasted_over && self.current.selected(options).is_ok() {
                    self.last_good = None;
                }
            }
        }
    }

    /// The earlier text to answer from, if an error in this one is in the way.
    fn stand_in(&mut self, options: &Options) -> Option<Rc<Session>> {
        let current = &self.current;
        let was_shown = self.last_good.as_ref().map(|shown| shown.function.as_str());
        let on_view = options.function.as_deref().or(was_shown);
        let in_the_way = current.has_error_outside_functions()
            || on_view.is_some_and(|name| current.is_faulty(name));
        match current.selected(options) {
            Ok(function) if !in_the_way => {
                let function = current.function_name(options, function);
                self.last_good = Some(Shown { session: current.clone(), function });
                None
            }
            _ => {
                let earlier = &self.last_good.as_ref()?.session;
                let function = earlier.function_name(options, earlier.selected(options).ok()?);
                let is_another =
                    options.function.as_ref().is_some_and(|wanted| *wanted != function);
                (!is_another).then(|| earlier.clone())
            }
        }
    }
}

fn replaces_most(text: &str, splices: &[Splice]) -> bool {
    splices
        .iter()
        .any(|splice| splice.range.to.saturating_sub(splice.range.from) as usize * 2 > text.len())
}

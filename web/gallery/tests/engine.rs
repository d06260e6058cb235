//! Each example opens as its folder says, with nothing wrong.

use trylevel_engine::Engine;
use trylevel_gallery::examples;
use trylevel_protocol::{Answer, Form, Input, Options, Question, Request, Severity};

#[test]
fn every_example_opens_without_errors_on_the_function_it_names() {
    for example in examples().iter() {
        let (folder, settings) = (example.files.folder, &example.about.settings);
        let is_introduced = !settings.note.is_empty() || example.about.lesson.is_some();
        assert!(!settings.title.is_empty() && is_introduced, "{folder}");

        let options = Options { function: settings.function.clone(), ..Options::default() };
        let input = Input::Replace(example.files.ir.into());
        let request = Request { id: 0, input, options, questions: vec![Question::Overview] };
        let [Answer::Overview(overview)] = &Engine::default().respond(request).answers[..] else {
            panic!("{folder}: no overview");
        };
        assert_ne!(overview.form, Form::Unusable, "{folder}");
        let error = overview.problems.iter().find(|problem| problem.severity == Severity::Error);
        assert_eq!(error, None, "{folder}");
        let shown = &overview.selected_function().expect(folder).name;
        assert!(settings.function.as_ref().is_none_or(|named| named == shown), "{folder}");
    }
}

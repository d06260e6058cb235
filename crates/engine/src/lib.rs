//! The page's door: follows the editor's text through its edits, and answers questions about it.

mod answers;
mod others;

use std::rc::Rc;

use trylevel_narration::RunCache;
use trylevel_protocol::{Answer, Input, Options, Request, Response, Splice};
use trylevel_session::{Reading, Session, Subject, apply_edits};
use trylevel_views::of2015;

pub struct Engine {
    current: Rc<Version>,
    /// The last text that had no error in the way of the function on view, and that function's name.
    last_good: Option<(Rc<Version>, String)>,
}

/// The text between two edits, with all that is kept about it.
struct Version {
    session: Session,
    /// The C or C++ behind the text.
    source: Option<String>,
    runs: RunCache,
    others: others::Others,
}

impl Version {
    fn new(text: &str, source: Option<String>) -> Rc<Version> {
        let session = Session::compiled_from(text.into(), source.as_deref());
        Rc::new(Version { session, source, runs: RunCache::default(), others: Default::default() })
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine { current: Version::new("", None), last_good: None }
    }
}

impl Engine {
    pub fn respond(&mut self, request: Request) -> Response {
        let Request { id, input, mut options, questions } = request;
        self.take(input, options.source.take(), &options);
        options.function = self.function_meant(&options);
        let stale = self.stand_in(&options);
        let shown = stale.as_ref().unwrap_or(&self.current);
        let options = of2015::effective(shown.session.reading.form, options);
        let answers = questions.iter().map(|question| {
            answers::answer(&self.current, shown, &options, question)
                .unwrap_or_else(Answer::Unavailable)
        });
        Response { id, stale: stale.is_some(), answers: answers.collect() }
    }

    /// What any engine would respond, whatever it had been told before. `None` if that depends on
    /// an earlier text: the request holds only an edit, or its text has an error.
    pub fn respond_alone(request: Request) -> Option<Response> {
        let Input::Replace(text) = &request.input else { return None };
        let current = Version::new(text, request.options.source.clone());
        let is_sound = !current.session.reading.diagnostics.iter().any(|found| found.is_error())
            && Subject::of(&current.session, &request.options).is_ok();
        let mut engine = Engine { current, last_good: None };
        is_sound.then(|| engine.respond(Request { input: Input::Unchanged, ..request }))
    }

    fn take(&mut self, input: Input, source: Option<String>, options: &Options) {
        match input {
            Input::Unchanged if source == self.current.source => {}
            Input::Unchanged => self.current = Version::new(&self.current.session.text, source),
            Input::Replace(text) => {
                *self = Engine { current: Version::new(&text, source), last_good: None }
            }
            Input::Edit(splices) => {
                let mut text = self.current.session.text.to_string();
                let pasted_over = replaces_most(&text, &splices);
                apply_edits(&mut text, &splices);
                self.current = Version::new(&text, source);
                // Half of a new module is more use than all of the one that it replaced.
                if pasted_over && Subject::of(&self.current.session, options).is_ok() {
                    self.last_good = None;
                }
            }
        }
    }

    /// The function that the options name, as it is called now: a C++ function's symbol changes with its
    /// parameters. A name that is left over from some other text means none.
    fn function_meant(&self, options: &Options) -> Option<String> {
        let wanted = options.function.as_deref()?;
        let has_it = |version: &Version| {
            let switched = version.session.pipeline(options).switched();
            switched.find(wanted).is_some_and(|id| switched.lists(id) && switched.defines(id))
        };
        if has_it(&self.current) {
            return Some(wanted.to_owned());
        }
        let input = &self.current.session.reading.input;
        let mut names = input.definitions().map(|id| input.module.globals[id].name.plain());
        let short = trylevel_names::short(wanted);
        let renamed = names.find(|name| trylevel_names::short(name) == short).map(String::from);
        let was_there = self.last_good.as_ref().is_some_and(|(earlier, _)| has_it(earlier));
        renamed.or(was_there.then(|| wanted.to_owned()))
    }

    /// The earlier text to answer from, if an error in this one is in the way.
    fn stand_in(&mut self, options: &Options) -> Option<Rc<Version>> {
        let was_shown = self.last_good.as_ref().map(|(_, function)| function.as_str());
        let in_the_way =
            is_in_the_way(&self.current.session.reading, options.function.as_deref().or(was_shown));
        match Subject::of(&self.current.session, options) {
            Ok(subject) if !in_the_way => {
                self.last_good = Some((self.current.clone(), subject.name()));
                None
            }
            _ => {
                let (earlier, _) = self.last_good.as_ref()?;
                let function = Subject::of(&earlier.session, options).ok()?.name();
                let is_another =
                    options.function.as_ref().is_some_and(|wanted| *wanted != function);
                (!is_another).then(|| earlier.clone())
            }
        }
    }
}

/// Whether there is an error outside every function, or in the function on view.
fn is_in_the_way(reading: &Reading, on_view: Option<&str>) -> bool {
    let function =
        on_view.and_then(|name| reading.input.module.function(reading.input.find(name)?));
    function.is_some_and(|function| function.unreadable.is_some())
        || reading.diagnostics.iter().any(|found| found.is_error() && found.function.is_none())
}

fn replaces_most(text: &str, splices: &[Splice]) -> bool {
    splices
        .iter()
        .any(|splice| splice.range.to.saturating_sub(splice.range.from) as usize * 2 > text.len())
}

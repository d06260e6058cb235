//! What is said about Emscripten's lowering, and what it costs.

use trylevel_ir::{GlobalId, Module};
use trylevel_protocol::{Form, Notice, Options, Overhead, Problem};
use trylevel_session::{Reading, Session, Subject};

use crate::text::count;

/// What must be said about the text, less that the scheme of its own target is not known.
pub fn notices(reading: &Reading) -> Vec<Notice> {
    let is_about_win32 =
        |notice: &Notice| reading.form == Form::LandingPads && notice.command.is_some();
    reading.notices.iter().filter(|notice| !is_about_win32(notice)).cloned().collect()
}

/// What is wrong with the text, and what in it cannot be lowered.
pub fn problems(session: &Session, options: &Options) -> Vec<Problem> {
    let reading = &session.reading;
    reading.problems(reading.diagnostics.iter().chain(&session.lowered(options).diagnostics))
}

/// What a lowering, Emscripten's or Win32's, has added to the function.
pub(crate) fn overhead(lowered: &Module, function: GlobalId) -> Overhead {
    let added = lowered.body(function).map(|body| trylevel_emscripten::Overhead::of(lowered, body));
    let trylevel_emscripten::Overhead { loads, stores, tests, calls, wrapped_calls } =
        added.unwrap_or_default();
    Overhead { loads, stores, tests, calls, wrapped_calls }
}

pub(crate) fn summary(subject: &Subject, changed: bool) -> String {
    let added = subject.lowered().map(|lowered| overhead(&lowered.module, subject.function));
    let Overhead { tests, wrapped_calls, .. } = added.unwrap_or_default();
    match (changed, wrapped_calls) {
        (false, _) => "This function holds nothing that this mode lowers.".to_owned(),
        (true, 0) => format!(
            "When nothing is thrown, the function gains {}, and no call goes through JavaScript.",
            count(tests as usize, "test")
        ),
        (true, _) => format!(
            "When nothing is thrown, the function gains {} and makes {} through JavaScript.",
            count(tests as usize, "test"),
            count(wrapped_calls as usize, "call")
        ),
    }
}

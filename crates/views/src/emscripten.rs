//! What is said about Emscripten's lowering, and its cost beside Win32's.

use trylevel_protocol::{Control, Disabled, Form, Notice, Options, Overhead, Problem, Unavailable};
use trylevel_session::{Reading, Session, Subject};

use crate::text::count;

/// What must be said about the text, less that its landing pads are no use on Win32.
pub fn notices(reading: &Reading) -> Vec<Notice> {
    let is_about_win32 =
        |notice: &Notice| reading.form == Form::Itanium && notice.command.is_some();
    reading.notices.iter().filter(|notice| !is_about_win32(notice)).cloned().collect()
}

/// What is wrong with the text, and what in it cannot be lowered.
pub fn problems(session: &Session, options: &Options) -> Vec<Problem> {
    let reading = &session.reading;
    reading.problems(reading.diagnostics.iter().chain(&session.lowered(options).diagnostics))
}

/// The overhead of each text's main function, under the scheme of its target.
pub fn overheads(texts: &[String], options: &Options) -> Result<Vec<Overhead>, Unavailable> {
    let of_text = |text: &String| {
        let session = Session::new(text);
        overhead(&Subject::of(&session, options)?, session.reading.form != Form::Wasm)
    };
    texts.iter().map(of_text).collect()
}

/// What Win32's scheme, or else Emscripten's, adds to the function.
fn overhead(subject: &Subject, on_win32: bool) -> Result<Overhead, Unavailable> {
    let module = &if on_win32 { subject.stored() } else { subject.lowered()? }.module;
    let added =
        module.body(subject.function).map(|body| trylevel_emscripten::Overhead::of(module, body));
    let trylevel_emscripten::Overhead { loads, stores, tests, calls, wrapped_calls } =
        added.unwrap_or_default();
    Ok(Overhead { loads, stores, tests, calls, wrapped_calls })
}

pub(crate) fn summary(subject: &Subject, changed: bool) -> String {
    let Overhead { tests, wrapped_calls, .. } = overhead(subject, false).unwrap_or_default();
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

pub fn disabled() -> Vec<Disabled> {
    let reason = "These are Win32's personalities, and this IR is for WebAssembly.".to_owned();
    vec![Disabled { control: Control::Personality, reason }]
}

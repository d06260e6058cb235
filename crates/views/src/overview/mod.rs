//! The module at a glance: its functions, which of them is on view, and what is wrong with the text.

mod picker;

use std::hash::BuildHasher;

use trylevel_eh::Outcome;
use trylevel_ir::{Change, Diagnostic, GlobalId};
use trylevel_protocol::{
    Form, FunctionStatus, FunctionSummary, Notice, Options, Overview, Problem,
};
use trylevel_session::{
    Pipeline, Reading, Session, chosen_function, debug_info, from_eh_personality, is_library,
};

use crate::text::{answers_to, printable, readable};
use crate::{check, emscripten, of2015, targets};

/// Past this many, a list of problems helps nobody.
pub const MOST_PROBLEMS: usize = 100;

/// The problems and notices are those of `current`. The rest is of `shown`, which is an earlier text
/// while an error in the current one is in the way.
pub fn overview(current: &Session, shown: &Session, options: &Options) -> Overview {
    let (notices, mut problems) =
        messages_with(current, options, &check::findings(current, options));
    let problems_left_out = problems.len().saturating_sub(MOST_PROBLEMS) as u32;
    problems.truncate(MOST_PROBLEMS);

    let (form, input) = (shown.reading.form, &shown.reading.input.module);
    let chosen = chosen_function(shown, options);
    let (listed, library_functions) = listed(shown, options, chosen);
    Overview {
        form,
        functions: picker::renamed(
            &shown.pipeline(options).switched().module,
            &listed,
            summaries(shown, options, listed.iter().copied()),
        ),
        library_functions,
        selected: listed.iter().position(|&id| Some(id) == chosen).map(|index| index as u32),
        problems,
        problems_left_out,
        notices,
        disabled: match form {
            Form::Of2015 => of2015::disabled(input, chosen),
            _ if form.is_for_another_target() => targets::disabled(),
            _ => Vec::new(),
        },

        embedded_source: debug_info::embedded_source(input)
            .map(|(_, text)| rustc_hash::FxBuildHasher.hash_one(text) as u32),
    }
}

/// All that must be said about the text and its transformation.
pub fn messages(session: &Session, options: &Options) -> (Vec<Notice>, Vec<Problem>) {
    messages_with(session, options, &[])
}

fn messages_with(
    session: &Session,
    options: &Options,
    more: &[Diagnostic],
) -> (Vec<Notice>, Vec<Problem>) {
    let reading = &session.reading;
    let problems = match reading.form {
        Form::Wasm => emscripten::problems(session, options),
        _ => {
            let of_stages = session.pipeline(options).diagnostics();
            reading.problems(reading.diagnostics.iter().chain(of_stages).chain(more))
        }
    };
    (notices(reading, options), problems)
}

/// What must be said about the text as a whole.
pub fn notices(reading: &Reading, options: &Options) -> Vec<Notice> {
    let of_form = (reading.form == Form::Of2015).then(|| of2015::notice(options));
    reading.notices.iter().cloned().chain(of_form).collect()
}

/// The definitions to offer, and how many the library has. A text that holds nothing else is shown whole.
fn listed(session: &Session, options: &Options, chosen: Option<GlobalId>) -> (Vec<GlobalId>, u32) {
    let switched = session.pipeline(options).switched();
    let all: Vec<_> =
        switched.definitions().map(|id| (id, is_library(&switched.module, id))).collect();
    let of_library = Some(all.iter().filter(|it| it.1).count()).filter(|&count| count < all.len());
    let shows_all = options.library || of_library.is_none();
    let listed =
        all.into_iter().filter(|&(id, is_library)| shows_all || !is_library || Some(id) == chosen);
    (listed.map(|(id, _)| id).collect(), of_library.unwrap_or(0) as u32)
}

/// All the definitions, in the order of the text.
pub fn functions(session: &Session, options: &Options) -> Vec<FunctionSummary> {
    summaries(session, options, session.pipeline(options).switched().definitions())
}

/// Those of them that the page's picker offers.
pub fn offered_functions(session: &Session, options: &Options) -> Vec<FunctionSummary> {
    summaries(
        session,
        options,
        listed(session, options, chosen_function(session, options)).0.into_iter(),
    )
}

fn summaries(
    session: &Session,
    options: &Options,
    functions: impl Iterator<Item = GlobalId>,
) -> Vec<FunctionSummary> {
    let pipeline = session.pipeline(options);
    let summary = |id: GlobalId| {
        let global = &pipeline.switched().module.globals[id];
        let name = global.name.plain().to_string();
        FunctionSummary {
            display_name: printable(&trylevel_names::signature(&name)).into_owned(),
            name,
            line: session
                .reading
                .line_of(global.origin.span())
                .filter(|_| global.origin.change != Change::Inserted),
            status: status(pipeline, id),
        }
    };
    functions.map(summary).collect()
}

/// The IR name of the function that a person means by `name`, or else a message for them.
pub fn find_function(session: &Session, options: &Options, name: &str) -> Result<String, String> {
    let functions = functions(session, options);
    let bare = name.strip_prefix('@').unwrap_or(name);
    let bare = bare.strip_prefix('"').and_then(|quoted| quoted.strip_suffix('"')).unwrap_or(bare);
    if let Some(exact) =
        [name, bare].into_iter().find(|&name| functions.iter().any(|f| f.name == name))
    {
        return Ok(exact.to_owned());
    }
    let is_meant = |f: &&FunctionSummary| answers_to(&f.name, name);
    match &functions.iter().filter(is_meant).collect::<Vec<_>>()[..] {
        [only] => Ok(only.name.clone()),
        [] if functions.is_empty() => {
            Err(format!("no function is called `{name}`: the input defines none"))
        }
        [] => Err(format!(
            "no function is called `{name}`; the input defines {}",
            list(offered_functions(session, options).iter())
        )),
        several => Err(format!("`{name}` could mean {}", list(several.iter().copied()))),
    }
}

fn status(pipeline: &Pipeline, function: GlobalId) -> FunctionStatus {
    match pipeline.lowering().outcome(function) {
        Some(Outcome::Transformed(analysis)) => {
            FunctionStatus::Transformed(from_eh_personality(analysis.personality()))
        }
        Some(Outcome::LeftAlone(why)) => {
            FunctionStatus::LeftAlone(why.explain(&pipeline.switched().module, &readable))
        }
        Some(Outcome::Faulty) | None => FunctionStatus::Faulty,
    }
}

fn list<'a>(functions: impl ExactSizeIterator<Item = &'a FunctionSummary>) -> String {
    const MOST: usize = 12;
    let more = if functions.len() > MOST { " and more" } else { "" };
    let names: Vec<_> =
        functions.take(MOST).map(|function| format!("`{}`", function.display_name)).collect();
    format!("{}{more}", names.join(", "))
}
